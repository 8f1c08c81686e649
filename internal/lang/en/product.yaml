kind: Kind of site
unknown: The captured pages do not show what kind of site this is.
why-manual-maker: It is made with %s, which makes manuals.
why-inside: Its screens were captured behind a login.
why-wall: Its entry page is a login form and little else.
why-draws-records: Scripts draw its pages from records of its API.
why-lists-records: It has a login, and lists numbered records.
why-dashboard: Its entry page is a dashboard of charts.
why-features: "It offers: %s."
app-of: It is an application, in which users work with %s.
