captured: Captured
pages-in-templates: "%s in %s."
listed-in: "Every discovered URL is listed in:"
template-columns: Template|Paths|Pages
various-paths: various paths
pending: "Pending: %s"
to-go-on: "To go on, run this with the same options and output folder:"
excluded: "Excluded: %s"
not-seen: What was not seen
gap-columns: What|Why|Status
title: Site coverage
lead: What was captured, what was not and why, and what the visit cost the site.
reason-columns: Reason|URLs|For example
