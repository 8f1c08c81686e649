// Package htmltree reads attributes and text from parsed HTML.
package htmltree

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// Lookup returns an attribute's value and whether n has it.
func Lookup(n *html.Node, name string) (string, bool) {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val, true
		}
	}
	return "", false
}

// Attr returns an attribute's value, or "".
func Attr(n *html.Node, name string) string {
	value, _ := Lookup(n, name)
	return value
}

// Has reports whether n has the attribute.
func Has(n *html.Node, name string) bool {
	_, ok := Lookup(n, name)
	return ok
}

// Keyword returns an attribute whose letter case and padding do not matter.
func Keyword(n *html.Node, name string) string {
	return strings.ToLower(strings.TrimSpace(Attr(n, name)))
}

// Is reports whether n is an element with one of the tags.
func Is(n *html.Node, tags ...string) bool {
	return n != nil && n.Type == html.ElementNode && slices.Contains(tags, n.Data)
}

// Closest returns the nearest of n's ancestors with one of the tags, or nil.
func Closest(n *html.Node, tags ...string) *html.Node {
	for a := range n.Ancestors() {
		if Is(a, tags...) {
			return a
		}
	}
	return nil
}

// First returns the first descendant with one of the tags, or nil.
func First(n *html.Node, tags ...string) *html.Node {
	for d := range n.Descendants() {
		if Is(d, tags...) {
			return d
		}
	}
	return nil
}

// All returns the descendants with one of the tags.
func All(n *html.Node, tags ...string) []*html.Node {
	var found []*html.Node
	for d := range n.Descendants() {
		if Is(d, tags...) {
			found = append(found, d)
		}
	}
	return found
}

var blocks = strings.Fields("br p div li dt dd td th tr h1 h2 h3 h4 h5 h6 option section article header footer nav ul ol label button")

// Text returns what a reader sees under n, with white space collapsed, up to
// about limit bytes. Elements with a tag in skip are left out.
func Text(n *html.Node, limit int, skip ...string) string {
	return TextWithout(n, limit, func(c *html.Node) bool { return Is(c, skip...) })
}

// TextWithout is Text less the elements for which skip is true.
func TextWithout(n *html.Node, limit int, skip func(*html.Node) bool) string {
	var b strings.Builder
	var walk func(*html.Node)
	walk = func(n *html.Node) {
		for c := n.FirstChild; c != nil && b.Len() < limit; c = c.NextSibling {
			switch {
			case c.Type == html.TextNode && strings.TrimSpace(c.Data) == "":
				if b.Len() > 0 && !strings.HasSuffix(b.String(), " ") {
					b.WriteByte(' ')
				}
			case c.Type == html.TextNode:
				b.WriteString(c.Data)
			case Is(c, "script", "style", "noscript", "template", "rt") || skip(c):
			case Is(c, blocks...):
				b.WriteByte(' ')
				walk(c)
				b.WriteByte(' ')
			default:
				walk(c)
			}
		}
	}
	walk(n)
	text := strings.Join(strings.Fields(b.String()), " ")
	return strings.ToValidUTF8(text[:min(len(text), limit)], "")
}
