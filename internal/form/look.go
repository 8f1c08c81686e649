package form

import (
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// Look is how an element's own style shows it.
type Look int

// The looks.
const (
	Shown     Look = iota
	Offscreen      // there for a screen reader: moved away, clipped or transparent
	Gone           // display: none and its like
)

// ClassLook is the look that a class has by convention, for a page whose
// stylesheets are not at hand.
func ClassLook(class string) Look {
	switch {
	case vocab.Match("gone-class", class):
		return Gone
	case vocab.Match("trap-class", class):
		return Offscreen
	}
	return Shown
}

// StyleLook is the look that a list of CSS declarations gives.
func StyleLook(declarations string) Look {
	if declarations == "" {
		return Shown
	}
	style := map[string]string{}
	for declaration := range strings.SplitSeq(strings.ToLower(declarations), ";") {
		name, value, _ := strings.Cut(declaration, ":")
		value, _, _ = strings.Cut(value, "!")
		style[strings.TrimSpace(name)] = strings.TrimSpace(value)
	}
	// atMost is false for a property that is absent or no plain length.
	atMost := func(name string, limit float64) bool {
		number := strings.TrimRight(style[name], "abcdefghijklmnopqrstuvwxyz%")
		n, err := strconv.ParseFloat(number, 64)
		if unit := style[name][len(number):]; unit != "" && unit != "px" {
			n *= 10
		}
		return err == nil && n <= limit
	}
	const far = -500
	clipped := style["overflow"] == "hidden" && (atMost("height", 1) || atMost("width", 1) || atMost("max-height", 0))
	switch {
	case style["display"] == "none" || style["visibility"] == "hidden":
		return Gone
	case atMost("left", far) || atMost("top", far) || atMost("right", far) || atMost("margin-left", far),
		atMost("opacity", 0), clipped, atMost("height", 1) && atMost("width", 1),
		strings.HasPrefix(style["clip"], "rect(0"), strings.HasPrefix(style["clip"], "rect(1px"), style["transform"] == "scale(0)":
		return Offscreen
	}
	return Shown
}
