package tailwind

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mazznoer/csscolorparser"

	"github.com/extract-system-blueprint/esb/internal/emit/theme"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

// darkSeparator joins a colour to its counterpart in the dark theme. Each such pair is one token.
const darkSeparator = "|"

// hexColor matches a colour, with its dark counterpart if it has one.
var hexColor = regexp.MustCompile(`#[0-9a-f]{8}(\|#[0-9a-f]{8})?\b`)

// pairColors gives each colour of a gradient the one that the dark theme has in its place.
func pairColors(light, dark string) string {
	darks := hexColor.FindAllString(dark, -1)
	if len(darks) != len(hexColor.FindAllString(light, -1)) {
		return light
	}
	return hexColor.ReplaceAllStringFunc(light, func(hex string) (pair string) {
		pair, darks = pairOf(hex, darks[0]), darks[1:]
		return pair
	})
}

func isHex(value string) bool { return len(value) == len(transparent) && value[0] == '#' }

func isPaint(property string) bool { return strings.HasSuffix(property, "color") }

func shortHex(hex string) string { return hex[:7] + strings.TrimSuffix(hex[7:], "ff") }

// survey notes which dark colours each light one turns into, and how often.
func survey(trees []*pagetree.Tree) map[string]map[string]int {
	counts := map[string]map[string]int{}
	for _, t := range trees {
		for _, style := range t.Styles {
			dark := darkValues(style, "", "")
			for name, light := range pagetree.At(style, t.DesktopWidth, "") {
				if !isPaint(name) || !isHex(light) {
					continue
				}
				if counts[light] == nil {
					counts[light] = map[string]int{}
				}
				if isHex(dark[name]) {
					counts[light][dark[name]]++
				} else {
					counts[light][light]++
				}
			}
		}
	}
	return counts
}

func commonest(counts map[string]int) string {
	keys := slices.Sorted(maps.Keys(counts))
	if len(keys) == 0 {
		return ""
	}
	return slices.MaxFunc(keys, func(a, b string) int { return counts[a] - counts[b] })
}

func pairOf(light, dark string) string {
	if dark == "" || dark == light {
		return light
	}
	return light + darkSeparator + dark
}

// addRoles defines the palette's roles, each with the dark colour that it mostly turns into.
func (s *Sheet) addRoles(palette []blueprint.Color, trees []*pagetree.Tree) {
	counts := survey(trees)
	for light, darks := range counts {
		if dark := commonest(darks); dark != light {
			s.usualDark[light] = dark
		}
	}
	for _, c := range palette {
		if c.Theme != blueprint.Light || !slices.Contains(blueprint.ColorRoles, c.Role) || !isHex(c.CanonicalHex8) {
			continue
		}
		light := c.CanonicalHex8
		dark := cmp.Or(commonest(counts[light]), s.usualDark[light])
		if i := slices.IndexFunc(palette, func(d blueprint.Color) bool { return d.Theme == blueprint.Dark && d.Role == c.Role }); i >= 0 && counts[light][palette[i].CanonicalHex8] > 0 {
			dark = palette[i].CanonicalHex8
		}
		if c.Role == "primary" {
			s.primary = light
		}
		s.defineColor(c.Role, shortHex(light), pairOf(light, dark))
	}
}

func (s *Sheet) defineColor(name, value, pair string) {
	v := s.define(theme.Color, name, value)
	if _, dark, differs := strings.Cut(pair, darkSeparator); differs {
		v.Dark = shortHex(dark)
	}
	s.colorNames[pair] = append(s.colorNames[pair], name)
}

// unfit says which roles each kind of utility may not name: white text is not the colour of surfaces.
var unfit = map[string][]string{
	"text": {"background", "surface", "border"}, "bg": {"text", "muted", "link"}, "border": {"text", "muted", "link", "background", "surface"},
}

// paint writes a colour utility.
func (s *Sheet) paint(prefix, value string) string {
	light, dark, _ := strings.Cut(value, darkSeparator)
	switch {
	case value == transparent:
		return prefix + "-transparent"
	case value == "currentcolor":
		return prefix + "-current"
	case value == "inherit":
		return prefix + "-inherit"
	case !isHex(light):
		return ""
	}
	kind, _, _ := strings.Cut(prefix, "-")
	alpha, _ := strconv.ParseUint(light[7:], 16, 8)
	share := math.Round(float64(alpha) / 2.55)
	sameAlpha := dark == "" || dark[7:] == light[7:]
	if alpha < 255 && sameAlpha && !slices.ContainsFunc(s.colorNames[value], func(name string) bool { return !slices.Contains(unfit[kind], name) }) && math.Abs(share*2.55-float64(alpha)) <= 0.51 {
		solid := light[:7] + "ff"
		if dark != "" {
			solid = pairOf(solid, dark[:7]+"ff")
		}
		return prefix + "-" + s.colorName(kind, solid) + "/" + number(share)
	}
	return prefix + "-" + s.colorName(kind, value)
}

func (s *Sheet) colorName(kind, pair string) string {
	light, _, _ := strings.Cut(pair, darkSeparator)
	if light == s.primary && (kind != "text" || len(s.colorNames[pair]) == 0 || slices.Contains(s.colorNames[pair], "primary")) {
		return "primary"
	}
	for _, name := range s.colorNames[pair] {
		if !slices.Contains(unfit[kind], name) {
			return name
		}
	}
	name, value := s.describe(light, kind)
	s.defineColor(name, value, pair)
	return name
}

// lch is a colour in OKLCH.
type lch struct{ l, c, h float64 }

func lchOf(hex string) lch {
	color, _ := csscolorparser.Parse(hex) // the tree's colours are #rrggbbaa
	linear := func(v float64) float64 {
		if v <= 0.04045 {
			return v / 12.92
		}
		return math.Pow((v+0.055)/1.055, 2.4)
	}
	r, g, b := linear(color.R), linear(color.G), linear(color.B)
	l := math.Cbrt(0.4122214708*r + 0.5363325363*g + 0.0514459929*b)
	m := math.Cbrt(0.2119034982*r + 0.6806995451*g + 0.1073969566*b)
	s := math.Cbrt(0.0883024619*r + 0.2817188376*g + 0.6299787005*b)
	x, y := 1.9779984951*l-2.4285922050*m+0.4505937099*s, 0.0259040371*l+0.7827717662*m-0.8086757660*s
	return lch{0.2104542553*l + 0.7936177850*m - 0.0040720468*s, math.Hypot(x, y), math.Mod(math.Atan2(y, x)*180/math.Pi+360, 360)}
}

var hues = []struct {
	below float64
	name  string
}{{10, "pink"}, {38, "red"}, {65, "orange"}, {88, "amber"}, {115, "yellow"}, {135, "lime"}, {168, "green"}, {195, "teal"}, {225, "cyan"}, {270, "blue"}, {290, "indigo"}, {325, "purple"}, {361, "pink"}}

// Below greyChroma a colour is a grey. Within kinHue degrees of the primary, it is a shade of that.
const (
	greyChroma = 0.035
	kinHue     = 4
)

// describe names a colour that has no role by its hue and its shade, as Tailwind's palette does.
// A shade of the primary is written in terms of it, so that it follows a change.
func (s *Sheet) describe(hex, kind string) (name, value string) {
	c, family := lchOf(hex), "gray"
	value = shortHex(hex)
	for i := len(hues) - 1; i >= 0 && c.c >= greyChroma && c.h < hues[i].below; i-- {
		family = hues[i].name
	}
	if s.primary != "" && kind != "text" && hex[7:] == "ff" {
		if p := lchOf(s.primary); p.c >= 2*greyChroma && c.c >= greyChroma && math.Abs(p.h-c.h) <= kinHue {
			family = "primary"
			value = fmt.Sprintf("oklch(from var(--color-primary) calc(l * %s) calc(c * %s) %s)", number(c.l/p.l), number(c.c/p.c), turned(c.h-p.h))
		}
	}
	if plain := map[string]string{"#ffffffff": "white", "#000000ff": "black"}[hex]; plain != "" && s.variables[variable{theme.Color, plain}] == nil {
		return plain, value
	}
	const shadeStep = 25
	shade := int(math.Round(min(950, max(shadeStep, (1-c.l)*1250))/shadeStep)) * shadeStep
	for i := 0; ; i++ {
		offset := []int{0, 10, -10, 5, -5}[i%5] + i/5
		if name = fmt.Sprint(family, "-", shade+offset); hex[7:] != "ff" {
			name += "-tint"
		}
		if s.variables[variable{theme.Color, name}] == nil {
			return name, value
		}
	}
}

func turned(degrees float64) string {
	if math.Abs(degrees) < 0.25 {
		return "h"
	}
	return "calc(h " + cmp.Or(signOf(degrees), "+") + " " + fixed(math.Abs(degrees), -1) + ")"
}

// withTheme writes the colours of a gradient or a shadow as the theme's, where it has them.
func (s *Sheet) withTheme(value string) string {
	if strings.ContainsRune(value, '"') && !strings.Contains(value, "gradient(") {
		return value
	}
	return hexColor.ReplaceAllStringFunc(value, func(hex string) string {
		switch {
		case hex == transparent:
			return "transparent"
		case strings.Contains(hex, darkSeparator):
			return "var(--color-" + s.colorName("bg", hex) + ")"
		case s.primary != "" && hex[:7] == s.primary[:7] && hex != s.primary:
			alpha, _ := strconv.ParseUint(hex[7:], 16, 8)
			return "color-mix(in srgb, var(--color-primary) " + number(math.Round(float64(alpha)/2.55)) + "%, transparent)"
		case hex[7:] == "ff" && (hex == s.primary || strings.Contains(value, "gradient(")):
			return "var(--color-" + s.colorName("bg", hex) + ")"
		}
		return shortHex(hex)
	})
}
