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
		target := strings.TrimSuffix(link.Attr("href"), "/")
		// A grafted page may have the marks of the page that it was grafted on.
		isStale := m.Grafted && link.Attr("aria-current") == "page" && strings.HasPrefix(target, "/") && !strings.HasPrefix(m.Path, target+"/")
		if !link.Is("a") || !link.Has("href") || hasParts(link) || (target != strings.TrimSuffix(m.Path, "/") && !isStale) {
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

// shareCurrent gives every item of a menu the looks that one of them has as the current page's, on any page.
func shareCurrent(site *dom.Site) {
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

// markCurrentLooks finds the classes that an item of a menu has just on the pages that it leads to, whatever they are called, and
// makes them depend on its link. A link that is marked on the pages under it too, as "News" is on each article, gets dom.SectionAttr.
func markCurrentLooks(copies []menuCopy) {
	for i, sample := range copies[0].nodes {
		link := slices.Index(copies[0].nodes, linkOf(sample))
		if link < 0 || !strings.HasPrefix(copies[0].nodes[link].Attr("href"), "/") {
			continue
		}
		target := strings.TrimSuffix(copies[0].nodes[link].Attr("href"), "/")
		isOutside := func(c menuCopy) bool { return target == "" || !strings.HasPrefix(c.page.Path+"/", target+"/") }
		// A section's own menu stands only on the pages under its first link.
		isOwnMenu := !slices.ContainsFunc(copies, isOutside)
		leadsAway := func(c menuCopy) bool {
			return strings.TrimSuffix(c.page.Path, "/") != target && (isOwnMenu || isOutside(c))
		}
		away := slices.IndexFunc(copies, leadsAway)
		if away < 0 {
			continue
		}
		resting := copies[away].nodes[i]
		rests := func(c menuCopy) bool {
			return sameClasses(c.nodes[i], resting) && c.nodes[i].Attr("style") == resting.Attr("style")
		}
		marked := dom.Without(copies, rests)
		if len(marked) == 0 || slices.ContainsFunc(marked, leadsAway) {
			continue
		}
		isSection := slices.ContainsFunc(marked, func(c menuCopy) bool { return strings.TrimSuffix(c.page.Path, "/") != target })
		classes, marks, usual := marked[0].nodes[i].Classes, resting.Marks, resting.Classes
		style, usualStyle := marked[0].nodes[i].Attr("style"), resting.Attr("style")
		for _, c := range copies {
			n := c.nodes[i]
			n.Classes, n.Marks = usual, marks
			s := current.seenBy(n, c.nodes[link])
			n.SplitClasses(classes, s.on, s.off)
			if style != usualStyle {
				n.Set("style", usualStyle)
				n.SplitStyle(style, s.on, s.off)
			}
			if c.nodes[link].Remove("aria-current"); isSection {
				c.nodes[link].Set(dom.SectionAttr, "")
			}
		}
	}
}

func sameClasses(a, b *dom.Node) bool {
	return slices.Equal(slices.Sorted(slices.Values(a.Classes)), slices.Sorted(slices.Values(b.Classes)))
}

// linkOf is the link of a menu's item, or of a label in that link. It is nil for any other element.
func linkOf(n *dom.Node) *dom.Node {
	switch {
	case n.Is("li") && len(n.Elements()) > 0 && n.Elements()[0].Is("a"):
		return n.Elements()[0]
	case n.Parent.Is("a"):
		return n.Parent
	case n.Is("a"):
		return n
	}
	return nil
}

// seenBy is a link's state as its item, itself or its label sees it.
func (s state) seenBy(n, link *dom.Node) state {
	if n.Parent == link {
		return stateOf(":is("+s.on.Marker+" > *)", "", "")
	}
	return s.seenFrom(n, link)
}
