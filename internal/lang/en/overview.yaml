build-first: What to build first
screens-to-build: Screens to build
screen-columns: Route|Title|Pages|Made of|Details
how-we-know: How we know
kinds-legend: A fact can be re-checked against stored bytes. An inference is concluded from facts, and has a confidence. A gap is what was not seen. Here are a few of each.
title: Overview
lead: What this site is, what to build first, and where the details are.
glance-columns: Question|Answer
site: Site
contents: What it is
captured: Captured
language: Language
built-with: Built with
colours: Colours
fonts: Fonts
seen: Seen
page-counts: "%s captured, %s pending, %s excluded."
records: Records
cost: Cost to the site
requests-and-bytes: "%s, %s."
overrides: Policy changed by the user
at-a-glance: At a glance
no-technology: No technology could be named.
file-columns: File|Holds
file-report: The report, with screenshots and pictures.
file-blueprint: Every record and every list, in full.
file-tokens: The design tokens, in DTCG 2025.10.
file-tokens-css: The same tokens as CSS variables.
file-har: The requests, for a browser's developer tools.
details: Where the details are
how-to-query: "To read one section, screen or record, run this in the folder:"
none-captured: No page was captured.
none-rendered: No page was rendered.
features: "Features:"
headings: "Headings:"
links: "Links:"
before-sharing: The documents mask the tokens and addresses in URLs. The screenshots, snapshots, ledger and manifest are the record of the visit, and keep what the site showed.
file-theme: The tokens as a Tailwind v4 theme.
file-design-md: The design, for coding agents.
logged-in: This folder shows a logged-in user's data.
logged-in-care: Passwords, keys, cookies and tokens are masked. What the pages show is kept, so only you can read the folder, and git ignores it. The files in exports/ hold no text of the pages.
login-wall: There is more behind a login.
login-own-app: "To log in to your own app:"
login-or-session: "With a saved session:"
login-record: "From a visit that you recorded in your browser:"
recorded: It comes from a visit that was recorded on %s, and nothing was sent to the site.
says: In its own words
main-flows: Main flows
what-visitors-do: What a visitor can do
what-it-holds: What it holds
entity-columns: Entity|Fields|Seen in|Basis
file-openapi: The API and its login, as OpenAPI.
