package dom

import (
	"fmt"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/rebuild/plan"
)

// Live is a value that a page takes from the project's API while it runs.
type Live struct {
	Kind     LiveKind
	Resource *plan.Resource
	// Operation is a Function's, Pieces are a Shown's, and Filters and Limit a Query's.
	Operation plan.Kind
	Pieces    []Piece
	Filters   []Filter
	Limit     int
}

// LiveKind is what a Live is.
type LiveKind byte

// The kinds.
const (
	Shown    LiveKind = iota // a text, made of the fields of the record in hand
	Function                 // the client's function for an operation
	Finder                   // the function that gets the record which a page's path names
	Removal                  // a function that deletes the record in hand
	Query                    // what a list picks its records by
	Shape                    // the shape of a record's input
	Seeds                    // the records that a static host shows
	LogOut
	SignUp
)

// Piece is a part of a text: plain Text or, with a Column, that field of the record.
type Piece struct {
	Text   string
	Column *plan.Column
	// Path leads into a column that holds JSON. An empty key stands for a list's first item.
	Path   []string
	Format Format
	// Cases gives the text for each value of a flag or an enum.
	Cases map[string]string
}

// Format is how a page writes a field.
type Format byte

// The formats.
const (
	AsItIs  Format = iota
	Grouped        // 1,234
	Money          // 1,234.50
	Cents          // 123450 as 1,234.50
	Stars          // 3 as ★★★☆☆
	Day            // the date of a time, as it is stored
	Clock          // its hours, minutes and seconds
	Date           // its date in words
	Ago            // how long ago it was
	InPath         // escaped for an address
)

// Filter picks the records whose column has a value, or the id of the record in hand of the resource that it refers to.
type Filter struct {
	Column *plan.Column
	Value  any
	InHand bool
}

// Binding says that an attribute or, with no Attr, a text node shows a record.
type Binding struct {
	Attr  string
	Value *Live
}

// Needs lists the resources of which a record must be in hand.
func (l *Live) Needs() (resources []*plan.Resource) {
	if l.Kind == Shown || l.Kind == Removal {
		return []*plan.Resource{l.Resource}
	}
	for _, filter := range l.Filters {
		if filter.InHand {
			resources = append(resources, filter.Column.Refers)
		}
	}
	return resources
}

// String is equal for equal values.
func (l *Live) String() string {
	text := fmt.Sprint(l.Kind, l.Operation, l.Limit)
	if l.Resource != nil {
		text += l.Resource.Many
	}
	for _, piece := range l.Pieces {
		if text += fmt.Sprintf("%q%q%d%q", piece.Text, piece.Path, piece.Format, piece.Cases); piece.Column != nil {
			text += piece.Column.Key
		}
	}
	for _, filter := range l.Filters {
		text += fmt.Sprint(filter.Column.Key, filter.Value, filter.InHand)
	}
	return text
}

// Bind makes an attribute, or a text node's text, show a record.
func (n *Node) Bind(attr string, value *Live) {
	n.Bindings = append(slices.Clip(Without(n.Bindings, func(b Binding) bool { return b.Attr == attr })), Binding{attr, value})
}

// Place is a prop that names a page whose path is not yet decided.
type Place interface{ Path() string }
