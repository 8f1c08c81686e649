# The categories of the OWASP Top 10 that show from outside.
A01:2021: Broken Access Control
A02:2021: Cryptographic Failures
A03:2021: Injection
A05:2021: Security Misconfiguration
A06:2021: Vulnerable and Outdated Components
