offers: "The site offers: %s."
features: Features
none: The captured pages show no form, component or link that names a feature.
why-form: A form with %s serves it. It was not sent.
why-link: The link “%s” leads to %s.
why-uncaptured: "%s That page was not captured."
why-button: There is a button “%s”. It was not pressed.
why-dark: The page looks different when the browser prefers dark.
why-languages: The page names %d language versions.
why-feed: The page names an RSS or Atom feed.
why-route: The scripts' router has the path %s.
why-endpoint: A page calls %s.
why-named-endpoint: A script names %s. It was not called.
create: Create %s
change: Change %s
delete: Delete %s
list: See a list of %s
why-phone: A link dials a number.
why-mail: A link opens a mail to the owner. No form was seen.
why-section: The entry page has a section “%s”.
why-chart: A screen has a large drawing, and the site loads %s.
why-list: The page %s lists them.
why-pages: Their pages lie at %s.
why-page: The site has the page %s.
