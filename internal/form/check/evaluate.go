package check

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/antchfx/htmlquery"
	"github.com/antchfx/xpath"
	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/form"
)

var counted = regexp.MustCompile(`^/following::(.*)\[\s*([0-9]+)\s*\]\s*$`)

// evaluate returns the nodes that p selects, each once.
func evaluate(root *html.Node, p path) ([]*html.Node, error) {
	if _, err := xpath.Compile(p.source); err != nil {
		return nil, err
	}
	m := counted.FindStringSubmatch(p.source[p.last().start:])
	if m == nil || len(p.steps) == 1 {
		return query(root, p.source)
	}
	// The library restarts the count of following::x[n] in each subtree.
	anchors, err := query(root, p.source[:p.last().start])
	if err != nil {
		return nil, err
	}
	peers, err := query(root, "//"+m[1])
	n, _ := strconv.Atoi(m[2])
	order := map[*html.Node]int{}
	for d := range root.Descendants() {
		order[d] = len(order)
	}
	slices.SortFunc(peers, func(a, b *html.Node) int { return order[a] - order[b] })
	var found []*html.Node
	for _, end := range anchors {
		for end.LastChild != nil {
			end = end.LastChild
		}
		at, _ := slices.BinarySearchFunc(peers, order[end]+1, func(peer *html.Node, want int) int { return order[peer] - want })
		if n > 0 && n <= len(peers)-at {
			found = append(found, peers[at+n-1])
		}
	}
	return distinct(found), err
}

func query(root *html.Node, source string) (nodes []*html.Node, err error) {
	defer func() {
		if fault := recover(); fault != nil { // how the library reports an argument of the wrong type
			err = fmt.Errorf("%v", fault)
		}
	}()
	expr, err := xpath.Compile(maskSpaces(source))
	if err != nil {
		return nil, err
	}
	for found := expr.Select(masked{htmlquery.CreateXPathNavigator(root)}); found.MoveNext(); {
		if at, ok := found.Current().(masked); ok && at.NodeType() != xpath.AttributeNode {
			nodes = append(nodes, at.Current())
		}
	}
	return distinct(nodes), nil
}

// maskSpaces moves U+3000, U+00A0 and their like to a private plane. The
// library's normalize-space strips them, and a browser's does not.
func maskSpaces(text string) string {
	const privatePlane = 0xF0000
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) && !strings.ContainsRune(" \t\r\n", r) {
			return privatePlane + r
		}
		return r
	}, text)
}

// masked shows the library a document through maskSpaces.
type masked struct{ *htmlquery.NodeNavigator }

func (m masked) Value() string { return maskSpaces(m.NodeNavigator.Value()) }

func (m masked) Copy() xpath.NodeNavigator { return masked{new(*m.NodeNavigator)} }

func (m masked) MoveTo(other xpath.NodeNavigator) bool {
	to, ok := other.(masked)
	return ok && m.NodeNavigator.MoveTo(to.NodeNavigator)
}

func distinct(nodes []*html.Node) []*html.Node {
	seen := map[*html.Node]bool{}
	return slices.DeleteFunc(nodes, func(n *html.Node) bool {
		known := seen[n]
		seen[n] = true
		return known
	})
}

// standIn returns a document of the bare elements, for when their page is not at hand.
func standIn(elements []*form.Element) (*html.Node, func(*html.Node) *form.Element) {
	root := &html.Node{Type: html.DocumentNode}
	owners := map[*html.Node]*form.Element{}
	for _, e := range elements {
		n := &html.Node{Type: html.ElementNode, Data: e.Tag}
		for name, value := range e.Attributes {
			n.Attr = append(n.Attr, html.Attribute{Key: name, Val: value})
		}
		root.AppendChild(n)
		owners[n] = e
	}
	return root, func(n *html.Node) *form.Element { return owners[n] }
}
