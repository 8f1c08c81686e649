package dom

import (
	"cmp"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
)

// FromHTML makes a document of a page's stored HTML, which no script has touched.
func FromHTML(document *html.Node, at *url.URL) *Node {
	base := weburl.Base(document, at)
	root, body := storedElement(htmltree.First(document, "html"), base), &Node{Tag: "body"}
	if found := htmltree.First(document, "body"); found != nil {
		body = storedNode(found, base, false)
	}
	root.SetChildren(body)
	return root
}

func storedElement(e *html.Node, base *url.URL) *Node {
	attrs := make([]Attr, 0, len(e.Attr))
	for _, a := range e.Attr {
		if lazy := htmltree.Attr(e, "data-"+a.Key); lazy != "" && e.Data == "img" && strings.HasPrefix(a.Key, "src") {
			a.Val = lazy
		}
		if a.Key == "selected" {
			a.Key = "checked"
		}
		attrs = append(attrs, Attr{a.Key, a.Val})
	}
	slices.SortFunc(attrs, func(a, b Attr) int { return cmp.Compare(a.Name, b.Name) })
	return newElement(e.Data, attrs, base)
}

var spaces = regexp.MustCompile(`[ \t\n\r\f]{2,}|[\t\n\r\f]`)

// Collapse writes each run of white space as one space, as a browser shows it.
func Collapse(text string) string {
	if !strings.ContainsAny(text, "\t\n\r\f") && !strings.Contains(text, "  ") {
		return text
	} else if strings.Trim(text, " \t\n\r\f") == "" {
		return " "
	}
	return spaces.ReplaceAllString(text, " ")
}

func storedNode(e *html.Node, base *url.URL, pre bool) *Node {
	n := storedElement(e, base)
	switch {
	case n == nil:
		return nil
	case n.Is("svg"):
		var markup strings.Builder
		_ = html.Render(&markup, e) // a builder takes everything
		n.Drawing = markup.String()
		return n
	case n.Is("textarea") && e.FirstChild != nil:
		n.Set("value", e.FirstChild.Data)
	}
	pre = pre || n.Is("pre")
	for c := range e.ChildNodes() {
		var child *Node
		switch last := len(n.Children) - 1; {
		case n.Is("textarea", "iframe", "canvas"):
		case c.Type == html.TextNode && last >= 0 && n.Children[last].IsText():
			n.Children[last].Text += c.Data
		case c.Type == html.TextNode:
			child = &Node{Text: c.Data}
		case c.Type == html.ElementNode:
			child = storedNode(c, base, pre)
		}
		if child != nil {
			child.Parent, n.Children = n, append(n.Children, child)
		}
	}
	for _, child := range n.Children {
		if !pre {
			child.Text = Collapse(child.Text)
		}
	}
	return n
}

// Graft makes the document of a page that was not rendered. It takes the page's own stored
// HTML and, wherever that equals a rendered page's stored HTML, what scripts made of it there.
// So the page keeps all its own content, and gains the working menus of its template.
func Graft(own, templateStored, templateSeen *Node) *Node {
	if own.IsText() {
		return own
	}
	if own.Equal(templateStored) {
		return templateSeen.Clone()
	}
	n := *own
	n.Seen, n.Children = templateSeen.Seen, nil
	if slices.Equal(own.Classes, templateStored.Classes) {
		n.Classes, n.Switches = templateSeen.Classes, templateSeen.Switches
	} else { // scripts may have added some, such as "loaded"
		n.Classes = unique(slices.Concat(own.Classes, Without(templateSeen.Classes, func(c string) bool { return slices.Contains(templateStored.Classes, c) })))
	}
	if own.Is("img", "svg", "video", "iframe") {
		n.Seen = nil
	}
	if own.Attr("style") == templateStored.Attr("style") && templateSeen.Has("style") {
		n.Set("style", templateSeen.Attr("style"))
	}
	for _, a := range templateSeen.Attrs { // such as the theme, which a script sets before anything shows
		if own.Is("html", "body") && strings.HasPrefix(a.Name, "data-") && own.Attr(a.Name) == templateStored.Attr(a.Name) {
			n.Set(a.Name, a.Value)
		}
	}
	inStored, inSeen := partners(own.Elements(), templateStored.Elements()), partners(templateStored.Elements(), templateSeen.Elements())
	var children []*Node
	for _, child := range own.Children {
		if stored := inStored[child]; stored != nil && inSeen[stored] != nil {
			child = Graft(child, stored, inSeen[stored])
		}
		children = append(children, child)
	}
	for _, seen := range templateSeen.Children {
		// A script makes the site's dialogs, and on a phone its drawer.
		isSites := own.Is("body") || (own.Is("header", "nav") && !own.IsInContent())
		isMade := seen.Seen != nil && (seen.Seen.Added || (seen.Seen.Absent == "desktop" && !own.Is("body")))
		if isSites && isMade && !slices.Contains(slices.Collect(maps.Values(inSeen)), seen) {
			children = append(children, seen.Clone())
		}
	}
	n.SetChildren(children...)
	return &n
}

func partners(a, b []*Node) map[*Node]*Node {
	found := map[*Node]*Node{}
	for _, p := range tree.Align(len(a), len(b), func(i, j int) float64 { return Kinship(a[i], b[j]) }) {
		if p.A >= 0 && p.B >= 0 {
			found[a[p.A]] = b[p.B]
		}
	}
	return found
}

// Kinship is how likely two elements come from the same line of a template. It is 0 if they cannot.
func Kinship(a, b *Node) float64 {
	shared := slices.ContainsFunc(a.Marks, func(mark string) bool { return slices.Contains(b.Marks, mark) })
	if a.Tag != b.Tag || (len(a.Classes) > 0 && len(b.Classes) > 0 && !shared) {
		return 0
	}
	score := 1.0
	for _, agrees := range []bool{shared, slices.Equal(a.Marks, b.Marks), a.Attr("href") == b.Attr("href"), len(a.Children) == len(b.Children)} {
		if agrees {
			score++
		}
	}
	return score
}

// Equal reports whether two subtrees have the same markup.
func (n *Node) Equal(other *Node) bool {
	return n.Tag == other.Tag && n.Text == other.Text && n.Drawing == other.Drawing && slices.Equal(n.Attrs, other.Attrs) &&
		slices.Equal(n.Classes, other.Classes) && slices.EqualFunc(n.Children, other.Children, (*Node).Equal)
}

// DropForeignPanels takes from a grafted page the overlays that its template lost, such as a consent banner.
// It also takes what a press added to the template and that links to places which the page lacks, such as a table of contents.
func (p *Page) DropForeignPanels() {
	ids := map[string]bool{"": true}
	for n := range p.Root.All() {
		ids[n.Attr("id")] = true
	}
	leadsNowhere := func(n *Node) bool {
		id, isLocal := strings.CutPrefix(n.Attr("href"), "#")
		return isLocal && !ids[id] && !strings.HasPrefix(id, "/")
	}
	overlays := map[string]bool{}
	for _, seen := range p.Tree.Nodes {
		if name := seen.Attrs["id"] + " " + seen.Attrs["class"]; seen.Has("data-esb-overlay") && name != " " {
			overlays[name] = true
		}
	}
	for _, n := range slices.Collect(p.Root.All()) {
		isOverlay := len(overlays) > 0 && overlays[n.Attr("id")+" "+strings.Join(n.Classes, " ")]
		if isOverlay || (n.Seen != nil && n.Seen.Added && n.Find(leadsNowhere) != nil) {
			n.ReplaceWith()
		}
	}
}
