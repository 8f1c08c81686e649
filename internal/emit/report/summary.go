package report

import (
	"github.com/extract-system-blueprint/esb/internal/emit/chapter"
	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// Tint is the site's primary colour, or "".
func (p *page) Tint() string {
	for _, c := range p.Roles(blueprint.Light) {
		if c.Role == "primary" {
			return p.Hex(c)
		}
	}
	return ""
}

// Digest is the lines under the site's name.
func (p *page) Digest() []doc.Text {
	const room = 3
	lines := p.Outline()
	for _, f := range p.Shape() {
		lines = append(lines, doc.Words(p.Statement(f), p.Basis(f.Refs)))
	}
	return lines[:min(len(lines), room)]
}

type chip struct{ Name, Version, Href string }

// Stack is the first technologies, which the tables have sorted by weight.
// Where they are few, the way that the site is made follows them.
func (p *page) Stack() (stack struct {
	Chips []chip
	More  int
}) {
	const room = 6
	all := p.TechStack.Identified
	for _, t := range all[:min(len(all), room)] {
		stack.Chips = append(stack.Chips, chip{t.Name, t.Version, p.Cite(chapter.TechnologyRefs(t))})
	}
	for _, f := range p.Shape() {
		if style := f.Key + ":" + f.Value; len(stack.Chips) < room/2 && p.Term(style) != style {
			stack.Chips = append(stack.Chips, chip{Name: p.Term(style), Href: p.Cite(f.Refs)})
		}
	}
	stack.More = max(len(all)-room, 0)
	return stack
}
