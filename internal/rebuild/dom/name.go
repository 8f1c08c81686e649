package dom

import (
	"cmp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
)

var landmarks = map[string]string{"header": "header", "footer": "footer", "nav": "nav", "aside": "sidebar", "form": "form", "table": "table", "dialog": "dialog"}

// vague are the names that say nothing by themselves.
var vague = strings.Fields("section content contents main page body item row card panel site entry post article text title heading top bottom list head app view widget header footer")

// IsVague reports whether a name needs another word beside it.
func IsVague(name string) bool {
	return name == "" || slices.Contains(vague, name) || slices.Contains([]string{"site main", "site content", "main content", "page main", "page id"}, name)
}

// MarkName is what an element's id or classes call it, or "".
func MarkName(n *Node, onlyCommon bool) (vaguest string) {
	for _, mark := range n.Marks {
		name := naming.OfMark(mark, onlyCommon)
		if name = strings.TrimSpace(strings.TrimPrefix(strings.TrimSuffix(" "+name+" ", " section "), " section ")); !IsVague(name) && mark != ScriptedMark {
			return name
		}
		if mark != ScriptedMark {
			vaguest = cmp.Or(vaguest, name)
		}
	}
	return vaguest
}

// HeadingName names an element by the heading that it begins with, or gives "".
func HeadingName(n *Node, onlyCommon bool) (name string) {
	const reach, shortLead = 40, 40
	seen, lead := 0, 0
	for d := range n.All() {
		if d.Is("h1", "h2", "h3", "h4", "h5", "h6", "legend", "caption") {
			for text := range d.All() {
				name = cmp.Or(name, naming.OfText(text.Text, onlyCommon))
			}
			return cmp.Or(naming.OfText(d.Words(), onlyCommon), name)
		}
		if seen, lead = seen+1, lead+len(strings.TrimSpace(d.Text)); seen > reach || lead > shortLead {
			break
		}
	}
	return ""
}

// NameOf is what a reader would call an element, or "".
func NameOf(n *Node, onlyCommon bool) string {
	if name := MarkName(n, onlyCommon); !IsVague(name) {
		return name
	} else if n.Is("section", "article") || (n.Is("div") && len(n.Children) > 1) {
		return HeadingName(n, onlyCommon)
	}
	return landmarks[n.Tag]
}

// IsInContent reports whether an element stands in a page's own content, and so is not the site's header or footer.
// An article around the whole page does not count.
func (n *Node) IsInContent() bool {
	return n.Parent.Closest(func(a *Node) bool { return a.Is("main") || (a.Is("article", "section") && !a.WrapsPage()) }) != nil
}

// WrapsPage tells the body's only child that has words.
func (n *Node) WrapsPage() bool {
	hasWords := func(d *Node) bool { return strings.TrimSpace(d.Text) != "" }
	return n.Parent.Is("body") && !slices.ContainsFunc(n.Parent.Children, func(other *Node) bool { return other != n && other.Find(hasWords) != nil })
}
