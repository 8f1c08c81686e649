package tailwind

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/emit/theme"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// The namespaces that exports/theme.css has no use for.
const (
	leadings  theme.Namespace = "leading"
	trackings theme.Namespace = "tracking"
	weights   theme.Namespace = "font-weight"
)

// step is Tailwind's unit of spacing, in pixels.
const step = 4

func rems(px float64) string {
	return strings.TrimRight(strings.TrimRight(fixed(px/16, 6), "0"), ".") + "rem"
}

// designPixels gives a length that Tailwind's scales can hold in the pixels that their steps are named for.
func (s *Sheet) designPixels(v float64, unit string) (px float64, onScale bool) {
	if unit == "rem" {
		return math.Round(v*16*1000) / 1000, true
	}
	return v, unit == "px" && !s.remScales
}

// takes says which keywords each kind of spacing utility knows.
func takes(prefix string) (isSize, isPosition bool) {
	isSize = slices.Contains([]string{"w", "h", "size", "min-w", "min-h", "max-w", "max-h"}, prefix)
	isPosition = slices.Contains(sides, prefix) || strings.HasPrefix(prefix, "inset") || strings.HasPrefix(prefix, "translate") || prefix == "basis"
	return isSize, isPosition
}

var sizeWords = map[string]string{"min-content": "min", "max-content": "max", "fit-content": "fit"}

// spacing writes a length on Tailwind's scale or, off it, on a theme value that is named for the length.
func (s *Sheet) spacing(prefix, value string) string {
	isSize, isPosition := takes(prefix)
	isHeight := strings.HasSuffix(prefix, "h")
	v, unit, isDimension := split(value)
	sign := signOf(v)
	v = math.Abs(v)
	px, onScale := s.designPixels(v, unit)
	switch {
	case value == "auto" && !strings.HasPrefix(prefix, "max"), value == "none" && strings.HasPrefix(prefix, "max"):
		return prefix + "-" + value
	case isSize && sizeWords[value] != "":
		return prefix + "-" + sizeWords[value]
	case isSize && isHeight && slices.Contains([]string{"100dvh", "100svh", "100lvh"}, value):
		return prefix + "-" + unit
	case isSize && isHeight && value == "100vh", isSize && !isHeight && value == "100vw":
		return prefix + "-screen"
	case !isDimension || unit == "":
		return arbitrary(prefix, value)
	case v == 0:
		return prefix + "-0"
	case unit == "px" && v == 1:
		return sign + prefix + "-px"
	case onScale && (math.Abs(px-math.Round(px)) < 0.004 || px > 200):
		return sign + prefix + "-" + number(math.Round(px)/step)
	case unit != "%":
		return sign + s.token(theme.Spacing, prefix, number(v)+unit, number(v)+unit)
	case v == 100 && (isSize || isPosition):
		return sign + prefix + "-full"
	case fraction(v) != "" && (isSize || isPosition):
		return sign + prefix + "-" + fraction(v)
	}
	return arbitrary(prefix, value)
}

// size is spacing for a square, which has no word for the window's sides.
func (s *Sheet) size(prefix, value string) string {
	if strings.Contains(value, "v") {
		return ""
	}
	return s.spacing(prefix, value)
}

func fraction(percent float64) string {
	for _, parts := range []float64{2, 3, 4, 5, 6, 8, 10, 12, 20, 100} {
		if share := percent / 100 * parts; math.Abs(share-math.Round(share)) < 0.0005*parts/12 {
			return number(math.Round(share)) + "/" + number(parts)
		}
	}
	return ""
}

var (
	textSizes = map[float64]string{12: "xs", 14: "sm", 16: "base", 18: "lg", 20: "xl", 24: "2xl", 30: "3xl", 36: "4xl", 48: "5xl", 60: "6xl", 72: "7xl"}
	radii     = map[float64]string{2: "xs", 4: "sm", 6: "md", 8: "lg", 12: "xl", 16: "2xl", 24: "3xl"}
	lineSizes = map[float64]string{1: "none", 1.25: "tight", 1.375: "snug", 1.5: "normal", 1.625: "relaxed", 2: "loose"}
	boldness  = map[string]string{
		"100": "thin", "200": "extralight", "300": "light", "400": "normal", "500": "medium", "600": "semibold", "700": "bold", "800": "extrabold", "900": "black",
	}
)

func (s *Sheet) textSize(prefix, value string) string {
	v, unit, ok := split(value)
	px, onScale := s.designPixels(v, unit)
	switch {
	case value == "inherit":
		return ""
	case !ok:
		return s.token(theme.Text, prefix, s.keyFor(theme.Text, value, "fluid", s.noun), value)
	case onScale && textSizes[px] != "":
		return s.token(theme.Text, prefix, textSizes[px], rems(px))
	}
	return s.token(theme.Text, prefix, number(v)+strings.Replace(unit, "%", "pct", 1), value)
}

func (s *Sheet) leading(prefix, value string) string {
	switch v, unit, ok := split(value); {
	case value == "normal":
		return s.token(leadings, prefix, "auto", value)
	case !ok || unit == "%":
		return ""
	case v == 0:
		return prefix + "-0"
	case unit != "":
		return s.spacing(prefix, value)
	case lineSizes[v] != "":
		return prefix + "-" + lineSizes[v]
	default:
		return s.token(leadings, prefix, number(v)+"x", unrounded(v))
	}
}

// unrounded gives back a ratio such as 20/14 that the browser has cut to six digits. As 1.42857, a line
// would be a hair under 20 px, and a long page several pixels short.
func unrounded(v float64) string {
	for parts := 3.0; parts <= 48 && number(v) != fixed(v, -6); parts++ {
		if whole := math.Round(v * parts); math.Abs(whole/parts-v) < 6e-6 {
			return "calc(" + number(whole) + " / " + number(parts) + ")"
		}
	}
	return fixed(v, -6)
}

func (s *Sheet) tracking(prefix, value string) string {
	v, unit, ok := split(value)
	switch {
	case value == "normal":
		return prefix + "-normal"
	case !ok || unit == "%":
		return ""
	}
	return signOf(v) + s.token(trackings, prefix, number(math.Abs(v))+unit, number(math.Abs(v))+unit)
}

func (s *Sheet) weight(prefix, value string) string {
	if name := boldness[value]; name != "" {
		return prefix + "-" + name
	}
	if v, _, ok := split(value); ok {
		return s.token(weights, prefix, number(v)+"w", number(v))
	}
	if value == "bolder" || value == "lighter" {
		return s.token(weights, prefix, value, value)
	}
	return ""
}

func (s *Sheet) radius(prefix, value string) string {
	const pill = 500
	v, unit, ok := split(value)
	px, onScale := s.designPixels(v, unit)
	switch {
	case strings.Contains(value, "infinity") || px >= pill || (unit == "%" && v >= 50):
		return prefix + "-full"
	case ok && v == 0:
		return prefix + "-none"
	case onScale && radii[px] != "":
		return s.token(theme.Radius, prefix, radii[px], rems(px))
	case unit == "px":
		return s.token(theme.Radius, prefix, fixed(v, -1)+unit, fixed(v, -1)+unit)
	case unit == "rem":
		return s.token(theme.Radius, prefix, number(v)+unit, number(v)+unit)
	}
	return arbitrary(prefix, value)
}

var genericFamilies = set("serif sans-serif monospace cursive fantasy system-ui ui-monospace ui-sans-serif ui-serif")

func (s *Sheet) font(prefix, value string) string {
	stack := tsx.SplitCSS(value, ',')
	if value == "inherit" || len(stack) == 0 {
		return ""
	}
	if value == "initial" {
		stack = []string{`"Times New Roman"`}
	}
	names := append(observe.FontFamilies(strings.Join(stack, ", ")), "sans-serif")
	first := names[0]
	if !s.HasFontFiles { // without the site's files, the names that its build made up name nothing
		stack = stack[:0]
		for _, name := range names[:len(names)-1] {
			if isKeyword := genericFamilies[name] || strings.HasPrefix(name, "-"); !isKeyword {
				name = `"` + name + `"`
			}
			stack = append(stack, name)
		}
		if !slices.ContainsFunc(stack, func(family string) bool { return genericFamilies[family] }) {
			stack = append(stack, "sans-serif")
		}
	}
	for _, family := range stack {
		s.Families[strings.ToLower(strings.Trim(family, `"`))] = true
	}
	value = SafeValue(strings.Join(stack, ", "))
	return s.token(theme.Font, prefix, s.keyFor(theme.Font, value, cmp.Or(s.fontRoles[strings.ToLower(first)], strings.TrimPrefix(tree.Words(first, 3), "font "), "site"), tree.Words(value, 4), s.noun), value)
}

func (s *Sheet) shadow(prefix, value string) string {
	var layers []string
	blur := 0.0
	for _, layer := range tsx.SplitCSS(value, ',') {
		words := tsx.SplitCSS(layer, ' ')
		if words[0] == transparent || strings.Trim(strings.Join(words[1:], ""), "0pxinset") == "" {
			continue
		}
		if !isHex(words[0]) && words[0] != "currentcolor" {
			words = slices.Insert(words, 0, "currentcolor")
		}
		if len(words) > 3 {
			px, _ := pixels(words[3])
			blur = max(blur, px)
		}
		layers = append(layers, strings.Join(append(words[1:], words[0]), " "))
	}
	if len(layers) == 0 {
		return prefix + "-none"
	}
	size := "ring"
	for _, limit := range []struct {
		above float64
		name  string
	}{{0, "xs"}, {2, "sm"}, {6, "md"}, {14, "lg"}, {30, "xl"}} {
		if blur > limit.above {
			size = limit.name
		}
	}
	value = s.withTheme(strings.Join(layers, ", "))
	return s.token(theme.Shadow, prefix, s.keyFor(theme.Shadow, value, size, s.noun), value)
}
