design-tokens: Design tokens
theme-colours: Colours, %s theme
colour-columns: Name|Colour|Used as|Uses|Basis
fonts: Fonts
font-columns: Name|Stack|Weights|Basis
type-scale: Type scale
type-columns: Name|Size|Line height|Weight|Sample
scales: Spacing, corners and shadows
spacing: Spacing
radii: Radii
shadows: Shadows
scale-columns: Scale|Values|Basis
breakpoints-and-motion: Breakpoints and motion
breakpoints: Breakpoints
motion: Motion
styles: Styles of parts and controls
hover-and-focus: Hover and focus
state-columns: Control|State|Changes|Basis
variables: The site's own CSS variables
variable-columns: Name|Value|Dark value
not-seen: Not seen of the design
style-columns: Part|For example|Style|Other backgrounds
type: Type
device-fonts: Specimens use the fonts on this device. The site's own font files are not loaded.
specimen: Aa Gg 123
corners: Corners
how-to-copy: Select a value to copy it, or its sample to open its record.
