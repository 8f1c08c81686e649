package behave

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

var (
	menuMark = regexp.MustCompile(`(?i)sidebar|sidenav|navbar|topbar|gnav|page-?top|to-?top|(^|[-_])(header|footer)($|[-_]wrap)`)
	// paint matches the declarations by which one page's header is clear and another's is filled.
	paint = regexp.MustCompile(`(color|opacity): [^;]*`)
	// unfolded matches the classes of a part that is open, and passing all that say where the visitor is.
	unfolded = regexp.MustCompile(`(?i)(^|[-_])(show|open|expanded)$`)
	passing  = regexp.MustCompile(unfolded.String() + `|` + currentClass.String() + `|collapsed|ancestor|parent$|^(page|menu)[-_]item`)
)

// menuCopy is a menu as one page has it, with its elements in order. Those that a press added are not among them.
type menuCopy struct {
	page  *dom.Page
	nodes []*dom.Node
}

// shareMenus makes one menu of the copies that differ only in which part is marked or unfolded for the page that is shown,
// or in what was seen of its behaviour, since a short page cannot be scrolled. An unfolded part opens by the page's address.
func shareMenus(site *dom.Site) {
	adoptFullMenus(site)
	var shapes []string
	copies := map[string][]menuCopy{}
	for _, page := range site.Pages {
		for _, root := range menusIn(page.Body()) {
			shape, nodes := shapeOf(root)
			if copies[shape] == nil {
				shapes = append(shapes, shape)
			}
			copies[shape] = append(copies[shape], menuCopy{page, nodes})
		}
	}
	for _, shape := range shapes {
		markCurrentLooks(copies[shape])
		for _, all := range byLooks(copies[shape]) {
			model := slices.MinFunc(all, compareCopies)
			model.openFor(all)
			for _, c := range all {
				c.become(model)
			}
		}
	}
}

func menusIn(n *dom.Node) (menus []*dom.Node) {
	isMenu := n.Is("nav", "aside", "footer") || (n.Is("ul", "div", "a") && slices.ContainsFunc(n.Marks, menuMark.MatchString))
	isMenu = isMenu || (n.Is("div") && len(n.Elements()) > 2 && len(dom.Without(n.Elements(), dom.Tagged("a"))) == 0)
	if n.Is("header") || (isMenu && n.Find(dom.Tagged("main", "h1")) == nil) {
		return []*dom.Node{n}
	}
	for _, child := range n.Elements() {
		menus = append(menus, menusIn(child)...)
	}
	return menus
}

// shapeOf gives a key that is the same for menus with the same words, links and pictures.
func shapeOf(root *dom.Node) (string, []*dom.Node) {
	var key strings.Builder
	var nodes []*dom.Node
	var visit func(n *dom.Node)
	visit = func(n *dom.Node) {
		if n.IsText() {
			key.WriteString(strings.TrimSpace(n.Text))
			return
		}
		nodes = append(nodes, n)
		tag := n.Tag
		if n.Is("h1", "p") { // a logo is often the h1 of the home page alone
			tag = "div"
		}
		fmt.Fprint(&key, "<", tag, css.URLs(n.Attr("style")))
		for _, name := range []string{"href", "src", "srcset", "alt", "value", "action", "datetime"} {
			key.WriteString(n.Attr(name) + " ")
		}
		for _, child := range dom.Without(n.Children, wasAdded) {
			visit(child)
		}
		key.WriteString(">")
	}
	visit(root)
	return key.String(), nodes
}

// byLooks parts the copies of one shape by their classes and paint, since a front page's header may be another colour.
func byLooks(copies []menuCopy) (groups [][]menuCopy) {
	numbers := map[string]int{}
	for _, c := range copies {
		var key strings.Builder
		for _, n := range c.nodes {
			isIdle := func(mark string) bool {
				return passing.MatchString(mark) || mark == n.Attr("id") || mark == dom.ScriptedMark
			}
			fmt.Fprint(&key, slices.Sorted(slices.Values(dom.Without(n.Marks, isIdle))), paint.FindAllString(restingStyle(n), -1))
		}
		if numbers[key.String()] == 0 {
			groups = append(groups, nil)
			numbers[key.String()] = len(groups)
		}
		at := numbers[key.String()] - 1
		groups[at] = append(groups[at], c)
	}
	return dom.Without(groups, func(group []menuCopy) bool { return len(group) < 2 })
}

// restingStyle is an element's own style, at all widths, while nothing is open or scrolled.
func restingStyle(n *dom.Node) string {
	style := n.Attr("style")
	for _, s := range n.Switches {
		if s.Name == "style" && s.When.Marker == "" {
			style += "; " + s.Value
		}
	}
	return style
}

func isUnfolded(n *dom.Node) bool { return slices.ContainsFunc(n.Marks, unfolded.MatchString) }

// compareCopies puts first the copy that has least unfolded or marked, and then the one of which most is known.
func compareCopies(a, b menuCopy) int {
	without := func(test func(*dom.Node) bool) int {
		return len(dom.Without(a.nodes, test)) - len(dom.Without(b.nodes, test))
	}
	isMarked := func(n *dom.Node) bool {
		return n.Has("aria-current") || slices.ContainsFunc(n.Classes, currentClass.MatchString)
	}
	return cmp.Or(-without(isUnfolded), without(hasParts), -without(isMarked))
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
			n.AddProp("DisclosureTrigger", prop("openAt", strings.Join(slices.Compact(paths[n.Parts[at].Group]), " ")))
		}
	}
}

// become gives a copy the model's looks and parts. A widget keeps its page's number, since it may reach outside the menu.
func (c menuCopy) become(model menuCopy) {
	if c.nodes[0] == model.nodes[0] {
		return
	}
	numbers := newRenumbering(c.page)
	for i, n := range model.nodes {
		for _, part := range n.Parts {
			if at := partNamed(c.nodes[i], part.Name); at >= 0 && part.Group > 0 {
				numbers.groups[part.Group] = c.nodes[i].Parts[at].Group
			}
		}
	}
	for i, from := range model.nodes {
		to := c.nodes[i]
		name := to.Attr("data-toggles")
		to.Attrs, to.Classes, to.Switches, to.Parts = from.Attrs, from.Classes, from.Switches, from.Parts
		// One drawing is written otherwise in stored HTML, or was caught at another moment of its animation.
		isAnimated := to.Closest(func(a *dom.Node) bool { return a.Has("data-animation-type") }) != nil
		if from.Icon != "" && (isAnimated || (to.Seen == nil) != (from.Seen == nil)) {
			to.Icon, to.Art = from.Icon, from.Art
		}
		if name != "" {
			c.keepToggling(to, name)
		}
		numbers.apply(to)
		if slices.ContainsFunc(from.Children, wasAdded) && !slices.ContainsFunc(to.Children, wasAdded) {
			for _, added := range dom.Without(from.Children, func(n *dom.Node) bool { return !wasAdded(n) }) {
				copied := added.Clone()
				for n := range copied.All() {
					numbers.apply(n)
				}
				to.SetChildren(append(slices.Clip(to.Children), copied)...)
			}
		}
	}
}

// keepToggling has the page's html and body elements, which looked for a trigger by its old name, find it still.
func (c menuCopy) keepToggling(trigger *dom.Node, old string) {
	name := trigger.Attr("data-toggles")
	if c.page.Root.Find(func(n *dom.Node) bool { return n != trigger && n.Attr("data-toggles") == name }) != nil {
		trigger.Set("data-toggles", old)
		return
	}
	for _, root := range []*dom.Node{c.page.Root, c.page.Body()} {
		root.Switches = slices.Clone(root.Switches)
		for i, s := range root.Switches {
			root.Switches[i].When.Marker = strings.ReplaceAll(s.When.Marker, strconv.Quote(old), strconv.Quote(name))
		}
	}
}
