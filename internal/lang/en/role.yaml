# The roles of colours.
background: background
text: text
surface: surface
muted: muted
border: border
link: link
primary: primary
success: success
warning: warning
danger: danger
