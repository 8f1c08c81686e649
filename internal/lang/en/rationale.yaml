intent: Intent of the design
intent-needs-judgement: Why the design is as it is takes judgement, and no analysis has added it yet.
top-bar-and-sidebar: Navigation is split between a top bar %d px high and a sidebar %d px wide.
sidebar: Navigation is in a sidebar %d px wide.
top-bar: A bar %d px high heads the page.
sticky-bar: "%s The bar stays in view."
sidebar-put-away: "%s On a phone the sidebar is put away."
navigation: Navigation
why-regions: The entry page's regions lie so.
small-screens: Small screens
desktop-only: Phones get the desktop layout, scaled down.
why-no-viewport: No viewport tag asks for the device's width.
separate-page: The server sends phones a page of their own.
why-phone-answer: Asked as a phone, the server answered with another page than for a desktop.
fluid: One layout serves every width.
why-no-breakpoint: The viewport follows the device, and no captured stylesheet has a breakpoint.
responsive: The layout is responsive, and changes most at %s.
why-breakpoint: The viewport follows the device, and that width is in the most media queries, %d.
spacing: Spacing
spacing-grid: Spacing follows a grid of %v px.
why-multiples: "%d%% of the uses of the spacing scale are multiples of it."
type-hierarchy: Type hierarchy
heading-ratio: "The largest heading is %.1f times the body text: %s %s at weight %d over %s %s."
why-common-sizes: These are the sizes that most such text has.
