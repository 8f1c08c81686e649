package report

import (
	"github.com/extract-system-blueprint/esb/internal/blueprint"
	"github.com/extract-system-blueprint/esb/internal/emit/chapter"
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

type chip struct{ Name, Version, Href string }

// Stack is the first technologies, which the tables have sorted by weight.
func (p *page) Stack() (stack struct {
	Chips []chip
	More  int
}) {
	const room = 6
	all := p.TechStack.Identified
	for _, t := range all[:min(len(all), room)] {
		stack.Chips = append(stack.Chips, chip{t.Name, t.Version, p.Cite(chapter.TechnologyRefs(t))})
	}
	stack.More = max(len(all)-room, 0)
	return stack
}

// Discovered counts the pages that were captured or could be.
func (p *page) Discovered() int { return len(p.SiteInventory.Pages) + len(p.SiteInventory.Pending) }
