comma: ", "
milliseconds: "%d ms"
seconds: "%.3g s"
minutes: "%.0f min"
quoted: “%s”
and-more: "%s and %d more"
dot: " · "
colon: ":"
