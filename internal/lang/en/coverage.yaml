captured: Captured
pages-in-templates: "%s in %s."
listed-in: "Every discovered URL is listed in:"
template-columns: Template|Paths|Pages
various-paths: various paths
pending: "Pending: %s"
to-go-on: "To go on, run this in the folder:"
excluded: "Excluded: %s"
not-seen: What was not seen
gap-columns: What|Why|Status
title: Site coverage
lead: What was captured, what was not and why, and what the visit cost the site.
reason-columns: Reason|URLs|For example
each-page: Each page
rendered-counts: "Rendered in a browser: %s. Read as HTML only: %s."
page-columns: Page|Title|Seen|Basis
not-rendered: not rendered
rendered: rendered
same-as: "counted once: the same page as"
under-template: · stands under the template of
name-policy: Put the path of your operator policy in place of POLICY_FILE.
