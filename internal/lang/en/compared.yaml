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
