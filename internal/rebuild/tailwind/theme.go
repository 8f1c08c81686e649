// Package tailwind says declarations as utilities of Tailwind CSS 4, over a theme that is made of the site's own values.
package tailwind

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/colour"
	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
)

// Token is a variable of the theme.
type Token struct{ Name, Value string }

// Theme is made in two steps: it is told of every value in use, and then settles which become tokens.
// Until then it writes each value that may become one as if it had.
type Theme struct {
	// Rem is the root's font size in pixels, or 0 where that follows the window.
	Rem float64
	// Roles names colours by what they are for, and Hints by what the author called them.
	Roles map[string]colour.Colour
	Hints map[colour.Colour]string
	// BodySize is the size of running text, and BodyFont its font stack.
	BodySize float64
	BodyFont string
	// OnlyCommon keeps names that may be someone's data out of the tokens.
	OnlyCommon bool

	settled bool
	colours map[colour.Colour]int
	sizes   map[float64]int
	fonts   map[string]int
	shadows map[string]int
	edges   map[int]int
	// scales are by property.
	scales           map[string]*scale
	gaps, fluidSizes *fluid
	gapUnits         map[string]int
	gradients        map[string]int

	colourNames   map[colour.Colour]string
	sizeNames     map[float64]string
	fontNames     map[string]string
	shadowNames   map[string]string
	gradientNames map[string]string
	edgeNames     map[int]string
	names         *naming.Scope
	tokens        []Token
	// themed are the colour tokens whose value changes with a theme.
	themed []Token
}

// NewTheme returns an empty Theme.
func NewTheme() *Theme {
	return &Theme{
		Rem: 16, BodySize: 16, Roles: map[string]colour.Colour{}, Hints: map[colour.Colour]string{},
		colours: map[colour.Colour]int{}, sizes: map[float64]int{}, fonts: map[string]int{}, shadows: map[string]int{},
		edges: map[int]int{}, gapUnits: map[string]int{}, gradients: map[string]int{}, scales: newScales(), gaps: newFluid(), fluidSizes: newFluid(),
		names: naming.NewScope(naming.Kebab, "white", "black", "transparent", "current", "inherit", "base", "none", "center", "left", "right", "cover", "solid", "fixed"),
	}
}

// Note counts the values of one declaration.
func (t *Theme) Note(property, value string) {
	switch property {
	case "font-size":
		if px, ok := t.pixels(value); ok {
			t.sizes[snapSize(px)]++
		}
		t.fluidSizes.note(value)
	case "background-image":
		t.gradients[value]++
	case "font-family":
		t.fonts[value]++
	case "box-shadow":
		t.shadows[tidyShadow(value)]++
	}
	if spacedProperty.MatchString(property) {
		t.gaps.note(value)
		if n, unit, _ := css.Dimension(value); n != 0 {
			t.gapUnits[unit]++
		}
	}
	t.noteScaled(property, value)
	replaceColours(property, value, func(c colour.Colour) string {
		if c.A > 0 {
			t.colours[c.Opaque()]++
		}
		return ""
	})
}

// NoteRange counts a use of the widths from one on and below another. Zero is no bound.
func (t *Theme) NoteRange(from, below int) {
	t.edges[from]++
	t.edges[below]++
	delete(t.edges, 0)
}

// AddThemed makes a token of a colour that a theme changes, and returns its variable.
func (t *Theme) AddThemed(words string, light colour.Colour) string {
	var phrases []string
	for _, role := range slices.Sorted(maps.Keys(t.Roles)) {
		if t.Roles[role] == light && (strings.Contains(words, role) || strings.HasPrefix(words, "body")) {
			phrases = append(phrases, role)
		}
	}
	name := "--color-" + t.names.Take(append(phrases, words, words+" tone", "tone")...)
	t.themed = append(t.themed, Token{name, light.Hex()})
	return name
}

// Settle names the values that are used often enough.
func (t *Theme) Settle() {
	t.settled = true
	t.settleColours()
	t.settleGradients()
	t.settleFonts()
	t.settleSizes()
	t.settleFluid(t.fluidSizes, "--text-", 2)
	t.settleScales()
	t.settleShadows()
	t.settleFluid(t.gaps, "--spacing-", len(Sides)+1) // more than one box
	t.settleEdges()
	if t.Rem != 16 && !t.spacesInRem() { // Tailwind's own scales are in rem
		t.tokens = append(t.tokens, Token{"--spacing", "4px"})
	}
}

// Tokens returns the theme's variables, in groups.
func (t *Theme) Tokens() []Token { return t.tokens }

// byUse lists the keys from the most used on.
func byUse[K comparable](uses map[K]int, tie func(a, b K) int) []K {
	return slices.SortedFunc(maps.Keys(uses), func(a, b K) int { return cmp.Or(cmp.Compare(uses[b], uses[a]), tie(a, b)) })
}

func (t *Theme) settleFonts() {
	t.fontNames = map[string]string{}
	names := naming.NewScope(naming.Kebab, "bold", "light", "medium", "normal", "black", "thin")
	for _, stack := range byUse(t.fonts, strings.Compare) {
		families := css.Split(stack, ',')
		if len(families) == 0 || isKeyword(stack) || strings.Contains(stack, "var(") {
			continue
		}
		family, generic := css.Unquote(families[0]), families[len(families)-1]
		own := strings.Join(naming.Words(family)[:min(3, len(naming.Words(family)))], " ")
		kind := map[string]string{"monospace": "mono", "serif": "serif", "sans-serif": "sans"}[generic]
		phrases := []string{own, kind, "display"}
		switch {
		case stack == t.BodyFont:
			phrases = []string{"body"}
		case kind == "mono" || len(families) > 4 || naming.IsGenerated(strings.ReplaceAll(family, " ", "-")):
			phrases = []string{kind, "display", own}
		}
		t.fontNames[stack] = names.Take(phrases...)
		t.tokens = append(t.tokens, Token{"--font-" + t.fontNames[stack], stack})
	}
}

func isKeyword(value string) bool {
	return slices.Contains([]string{"inherit", "initial", "unset", "revert", "revert-layer", "none"}, value)
}

func (t *Theme) settleShadows() {
	t.shadowNames = map[string]string{}
	shared := slices.DeleteFunc(byUse(t.shadows, strings.Compare), func(shadow string) bool {
		return t.shadows[shadow] < 2 || isKeyword(shadow) || strings.Contains(shadow, "var(") || strings.Contains(shadow, "inset")
	})
	shared, steps := onScale(shared, blurOf)
	for i, shadow := range shared {
		t.shadowNames[shadow] = steps[i]
		t.tokens = append(t.tokens, Token{"--shadow-" + t.shadowNames[shadow], t.withColours("box-shadow", shadow)})
	}
}

func blurOf(shadow string) (blur float64) {
	for _, word := range css.Words(shadow) {
		if n, _, ok := css.Dimension(strings.TrimSuffix(word, ",")); ok {
			blur = max(blur, n)
		}
	}
	return blur
}

// tidyShadow leaves out the layers that draw nothing, and writes the colour last.
func tidyShadow(value string) string {
	var layers []string
	for _, layer := range css.Split(value, ',') {
		words := css.Words(layer)
		i := slices.IndexFunc(words, func(word string) bool { _, ok := colour.Parse(word); return ok })
		if i >= 0 {
			paint, _ := colour.Parse(words[i])
			if words = slices.Delete(words, i, i+1); paint.A == 0 || blurOf(strings.ReplaceAll(layer, "-", "")) == 0 {
				continue
			}
			words = append(words, paint.Hex())
		}
		layers = append(layers, Tidy(strings.Join(words, " ")))
	}
	return cmp.Or(strings.Join(layers, ", "), "none")
}

// Value writes a value for a style sheet, in terms of the tokens.
func (t *Theme) Value(property, value string) string {
	switch property {
	case "font-family":
		if name := t.fontNames[value]; name != "" {
			return "var(--font-" + name + ")"
		}
	case "font-size":
		if px, ok := t.pixels(value); ok && t.sizeNames[snapSize(px)] != "" {
			return "var(--text-" + t.sizeNames[snapSize(px)] + ")"
		} else if name := t.fluidSizes.nameOf(value); name != "" {
			return "var(--text-" + name + ")"
		}
	case "grid-template-columns", "grid-template-rows":
		value = withRepeats(value)
	case "background-image":
		if name := t.gradientNames[value]; name != "" {
			return "var(--background-image-" + name + ")"
		}
	case "box-shadow":
		if value = tidyShadow(value); t.shadowNames[value] != "" {
			return "var(--shadow-" + t.shadowNames[value] + ")"
		}
	}
	if name := t.refitted(property, value); name != "" {
		return "var(" + t.scales[property].variable + name + ")"
	} else if spacedProperty.MatchString(property) && t.gaps.nameOf(value) != "" {
		return "var(--spacing-" + t.gaps.nameOf(value) + ")"
	}
	if strings.HasPrefix(property, "--") || strings.HasPrefix(property, "flex") {
		return t.withColours(property, value) // a zero needs its unit there
	}
	return Tidy(t.withColours(property, value))
}

// withRepeats writes each run of like tracks as repeat().
func withRepeats(tracks string) string {
	const fewest = 3
	var short []string
	for words := css.Words(tracks); len(words) > 0; {
		count := slices.IndexFunc(words, func(word string) bool { return word != words[0] })
		if count < 0 {
			count = len(words)
		}
		if count >= fewest && !strings.HasPrefix(words[0], "repeat(") && !strings.ContainsAny(words[0], "[]") && !strings.Contains(words[0], "var(") {
			short = append(short, fmt.Sprintf("repeat(%d, %s)", count, words[0]))
		} else {
			short = append(short, words[:count]...)
		}
		words = words[count:]
	}
	return strings.Join(short, " ")
}

// Tidy writes numbers as a person would: 0 for 0px, and three decimals at most.
func Tidy(value string) string {
	hasSums := strings.Contains(value, "calc(") || strings.Contains(value, "min(") || strings.Contains(value, "max(") || strings.Contains(value, "clamp(")
	return css.ReplaceWords(value, func(word string) string {
		n, unit, ok := css.Dimension(word)
		switch {
		case !ok || (word[0] > '9'):
			return word
		case n == 0 && !hasSums && (unit == "px" || unit == "em" || unit == "rem"):
			return "0"
		}
		return css.Number(n) + unit
	})
}

// pixels reads a length that does not depend on where it stands.
func (t *Theme) pixels(value string) (float64, bool) {
	if strings.HasPrefix(value, "calc(") {
		return t.sum(value[len("calc(") : len(value)-1])
	}
	n, unit, ok := css.Dimension(value)
	factor := map[string]float64{"px": 1, "rem": t.Rem, "pt": 4.0 / 3}[unit]
	return n * factor, ok && (factor > 0 || (n == 0 && unit != "%" && unit != "s"))
}

// sum works out a product or a sum of two terms, as frameworks write their spacing.
func (t *Theme) sum(expression string) (float64, bool) {
	words := css.Words(expression)
	if len(words) == 1 {
		return t.pixels(words[0])
	} else if len(words) != 3 {
		return 0, false
	}
	if _, unit, ok := css.Dimension(words[0]); ok && unit == "" && words[1] == "*" {
		words[0], words[2] = words[2], words[0]
	}
	a, isLength := t.pixels(words[0])
	b, isSecondLength := t.pixels(words[2])
	factor, unit, isNumber := css.Dimension(words[2])
	switch isFactor := isLength && isNumber && unit == ""; words[1] {
	case "*":
		return a * factor, isFactor
	case "/":
		return a / cmp.Or(factor, 1), isFactor
	case "-":
		b = -b
	}
	return a + b, isLength && isSecondLength
}
