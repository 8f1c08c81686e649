more-uncaptured: "%d more, not captured"
no-screen: No screen was observed
more-screens: " and %d more"
stands-for: stands for %s
facts: Facts
inferences: Inferences
gaps: Gaps
confidence: "%s confidence"
plus-more: " +%d"
browser: Browser
in-page: Runs in the page
edge-and-hosting: Edge and hosting
static-files: Static files
server-side: Server side
not-visible: not visible from outside
data: Data
other-hosts: Other hosts
not-contacted: not contacted
more: "%d more"
not-captured: " (not captured)"
not-sent: " (not sent)"
form-not-sent: " (form, not sent)"
and-more: and %d more
some-fields: "%d of %d fields"
no-entity: No entity was observed
get-static-files: GET static files
