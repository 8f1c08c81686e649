screens: Screens
design: Design
build: Build
screens-lead: Each layout that was seen, with its regions and components marked.
design-tokens: Design tokens
design-lead: Measured from the computed styles of what is visible.
building-your-own: Building your own
build-lead: An order of work, and where to look things up.
system: System
experience: Experience
quality: Quality
essence: Essence
coverage: Coverage
blueprint: Blueprint
sections: Sections
records: Records
records-lead: Every fact, inference and gap, with what it rests on.
scroll-hint: ↔ Scroll sideways for the rest.
search: Search
search-label: Search for a word or a record's id
found: "Found: {n}"
copied: Copied
copy: Copy
back: Back
