package changes

import (
	"maps"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/finding"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/looks"
)

// recolouring is a change of colour that has been listed.
type recolouring struct{ from, to observe.Color }

// explains reports whether another change follows from it: that of a tint, a shade or a second role.
// Either side may be the zero Color.
func (r recolouring) explains(from, to observe.Color) bool {
	follows := func(c, cause observe.Color) bool {
		return c.A > 0 && (c.Hex()[:7] == cause.Hex()[:7] || looks.SameHue(c, cause))
	}
	// A grey's tints have no hue to be known by.
	greyTint := looks.IsGrey(r.from) && looks.IsGrey(from)
	return (from.A == 0 || follows(from, r.from) || greyTint && follows(to, r.to)) && (to.A == 0 || follows(to, r.to) || looks.IsGrey(r.to) && looks.IsGrey(to))
}

func (d *diff) isExplained(from, to observe.Color) bool {
	return slices.ContainsFunc(d.recoloured, func(r recolouring) bool { return r.explains(from, to) })
}

func (d *diff) noteColour(name string, from, to observe.Color) {
	if from != to && !d.isExplained(from, to) {
		d.recoloured = append(d.recoloured, recolouring{from, to})
		d.note(finding.Token, name, looks.Hex(from), looks.Hex(to))
	}
}

func (d *diff) tokens() {
	if !d.sameMethods {
		d.skip(finding.Token, "design_tokens", otherMethod)
		return
	}
	a, b := &d.earlier.DesignTokens, &d.later.DesignTokens
	d.palette(a.Palette, b.Palette)
	d.fonts(a.Fonts, b.Fonts)
	// A scale holds the commonest values of all screens, so another screen alone can change it.
	if !d.sawSameScreens() {
		d.skip(finding.Token, "scales", "other-screens")
		return
	}
	align(a.TypeScale, b.TypeScale, func(s *blueprint.TypeStep) string { return s.Name }, func(a, b *blueprint.TypeStep) {
		if a != nil && b != nil {
			d.note(finding.Token, "font-size."+a.Name, a.FontSize, b.FontSize)
		}
	})
	for _, scale := range [][2][]blueprint.Token{{a.Spacing, b.Spacing}, {a.Radii, b.Radii}, {a.Breakpoints, b.Breakpoints}, {shadows(a), shadows(b)}} {
		d.scale(scale[0], scale[1])
	}
}

func (d *diff) sawSameScreens() bool {
	places := slices.Sorted(maps.Keys(d.earlier.renders))
	return slices.Equal(places, slices.Sorted(maps.Keys(d.later.renders))) && !slices.ContainsFunc(places, func(at string) bool {
		return !d.earlier.sawAsFully(d.later, at) || !d.later.sawAsFully(d.earlier, at)
	})
}

func colourName(c *blueprint.Color) string {
	if c.Theme == blueprint.Dark {
		return "color." + c.Name + " (dark)"
	}
	return "color." + c.Name
}

// fewUses is how often a value may occur and still be content's, not the design's.
const fewUses = 2

func (d *diff) palette(earlier, later []blueprint.Color) {
	// A role that only passes to another of the site's colours is a matter of inference.
	only := func(these, others []blueprint.Color, lookedFor func(blueprint.Refs) bool) (found []*blueprint.Color) {
		known := map[string]bool{}
		for _, c := range others {
			known[c.Theme+c.CanonicalHex8], known[c.Theme] = true, true
		}
		for i, c := range these {
			if known[c.Theme] && !known[c.Theme+c.CanonicalHex8] && c.UsageCount > 0 && lookedFor(c.Refs) {
				found = append(found, &these[i])
			}
		}
		return found
	}
	gone, fresh := only(earlier, later, d.isGone), only(later, earlier, d.isNew)
	value := func(c *blueprint.Color) observe.Color { return observe.FromHex(c.CanonicalHex8) }
	align(earlier, later, colourName, func(a, b *blueprint.Color) {
		if a != nil && b != nil && a.Role != blueprint.NoRole && (slices.Contains(gone, a) || slices.Contains(fresh, b)) {
			d.noteColour(colourName(a), value(a), value(b))
		}
	})
	for _, a := range gone {
		i := slices.IndexFunc(fresh, func(b *blueprint.Color) bool {
			return a.Theme == b.Theme && a.UsageCount == b.UsageCount && slices.Equal(a.UsedAs, b.UsedAs)
		})
		switch {
		case d.isExplained(value(a), observe.Color{}):
		case i >= 0:
			d.noteColour(colourName(a), value(a), value(fresh[i]))
			fresh = slices.Delete(fresh, i, i+1)
		case a.UsageCount > fewUses:
			d.note(finding.Token, colourName(a), looks.Hex(value(a)), "")
		}
	}
	for _, b := range fresh {
		if b.UsageCount > fewUses && !d.isExplained(observe.Color{}, value(b)) {
			d.note(finding.Token, colourName(b), "", looks.Hex(value(b)))
		}
	}
}

func (d *diff) fonts(earlier, later []blueprint.Font) {
	has := func(fonts []blueprint.Font, family string) bool {
		return slices.ContainsFunc(fonts, func(f blueprint.Font) bool { return f.Family == family })
	}
	align(earlier, later, func(f *blueprint.Font) string { return f.Name }, func(a, b *blueprint.Font) {
		gone, fresh := a != nil && !has(later, a.Family) && d.isGone(a.Refs), b != nil && !has(earlier, b.Family) && d.isNew(b.Refs)
		switch {
		case !gone && !fresh:
		case b == nil:
			d.note(finding.Token, "font."+a.Name, a.Family, "")
		case a == nil:
			d.note(finding.Token, "font."+b.Name, "", b.Family)
		default:
			d.note(finding.Token, "font."+a.Name, a.Family, b.Family)
		}
	})
}

// shadows leaves out those with a hue, which follow a colour.
func shadows(t *blueprint.DesignTokens) (tokens []blueprint.Token) {
	for _, s := range t.Shadows {
		if !slices.ContainsFunc(s.Layers, func(l blueprint.ShadowLayer) bool { return !looks.IsGrey(observe.FromHex(l.Color)) }) {
			tokens = append(tokens, s.Token)
		}
	}
	return tokens
}

// scale takes a value that went and one that came, with as many uses, for one that changed.
func (d *diff) scale(earlier, later []blueprint.Token) {
	var gone, fresh []*blueprint.Token
	align(earlier, later, func(t *blueprint.Token) string { return t.Value }, func(a, b *blueprint.Token) {
		if b == nil && a.UsageCount > fewUses {
			gone = append(gone, a)
		} else if a == nil && b.UsageCount > fewUses {
			fresh = append(fresh, b)
		}
	})
	for _, a := range gone {
		after := ""
		if i := slices.IndexFunc(fresh, func(b *blueprint.Token) bool { return a.UsageCount == b.UsageCount }); i >= 0 {
			after = fresh[i].Value
			fresh = slices.Delete(fresh, i, i+1)
		}
		d.note(finding.Token, a.Name, a.Value, after)
	}
	for _, b := range fresh {
		d.note(finding.Token, b.Name, "", b.Value)
	}
}
