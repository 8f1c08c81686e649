measured: "Measured from the computed styles of %s of:"
confidence: "(Inferred, with %s confidence.)"
first-examples: "Each of these has the style of its first example on the screens:"
theme-usage: "Import it after Tailwind v4: @import \"tailwindcss\"; @import \"./theme.css\";"
