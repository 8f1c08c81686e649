// Package markup turns page trees into the elements of a React project, with
// classes for styles, primitives for behaviour, and the site's words as data.
package markup

import (
	"iter"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// The tags that are neither HTML's nor a primitive's.
const (
	Text     = "#text"     // its only attribute is its value
	Fragment = "#fragment" // groups its children
	Outlet   = "#outlet"   // where a layout shows its page
)

// Element is what one JSX element will be.
type Element struct {
	// Tag begins with a capital for a primitive: a component in src/components that is not made from the site.
	Tag      string
	Attrs    []Attr
	Classes  []string
	Children []*Element
	Space    Space
	// Node is what the element was made from, if anything.
	Node *pagetree.Node
	// Noun is what to call it, and Hints tell it from others of that name. All are lower-case ASCII words.
	Noun  string
	Hints []string
	// Part is true for what a reader expects as a component of its own, such as a header.
	Part bool

	size   int
	outlet bool
	sketch tree.Sketch
}

// Space says whether a space follows an element.
type Space int

// A space that makes no difference, as between blocks, may be written or not.
const (
	EitherWay Space = iota
	NoSpace
	Spaced
)

// SpaceIf is Spaced or NoSpace.
func SpaceIf(spaced bool) Space {
	if spaced {
		return Spaced
	}
	return NoSpace
}

// Agrees reports whether one piece of code can stand for both.
func (s Space) Agrees(other Space) bool { return s == other || s == EitherWay || other == EitherWay }

// Attr is an attribute or a text.
type Attr struct {
	Name  string
	Value tsx.Expr
	// Type is the value's type. Without one, only the very values are allowed.
	Type tsx.Expr
	// Noun names the value as a prop. Words is true for what belongs in src/content.
	Noun  string
	Words bool
	// Hints tell it from other values of that name. Says is a short label's own words, which name it best where it is alone.
	Hints []string
	Says  string
	// Source is the site's own text, where Value may be a placeholder for it.
	Source string
	// Live is true for what an API may have given. It is a prop even where all instances agree.
	Live bool
}

// The types of values.
var (
	StringType  tsx.Expr = tsx.Code("string")
	numberType  tsx.Expr = tsx.Code("number")
	BooleanType tsx.Expr = tsx.Code("boolean")
	// RichType is that of a text with markup in it.
	RichType tsx.Expr = tsx.Ref{Name: "Rich", From: "./components/RichText", Type: true}
)

// StylePrefix begins the name of an attribute that is one property of the inline style.
const StylePrefix = "style."

var primitiveFiles = map[string]string{"ToggleButton": "Toggle", "TogglePanel": "Toggle"}

// Primitive refers to one of the project's own components.
func Primitive(name string) tsx.Ref {
	file := primitiveFiles[name]
	if file == "" {
		file = name
	}
	return tsx.Ref{Name: name, From: "./components/" + file}
}

// Attr returns an attribute, or nil.
func (e *Element) Attr(name string) *Attr {
	if i := slices.IndexFunc(e.Attrs, func(a Attr) bool { return a.Name == name }); i >= 0 {
		return &e.Attrs[i]
	}
	return nil
}

func (e *Element) literal(name string) string {
	if a := e.Attr(name); a != nil {
		text, _ := a.Value.(tsx.String)
		return string(text)
	}
	return ""
}

// Identity is equal for elements that one piece of code can stand for.
func (e *Element) Identity() string {
	identity := e.Tag
	for _, name := range []string{"as", "tag"} {
		if a := e.Attr(name); a != nil {
			identity += " " + tsx.Key(a.Value)
		}
	}
	return identity
}

// Kind is the site's first class, which tells which piece of its own templates the element came from.
func (e *Element) Kind() string {
	if e.Node == nil || e.Tag == Text || e.Tag == Fragment {
		return ""
	}
	return tree.FirstClass(e.Node)
}

// All yields e and all under it.
func (e *Element) All() iter.Seq[*Element] {
	return func(yield func(*Element) bool) { e.walk(yield) }
}

func (e *Element) walk(yield func(*Element) bool) bool {
	return yield(e) && !slices.ContainsFunc(e.Children, func(child *Element) bool { return !child.walk(yield) })
}

// Holds reports whether e or anything under it passes the test.
func (e *Element) Holds(test func(*Element) bool) bool {
	return !e.walk(func(d *Element) bool { return !test(d) })
}

// sketchSize bounds a sketch. The smallest hashes of a set are a fair sample of it.
const sketchSize = 96

// Measure works out the sizes and sketches of a subtree, which must be done again after it changes.
func (e *Element) Measure() {
	features := []uint32{tree.Feature(0, e.Identity()), tree.Feature(1, e.Identity(), e.Kind()), tree.Feature(2, append([]string{e.Tag}, e.Classes...)...)}
	e.size, e.outlet = 1, e.Tag == Outlet
	for _, child := range e.Children {
		child.Measure()
		e.size, e.outlet = e.size+child.size, e.outlet || child.outlet
		features = append(append(features, tree.Feature(3, e.Tag, e.Kind(), child.Tag, child.Kind())), child.sketch...)
	}
	e.sketch = tree.NewSketch(features)
	e.sketch = slices.Clone(e.sketch[:min(len(e.sketch), sketchSize)])
}

// Size counts the elements and texts of a measured subtree.
func (e *Element) Size() int { return e.size }

// Likeness is how much two measured subtrees are made of the same, from 0 to 1.
func (e *Element) Likeness(other *Element) float64 { return e.sketch.Likeness(other.sketch) }

// HoldsOutlet reports whether a measured subtree has the outlet in it.
func (e *Element) HoldsOutlet() bool { return e.outlet }
