# The names of the values of enums.

# Records
fact: fact
inference: inference
observation_gap: gap
high: high
medium: medium
low: low
not_observed: not observed
blocked: blocked
present: present
weak: weak
missing: missing

# Views, regions and components
desktop: desktop
mobile: mobile
dark: dark
light: light
header: header
navigation: navigation
main: main
sidebar: sidebar
footer: footer
search: search
section: section
table: table
rows: repeated rows
form: form
dialog: dialog
menu: menu
tabs: tabs
card: card
list: list
chart: chart
link: link
button: button
textbox: text field
searchbox: search field
combobox: select
checkbox: check box
radio: radio button
hover: hover
focus: focus

# Uses of a colour
text: text
background: background
border: border
fill: fill
gradient: gradient
state: state

# Kinds of request
robots: robots.txt
sitemap: sitemap
document: document
frame: frame
stylesheet: stylesheet
script: script
data: data
font: font
image: image
other: other
media: media
prefetch: prefetch
stream: stream
beacon: beacon
agent: agent

# Hosts
site: the site
first: same domain
third: third party

# Categories of technologies, and purposes of third parties
framework: framework
meta-framework: meta-framework
library: library
ui-kit: UI kit
css-framework: CSS framework
charts: charts
maps: maps
bundler: bundler
cms: CMS
site-generator: site generator
generator: authoring tool
site-builder: site builder
shop: shop
plugin: plugin
backend: back end
language: language
server: server
hosting: hosting
cdn: CDN
api: API
analytics: analytics
tag-manager: tag manager
advertising: advertising
affiliate: affiliate
marketing: marketing
monitoring: monitoring
payment: payment
login: login
captcha: CAPTCHA
consent: consent
support: support
forms: forms
fonts: fonts
video: video
social: social
platform: platform

# How a site is made: a finding's key and value
rendering_mode:static: Static pages
rendering_mode:server_rendered: Server-rendered
rendering_mode:client_rendered: Client-rendered
rendering_mode:hydrated: Hydrated HTML
rendering_mode:hybrid: HTML with scripts
api_style:rest: REST API
api_style:graphql: GraphQL
api_style:rpc: RPC API

# Relations
one-to-one: one to one
one-to-many: one to many
many-to-one: many to one
many-to-many: many to many

# Why a URL was not fetched
single-mode: only one page was asked for
not-reached: not reached yet
needs-login: needs a login
changes-state: would change state
not-a-page: not a page
capped-variant: one of many variants
redirect: redirects
http-error: HTTP error
url-limit: past the limit of URLs
sitemap-unreadable: unreadable sitemap
robots-disallow: robots.txt disallows it
robots-unknown: robots.txt unreadable
terms-of-service: terms of service
evidence-expired: evidence expired
other-origin: another origin
tracker: a tracker
private-address: a private address
method-not-allowed: not GET or HEAD
not-needed: not needed for the page
open-stream: an open stream
repeated-request: a repeated request
budget-spent: budget spent
rate-limited: rate limited
origin-failing: the origin kept failing
redirect-loop: a redirect loop
too-large: too large
interrupted: interrupted
timeout: timed out
certificate-error: certificate error
network-error: network error
not-stored: not stored
browser-unavailable: no browser
tab: tab
accordion: accordion
toggle: toggle

# How a gap was tried, and what was left of the budget
http-get: a fetch
browser-render: a render in the browser
analysis: analysis of what was stored
available: available
spent: spent
unlimited: unlimited
schema: declared by the API
pages: pages
