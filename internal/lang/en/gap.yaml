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
