colour-roles: Colour roles
missing-roles: "No colour on the captured screens plays these roles: %s."
why-background: It lies behind most of the page.
why-surface: It fills %s.
why-border: It draws the border of %s.
why-link: It colours %s.
why-primary: "Buttons in it: %d; bars: %d; links: %d; headings: %d."
why-text: It colours %s of running text.
why-declared-only: The site calls it %s; no captured screen shows it.
why-browser-default: "%s It is the browser's default, not the site's choice."
why-navigation-only: "%s All are in the navigation."
why-close-rival: "%s Another colour comes close."
why-declared: "%s The site calls it %s."
why-missing-stylesheet: "%s A stylesheet did not load."
role-is: The %s colour is %s.
in-dark-theme: "In the dark theme: %s"
why-status: Its hue fits, it is named for the role, and it is on %s.
why-badges: Its hue fits, and it marks a status on %s.
why-plain-link: The site's styles give it to a link with no class.
