package blueprint

import (
	"iter"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
)

// Type is a JSON type, or the format of a string.
type Type string

// The types.
const (
	TypeUnknown       Type = "" // only null was seen, or nothing
	TypeObject        Type = "object"
	TypeArray         Type = "array"
	TypeMixed         Type = "mixed"
	TypeBoolean       Type = "boolean"
	TypeInteger       Type = "integer"
	TypeNumber        Type = "number"
	TypeString        Type = "string"
	TypeDate          Type = "date"
	TypeDateTime      Type = "datetime"       // RFC 3339
	TypeLocalDateTime Type = "local-datetime" // any other date with a time
	TypeEmail         Type = "email"
	TypeURL           Type = "url"
	TypeUUID          Type = "uuid"
)

// Family is the type without its format: string for a date, number for an integer.
func (t Type) Family() Type {
	switch t {
	case TypeInteger:
		return TypeNumber
	case TypeDate, TypeDateTime, TypeLocalDateTime, TypeEmail, TypeURL, TypeUUID:
		return TypeString
	}
	return t
}

// Widen returns the narrowest type that covers both.
func (t Type) Widen(other Type) Type {
	switch {
	case t == other || other == TypeUnknown:
		return t
	case t == TypeUnknown:
		return other
	case t.Family() == other.Family():
		return t.Family()
	}
	return TypeMixed
}

// AnyKey stands for the keys of an object that are data, such as ids or dates.
const AnyKey = "[key]"

// Shape is the structure of JSON with its values left out. The items of an array are merged.
type Shape struct {
	Type     Type `json:"type,omitzero"`
	Nullable bool `json:"nullable,omitzero"`
	// Name is an object's __typename, @type or JSON:API type.
	Name string `json:"name,omitzero"`
	// Entity names the entity of the data model that the object is.
	Entity string `json:"entity,omitzero"`
	// Enum holds the values that were seen of a small closed set, sorted. There may be more.
	Enum   []string  `json:"enum,omitzero"`
	Fields []*Member `json:"fields,omitzero"`
	// Items is absent for an array that was always empty.
	Items *Shape `json:"items,omitzero"`
	// Variants are the alternatives of a mixed type.
	Variants []*Shape `json:"variants,omitzero"`
}

// Member is a key of an object. It is optional if some of the merged objects lack it.
type Member struct {
	Key      string `json:"key"`
	Optional bool   `json:"optional,omitzero"`
	Shape
}

// Field returns the member with that key, or nil.
func (s *Shape) Field(key string) *Member {
	if s == nil {
		return nil
	}
	for _, f := range s.Fields {
		if f.Key == key {
			return f
		}
	}
	return nil
}

// All yields s and each shape under it, parents first, with a path such as messages[].From.Name.
// The variants of a mixed type share its path.
func (s *Shape) All() iter.Seq2[string, *Shape] {
	return func(yield func(string, *Shape) bool) { s.walk("", yield) }
}

func (s *Shape) walk(path string, yield func(string, *Shape) bool) bool {
	if s == nil {
		return true
	}
	more := yield(path, s) && s.Items.walk(path+"[]", yield)
	for _, v := range s.Variants {
		more = more && v.walk(path, yield)
	}
	if path != "" {
		path += "."
	}
	for _, f := range s.Fields {
		more = more && f.walk(path+f.Key, yield)
	}
	return more
}

// Outline is the shape as JSON in which each leaf is a type's name.
func (s *Shape) Outline() jsonfile.Raw {
	switch {
	case s == nil:
		return nil
	case s.Type == TypeObject:
		out := []byte{'{'}
		for i, f := range s.Fields {
			if i > 0 {
				out = append(out, ',')
			}
			out, _ = jsontext.AppendQuote(out, f.Key) // invalid UTF-8 is replaced
			out = append(append(out, ':'), f.Outline()...)
		}
		return append(out, '}')
	case s.Type == TypeArray:
		return append(append([]byte{'['}, s.Items.Outline()...), ']')
	case s.Type == TypeUnknown && s.Nullable:
		return []byte(`"null"`)
	case s.Type == TypeUnknown:
		return []byte(`"unknown"`)
	case s.Nullable:
		return []byte(`"` + s.Type + `|null"`)
	}
	return []byte(`"` + s.Type + `"`)
}
