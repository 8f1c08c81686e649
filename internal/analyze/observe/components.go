package observe

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const maxComponents = 30

var components = define("layout-components", blueprint.SectionScreens, ofSurveyor((*surveyor).components))

func (v *surveyor) components() []blueprint.Element {
	if t, err := v.tree(); err == nil { // the tree's own fact reports an error
		return v.treeComponents(t)
	}
	return v.markedComponents()
}

// markedComponents reads the markup alone. It lists each kind twice at most: a long page repeats them.
func (v *surveyor) markedComponents() []blueprint.Element {
	var list []blueprint.Element
	seen := map[string]int{}
	var walk func(*html.Node)
	walk = func(parent *html.Node) {
		for n := parent.FirstChild; n != nil && len(list) < maxComponents; n = n.NextSibling {
			if n.Type == html.TextNode || htmltree.Is(n, "svg", "select", "pre", "p", "template") {
				continue
			}
			role, count, sample := v.component(n)
			if kind := role + " " + likeness(sample); role != "" && seen[kind] < 2 {
				seen[kind]++
				e := v.describe(n, "c", len(list), role, nil)
				e.Count, e.Style, e.Name = count, v.styles(sample, boxStyle), v.label(n)
				if role == "dialog" {
					e.Name = cmp.Or(e.Name, v.firstHeading(n))
				} else if role != "menu" && role != "tabs" {
					e.Name = cmp.Or(e.Name, v.caption(n))
				}
				list = append(list, e)
			}
			if !slices.Contains([]string{"table", "menu", "tabs", "list", "dialog"}, role) {
				walk(n)
			}
		}
	}
	walk(v.body)
	return list
}

// component says what n is, how many items it has, and which element shows their style.
func (v *surveyor) component(n *html.Node) (role string, count int, sample *html.Node) {
	aria := htmltree.Keyword(n, "role")
	switch {
	case n.Data == "dialog" || aria == "dialog" || aria == "alertdialog" || slices.Contains(strings.Fields(htmltree.Attr(n, "class")), "modal"):
		return "dialog", 0, n // listed even while closed
	case n.Type != html.ElementNode || !v.shown(n):
		return "", 0, n
	case n.Data == "form":
		return "form", len(v.form(n).Fields), n
	case n.Data == "table" && headerRow(n) != nil:
		return "table", len(dataRows(n)), n
	case aria == "tablist":
		return "tabs", len(htmltree.All(n, "a", "button")), n
	case n.Data == "canvas" && v.area(n) >= 100*100:
		return "chart", 0, n
	case htmltree.Is(n, "nav", "ul", "ol") && v.isMenu(n):
		return "menu", len(htmltree.All(n, "a")), n
	}
	items := v.repeated(n)
	if len(items) < 2 {
		return "", 0, n
	}
	if card := v.card(items[0]); card != nil && v.card(items[1]) != nil {
		return "card", len(items), card
	}
	if len(items) >= 3 && v.isTeaser(items[0]) && v.isTeaser(items[1]) {
		if v.box(items[0]).Y == v.box(items[1]).Y {
			return "card", len(items), items[0]
		}
		return "list", len(items), items[0]
	}
	if len(items) >= 3 && htmltree.Is(items[0], "li", "article", "dt") && htmltree.First(items[0], "a", "img", "button", "input") != nil {
		return "list", len(items), items[0]
	}
	return "", 0, n
}

// isTeaser tells a small block that stands for something: it has a picture and text, or a heading and more.
func (p *page) isTeaser(n *html.Node) bool {
	b := p.box(n)
	if b == nil || b.Height < 60 || b.Height > 600 || b.Width >= p.view.Width*9/10 || htmltree.First(n, "table", "form", "canvas", "pre") != nil {
		return false
	}
	heading := htmltree.First(n, "h2", "h3", "h4", "h5")
	if heading != nil && (b.Width < p.view.Width*2/5 || htmltree.Closest(heading, "a") != nil) {
		return true
	}
	return htmltree.First(n, "img") != nil && p.text(n, 10) != ""
}

func (p *page) isMenu(n *html.Node) bool {
	if n.Data == "nav" && htmltree.First(n, "ul", "ol") != nil {
		return false // its list is the menu
	}
	return (regionRole(n) == "navigation" || regionRole(n) == "sidebar" || p.areaOf(n) != "") && len(htmltree.All(n, "a")) >= 2
}

// likeness is equal for elements that come from one piece of a template.
func likeness(n *html.Node) string {
	class, _, _ := strings.Cut(strings.TrimSpace(htmltree.Attr(n, "class")), " ")
	return n.Data + "." + strings.TrimRight(class, "0123456789")
}

// repeated returns n's largest group of like children.
func (p *page) repeated(n *html.Node) (largest []*html.Node) {
	groups := map[string][]*html.Node{}
	for c := range n.ChildNodes() {
		if c.Type == html.ElementNode && p.shown(c) && c.FirstChild != nil {
			kind := likeness(c)
			if groups[kind] = append(groups[kind], c); len(groups[kind]) > len(largest) {
				largest = groups[kind]
			}
		}
	}
	return largest
}

// card returns the framed box that an item is, or that it wraps, or nil.
func (p *page) card(item *html.Node) *html.Node {
	for n, depth := item, 0; n != nil && depth < 3; n, depth = soleChild(n), depth+1 {
		if !htmltree.Is(n, "div", "li", "article", "a", "section", "figure", "blockquote") && !strings.Contains(n.Data, "-") {
			return nil
		}
		if b := p.box(n); b != nil && b.Width >= 100 && b.Height >= 60 && b.Width < p.view.Width*9/10 {
			framed := p.borderColor(n, "border-left") != "" && p.borderColor(n, "border-top") != ""
			filled := p.color(n, "background-color") != "" && p.style(n, "border-radius") != "0px"
			if (framed || filled || len(ShadowLayers(p.style(n, "box-shadow"))) > 0) && !htmltree.Is(soleChild(n), "pre") || named(n, "card") {
				return n
			}
		} else if !p.rendered() && named(n, "card") {
			return n
		}
	}
	return nil
}

// soleChild is n's only child element, or nil.
func soleChild(n *html.Node) (only *html.Node) {
	for c := range n.ChildNodes() {
		if c.Type == html.ElementNode {
			if only != nil {
				return nil
			}
			only = c
		}
	}
	return only
}

// caption is n's own caption or legend, or the heading just before it.
func (p *page) caption(n *html.Node) string {
	for c := range n.ChildNodes() {
		if htmltree.Is(c, "caption", "legend") || headingLevel(c) > 0 {
			return clip(p.heading(c), labelLength)
		}
	}
	const reach = 6
	for a, depth := n, 0; a != nil && a != p.body && depth < reach; a, depth = a.Parent, depth+1 {
		for s, steps := a.PrevSibling, 0; s != nil && steps < reach; s, steps = s.PrevSibling, steps+1 {
			if headingLevel(s) > 0 {
				return clip(p.heading(s), labelLength)
			}
			// A small wrapper, such as a card's header, may hold the heading.
			if s.Type == html.ElementNode && likeness(s) != likeness(a) {
				if heading := p.firstHeading(s); heading != "" && len(htmltree.Text(s, 400)) < len(heading)+120 {
					return heading
				}
			}
		}
		if role := regionRole(a); role != "" && role != "section" {
			break
		}
	}
	return ""
}
