not-seen-since: "%s: not seen, since %s."
screen: Screen
on-screen: "%s: %s."
pending-pages: Pending pages
excluded-pages: Excluded pages
failed-fetches: Failed fetches
not-captured: "%s not captured: %s."
unanswered-requests: Unanswered requests
unanswered: "The pages asked for %s and got no answer: %s."
script-requests: Requests that scripts make
computed-styles: Colours, fonts and scales
url: "%s"
cut-lists: Cut lists
lists-are-cut: "%s: long lists are cut. Recorded are %s."
list-in: "%s in %s"
more-lists: "the start of %d more"
kept-older: "this is the capture of %s UTC, kept because %s"
analysis-failed: "a fault of the toolkit left some facts out: %s"
incomplete-pages: Older or incomplete pages
incomplete-section: Incomplete section
