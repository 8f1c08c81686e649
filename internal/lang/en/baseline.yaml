accessibility: Accessibility
security: Security
title: Quality and compliance
lead: "Performance, accessibility, security and privacy: the baseline for a rebuild to meet."
performance: Performance
weight-columns: Screen|TTFB|Requests|Transferred|By type|Basis
core-web-vitals: Core Web Vitals
lab-values: Lab values, from a replay of the stored files with no network delay.
vitals-columns: Screen|View|LCP|Largest element|CLS|Basis
legal: Privacy and legal pages
third-parties: Third parties
third-party-columns: Host|Service|Purpose|Basis
cookies: Cookies
cookie-columns: Name|Set by|Flags|Basis
persistent: persistent
