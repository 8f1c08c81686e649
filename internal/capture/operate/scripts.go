package operate

import (
	"embed"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/browser"
)

//go:embed js/*.js
var scripts embed.FS

// source is a script's function expression.
func source(name string) string {
	text, err := scripts.ReadFile("js/" + name + ".js")
	if err != nil {
		panic(err) // the names are constants
	}
	return browser.Expression(string(text))
}

// bound is a script with its leading arguments, which are source text.
func bound(name string, args ...string) string {
	return source(name) + ".bind(null, " + strings.Join(args, ", ") + ")"
}

// withKit is the first script with the shared ones, then the others, as its leading arguments.
func withKit(first string, others ...string) string {
	args := []string{"(() => { const shield = " + source("shield") + "(), roles = " + source("roles") + "(shield); " +
		"return {shield, roles, names: " + source("names") + "(roles, shield), selectors: " + source("selectors") + "(shield), " +
		"handles: " + source("handles") + "()}; })()"}
	for _, name := range others {
		args = append(args, source(name))
	}
	return bound(first, args...)
}
