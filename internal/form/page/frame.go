package page

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/form"
)

// The limits on the frames that are read.
const (
	MaxFrames     = 20 // in one document
	MaxFrameDepth = 3
)

// ShownFrames returns the iframes of the document that a visitor sees.
func (p *Page) ShownFrames() []*html.Node {
	shown := slices.DeleteFunc(slices.Clone(p.byTag["iframe"]), func(n *html.Node) bool { return p.look(n) != form.Shown || p.isGone(n) })
	return shown[:min(len(shown), MaxFrames)]
}

func (p *Page) isGone(n *html.Node) bool {
	for ; n != nil; n = n.Parent {
		if p.look(n) == form.Gone {
			return true
		}
	}
	return false
}

// Embed adds the elements of the document that one of the page's iframes shows.
func (p *Page) Embed(iframe *html.Node, inner *Page) {
	path := p.framePath(iframe)
	for _, doc := range inner.Documents() {
		doc.Path = slices.Concat([]string{path}, doc.Path)
	}
	// The frame's controls outside any form count as one more form, apart from the page's.
	first := p.formCount + 1
	p.formCount = first + inner.formCount
	for _, e := range inner.Elements {
		e.Index, e.Context.Form, e.Context.Frame = len(p.Elements)+1, first+e.Context.Form, inner.DocumentOf(e).Path
		if e.IsBox() {
			e.Context.Instructions = slices.Concat(e.Context.Instructions, p.instructions)
		}
		p.Elements = append(p.Elements, e)
	}
	p.frames = append(p.frames, inner)
}

// framePath returns an XPath that matches the iframe alone.
func (p *Page) framePath(iframe *html.Node) string {
	for _, name := range []string{"id", "name", "title", "src", "class"} {
		if value := htmltree.Attr(iframe, name); value != "" && len(value) <= longestLiteral && p.unique(iframe, []string{name}) {
			return "//iframe[@" + name + "=" + form.Literal(value) + "]"
		}
	}
	if p.unique(iframe, nil) {
		return "//iframe"
	}
	return "(//iframe)[" + strconv.Itoa(slices.Index(p.byTag["iframe"], iframe)+1) + "]"
}

// Documents returns the page and all frames in it.
func (p *Page) Documents() []*Page {
	all := []*Page{p}
	for _, inner := range p.frames {
		all = append(all, inner.Documents()...)
	}
	return all
}

// DocumentOf returns the page, or the frame in it, that holds the element.
func (p *Page) DocumentOf(e *form.Element) *Page {
	for _, doc := range p.Documents() {
		if doc.nodes[e] != nil {
			return doc
		}
	}
	return p
}

// NodeOf returns the node of one of the page's elements.
func (p *Page) NodeOf(e *form.Element) *html.Node { return p.DocumentOf(e).nodes[e] }

// embedWritten reads the frames whose document stands in their srcdoc.
func (p *Page) embedWritten(depth int) error {
	for _, iframe := range p.ShownFrames() {
		if source := htmltree.Attr(iframe, "srcdoc"); source != "" && depth < MaxFrameDepth {
			inner, err := parseDocument(strings.NewReader(source), depth+1)
			if err != nil {
				return err
			}
			p.Embed(iframe, inner)
		}
	}
	return nil
}

// Frames returns the addresses of the page's frames, in which a form may lie.
func (p *Page) Frames() (sources []string) {
	for _, n := range p.ShownFrames() {
		if src := htmltree.Attr(n, "src"); src != "" && !strings.HasPrefix(src, "about:") {
			sources = append(sources, src)
		}
	}
	return sources
}

// An id counts only within its document or its shadow root, which is known by its host.
type scopedID struct {
	host *html.Node
	id   string
}

func (p *Page) scoped(n *html.Node, id string) scopedID { return scopedID{p.hosts[n], id} }

// byID returns the node that an attribute of n names, or nil.
func (p *Page) byID(n *html.Node, id string) *html.Node { return p.ids[p.scoped(n, id)] }

// openTemplate puts a declarative shadow root in its template's place. A browser
// keeps the content of any other template out of the document.
func (p *Page) openTemplate(n *html.Node) {
	if htmltree.Keyword(n, "shadowrootmode") != "open" {
		n.FirstChild, n.LastChild = nil, nil
		return
	}
	for inner := range n.Descendants() {
		p.hosts[inner] = cmp.Or(n.Parent, n)
	}
}
