// Package dom holds a site's pages as documents: the author's own elements, classes and
// attributes, less what is unsafe. The generator's first passes each take a Site and return another.
package dom

import (
	"iter"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

// Node is an element or, with no Tag, a text or a provider.
type Node struct {
	Tag, Text string
	// Attrs are all but the class.
	Attrs    []Attr
	Classes  []string
	Children []*Node
	Parent   *Node
	// Seen is the node as a browser showed it. It is nil for one that comes from stored HTML.
	Seen *pagetree.Node
	// Switches are the classes, attributes and styles that hold only at times.
	Switches []Switch
	// Parts are its jobs in widgets, outermost first.
	Parts []Part
	// Bindings say what of it shows a record.
	Bindings []Binding
	// Marks are the author's id and classes, which outlive the styles to give names.
	Marks []string
	// Prose is true for the outermost nodes of a collection's body, which become Markdown.
	Prose bool
	// Drawing is an svg element's markup, until it is parsed into Art.
	Drawing string
	// Art is what an svg element draws, and Icon the name of that or, with no Art, of a stock icon.
	Art  *Node
	Icon string
	// Flow is known once the styles are compiled.
	Flow Flow
}

// The attributes that the project gives to links.
const (
	// SectionAttr marks one that counts as the current page's on the pages under its address too.
	SectionAttr = "section"
	// TranslationAttr marks one that leads to the present page in another language.
	TranslationAttr = "translation"
)

// StandInAttr begins the name of a data attribute whose own name a placeholder project may not have.
const StandInAttr = "data-part-"

// The classes that theme.css defines.
const (
	// RevealClass fades an element in as it is scrolled into the window.
	RevealClass = "reveal-on-scroll"
	// SceneClass fades out an element that fills the window, over a part of the page's length.
	SceneClass = "leave-on-scroll"
)

// Attr is an attribute.
type Attr struct{ Name, Value string }

// Flow says what white space means in and around an element.
type Flow struct {
	// Inline is true if it may stand in a line, Boxes if its children never do, and Pre if it keeps its spaces.
	Inline, Boxes, Pre bool
}

// Switch is an attribute that holds under a condition. For "class" its value is one class, and for "style" some declarations.
type Switch struct {
	Attr
	When When
}

// When is a condition: a state, a range of widths, or both.
type When struct {
	// Marker is a selector that the element matches in that state, and Variant is Tailwind's name for it, if it has one.
	Marker, Variant string
	From, Below     int
}

// Part is a job in one of the project's widgets, such as a menu's trigger.
type Part struct {
	// Name is the component's, such as "MenuTrigger".
	Name  string
	Props []Prop
	// Group joins the parts of one widget. It is 0 for one that stands alone.
	Group int
	// OnlyForLooks is true for a part that is not needed unless the element's styles follow its state.
	OnlyForLooks bool
}

// Prop is a setting of a Part: a string, a bool, a number, a chart's data, a Live or a Place.
type Prop struct {
	Name  string
	Value any
}

// IsText tells a text from an element and a provider.
func (n *Node) IsText() bool { return n.Tag == "" && n.Parts == nil }

// Is reports whether n has one of the tags.
func (n *Node) Is(tags ...string) bool { return n != nil && slices.Contains(tags, n.Tag) }

// Lookup returns an attribute's value.
func (n *Node) Lookup(name string) (string, bool) {
	for _, a := range n.Attrs {
		if a.Name == name {
			return a.Value, true
		}
	}
	return "", false
}

// Attr returns an attribute's value, or "".
func (n *Node) Attr(name string) string {
	value, _ := n.Lookup(name)
	return value
}

// Has reports whether n has the attribute.
func (n *Node) Has(name string) bool {
	_, has := n.Lookup(name)
	return has
}

// Set gives an attribute a value. Copies of a node share their lists, so it makes a new one.
func (n *Node) Set(name, value string) {
	n.Remove(name)
	n.Attrs = append(slices.Clip(n.Attrs), Attr{name, value})
}

// Remove takes attributes away.
func (n *Node) Remove(names ...string) {
	n.Attrs = Without(n.Attrs, func(a Attr) bool { return slices.Contains(names, a.Name) })
}

// Without returns the items that fail the test, and leaves the list as it is.
func Without[T any](items []T, test func(T) bool) []T {
	if !slices.ContainsFunc(items, test) {
		return items
	}
	return slices.DeleteFunc(slices.Clone(items), test)
}

// AddStyle appends declarations to the style attribute.
func (n *Node) AddStyle(declarations string) { n.Set("style", n.Attr("style")+"; "+declarations) }

// AddSwitch adds an attribute that holds under a condition.
func (n *Node) AddSwitch(when When, name, value string) {
	if s := (Switch{Attr{name, value}, when}); !slices.Contains(n.Switches, s) {
		n.Switches = append(slices.Clip(n.Switches), s)
	}
}

// AddPart gives the node a job.
func (n *Node) AddPart(group int, name string, props ...Prop) {
	n.Parts = append(slices.Clip(n.Parts), Part{Name: name, Props: props, Group: group})
}

// AddProp gives a setting to the node's first part whose name begins so.
func (n *Node) AddProp(name string, p Prop) {
	n.Parts = slices.Clone(n.Parts)
	part := &n.Parts[slices.IndexFunc(n.Parts, func(part Part) bool { return strings.HasPrefix(part.Name, name) })]
	part.Props = append(slices.Clip(part.Props), p)
}

// All yields n and all under it, in document order.
func (n *Node) All() iter.Seq[*Node] { return func(yield func(*Node) bool) { n.walk(yield) } }

func (n *Node) walk(yield func(*Node) bool) bool {
	return yield(n) && !slices.ContainsFunc(n.Children, func(child *Node) bool { return !child.walk(yield) })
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

// Tagged makes a test for Find and Closest.
func Tagged(tags ...string) func(*Node) bool { return func(n *Node) bool { return n.Is(tags...) } }

// Closest returns n or its nearest ancestor that passes the test, or nil.
func (n *Node) Closest(test func(*Node) bool) *Node {
	for n != nil && !test(n) {
		n = n.Parent
	}
	return n
}

// Holds reports whether inner is n or lies under it.
func (n *Node) Holds(inner *Node) bool {
	return inner.Closest(func(a *Node) bool { return a == n }) != nil
}

// Around returns the innermost node that holds all the nodes, or nil if they are not of one document.
func Around(nodes ...*Node) *Node {
	return nodes[0].Closest(func(a *Node) bool { return !slices.ContainsFunc(nodes, func(n *Node) bool { return !a.Holds(n) }) })
}

// Elements are the children that are no text.
func (n *Node) Elements() []*Node { return Without(n.Children, (*Node).IsText) }

// Words is the text under n, on one line.
func (n *Node) Words() string {
	var text strings.Builder
	for d := range n.All() {
		text.WriteString(d.Text)
	}
	return strings.Join(strings.Fields(text.String()), " ")
}

// FirstText is the first text under n that is not blank, trimmed, or "".
func (n *Node) FirstText() string {
	for d := range n.All() {
		if text := strings.TrimSpace(d.Text); text != "" {
			return text
		}
	}
	return ""
}

// SetChildren replaces the node's children.
func (n *Node) SetChildren(children ...*Node) {
	n.Children = children
	for _, child := range children {
		child.Parent = n
	}
}

// ReplaceWith puts other nodes, or none, in the node's place.
func (n *Node) ReplaceWith(nodes ...*Node) {
	parent := n.Parent
	if parent == nil {
		return
	}
	if i := slices.Index(parent.Children, n); i >= 0 {
		n.Parent = nil
		parent.SetChildren(slices.Concat(parent.Children[:i], nodes, parent.Children[i+1:])...)
	}
}

// Clone copies a subtree.
func (n *Node) Clone() *Node {
	copied := *n
	copied.Parent = nil
	if len(n.Children) > 0 {
		copied.Children = make([]*Node, len(n.Children))
		for i, child := range n.Children {
			copied.Children[i] = child.Clone()
			copied.Children[i].Parent = &copied
		}
	}
	return &copied
}
