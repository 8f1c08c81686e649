// Package view is the form of a project that knows no framework: pages and components, each a
// template and its data. Nodes are never changed once they are made.
package view

import (
	"crypto/sha256"
	"fmt"
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/plan"
)

// Kind is what a node is.
type Kind byte

// The kinds.
const (
	Element Kind = iota // an HTML element, by its Tag
	Widget              // one of the project's primitives, such as MenuTrigger, by its Tag
	Call                // a Component, with its props as Attrs, and Children for its Outlet
	Text                // the text or markup of its Value
	Each                // its children, for each record of its Value
	If                  // its children, if its Value is there
	Outlet              // where a layout shows its page, or a component its children
)

// Node is a piece of a template.
type Node struct {
	Kind      Kind
	Tag       string
	Attrs     []Attr
	Children  []*Node
	Value     Value
	Component *Component
	// Item is the shape of an Each's records.
	Item *Shape
	// Source is the element that it came from, for names.
	Source *dom.Node

	key  *Key
	size int
}

// Attr is an attribute or a prop. A declaration of the style attribute is one too, named as in "style:width".
type Attr struct {
	Name  string
	Value Value
}

// Component is a template with a name.
type Component struct {
	// Name is in words, and Folder is the page that alone uses it, or "".
	Name, Folder string
	Props        *Shape
	Body         []*Node
	// Entry is the collection whose entry it takes whole, or nil.
	Entry *Collection
	// Serial tells it from the others until they have names.
	Serial int
}

// Attr returns an attribute's value.
func (n *Node) Attr(name string) Value {
	if i := slices.IndexFunc(n.Attrs, func(a Attr) bool { return a.Name == name }); i >= 0 {
		return n.Attrs[i].Value
	}
	return Value{}
}

// Argument is what a Call gives for one of its component's props.
func (n *Node) Argument(prop *Field) Value { return n.Attr(strconv.Itoa(prop.Serial)) }

// IsOutlet tells an Outlet.
func IsOutlet(n *Node) bool { return n.Kind == Outlet }

// Around returns a template with other nodes in the place of its Outlet.
func Around(template, inner []*Node) []*Node {
	return Map(template, func(n *Node) *Node {
		if IsOutlet(n) {
			return NewText(Value{Type: Markup, Nodes: inner})
		}
		return n
	})
}

// Is reports whether n has one of the tags.
func (n *Node) Is(tags ...string) bool { return n.Kind <= Widget && slices.Contains(tags, n.Tag) }

// IsSpace tells a text that only parts its neighbours.
func (n *Node) IsSpace() bool { return n.Kind == Text && n.Value.Type == String && n.Value.Text == " " }

// With returns the node with other attributes and children.
func (n *Node) With(attrs []Attr, children []*Node) *Node {
	return &Node{Kind: n.Kind, Tag: n.Tag, Attrs: attrs, Children: children, Value: n.Value, Component: n.Component, Item: n.Item, Source: n.Source}
}

// WithValue returns the node with another value.
func (n *Node) WithValue(value Value) *Node {
	changed := n.With(n.Attrs, n.Children)
	changed.Value = value
	return changed
}

// NewText makes a node that shows a value.
func NewText(value Value) *Node { return &Node{Kind: Text, Value: value} }

// Key is equal for equal templates.
type Key [16]byte

// Key returns the node's.
func (n *Node) Key() Key {
	if n.key == nil {
		data := append([]byte{byte(n.Kind)}, n.Tag...)
		if n.Component != nil {
			data = fmt.Append(data, n.Component.Serial)
		}
		for _, a := range n.Attrs {
			data = a.Value.appendKey(append(append(data, 1), a.Name...))
		}
		data = n.Value.appendKey(append(data, 2))
		sum := sha256.Sum256(appendKeys(data, n.Children))
		n.key = (*Key)(sum[:16])
	}
	return *n.key
}

func appendKeys(data []byte, nodes []*Node) []byte {
	for _, n := range nodes {
		key := n.Key()
		data = append(data, key[:]...)
	}
	return data
}

// Same reports whether two lists of nodes are equal.
func Same(a, b []*Node) bool {
	return slices.EqualFunc(a, b, func(x, y *Node) bool { return x.Key() == y.Key() })
}

// Size counts the elements that are written in the node.
func (n *Node) Size() int {
	if n.size == 0 {
		n.size = 1 + Size(n.Children) // one more than it is, so that 0 means unknown
		if n.Kind <= Call {
			n.size++
		}
	}
	return n.size - 1
}

// Size adds up the sizes of nodes.
func Size(nodes []*Node) (sum int) {
	for _, n := range nodes {
		sum += n.Size()
	}
	return sum
}

// All yields the nodes and all under them.
func All(nodes ...*Node) iter.Seq[*Node] {
	return func(yield func(*Node) bool) { walk(nodes, yield) }
}

func walk(nodes []*Node, yield func(*Node) bool) bool {
	return !slices.ContainsFunc(nodes, func(n *Node) bool { return !yield(n) || !walk(n.Children, yield) })
}

// Any reports whether a node at any depth passes the test.
func Any(nodes []*Node, test func(*Node) bool) bool {
	return !walk(nodes, func(n *Node) bool { return !test(n) })
}

// Map rebuilds the nodes from the leaves up.
func Map(nodes []*Node, change func(*Node) *Node) []*Node {
	mapped := make([]*Node, len(nodes))
	for i, n := range nodes {
		if children := Map(n.Children, change); !slices.Equal(children, n.Children) {
			n = n.With(n.Attrs, children)
		}
		mapped[i] = change(n)
	}
	return mapped
}

// Values yields the node's own value and those of its attributes, with their parts.
func (n *Node) Values() iter.Seq[Value] {
	return func(yield func(Value) bool) {
		for _, a := range append(slices.Clip(n.Attrs), Attr{Value: n.Value}) {
			if !a.Value.walk(yield) {
				return
			}
		}
	}
}

func (v Value) walk(yield func(Value) bool) bool {
	return yield(v) && !slices.ContainsFunc(v.Parts, func(part Value) bool { return !part.walk(yield) })
}

// Gives returns the resource whose record a RecordList or a RecordView hands to its children, or nil.
func (n *Node) Gives() *plan.Resource {
	if n.Kind == Widget && n.Is("RecordList", "RecordView") {
		return n.Attrs[0].Value.Live.Resource
	}
	return nil
}

// needsRecord reports whether the nodes use a record of the API that is not given around them.
func needsRecord(nodes []*Node, given []*plan.Resource) bool {
	isMissing := func(r *plan.Resource) bool { return !slices.Contains(given, r) }
	lacks := func(v Value) bool { return v.Live != nil && slices.ContainsFunc(v.Live.Needs(), isMissing) }
	return slices.ContainsFunc(nodes, func(n *Node) bool {
		inner := given
		if r := n.Gives(); r != nil {
			inner = append(slices.Clip(given), r)
		}
		return lacks(n.Value) || slices.ContainsFunc(n.Attrs, func(a Attr) bool { return lacks(a.Value) }) || needsRecord(n.Children, inner)
	})
}

// inHand stands, among free fields, for a record of the API.
var inHand = &Field{}

// FreeFields lists the fields that the nodes use and that nothing among them gives.
func FreeFields(nodes []*Node) (fields []*Field) {
	var bound []*Shape
	if needsRecord(nodes, nil) {
		fields = append(fields, inHand)
	}
	var visit func([]*Node)
	visit = func(nodes []*Node) {
		for n := range All(nodes...) {
			if n.Item != nil {
				bound = append(bound, n.Item)
			}
			for v := range n.Values() {
				if v.Field != nil && !slices.Contains(bound, v.Field.Owner) && !slices.Contains(fields, v.Field) {
					fields = append(fields, v.Field)
				}
				visit(v.Nodes)
			}
		}
	}
	visit(nodes)
	return fields
}

// Words is the literal text in the nodes.
func Words(nodes ...*Node) string {
	var text strings.Builder
	for n := range All(nodes...) {
		if n.Kind == Text && n.Value.Live == nil {
			text.WriteString(n.Value.Text + Words(n.Value.Nodes...))
		}
	}
	return strings.TrimSpace(text.String())
}
