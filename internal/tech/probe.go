// Package tech finds technology signals in stored bytes and names what they show.
package tech

import (
	_ "embed"
	"strings"
)

//go:embed js/probe.js
var probeJS string

// Probe is a JavaScript expression for a page's own world. It returns a map of string to string.
func Probe() string {
	return "(" + strings.TrimSuffix(strings.TrimSpace(probeJS), ";") + `)(["jQuery.fn.jquery","React.version","Vue.version"])`
}
