screen-flow: Screen flow
flow-legend: The shortest way to each screen, and links within content. Navigation that every page repeats is drawn once. A dashed box was linked to, and not captured.
features: Features
feature-columns: Feature|Screens|Control|Basis
user-journeys: User journeys
journey-columns: Goal|Steps|Basis
design-decisions: Design decisions
title: UI and UX rationale
lead: How screens connect, what a visitor can do, and the decisions behind the design.
essence-columns: Topic|Statement|Basis
essence: Essence
essence-lead: Whom the site is for and what it promises. Quotations are its own words; what takes judgement stays a gap until an analyst fills it.
not-rendered: "(not rendered)"
