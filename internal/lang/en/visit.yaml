own-site: "Declared the user's own site: no default pauses or robots.txt."
paced: One at a time, at least %s apart.
cost: What the visit cost the site
no-ledger: "Not known: there was no request ledger."
host-columns: Host|Requests|Pages|Received|Shortest pause
held-back: Requests that were held back
held-back-columns: Reason|Requests|For example
load-policy: Load policy
no-limit: no limit
nothing: nothing
policy-columns: Rule|Setting
mode-and-assets: Mode and assets
pause-between-requests: Pause between requests
pause-between-pages: Pause between pages
page-limit: Pages in a run
request-limit: Requests in a run
byte-limit: Bytes in a run
overrides: Changed by the user
