screens: Screens
annotated-screenshot: Annotated screenshot
title: Front-end facts
lead: Screens, their layout, forms and words, and the design tokens.
stands-for: stands for %s of this layout
layout: Layout
part-columns: "Part|In|Name|Items|Desktop: size (x, y)|Mobile"
as-on-entry: "As on the entry screen:"
styles-in: "Styles, selectors and %s:"
hidden: hidden
form-prefix: "Form: "
no-form-action: The markup does not say where it is sent.
field-columns: Label|Name|Type|Constraints
required: required
word-columns: Kind|The site's words
description: Description
headings: Headings
navigation: Navigation
calls-to-action: Calls to action
key-text: Key text
json-ld: JSON-LD
words: Words
quoted: Quoted as the site has them.
dark-theme: Dark theme
full-size: Full size
details: Layout, forms and words
none: No screen was captured.
some-shown: These are %d of %d screens. The folder screens/ holds them all.
whole-page: "The whole page, with every text and style:"
no-tree: This screen has no page tree. Extracting the site again with --refresh adds it.
state-columns: Opens|Control|Shows
not-loaded: "Not loaded for the screenshots:"
fonts-may-be-missing: Text may be in a fallback font here, not in the site's own.
no-name: none, only
states: States
components: Components
components-and-states: Components and states
not-pictured: Not in a screenshot
