package chapter

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/emit/tokens"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

func swatch(c blueprint.Color) doc.Text { return doc.Color(tokens.Hex(c.CanonicalHex8)) }

// tokens lists what the report draws as swatches and specimens.
func (p *page) tokens() {
	t := p.DesignTokens
	p.section("design.design-tokens")
	for _, theme := range []string{blueprint.Light, blueprint.Dark} {
		p.heading(3, p.T("design.theme-colours", p.Term(theme)))
		palette := where(t.Palette, func(c blueprint.Color) bool { return c.Theme == theme })
		table(p, p.Each("design.colour-columns"), palette, some, "design_tokens.palette", func(c blueprint.Color) []doc.Text {
			return []doc.Text{code(c.Name), swatch(c), doc.Plain(p.Terms(c.UsedAs)), number(c.UsageCount), p.Basis(c.Refs)}
		})
	}
	p.subsection("design.fonts")
	table(p, p.Each("design.font-columns"), t.Fonts, few, "design_tokens", func(f blueprint.Font) []doc.Text {
		return []doc.Text{code(f.Name), listed(p.Book, f.Stack, few, name), doc.Plain(p.List(each(f.Weights, strconv.Itoa))), p.Basis(f.Refs)}
	})
	p.subsection("design.type-scale")
	table(p, p.Each("design.type-columns"), t.TypeScale, some, "design_tokens", func(s blueprint.TypeStep) []doc.Text {
		return []doc.Text{code(s.Name), code(tokens.Round(s.FontSize)), code(tokens.Round(s.LineHeight)), number(s.FontWeight), p.quote(s.Sample, nameLength)}
	})
	p.subsection("design.scales")
	p.scales(scale{p.T("design.spacing"), t.Spacing}, scale{p.T("design.radii"), t.Radii},
		scale{p.T("design.shadows"), each(t.Shadows, func(s blueprint.Shadow) blueprint.Token { return s.Token })})
}

type scale struct {
	label string
	steps []blueprint.Token
}

func (p *page) scales(scales ...scale) {
	filled := where(scales, func(s scale) bool { return len(s.steps) > 0 })
	table(p, p.Each("design.scale-columns"), filled, few, "design_tokens", func(s scale) []doc.Text {
		return []doc.Text{doc.Strong(s.label), listed(p.Book, s.steps, some, func(t blueprint.Token) doc.Text { return code(tokens.Round(t.Value)) }), p.Basis(s.steps[0].Refs)}
	})
}

func (p *page) tokenDetails() {
	t := p.DesignTokens
	p.section("design.breakpoints-and-motion")
	p.scales(scale{p.T("design.breakpoints"), t.Breakpoints}, scale{p.T("design.motion"), t.Motion})
	p.fold(2, "design.styles", (*page).styles)
	p.fold(2, "design.hover-and-focus", func(p *page) {
		table(p, p.Each("design.state-columns"), t.States, some, "design_tokens.states", func(s blueprint.State) []doc.Text {
			return []doc.Text{doc.Words(doc.Plain(p.Term(s.Role)), p.quote(s.Name, nameLength)), doc.Plain(p.Term(s.State)), declarations(s.Changed), p.Basis(s.Refs)}
		})
	})
	p.fold(2, "design.variables", func(p *page) {
		table(p, p.Each("design.variable-columns"), p.variablesByWorth(), many, "design_tokens.custom_properties", func(c blueprint.CustomProperty) []doc.Text {
			return []doc.Text{code(c.Name), doc.Color(doc.Clip(c.Value, valueLength)), doc.Color(doc.Clip(c.DarkValue, valueLength))}
		})
	})
	p.section("design.not-seen")
	p.gaps(blueprint.SectionTokens, blueprint.SectionContent)
}

// variablesByWorth puts first the variables that a rebuild starts from: those named for a role or a font,
// and those that hold a role's colour. Among equals the shorter name is the more general.
func (b *Book) variablesByWorth() []blueprint.CustomProperty {
	roles := b.Roles(blueprint.Light)
	tellingWords := append([]string{"font", "radius", "body", "accent", "brand", "secondary"}, blueprint.ColorRoles...)
	rank := func(v blueprint.CustomProperty) int {
		words := strings.FieldsFunc(strings.ToLower(v.Name), func(r rune) bool { return r == '-' || r == '_' })
		named := slices.ContainsFunc(words, func(word string) bool { return slices.Contains(tellingWords, word) })
		holdsRole := slices.ContainsFunc(roles, func(c blueprint.Color) bool { return strings.EqualFold(v.Value, tokens.Hex(c.CanonicalHex8)) })
		tier := 2
		if named && holdsRole {
			tier = 0
		} else if named || holdsRole {
			tier = 1
		}
		return 100*tier + len(words)
	}
	variables := slices.Clone(b.DesignTokens.CustomProperties)
	slices.SortStableFunc(variables, func(x, y blueprint.CustomProperty) int { return rank(x) - rank(y) })
	return variables
}

// styles lists each look that has a box of its own once, over all screens: what a scaffold's components are made from.
func (p *page) styles() {
	type part struct {
		blueprint.Element
		on *blueprint.Screen
	}
	var parts []part
	for _, s := range p.Featured {
		for _, e := range slices.Concat(s.Layout.Regions, s.Layout.Components, s.Layout.Controls) {
			if e.Style["background-color"]+e.Style["background-image"]+e.Style["border"]+e.Style["border-top"]+e.Style["border-bottom"]+e.Style["border-left"]+e.Style["box-shadow"] != "" || strings.HasSuffix(e.Style["max-width"], "px") {
				parts = append(parts, part{e, s})
			}
		}
	}
	looks := grouped(parts, func(e part) string {
		shape := maps.Clone(e.Style)
		maps.DeleteFunc(shape, func(key, _ string) bool {
			return (strings.HasPrefix(key, "border") && key != "border-radius") || strings.HasSuffix(key, "color")
		})
		return e.Role + fmt.Sprint(shape)
	})
	table(p, p.Each("design.style-columns"), looks, 2*some, "screens", func(same []part) []doc.Text {
		e := same[0]
		others := where(distinct(each(same, func(o part) string { return o.Style["background-color"] })), func(hex string) bool { return hex != e.Style["background-color"] })
		return []doc.Text{
			doc.Strong(p.Term(e.Role)), doc.Words(p.quote(e.Name, nameLength/2), code(p.routeOf(e.on)+" "+e.ID)), declarations(e.Style),
			listed(p.Book, others, few, func(hex string) doc.Text { return doc.Color(tokens.Hex(hex)) }),
		}
	})
}
