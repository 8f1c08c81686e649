package tailwind

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/colour"
	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
)

// unseen is the largest colour distance that nobody notices.
const unseen = 2

// RoleOrder lists the roles of colours, the one that gives a colour its name first.
var RoleOrder = []string{"primary", "foreground", "background", "surface", "muted", "border", "link", "success", "warning", "danger"}

func paints(property string) bool {
	return slices.ContainsFunc([]string{"color", "background", "border", "shadow", "outline", "fill", "stroke", "decoration", "rule", "filter", "--"},
		func(part string) bool { return strings.Contains(property, part) }) && property != "color-scheme"
}

func isColourFunction(name string) bool {
	return slices.Contains([]string{"rgb", "rgba", "hsl", "hsla", "hwb", "oklch", "oklab", "lab", "lch"}, strings.ToLower(name))
}

// replaceColours replaces each literal colour in a value.
func replaceColours(property, value string, replace func(colour.Colour) string) string {
	if !paints(property) {
		return value
	}
	value = css.ReplaceCalls(value, isColourFunction, func(name, args string) string {
		if c, ok := colour.Parse(name + "(" + args + ")"); ok {
			return c.Hex()
		}
		return strings.ToLower(name) + "(" + args + ")"
	})
	return css.ReplaceWords(value, func(word string) string {
		if c, ok := colour.Parse(word); ok {
			return replace(c)
		}
		return word
	})
}

func (t *Theme) settleColours() {
	t.colourNames = map[colour.Colour]string{colour.White: "white", colour.Black: "black"}
	t.tokens = append(t.tokens, t.themed...)
	named := []colour.Colour{colour.White, colour.Black}
	var others []Token
	add := func(tokens *[]Token, c colour.Colour, name, value string) {
		t.colourNames[c], named = name, append(named, c)
		*tokens = append(*tokens, Token{"--color-" + name, value})
	}
	for _, role := range RoleOrder {
		if c, has := t.Roles[role]; has && t.colourNames[c] == "" && t.colours[c] > 0 {
			if name := t.names.Free(role); name != "" {
				add(&t.tokens, c, name, c.Hex())
			}
		}
	}
	used := byUse(t.colours, func(a, b colour.Colour) int { return cmp.Compare(a.Hex(), b.Hex()) })
	for _, s := range t.shadesOfPrimary(used, named) {
		add(&t.tokens, s.Colour, s.name, s.mix())
	}
	for _, c := range used {
		if t.colourNames[c] != "" {
			continue
		}
		if i := indexOfTwin(named, c); i >= 0 {
			t.colourNames[c] = t.colourNames[named[i]]
		} else if t.colours[c] > 1 || t.Hints[c] != "" {
			add(&others, c, t.nameOf(c), c.Hex())
		}
	}
	slices.SortFunc(others, func(a, b Token) int { return cmp.Compare(sortable(a.Name), sortable(b.Name)) })
	t.tokens = append(t.tokens, others...)
}

// settleGradients names each gradient that recurs, by its colours.
func (t *Theme) settleGradients() {
	t.gradientNames = map[string]string{}
	for _, value := range byUse(t.gradients, strings.Compare) {
		if t.gradients[value] < 2 || !strings.Contains(value, "-gradient(") || strings.Contains(value, "var(") || strings.Contains(value, "url(") {
			continue
		}
		var hues []string
		replaceColours("background-image", value, func(c colour.Colour) string {
			if c.A > 0 {
				hues = append(hues, strings.TrimRight(cmp.Or(t.colourNames[c.Opaque()], c.Hue()), "-0123456789"))
			}
			return ""
		})
		if hues == nil {
			continue
		}
		first, last := hues[0], hues[len(hues)-1]
		if name := t.names.Free(first+" gradient", naming.Join(first, last, "gradient")); name != "" {
			t.tokens = append(t.tokens, Token{"--background-image-" + name, t.Value("background-image", value)})
			t.gradientNames[value] = name
		}
	}
}

// indexOfTwin finds a colour that nobody could tell from c, or gives -1.
// White, and the near-black of a dark theme, stay apart from a tint of them: a band that is just off the page's colour is meant to be seen.
func indexOfTwin(colours []colour.Colour, c colour.Colour) int {
	return slices.IndexFunc(colours, func(other colour.Colour) bool {
		const nearBlack = 40
		distance, isGround := other.Distance(c), other == colour.White || max(other.R, other.G, other.B) < nearBlack
		return distance <= unseen && (!isGround || distance < 1)
	})
}

// sortable puts gray-50 before gray-100.
func sortable(name string) string {
	hue := strings.TrimRight(name, "0123456789")
	return fmt.Sprintf("%s%4s", hue, name[len(hue):])
}

func (t *Theme) nameOf(c colour.Colour) string {
	phrases := []string{t.Hints[c]}
	for _, off := range []int{0, 50, -50, 25, -25, 75, -75} {
		if shade := c.Shade() + off; shade > 0 && shade < 1000 {
			phrases = append(phrases, fmt.Sprint(c.Hue(), " ", shade))
		}
	}
	return t.names.Take(phrases...)
}

// withColours writes each colour of a value as its token.
func (t *Theme) withColours(property, value string) string {
	return replaceColours(property, value, func(c colour.Colour) string {
		switch name := t.colourNames[c.Opaque()]; {
		case c.A == 0:
			return "transparent"
		case c.A < 255 && (name == "" || name == "white" || name == "black"):
			return fmt.Sprintf("rgb(%d %d %d / %d%%)", c.R, c.G, c.B, c.Percent())
		case name == "":
			return c.Hex()
		case name == "white" || name == "black":
			return name
		case c.A < 255:
			return fmt.Sprintf("--alpha(var(--color-%s) / %d%%)", name, c.Percent())
		default:
			return "var(--color-" + name + ")"
		}
	})
}

// InlineColours writes the colours of a value in a style attribute as their tokens.
func (t *Theme) InlineColours(property, value string) string {
	named := t.withColours(property, value)
	if !strings.Contains(named, "var(--color-") {
		return value
	}
	// Tailwind does not see an attribute, so its own function would stay as it is.
	return css.ReplaceCalls(named, css.Named("--alpha"), func(_, args string) string {
		return "color-mix(in srgb, " + strings.Replace(args, " / ", " ", 1) + ", transparent)"
	})
}

// colour is the end of a colour's utility: "primary/50" or "[#abc]".
func (t *Theme) colour(value string) string {
	if name, isToken := strings.CutPrefix(value, "var(--color-"); isToken && !strings.ContainsAny(name, " ,") {
		return strings.TrimSuffix(name, ")")
	}
	c, ok := colour.Parse(value)
	name := cmp.Or(t.colourNames[c.Opaque()], "["+c.Opaque().Hex()+"]")
	switch {
	case strings.EqualFold(value, "currentcolor"):
		return "current"
	case value == "inherit":
		return value
	case !ok:
		return "[color:" + t.inBrackets("color", value) + "]"
	case c.A == 0:
		return "transparent"
	case !t.settled:
		return "token"
	case c.A < 255:
		return fmt.Sprint(name, "/", c.Percent())
	}
	return name
}
