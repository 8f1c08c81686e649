package behave

import (
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

var currentClass = regexp.MustCompile(`(?i)(^|[-_])(active|current|selected|on|here)($|[-_])`)

// markCurrent makes the menu item of the page that is shown depend on aria-current, so that
// all pages have the same menu. Links set that attribute themselves.
func (m *marker) markCurrent() {
	for link := range m.Body().All() {
		if !link.Is("a") || strings.TrimSuffix(link.Attr("href"), "/") != strings.TrimSuffix(m.Path, "/") || !link.Has("href") || hasParts(link) {
			continue
		}
		wasCurrent := link.Has("aria-current")
		link.Remove("aria-current")
		for _, n := range []*dom.Node{link, link.Parent} {
			if n != link && !n.Is("li") {
				break
			}
			for _, class := range dom.Without(n.Classes, func(class string) bool { return !currentClass.MatchString(class) }) {
				n.Classes = dom.Without(n.Classes, func(c string) bool { return c == class })
				n.AddSwitch(current.seenFrom(n, link).on, "class", class)
			}
		}
		if wasCurrent {
			link.AddSwitch(current.on, "aria-current", "page")
		}
	}
}

// ShareCurrent gives every item of a menu the looks that one of them has as the current page's, on any page.
func ShareCurrent(input *dom.Site) *dom.Site {
	site := input.Clone()
	isCurrent := func(s dom.Switch) bool { return strings.Contains(s.When.Marker, "aria-current") }
	byPlace := map[string][]dom.Switch{}
	for _, page := range site.Pages {
		for n := range page.Body().All() {
			for _, s := range n.Switches {
				if place := ""; isCurrent(s) {
					if place = menuPlace(n); !slices.Contains(byPlace[place], s) {
						byPlace[place] = append(byPlace[place], s)
					}
				}
			}
		}
	}
	for _, page := range site.Pages {
		for n := range page.Body().All() {
			if len(byPlace) == 0 || !n.Is("a", "li") {
				continue
			}
			for _, s := range byPlace[menuPlace(n)] {
				if s.Name != "class" || !slices.Contains(n.Classes, s.Value) {
					n.AddSwitch(s.When, s.Name, s.Value)
				}
			}
		}
	}
	return site
}

// menuPlace is the same for the items of one menu, on all pages.
func menuPlace(n *dom.Node) string {
	const depth = 5
	place := n.Tag
	for above, steps := n.Parent, 0; above != nil && !above.Is("body") && steps < depth; above, steps = above.Parent, steps+1 {
		if place += "<" + above.Tag; !above.Is("li") && len(above.Marks) > 0 {
			place += "." + above.Marks[0]
		}
	}
	return place
}
