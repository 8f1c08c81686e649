package content

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

// shareMenus gives all entries the same sidebar, where each page had it opened at another place.
func shareMenus(articles []article) {
	byPlace := map[string][]*dom.Node{}
	links := map[*dom.Node][]string{}
	var visit func(n *dom.Node, place string, holder *dom.Node)
	visit = func(n *dom.Node, place string, holder *dom.Node) {
		if place += " " + signature(n); !n.Is("nav", "aside") || n.Holds(holder) {
			for _, child := range dom.Without(n.Elements(), func(*dom.Node) bool { return n == holder }) {
				visit(child, place, holder)
			}
			return
		}
		byPlace[place] = append(byPlace[place], n)
		for link := range n.All() {
			if link.Is("a") {
				links[n] = append(links[n], link.Words())
			}
		}
	}
	for _, a := range articles {
		visit(a.page.Body(), "", a.holder)
	}
	for _, place := range slices.Sorted(maps.Keys(byPlace)) {
		menus := byPlace[place]
		fullest := slices.MaxFunc(menus, func(a, b *dom.Node) int { return len(links[a]) - len(links[b]) })
		const fewestLinks, otherPage = 4, 10_000
		isShorter := func(menu *dom.Node) bool { return len(links[menu]) < len(links[fullest]) }
		if len(menus) <= len(articles) && (slices.ContainsFunc(menus, isShorter) || opensOneGroup(fullest)) {
			openByAddress(fullest)
		}
		for _, menu := range menus {
			isPart := !slices.ContainsFunc(links[menu], func(label string) bool { return !slices.Contains(links[fullest], label) })
			if menu == fullest || len(menus) > len(articles) || len(links[menu]) < fewestLinks || !isPart || !isSelfContained(fullest) || !isSelfContained(menu) {
				continue
			}
			copied := fullest.Clone()
			for n := range copied.All() {
				n.Parts = slices.Clone(n.Parts)
				for i, part := range n.Parts {
					if part.Group > 0 {
						n.Parts[i].Group += otherPage
					}
				}
			}
			menu.ReplaceWith(copied)
		}
	}
}

// isSelfContained reports whether no widget has parts both in the subtree and outside it.
func isSelfContained(root *dom.Node) bool {
	inside := map[int]bool{}
	for n := range root.All() {
		for _, part := range n.Parts {
			inside[part.Group] = part.Group > 0
		}
	}
	body := root.Closest(dom.Tagged("body"))
	return body == nil || body.Find(func(n *dom.Node) bool {
		return slices.ContainsFunc(n.Parts, func(p dom.Part) bool { return inside[p.Group] }) && !root.Holds(n)
	}) == nil
}

// opensOneGroup reports whether just one of a sidebar's several groups starts open, which is then that of the page.
func opensOneGroup(menu *dom.Node) bool {
	var groups, open int
	for n := range menu.All() {
		for _, part := range n.Parts {
			if part.Name == "DisclosureTrigger" {
				groups++
			}
			if slices.ContainsFunc(part.Props, func(p dom.Prop) bool { return p.Name == "defaultOpen" }) {
				open++
			}
		}
	}
	return groups > 1 && open == 1
}

var (
	markedClass = regexp.MustCompile(`(?i)[-_](active|current)$`)
	whileOpen   = dom.When{Marker: `[data-state="open"]`, Variant: "data-open"}
)

// openByAddress makes each group of a sidebar start open on the pages that it links to, and on no other.
func openByAddress(menu *dom.Node) {
	paths := map[int][]string{}
	for link := range menu.All() {
		for above := link; link.Is("a") && strings.HasPrefix(link.Attr("href"), "/") && above != menu; above = above.Parent {
			for _, part := range above.Parts {
				if path, _, _ := strings.Cut(link.Attr("href"), "#"); part.Name == "DisclosurePart" && !slices.Contains(paths[part.Group], path) {
					paths[part.Group] = append(paths[part.Group], path)
				}
			}
		}
	}
	var heads []*dom.Node
	var marks []string
	for n := range menu.All() {
		n.Parts = slices.Clone(n.Parts)
		for i, part := range n.Parts {
			isFloating := slices.ContainsFunc(part.Props, func(p dom.Prop) bool { return strings.HasPrefix(p.Name, "dismissible") })
			if part.Name == "DisclosureTrigger" && paths[part.Group] != nil && !isFloating {
				n.Parts[i].Props = []dom.Prop{{Name: "openAt", Value: strings.Join(paths[part.Group], " ")}}
				heads, marks = append(heads, n), append(marks, dom.Without(n.Classes, func(class string) bool { return !markedClass.MatchString(class) })...)
			}
		}
	}
	// One page's group was marked as the current one. That mark now goes with being open.
	for _, head := range heads {
		head.Classes = dom.Without(head.Classes, markedClass.MatchString)
		for _, class := range marks {
			head.AddSwitch(whileOpen, "class", class)
		}
	}
}
