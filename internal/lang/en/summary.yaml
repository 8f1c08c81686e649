built-with: Built with
no-technology: No technology could be named from what was seen.
look: Look
light-and-dark: light and dark
not-rendered: "Not seen: no page was rendered in a browser."
coverage: How much we saw
cost: of %s
of-pages: Cost to the site
requests: requests
request: request
in-runs: " in %d runs"
bytes-in-time: "%s in %s"
held-back: ", %s held back"
operator-policy: An operator policy applied.
select-badge: Select a badge to see its evidence.
facts: {one: "%s fact", other: "%s facts"}
inferences: {one: "%s inference", other: "%s inferences"}
gaps: {one: "%s gap", other: "%s gaps"}
rendered-share: "%s rendered, %s as HTML only"
