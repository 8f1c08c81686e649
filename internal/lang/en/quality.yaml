entry-weight: Weight of the entry page
entry-weighs: "%s in %s; the largest part, %d%%, is of the kind %s."
field-data: Field data
no-field-data: Core Web Vitals of real visitors were not measured.
inp: INP
no-inp: INP needs real interactions, and none was made.
lab-vitals: Lab LCP and CLS
no-lab-vitals: The browser reported no LCP or CLS.
text-contrast: Text contrast
low-contrast-share: "%d of %d texts on a plain background fall short of WCAG AA."
names-of-controls: Names of controls
unnamed-share: "%d of %d links, buttons and fields have no accessible name."
alternative-text: Alternative text
no-alt-share: "%d of %d images have no alt attribute."
heading-order: Heading order
skipping-share: "%d of %d headings skip a level."
declared-language: Declared language
no-lang: The entry page has no lang attribute.
