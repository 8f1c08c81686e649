package behave

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

var (
	menuMark = regexp.MustCompile(`(?i)sidebar|sidenav|navbar|topbar|gnav|page-?top|to-?top`)
	// paint matches the declarations by which one page's header is clear and another's is filled.
	paint = regexp.MustCompile(`(color|opacity): [^;]*`)
	// unfolded matches the classes of a part that is open, and passing all that say where the visitor is.
	unfolded = regexp.MustCompile(`(?i)(^|[-_])(show|open|expanded)$`)
	passing  = regexp.MustCompile(unfolded.String() + `|` + currentClass.String() + `|collapsed`)
)

// menuCopy is a menu as one page has it, with its elements in order.
type menuCopy struct {
	page  *dom.Page
	nodes []*dom.Node
}

// ShareMenus makes one menu of the copies that differ only in which part is unfolded for the page that is shown,
// or in what was seen of its behaviour, since a short page cannot be scrolled. An unfolded part opens by the page's address.
func ShareMenus(input *dom.Site) *dom.Site {
	site := input.Clone()
	copies := map[string][]menuCopy{}
	for _, page := range site.Pages {
		for _, root := range menusIn(page.Body()) {
			key, nodes := outlineOf(root)
			copies[key] = append(copies[key], menuCopy{page, nodes})
		}
	}
	for _, key := range slices.Sorted(maps.Keys(copies)) {
		all := copies[key]
		model := slices.MinFunc(all, compareCopies)
		if compareCopies(model, slices.MaxFunc(all, compareCopies)) == 0 {
			continue
		}
		model.openFor(all)
		for _, c := range all {
			c.become(model)
		}
	}
	return site
}

func menusIn(n *dom.Node) (menus []*dom.Node) {
	isMenu := n.Is("nav", "aside") || (n.Is("ul", "div", "a") && slices.ContainsFunc(n.Marks, menuMark.MatchString))
	if n.Is("header") || (isMenu && n.Find(dom.Tagged("main", "h1")) == nil) {
		return []*dom.Node{n}
	}
	for _, child := range n.Elements() {
		menus = append(menus, menusIn(child)...)
	}
	return menus
}

// outlineOf gives a key that is the same for the copies of one menu.
func outlineOf(root *dom.Node) (string, []*dom.Node) {
	var key strings.Builder
	var nodes []*dom.Node
	for n := range root.All() {
		if n.IsText() {
			key.WriteString(strings.TrimSpace(n.Text))
			continue
		}
		nodes = append(nodes, n)
		fmt.Fprint(&key, "<", n.Tag, len(n.Elements()), dom.Without(n.Marks, passing.MatchString), css.URLs(n.Attr("style")), paint.FindAllString(n.Attr("style"), -1), ">")
		for _, name := range []string{"href", "src", "srcset", "alt", "value", "action", "datetime"} {
			key.WriteString(n.Attr(name) + " ")
		}
	}
	return key.String(), nodes
}

func isUnfolded(n *dom.Node) bool { return slices.ContainsFunc(n.Marks, unfolded.MatchString) }

// compareCopies puts first the copy that has least unfolded, and then the one of which most is known.
func compareCopies(a, b menuCopy) int {
	without := func(test func(*dom.Node) bool) int {
		return len(dom.Without(a.nodes, test)) - len(dom.Without(b.nodes, test))
	}
	return cmp.Or(-without(isUnfolded), without(hasParts))
}

// openFor gives each of the model's disclosures the paths of the pages that had it open.
func (c menuCopy) openFor(all []menuCopy) {
	paths := map[int][]string{}
	for _, other := range all {
		for i, n := range c.nodes {
			if at := partNamed(n, "Disclosure"); at >= 0 && isUnfolded(other.nodes[i]) && !isUnfolded(n) {
				paths[n.Parts[at].Group] = append(paths[n.Parts[at].Group], other.page.Path)
			}
		}
	}
	for _, n := range c.nodes {
		if at := partNamed(n, "DisclosureTrigger"); at >= 0 && paths[n.Parts[at].Group] != nil {
			n.Parts = slices.Clone(n.Parts)
			part := &n.Parts[at]
			part.Props = append(slices.Clip(part.Props), prop("openAt", strings.Join(slices.Compact(paths[part.Group]), " ")))
		}
	}
}

// become gives a copy the model's looks and parts. A widget keeps its page's number, since it may reach outside the menu.
func (c menuCopy) become(model menuCopy) {
	groups, last := map[int]int{0: 0}, 0
	for n := range c.page.Root.All() {
		for _, part := range n.Parts {
			last = max(last, part.Group)
		}
	}
	for i, n := range model.nodes {
		for _, part := range n.Parts {
			if at := partNamed(c.nodes[i], part.Name); at >= 0 && part.Group > 0 {
				groups[part.Group] = c.nodes[i].Parts[at].Group
			}
		}
	}
	for i, from := range model.nodes {
		to := c.nodes[i]
		name := to.Attr("data-toggles")
		to.Attrs, to.Classes, to.Switches, to.Parts = slices.Clone(from.Attrs), slices.Clone(from.Classes), slices.Clone(from.Switches), slices.Clone(from.Parts)
		if name != "" {
			to.Set("data-toggles", name) // the page's body looks for it
		}
		for k, part := range to.Parts {
			if _, known := groups[part.Group]; !known {
				last++
				groups[part.Group] = last
			}
			to.Parts[k].Group = groups[part.Group]
		}
	}
}
