privacy-policy: Privacy policy
terms-of-use: Terms of use
commerce-disclosure: 特定商取引法 notice
linked: “%s” links to %s.
not-linked: No link to such a page was found on the captured screens.
tracking-before-consent: Tracking before consent
calls-trackers: With no consent given, the pages try to call %s.
consent-banner: Consent banner
banner-says: A banner says “%s”. It was hidden, and never accepted.
no-banner: No banner appeared on the rendered screens.
