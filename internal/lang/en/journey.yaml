open-entry: Open the entry page
follow: Follow “%s”
follow-uncaptured: Follow “%s” to %s, which was not captured
likely: "A likely journey: %s."
why-shortest: It is the shortest way by the site's links; what visitors really do was not observed.
user-journeys: User journeys
none: The captured pages show no way to a goal such as a form.
press: Press “%s”
fill-in: "Fill in: %s"
fill-in-and-press: "Fill in: %s. Press “%s”"
open: Open %s
