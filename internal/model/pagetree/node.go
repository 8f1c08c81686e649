package pagetree

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// Body is the body element, or the root of a page that has none.
func (t *Tree) Body() *Node {
	for _, n := range t.Nodes[0].Children {
		if n.Tag == "body" {
			return n
		}
	}
	return t.Nodes[0]
}

// State returns the state with that id, or nil.
func (t *Tree) State(id string) *State {
	if i := slices.IndexFunc(t.States, func(s State) bool { return s.ID == id }); i >= 0 {
		return &t.States[i]
	}
	return nil
}

// IsText tells a text from an element.
func (n *Node) IsText() bool { return n.Tag == snapshot.TagText }

// Is reports whether n has one of the tags.
func (n *Node) Is(tags ...string) bool { return slices.Contains(tags, n.Tag) }

// Has reports whether n has the attribute.
func (n *Node) Has(attribute string) bool {
	_, ok := n.Attrs[attribute]
	return ok
}

// Pictures reports whether n is a picture of one of the kinds.
func (n *Node) Pictures(kinds ...PictureKind) bool {
	return n.Picture != nil && slices.Contains(kinds, n.Picture.Kind)
}

// Box is where n is first seen: on a desktop, on a phone or in a state. It is nil if it never is.
func (n *Node) Box() *blueprint.Box {
	box := cmp.Or(n.Desktop, n.Mobile)
	for _, look := range n.Open {
		box = cmp.Or(box, look.Box)
	}
	return box
}

// All yields n and all under it, in document order.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	if !yield(n) {
		return false
	}
	for _, child := range n.Children {
		if !child.walk(yield) {
			return false
		}
	}
	return true
}

// Find returns the first of All that passes the test, or nil.
func (n *Node) Find(test func(*Node) bool) *Node {
	for d := range n.All() {
		if test(d) {
			return d
		}
	}
	return nil
}

// Closest returns n or its nearest ancestor that passes the test, or nil.
func (n *Node) Closest(test func(*Node) bool) *Node {
	for n != nil && !test(n) {
		n = n.Up
	}
	return n
}

// Holds reports whether inner is n or lies under it.
func (n *Node) Holds(inner *Node) bool {
	return inner.Closest(func(a *Node) bool { return a == n }) != nil
}

// Elements are the children that are no text.
func (n *Node) Elements() []*Node {
	return slices.DeleteFunc(slices.Clone(n.Children), (*Node).IsText)
}

// Words is the start of the text under n, on one line and without the ligatures of icons.
func (n *Node) Words(limit int) string {
	var words []string
	length := 0
	for d := range n.All() {
		if d.IsText() && !d.Up.Pictures(Icon) {
			words, length = append(words, strings.Fields(d.Text)...), length+len(d.Text)
		}
		if length > 4*limit {
			break
		}
	}
	text := []rune(strings.Join(words, " "))
	if len(text) > limit {
		return strings.TrimSpace(string(text[:limit-1])) + "…"
	}
	return string(text)
}

// HidesIn reports whether a state takes the node out of sight.
func (n *Node) HidesIn(state string) bool {
	return slices.ContainsFunc(n.Open, func(look OpenLook) bool { return look.State == state && look.Box == nil })
}

// Concealed lists the outermost nodes that a state takes out of sight.
func (t *Tree) Concealed(state string) (ids []int) {
	hides := func(n *Node) bool { return (n.Desktop != nil || n.Mobile != nil) && n.HidesIn(state) }
	for _, n := range t.Nodes {
		if hides(n) && n.Up.Closest(hides) == nil {
			ids = append(ids, n.ID)
		}
	}
	return ids
}
