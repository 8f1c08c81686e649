package markup

import (
	"cmp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tailwind"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// children builds what is under a node, with a space only where one shows.
func (p *page) children(n *pagetree.Node, computed *tailwind.Computed) []*Element {
	var row []built
	var spaces []bool // whether a space stands before each, and after the last
	pending := false
	add := func(items ...built) {
		for _, item := range items {
			row, spaces, pending = append(row, item), append(spaces, pending), false
		}
	}
	for _, child := range n.Children {
		switch text := strings.Trim(child.Text, " "); {
		case !child.IsText():
			add(p.element(child, computed)...)
		case computed.KeepsSpaces() && (!computed.LaysOutItems() || strings.TrimSpace(text) != ""):
			add(built{Element: p.text(child, child.Text)})
		case text == "":
			pending = true
		default:
			pending = pending || strings.HasPrefix(child.Text, " ")
			add(built{Element: p.text(child, text)})
			pending = strings.HasSuffix(child.Text, " ")
		}
	}
	spaces = append(spaces, pending)
	endsLine := func(i, direction int) bool {
		for i >= 0 && i < len(row) && row[i].computed != nil && row[i].computed.IsOutOfFlow() {
			i += direction
		}
		if i < 0 || i == len(row) {
			return !computed.IsInline() && !computed.HasInline(map[int]string{-1: "before", 1: "after"}[direction])
		}
		return row[i].Tag == "br" || (row[i].computed != nil && row[i].computed.IsBlock())
	}
	var elements []*Element
	for i := -1; i < len(row); i++ {
		space := SpaceIf(spaces[i+1])
		if computed.LaysOutItems() || endsLine(i, -1) || endsLine(i+1, 1) || n.Is("select", "optgroup") {
			space = EitherWay
		}
		if i >= 0 {
			row[i].Space, elements = space, append(elements, row[i].Element)
		} else if space == Spaced && (computed.HasInline("before") || !followsSpace(n)) {
			elements = append(elements, &Element{Tag: Text, Attrs: []Attr{{Value: tsx.Space, Type: StringType, Noun: "gap"}}})
		}
	}
	return paired(p.withRichText(n, p.wrapped(elements)))
}

// followsSpace reports whether a space at the start of an inline node would fall into one before it, or at the start of a line.
func followsSpace(n *pagetree.Node) bool {
	i := slices.Index(n.Up.Children, n)
	return (i > 0 && strings.HasSuffix(n.Up.Children[i-1].Text, " ")) || (i == 0 && !n.Up.Is("a", "span", "b", "strong", "em"))
}

func nounsAround(n *pagetree.Node) (nouns []string) {
	for depth := 0; n != nil && depth < 3; n, depth = n.Up, depth+1 {
		if noun := cmp.Or(tree.Words(n.Attrs["name"], 2), tree.ClassNoun(n), tree.IDNoun(n)); noun != "" {
			nouns = append(nouns, noun)
		}
	}
	return nouns
}

// paired groups each term of a list with its details, so that the pairs can be a list.
func paired(elements []*Element) []*Element {
	isTerm := func(e *Element) bool { return e.Node != nil && e.Node.Is("dt") && e.Tag != "Toggle" }
	if len(elements) < 4 || !isTerm(elements[0]) || isTerm(elements[1]) {
		return elements
	}
	var pairs []*Element
	for _, e := range elements {
		if isTerm(e) {
			pairs = append(pairs, &Element{Tag: Fragment, Node: e.Node, Noun: "definition", Hints: nounsAround(e.Node.Up)})
		}
		pairs[len(pairs)-1].Children = append(pairs[len(pairs)-1].Children, e)
	}
	return pairs
}
