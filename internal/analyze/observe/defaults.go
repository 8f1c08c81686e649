package observe

import (
	"maps"
	"math"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
)

// What the browser's own style sheet gives is no choice of the site's, and so no token.

// defaultMargins are the vertical margins of the HTML standard, in em.
var defaultMargins = map[string]float64{
	"h1": 0.67, "h2": 0.83, "h3": 1, "h4": 1.33, "h5": 1.67, "h6": 2.33, "hr": 0.5,
	"p": 1, "ul": 1, "ol": 1, "menu": 1, "dl": 1, "pre": 1, "blockquote": 1, "figure": 1,
}

// defaultPaddings are Chromium's, from the top clockwise.
var defaultPaddings = map[string][]string{
	"ul": {"0px 0px 0px 40px"}, "ol": {"0px 0px 0px 40px"}, "menu": {"0px 0px 0px 40px"},
	"td": {"1px 1px 1px 1px"}, "th": {"1px 1px 1px 1px"},
	"button": {"1px 6px 1px 6px"}, "input": {"1px 6px 1px 6px", "1px 2px 1px 2px"}, "textarea": {"2px 2px 2px 2px"},
	"fieldset": {"5.6px 12px 10px 12px"}, "legend": {"0px 2px 0px 2px"},
}

// isDefaultSpacing reports whether one of n's margins or paddings is as the browser sets it.
func (p *page) isDefaultSpacing(n *html.Node, property string) bool {
	if strings.HasPrefix(property, "padding") {
		sides := p.style(n, "padding-top") + " " + p.style(n, "padding-right") + " " + p.style(n, "padding-bottom") + " " + p.style(n, "padding-left")
		return slices.Contains(defaultPaddings[n.Data], sides)
	}
	if !strings.HasPrefix(property, "margin") {
		return false
	}
	top, _ := pixels(p.style(n, "margin-top"))
	bottom, _ := pixels(p.style(n, "margin-bottom"))
	size, _ := pixels(p.style(n, "font-size"))
	usual := defaultMargins[n.Data] * size
	switch n.Data {
	case "body":
		usual = 8
	case "input": // a checkbox or a radio button
		return top == 3 && (bottom == 3 || bottom == 0)
	}
	margin, _ := pixels(p.style(n, property))
	// A site that sets one margin may well choose a whole number of pixels for the other.
	return math.Abs(margin-usual) < 0.02 && (top == bottom || margin != math.Round(margin))
}

// hasDefaultControlFont reports whether n is a control in the font that the browser gives it.
func (p *page) hasDefaultControlFont(n *html.Node) bool {
	return p.style(n, "font-size") == "13.3333px" && (htmltree.Is(n, "button", "select", "textarea") || htmltree.Closest(n, "button", "select") != nil)
}

// ringColours are those of Chromium's focus ring: light, dark and on macOS.
var ringColours = []string{"rgb(16, 16, 16)", "rgb(238, 238, 238)", "rgb(255, 255, 255)", "rgb(0, 95, 204)"}

// withoutDefaultRing returns what a state changes, less Chromium's own focus ring.
func withoutDefaultRing(changed map[string]string) map[string]string {
	if changed["outline-style"] != "auto" || !slices.Contains(ringColours, changed["outline-color"]) {
		return changed
	}
	chosen := maps.Clone(changed)
	maps.DeleteFunc(chosen, func(property, _ string) bool { return strings.HasPrefix(property, "outline") })
	return chosen
}
