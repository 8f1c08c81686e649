package observe

import (
	"fmt"
	"regexp"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
)

// boundary joins the selectors on either side of a frame or a shadow root.
const boundary = " >>> "

var (
	plainName = regexp.MustCompile(`^[A-Za-z][\w-]{0,40}$`)
	// Frameworks number their ids afresh on each load.
	generatedID = regexp.MustCompile(`\d{3}|^(ember|radix|mui|react|headlessui)`)
)

// byID returns the one element with that id, or nil.
func (p *page) byID(id string) *html.Node {
	if p.ids == nil {
		p.ids = map[string]*html.Node{}
		for n := range p.root.Descendants() {
			if id := htmltree.Attr(n, "id"); id != "" {
				if _, twice := p.ids[id]; twice {
					p.ids[id] = nil
				} else {
					p.ids[id] = n
				}
			}
		}
	}
	return p.ids[id]
}

// stableID is n's id, if that names it alone and will on the next load.
func (p *page) stableID(n *html.Node) string {
	if id := htmltree.Attr(n, "id"); plainName.MatchString(id) && !generatedID.MatchString(id) && p.byID(id) == n {
		return id
	}
	return ""
}

// locator is a CSS selector for n.
func (p *page) locator(n *html.Node) string {
	scope := p.scope(n)
	prefix := ""
	if scope != nil {
		prefix = p.locator(scope) + boundary
	}
	path := ""
	for a := n; a != nil && a != scope && a.Type == html.ElementNode; a = a.Parent {
		if p.scope(a) != scope {
			continue // the shadow tree that n is slotted into
		}
		if id := p.stableID(a); id != "" {
			return prefix + "#" + id + path
		}
		path = " > " + step(a) + path
		if a.Data == "body" {
			break
		}
	}
	if path == "" {
		return prefix + ":root"
	}
	return prefix + path[len(" > "):]
}

// scope is the frame or the shadow host whose tree n belongs to, or nil.
func (p *page) scope(n *html.Node) *html.Node {
	if !p.rendered() {
		return nil
	}
	for a := range n.Ancestors() {
		if a.Type == html.DocumentNode {
			return a.Parent
		}
		if p.looks[n].Shadow && p.looks[a].Host {
			return a
		}
	}
	return nil
}

func step(n *html.Node) string {
	before, others := rank(n), false
	for s := n.NextSibling; s != nil && !others; s = s.NextSibling {
		others = htmltree.Is(s, n.Data)
	}
	switch {
	case !plainName.MatchString(n.Data): // such as o:p, from a word processor
		return "*"
	case before == 0 && !others:
		return n.Data
	}
	return fmt.Sprintf("%s:nth-of-type(%d)", n.Data, before+1)
}

// rank counts the earlier siblings with n's tag.
func rank(n *html.Node) (before int) {
	for s := n.PrevSibling; s != nil; s = s.PrevSibling {
		if s.Type == n.Type && s.Data == n.Data {
			before++
		}
	}
	return before
}

// counterpart finds p's element n in another view of the page, or returns nil.
func (p *page) counterpart(n *html.Node, other *page) *html.Node {
	if n.Parent == nil {
		return other.root
	}
	if id := p.stableID(n); id != "" {
		return other.byID(id)
	}
	parent := p.counterpart(n.Parent, other)
	if parent == nil {
		return nil
	}
	before := rank(n)
	for c := range parent.ChildNodes() {
		if c.Type == n.Type && c.Data == n.Data {
			if before == 0 {
				return c
			}
			before--
		}
	}
	return nil
}
