offers: "The site offers: %s."
features: Features
none: The captured pages show no form, component or link that names a feature.
why-form: A form with %s serves it. It was not sent.
fill-in: Fill in “%s”
why-link: The link “%s” leads to %s.
why-uncaptured: "%s That page was not captured."
view-tables: View data in tables
view-charts: View charts
switch-between-tabs: Switch between tabs
browse: Browse pages such as “%s”
why-layout: "%d captured pages share the layout of %s."
why-button: There is a button “%s”. It was not pressed.
why-component: A screen has such a component.
dark-theme: Dark theme
why-dark: The page looks different when the browser prefers dark.
choose-a-language: Choose a language
why-languages: The page names %d language versions.
follow-a-feed: Follow a feed
why-feed: The page names an RSS or Atom feed.
why-route: The scripts' router has the path %s.
why-endpoint: A page calls %s.
why-named-endpoint: A script names %s. It was not called.
create: Create %s
change: Change %s
delete: Delete %s
live-updates: See changes as they happen
list: See a list of %s
why-rows: Repeated rows link to %s.
