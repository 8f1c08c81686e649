transport: Transport
certificate: "%s; the certificate is from %s and ends on %s."
plain-http: The entry page came over plain HTTP.
framing: Framing
version-disclosure: Version disclosure
discloses-version: "%s gives away a version: %s."
access-control: Access control and input handling
not-probed: Nothing was probed, so authorisation, input validation and logging are unknown.
not-sent: The entry page does not send it.
short-lived: It holds for less than half a year.
scripts-unlimited: The policy does not limit scripts.
inline-scripts: The policy allows inline scripts.
cookie-flags: Cookie flags
missing-flags: "Missing flags: %s."
flags-set: The server's cookies are Secure, and those named for a session HttpOnly.
csrf-guarded: Forms are guarded against cross-site requests by a token.
csrf-unguarded: Some forms carry no token against cross-site requests.
cross-site-request-forgery: Cross-site request forgery
why-token-share: "%d of %d POST forms have a hidden field named like a token. The server may check other things."
outdated-components: Outdated components
unmaintained: "No longer maintained: %s."
why-ended: The makers have ended these versions; a distributor may still patch them.
