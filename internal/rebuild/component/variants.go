package component

import (
	"cmp"
	"fmt"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/markup"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// table is the looks of one part, of which a prop chooses one.
type table struct {
	name     string
	variants []markup.Variant
	choice   *slot
}

func (c *Component) bindClasses(p *part, at instances) {
	var variants []markup.Variant
	if p.classes, variants = markup.Variants(p.elements, func(string) bool { return true }); len(variants) == 1 {
		return
	}
	chosen := map[*markup.Element]int{}
	for i, v := range variants {
		for _, e := range v.Members {
			chosen[e] = i
		}
	}
	lookOf := func(instance *markup.Element) int { return chosen[at[instance]] }
	noun := cmp.Or(p.first().Noun, "inner")
	p.variant = &table{variants: variants, name: "variants"}
	if len(c.tables) > 0 {
		p.variant.name = tree.Unique(c.names, markup.Camel, noun+" variants")
	}
	for _, earlier := range c.tables {
		if p.variant.follows(earlier.choice, lookOf, c.root.elements) {
			break
		}
	}
	for _, prop := range c.props {
		// A Card's variant can choose the colour of its title too.
		if isFree := prop.attr.Name == "variant" && !prop.optional && isRef(prop.attr.Type); isFree && p.variant.choice == nil && p.variant.follows(prop, lookOf, c.root.elements) {
			prop.attr.Type = tsx.Code("keyof typeof " + p.variant.name)
		}
	}
	if p.variant.choice == nil {
		s := &slot{attr: markup.Attr{Name: "variant", Noun: "variant", Hints: []string{noun}, Type: tsx.Code("keyof typeof " + p.variant.name)}, values: map[*markup.Element]tsx.Expr{}}
		for instance, e := range at {
			s.values[instance] = tsx.String(variants[chosen[e]].Name)
		}
		if p.variant.choice = c.place(s); len(variants[0].Members) > len(variants[1].Members) {
			s.fallback, s.optional = tsx.String(variants[0].Name), true
		}
	}
	c.tables = append(c.tables, p.variant)
}

// follows lets an earlier prop choose from this table too, if each of its values always goes with one look.
func (t *table) follows(choice *slot, lookOf func(*markup.Element) int, instances []*markup.Element) bool {
	looks := map[tsx.Expr]int{}
	var keyed []markup.Variant
	for _, instance := range instances {
		value, look := choice.values[instance], lookOf(instance)
		if known, seen := looks[value]; seen && known != look {
			return false
		} else if !seen {
			looks[value], keyed = look, append(keyed, markup.Variant{Name: fmt.Sprint(value), Classes: t.variants[look].Classes})
		}
	}
	t.variants, t.choice = keyed, choice
	return true
}
