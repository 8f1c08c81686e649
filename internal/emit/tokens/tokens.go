// Package tokens writes design tokens as a DTCG file and as CSS variables,
// under the same names. A value that is not plainly of its type is left out:
// both files are fed to build tools, and the values come from a site.
package tokens

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// The names in an output folder.
const (
	JSONFile = "design-tokens.json"
	CSSFile  = "tokens.css"
)

// maxOtherColors is how many colours without a role are kept, the most used first.
const maxOtherColors = 24

// token is one value. Its CSS variable is --GROUP-NAME.
type token struct {
	group, name, kind string
	// value is for the DTCG file.
	value any
	css   string
	refs  blueprint.Refs
}

const darkGroup = "color-dark"

var (
	safeName = regexp.MustCompile(`^[a-z0-9][a-z0-9-]*$`)
	length   = regexp.MustCompile(`^(-?\d+(\.\d+)?(px|r?em|%)?( / | |$))+$`)
	duration = regexp.MustCompile(`^\d+(\.\d+)?m?s$`)
	hex8     = regexp.MustCompile(`^#[0-9a-f]{8}$`)
)

// Hex drops the alpha of an opaque #rrggbbaa.
func Hex(color string) string {
	if len(color) == len("#rrggbbaa") {
		return strings.TrimSuffix(color, "ff")
	}
	return color
}

// IsLength reports whether value is one or more plain CSS lengths.
func IsLength(value string) bool { return length.MatchString(value) }

func collect(t blueprint.DesignTokens) []token {
	var all []token
	add := func(group, name, kind string, value any, css string, refs blueprint.Refs) {
		name = strings.TrimPrefix(name, group+"-")
		if css != "" && safeName.MatchString(name) && !slices.ContainsFunc(all, func(o token) bool { return o.group == group && o.name == name }) {
			all = append(all, token{group, name, kind, value, css, refs})
		}
	}
	dimension := func(group, name, value string, refs blueprint.Refs) {
		if IsLength(value) {
			add(group, name, "dimension", value, value, refs)
		}
	}
	others := 0
	for _, c := range t.Palette {
		switch hex := Hex(c.CanonicalHex8); {
		case !hex8.MatchString(c.CanonicalHex8):
		case c.Role != blueprint.NoRole && c.Theme == blueprint.Dark:
			add(darkGroup, c.Role, "color", hex, hex, c.Refs)
		case c.Role != blueprint.NoRole:
			add("color", c.Role, "color", hex, hex, c.Refs)
		case c.Theme == blueprint.Light && others < maxOtherColors:
			others++
			add("palette", strings.TrimPrefix(c.Name, "color-"), "color", hex, hex, c.Refs)
		}
	}
	for _, f := range t.Fonts {
		add("font", f.Name, "fontFamily", families(f.Stack), FontStack(f.Stack), f.Refs)
	}
	for _, s := range t.TypeScale {
		dimension("font-size", s.Name, s.FontSize, s.Refs)
	}
	for _, s := range t.TypeScale {
		dimension("line-height", s.Name, s.LineHeight, s.Refs)
	}
	for _, s := range t.TypeScale {
		add("font-weight", s.Name, "fontWeight", s.FontWeight, strconv.Itoa(s.FontWeight), s.Refs)
	}
	for _, s := range t.Spacing {
		dimension("space", s.Name, s.Value, s.Refs)
	}
	for _, s := range t.Radii {
		dimension("radius", s.Name, s.Value, s.Refs)
	}
	for _, s := range t.Breakpoints {
		dimension("breakpoint", s.Name, s.Value, s.Refs)
	}
	for _, s := range t.Shadows {
		add("shadow", s.Name, "shadow", layers(s), Shadow(s), s.Refs)
	}
	for _, m := range t.Motion {
		if duration.MatchString(m.Value) {
			add("duration", m.Name, "duration", m.Value, m.Value, m.Refs)
		} else if c, ok := bezier(m.Value); ok {
			add("easing", m.Name, "cubicBezier", c, fmt.Sprintf("cubic-bezier(%g, %g, %g, %g)", c[0], c[1], c[2], c[3]), m.Refs)
		}
	}
	return all
}

// families keeps of each name what font names are made of: a brace would be a reference in DTCG.
func families(stack []string) []string {
	var names []string
	for _, family := range stack {
		family = strings.TrimSpace(strings.Map(func(r rune) rune {
			if unicode.In(r, unicode.L, unicode.N, unicode.M) || strings.ContainsRune(" \u3000・-_.+", r) {
				return r
			}
			return -1
		}, family))
		if family != "" {
			names = append(names, family)
		}
	}
	return names
}

// A generic family or a system font's keyword loses its meaning in quotes.
var keyword = regexp.MustCompile(`^-?[A-Za-z][A-Za-z-]*$`)

// FontStack is a value for font-family.
func FontStack(stack []string) string {
	names := families(stack)
	for i, name := range names {
		if !keyword.MatchString(name) {
			names[i] = `"` + name + `"`
		}
	}
	return strings.Join(names, ", ")
}

type layer struct {
	Color   string `json:"color"`
	OffsetX string `json:"offsetX"`
	OffsetY string `json:"offsetY"`
	Blur    string `json:"blur"`
	Spread  string `json:"spread"`
	Inset   bool   `json:"inset,omitzero"`
}

func layers(s blueprint.Shadow) []layer {
	px := func(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) + "px" }
	var all []layer
	for _, l := range s.Layers {
		if hex8.MatchString(l.Color) {
			all = append(all, layer{Hex(l.Color), px(l.OffsetX), px(l.OffsetY), px(l.Blur), px(l.Spread), l.Inset})
		}
	}
	return all
}

// Shadow is a value for box-shadow.
func Shadow(s blueprint.Shadow) string {
	var parts []string
	for _, l := range layers(s) {
		part := strings.Join([]string{l.OffsetX, l.OffsetY, l.Blur, l.Spread, l.Color}, " ")
		if l.Inset {
			part = "inset " + part
		}
		parts = append(parts, part)
	}
	return strings.Join(parts, ", ")
}

var namedCurves = map[string][4]float64{
	"linear": {0, 0, 1, 1}, "ease": {0.25, 0.1, 0.25, 1}, "ease-in": {0.42, 0, 1, 1}, "ease-out": {0, 0, 0.58, 1}, "ease-in-out": {0.42, 0, 0.58, 1},
}

func bezier(timing string) (c [4]float64, ok bool) {
	if c, ok = namedCurves[timing]; ok {
		return c, true
	}
	_, err := fmt.Sscanf(timing, "cubic-bezier(%g, %g, %g, %g)", &c[0], &c[1], &c[2], &c[3])
	return c, err == nil
}
