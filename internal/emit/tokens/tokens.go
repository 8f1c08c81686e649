// Package tokens writes design tokens as a DTCG file and as CSS variables,
// under the same names. A value that is not plainly of its type is left out:
// the files are fed to build tools, and the values come from a site.
package tokens

import (
	"fmt"
	"math"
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

// The groups of tokens.
const (
	Colors      = "color"
	DarkColors  = "color-dark"
	Palette     = "palette"
	Fonts       = "font"
	FontSizes   = "font-size"
	LineHeights = "line-height"
	FontWeights = "font-weight"
	Spaces      = "space"
	Radii       = "radius"
	Breakpoints = "breakpoint"
	Shadows     = "shadow"
	Durations   = "duration"
	Easings     = "easing"
)

// Value is one token that is safe to write. Its variable in tokens.css is --GROUP-NAME.
type Value struct {
	Group, Name string
	CSS         string
	// kind and value are for the DTCG file.
	kind  string
	value any
	refs  blueprint.Refs
}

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

var fraction = regexp.MustCompile(`\d+\.\d{3,}px`)

// Round rounds the pixel lengths in a CSS value to two decimals: a browser computes 31.9999px for 32px.
func Round(value string) string {
	return fraction.ReplaceAllStringFunc(value, func(length string) string {
		n, _ := strconv.ParseFloat(strings.TrimSuffix(length, "px"), 64) // the pattern is a number
		return pixels(n)
	})
}

func pixels(n float64) string { return strconv.FormatFloat(math.Round(n*100)/100, 'f', -1, 64) + "px" }

// Collect lists the tokens, group by group.
func Collect(t blueprint.DesignTokens) []Value {
	var all []Value
	add := func(group, name, kind string, value any, css string, refs blueprint.Refs) {
		name = strings.TrimPrefix(name, group+"-")
		if css != "" && safeName.MatchString(name) && !slices.ContainsFunc(all, func(o Value) bool { return o.Group == group && o.Name == name }) {
			all = append(all, Value{group, name, css, kind, value, refs})
		}
	}
	dimension := func(group, name, value string, refs blueprint.Refs) {
		if value = Round(value); IsLength(value) {
			add(group, name, "dimension", value, value, refs)
		}
	}
	others := 0
	for _, c := range t.Palette {
		switch hex := Hex(c.CanonicalHex8); {
		case !hex8.MatchString(c.CanonicalHex8):
		case c.Role != blueprint.NoRole && c.Theme == blueprint.Dark:
			add(DarkColors, c.Role, "color", hex, hex, c.Refs)
		case c.Role != blueprint.NoRole:
			add(Colors, c.Role, "color", hex, hex, c.Refs)
		case c.Theme == blueprint.Light && others < maxOtherColors:
			others++
			add(Palette, strings.TrimPrefix(c.Name, "color-"), "color", hex, hex, c.Refs)
		}
	}
	for _, f := range t.Fonts {
		add(Fonts, f.Name, "fontFamily", families(f.Stack), FontStack(f.Stack), f.Refs)
	}
	for _, s := range t.TypeScale {
		dimension(FontSizes, s.Name, s.FontSize, s.Refs)
	}
	for _, s := range t.TypeScale {
		dimension(LineHeights, s.Name, s.LineHeight, s.Refs)
	}
	for _, s := range t.TypeScale {
		add(FontWeights, s.Name, "fontWeight", s.FontWeight, strconv.Itoa(s.FontWeight), s.Refs)
	}
	for _, s := range t.Spacing {
		dimension(Spaces, s.Name, s.Value, s.Refs)
	}
	for _, s := range t.Radii {
		dimension(Radii, s.Name, s.Value, s.Refs)
	}
	for _, s := range t.Breakpoints {
		dimension(Breakpoints, s.Name, s.Value, s.Refs)
	}
	for _, s := range t.Shadows {
		add(Shadows, s.Name, "shadow", layers(s), Shadow(s), s.Refs)
	}
	for _, m := range t.Motion {
		if duration.MatchString(m.Value) {
			add(Durations, m.Name, "duration", m.Value, m.Value, m.Refs)
		} else if c, ok := bezier(m.Value); ok {
			add(Easings, m.Name, "cubicBezier", c, fmt.Sprintf("cubic-bezier(%g, %g, %g, %g)", c[0], c[1], c[2], c[3]), m.Refs)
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
	var all []layer
	for _, l := range s.Layers {
		if hex8.MatchString(l.Color) {
			all = append(all, layer{Hex(l.Color), pixels(l.OffsetX), pixels(l.OffsetY), pixels(l.Blur), pixels(l.Spread), l.Inset})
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
