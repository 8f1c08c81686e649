desktop: desktop
mobile: phone
dark: dark theme
missing: missing
extra: extra
status: HTTP status
render: rendering
page: Page
technology: Technology
token: Design token
endpoint: Endpoint
field: Field
security_header: Security header
screen: Screen
added: added
removed: removed
changed: changed
no-screenshot: There is no screenshot of it.
only-earlier: Only the earlier visit saw it.
only-later: Only the later visit saw it.
other-method: The two blueprints measured it in different ways.
budget-spent: The run's budget was spent.
robots-disallow: robots.txt does not allow it.
other-screens: The two visits saw other screens.
other-files: One visit went without files that the other got.
looks: Looks
controls: Controls
pages: Pages
links: Links
words: Words
looks-asks: Does each screen look the same, at each width?
controls-asks: Do menus, dialogs and tabs show the same, within reach? Do forms have their fields?
pages-asks: Is each captured page at its address, as itself?
links-asks: Do links and pictures answer? Do scripts run without errors?
words-asks: Are the text and the head the same?
hidden: not shown
pixels: drawn otherwise
mean-color: average colour of a picture
border-sides: sides with a border
layout: layout falls apart
redirect: redirect
login: login page
another-page: another page
content: other content
no-control: control missing
dead: control does nothing
out-of-reach: out of reach
shows-other: shows something else
misplaced: opens in another place
no-field: field missing
constraint: constraint or default
link: Link
file: picture or file
anchor: link within the page
script-error: script error
text: Text
head: head of the page
control: Control
not-replayed: The original could not be shown again from its snapshots.
nothing-shown: Pressing it shows nothing in the original either.
original-unseen: It is broken in the rebuild. The original has the same address, which the blueprint never asked for.
navigation-unseen: It is a broken link in the rebuild's navigation. The original has the same address, which the blueprint never asked for.
neither-seen: It was asked for in neither the original nor the rebuild.
on-scroll: no change on scrolling
