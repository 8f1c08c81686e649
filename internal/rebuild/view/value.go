package view

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

// Type is what a value is.
type Type byte

// The types. The first few are data, and the rest say where data comes from.
const (
	Absent Type = iota
	String
	Number
	True
	Icon    // Text is its name, and Nodes its drawing, unless it is a stock icon
	Markup  // Nodes
	Body    // an entry's running text, which Prose builds when it is needed, since a manual's is large
	List    // Records
	Chart   // Chart
	Ref     // a Field of the record in hand
	Join    // Parts, one after another
	Classes // Parts, with spaces between those that are there
	Either  // the first of Parts that is there
	Lookup  // the classes that Cases gives for the value of Field
	Entries // the entries of the collection named Text, from From and below To, or to the end if that is 0; or those of Where; or those whose paths the Each in Nodes lists
	Live    // Live, which Text spells out
)

// Value is data, or a way to get it.
type Value struct {
	Type     Type
	Text     string
	Nodes    []*Node
	Records  []Record
	Chart    *pagetree.ChartData
	Live     *dom.Live
	Field    *Field
	Parts    []Value
	Cases    *Cases
	Where    *Match
	Prose    func() []*Node
	From, To int
}

// Match picks the entries that have a text in a field or, with no text, those that lack the field.
type Match struct {
	Field *Field
	Text  string
	// IsStart is true where the field only begins with the text.
	IsStart bool
}

// Cases gives classes by a variant's name. Part says, in words, which element they are for.
type Cases struct {
	Part    string
	Classes map[string]string
}

// Record gives the fields of a Shape their values.
type Record map[*Field]Value

// Shape is the type of a list's records, a component's props or a collection's entries.
type Shape struct {
	// Name is in words, and singular.
	Name   string
	Fields []*Field
}

// Field is one thing that differs from record to record.
type Field struct {
	Name     string
	Owner    *Shape
	Type     Type
	Optional bool
	// IsKeyword is true for a string that an attribute takes only certain words of.
	IsKeyword bool
	// IsLooks is true for one that says how a record looks, and is none of its content.
	IsLooks bool
	// Item is the shape of a list's records.
	Item *Shape
	// Hints are names that would fit, the best first.
	Hints []string
	// Serial tells it from all other fields.
	Serial int
}

// Str makes a string.
func Str(text string) Value { return Value{Type: String, Text: text} }

// LiveOf makes a value that comes from the API.
func LiveOf(live *dom.Live) Value { return Value{Type: Live, Text: live.String(), Live: live} }

// RefTo makes a reference to a field.
func RefTo(f *Field) Value { return Value{Type: Ref, Field: f} }

// IsData reports whether the value depends on no record.
func (v Value) IsData() bool { return v.Type < Ref && (v.Type != Markup || FreeFields(v.Nodes) == nil) }

// Key is equal for equal values.
func (v Value) Key() string { return string(v.appendKey(nil)) }

func (v Value) appendKey(data []byte) []byte {
	data = append(append(append(data, byte(v.Type)), v.Text...), 0)
	if v.Type != Icon {
		data = appendKeys(data, v.Nodes)
	}
	switch v.Type {
	case Ref, Lookup:
		data = fmt.Append(data, v.Field.Serial)
	case Chart:
		data = fmt.Append(data, *v.Chart)
	case Entries:
		if data = fmt.Append(data, v.From, v.To); v.Where != nil {
			data = fmt.Append(data, v.Where.Field.Serial, v.Where.Text)
		}
	}
	for _, part := range v.Parts {
		data = part.appendKey(data)
	}
	for _, record := range v.Records {
		fields := make([]*Field, 0, len(record))
		for f := range record {
			fields = append(fields, f)
		}
		slices.SortFunc(fields, func(a, b *Field) int { return a.Serial - b.Serial })
		for _, f := range fields {
			data = record[f].appendKey(data)
		}
		data = append(data, 3)
	}
	return data
}

// Expand fills a template in with a record. Fields that the record does not have stay as they are.
func Expand(nodes []*Node, record Record) (expanded []*Node) {
	for _, n := range nodes {
		value := n.Value.In(record)
		switch {
		case n.Kind == Each && value.Type == List:
			for _, item := range value.Records {
				expanded = append(expanded, Expand(Expand(n.Children, item), record)...)
			}
		case (n.Kind == Each || n.Kind == If || n.Kind == Text) && value.Type == Absent:
		case n.Kind == If && value.Type < Ref:
			expanded = append(expanded, Expand(n.Children, record)...)
		case n.Kind == Text && value.Type == Markup:
			expanded = append(expanded, Expand(value.Nodes, record)...)
		case n.Kind == Call:
			props := Record{}
			if n.Component.Entry != nil {
				maps.Copy(props, record)
			}
			for _, f := range n.Component.Props.Fields {
				props[f] = n.Argument(f).In(record)
			}
			body := n.Component.Body
			if len(n.Children) > 0 {
				body = Around(body, Expand(n.Children, record))
			}
			expanded = append(expanded, Expand(body, props)...)
		default:
			var attrs []Attr
			for _, a := range n.Attrs {
				if a.Value = a.Value.In(record); a.Value.Type != Absent {
					attrs = append(attrs, a)
				}
			}
			expanded = append(expanded, n.With(attrs, Expand(n.Children, record)).WithValue(value))
		}
	}
	return expanded
}

func (v Value) caseOf(variant Value) Value {
	if variant.Field != nil {
		v.Field = variant.Field
		return v
	} else if classes := v.Cases.Classes[variant.Text]; classes != "" {
		return Str(classes)
	}
	return Value{}
}

// In is the value for a record.
func (v Value) In(record Record) Value {
	if given, has := record[v.Field]; has && v.Type == Lookup {
		return v.caseOf(given)
	} else if has {
		return given
	} else if v.Type == Markup {
		v.Nodes = Expand(v.Nodes, record)
	}
	if v.Parts == nil {
		return v
	}
	parts, texts := make([]Value, len(v.Parts)), []string{}
	for i, part := range v.Parts {
		if parts[i] = part.In(record); parts[i].Type == String {
			texts = append(texts, parts[i].Text)
		}
	}
	switch {
	case slices.ContainsFunc(parts, func(part Value) bool { return part.Type > String }):
		return Value{Type: v.Type, Parts: parts}
	case len(texts) == 0 || (v.Type == Join && len(texts) < len(parts)):
		return Value{}
	case v.Type == Either:
		return Str(texts[0])
	case v.Type == Classes:
		return Str(strings.Join(texts, " "))
	}
	return Str(strings.Join(texts, ""))
}
