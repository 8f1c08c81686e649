nothing-yet: Nothing can be built from this blueprint yet. Remove what stood in the way, and extract the site again.
original-uses: "The original uses:"
choose-stack: Choose the stack.
import-tokens: Import the tokens.
tokens-ready: Colours by role, fonts and scales are ready as CSS variables.
lay-out-shell: Lay out the shell.
model-data: Model the data.
serve-api: Serve the API.
build-screens: Build the screens.
screens-below: The table below has %s, the entry first.
wire-features: Wire up the features.
nothing-guessed: The blueprint has %s. Nothing was guessed in their place.
high: "(%d px high)"
wide: "(%d px wide)"
uncaptured: "Found and not captured:"
start: Start from a running project
scaffold: Run these in the folder. They write a React and Tailwind project with these screens, offline, and serve it.
compare: "While it runs, score it, or any other rebuild, against this blueprint:"
add-login: Add the login.
