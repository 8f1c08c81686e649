package component

import (
	"fmt"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/rebuild/markup"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// prove runs a page's component as React would, from nothing but the data that will be
// written, and checks that the elements come out from which it was made.
func (c *Component) prove(page *Page) error {
	if at := firstDifference(c.expand(tsx.Object{}), page.Content); at != nil {
		return fmt.Errorf("%s does not give the page's <%s> back", c.Name, at.Tag)
	}
	if at := firstDifference(c.expandCall(c.layout, tsx.Object{})[0], page.Shell); at != nil {
		return fmt.Errorf("%s does not give the <%s> of %s back", c.layout.call.Name, at.Tag, c.Name)
	}
	return nil
}

func (c *Component) expand(data tsx.Expr) *markup.Element {
	if c.sole != nil {
		data = tsx.Object{{Key: c.sole.name, Value: data}}
	}
	props, _ := data.(tsx.Object) // one with no props may be given true
	return c.expandPart(c.root, props)
}

func (s *slot) valueIn(props tsx.Object) tsx.Expr {
	if s.home != inProps {
		return s.attr.Value
	}
	if value := props.Get(s.name); value != nil {
		return value
	}
	return s.fallback
}

func (c *Component) expandPart(p *part, props tsx.Object) *markup.Element {
	e := &markup.Element{Tag: p.first().Tag, Classes: slices.Clone(p.classes)}
	if p.variant != nil {
		for _, v := range p.variant.variants {
			if tsx.String(v.Name) == p.variant.choice.valueIn(props) {
				e.Classes = append(e.Classes, v.Classes...)
			}
		}
	}
	for _, s := range p.attrs {
		if value := s.valueIn(props); value != nil {
			e.Attrs = append(e.Attrs, markup.Attr{Name: s.attr.Name, Value: value})
		}
	}
	for _, child := range p.children {
		made := []*markup.Element{}
		if child.call != nil {
			made = c.expandCall(child, props)
		} else {
			made = append(made, c.expandPart(child, props))
		}
		for _, m := range made {
			m.Space = markup.SpaceIf(child.spaced())
		}
		e.Children = append(e.Children, made...)
	}
	return e
}

func (c *Component) expandCall(p *part, props tsx.Object) (made []*markup.Element) {
	if p.data == nil {
		passed := tsx.Object{}
		for _, s := range p.attrs {
			passed = append(passed, tsx.Property{Key: s.attr.Name, Value: s.valueIn(props)})
		}
		return append(made, p.call.expand(passed))
	}
	value := p.data.valueIn(props)
	if p.list {
		for _, item := range itemsOf(value) {
			made = append(made, p.call.expand(item))
		}
	} else if value != nil {
		made = append(made, p.call.expand(value))
	}
	return made
}

// firstDifference returns the element of want at which got is not the same, or nil.
func firstDifference(got, want *markup.Element) *markup.Element {
	sameAttrs := len(got.Attrs) == len(want.Attrs) && !slices.ContainsFunc(want.Attrs, func(a markup.Attr) bool {
		return got.Attr(a.Name) == nil || tsx.Key(got.Attr(a.Name).Value) != tsx.Key(a.Value)
	})
	inGot, inWant := flattened(got.Children), flattened(want.Children)
	if got.Tag != want.Tag || !sameAttrs || !slices.Equal(sortedSet(got.Classes), sortedSet(want.Classes)) || len(inGot) != len(inWant) {
		return want
	}
	for i, child := range inWant {
		if !inGot[i].Space.Agrees(child.Space) {
			return child
		}
		if at := firstDifference(inGot[i], child); at != nil {
			return at
		}
	}
	return nil
}

// flattened puts the children of fragments in their place, as the DOM has them.
func flattened(elements []*markup.Element) (flat []*markup.Element) {
	for _, e := range elements {
		if e.Tag == markup.Fragment {
			flat = append(flat, flattened(e.Children)...)
		} else {
			flat = append(flat, e)
		}
	}
	return flat
}

func sortedSet(words []string) []string { return slices.Compact(slices.Sorted(slices.Values(words))) }
