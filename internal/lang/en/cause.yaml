# Why the gate, the crawl or the browser did not get something, by the reason that it gives.
single-mode: only the given pages were asked for; --crawl-mode full_site visits the others
not-reached: the run ended first; --resume carries on
changes-state: a visit would change something on the site
capped-variant: enough variants of the same page were listed
http-error: the server answered with an error
url-limit: the limit on the number of URLs was reached
sitemap-unreadable: the sitemap could not be read
needs-login: a login is needed
not-a-page: the answer is not a web page
robots-disallow: robots.txt forbids it
robots-unknown: robots.txt could not be read
terms-of-service: the operator's policy forbids it
other-origin: other origins were not contacted
tracker: trackers are listed and never contacted
private-address: the address is a private one
method-not-allowed: only GET and HEAD are sent
not-needed: prefetches, audio and video are not needed to show the page
open-stream: streams are not opened
repeated-request: the page kept repeating the request
budget-spent: the run's budget was spent; --resume carries on
rate-limited: the server asked for a pause
origin-failing: the server kept failing
redirect-loop: the redirects do not end
too-large: the answer is past the size limit
interrupted: the run was interrupted
timeout: no answer came in time
certificate-error: the certificate is not valid
network-error: the connection failed
not-stored: it is not among the snapshots
browser-unavailable: no browser was used
render-failed: the browser failed on the page
page-timeout: the page took too long
dom-too-large: the page is past the limit on elements
screenshot-cut: the screenshot ends before the page does
screenshot-not-requested: no screenshot was asked for
inner-scroll: a part that scrolls by itself is not shown whole
picture-incomplete: the screenshot lacks some of what the page holds
theme-not-shown: the dark theme could not be turned on
still-busy: the page was still loading when it was captured
accessibility-tree-skipped: the browser's accessibility tree was not read
unknown-encoding: the answer is compressed in a way that cannot be read
server-error: the server failed to answer
request-limit: the page made more requests than are followed
list-cut: a list is longer than what is kept of it
url-too-long: the URL is past the limit on length
tree-unread: the page's tree could not be read
stylesheet-unread: the tree lacks the rules of a style sheet
state-not-opened: a menu or dialog could not be opened without sending a request, or within the limit on presses
text-not-in-tree: some visible texts have no node in the tree, which lists them under missing
session-lost: the app ended the session; --resume logs in again
safe-mode: it might change data, and a logged-in crawl only reads
not-recorded: the recording does not hold it
not-visited-in-recording: the recorded visit did not go there
kept-older: the refresh did not get them again, so the earlier capture is kept
analysis-failed: a fault of the toolkit left some facts out
