# What the facts of each method are, by the name of the method.
layout-regions: Regions and their boxes
css-media: Media queries
style-properties: CSS custom properties
style-colors: Colours in use
table: Table and its columns
list-cuts: Lists that are cut
phone-page: The answer to a phone
page-links: Links
page-link: Link
json-shape: Shape of a JSON response
embedded-json: Shape of JSON in the page
layout-controls: Links, buttons and fields
form: Form and its fields
style-text: Fonts and sizes in use
accessibility: Contrast, names and heading order
layout-components: Components and their boxes
http-headers: Response headers
http-cookies: Cookies that the server sets
http-connection: Protocol and TLS
http-ttfb-ms: Time to first byte, in ms
lab-vitals: Lab LCP and CLS
browser-storage: Cookies and storage that scripts can read
consent-banner: Consent banners
page-summary: Title, language and amount of text
page-meta: Meta and Open Graph tags
page-wording: Headings, calls to action and key text
style-scales: Spacing, radii, shadows and motion in use
style-states: Hover and focus styles
tech-signal: Technology signal
requests: Requests and their outcomes
page-tree: The page as a tree
script-names: Endpoints and routes that a script names
record-rows: Rows that link to records
repeated-items: Repeated items and what stands over them
page-actions: Links that call, mail or jump
declared-tables: Tables that the API declares
