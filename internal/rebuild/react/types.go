package react

import (
	"slices"

	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

// isScalar tells a list of plain values from one of records.
func isScalar(shape *view.Shape) bool {
	return len(shape.Fields) == 1 && !shape.Fields[0].Optional && shape.Fields[0].Type <= view.Number
}

// scalarType is that of a list's plain values. A list whose items have no data counts them.
func scalarType(shape *view.Shape) string {
	if isScalar(shape) && shape.Fields[0].Type == view.String {
		return "string"
	}
	return "number"
}

func (m *module) fields(shape *view.Shape) (fields []tsx.Field) {
	for _, f := range shape.Fields {
		fields = append(fields, tsx.Field{Name: f.Name, Type: m.typeOf(f), Optional: m.isOptional(f)})
	}
	return fields
}

// isOptional also looks at what each call passes, which a list that is derived may have made optional.
func (m *module) isOptional(f *view.Field) bool {
	return f.Optional || slices.ContainsFunc(m.lists[f.Owner], func(records []view.Record) bool {
		return slices.ContainsFunc(records, func(r view.Record) bool {
			given := r[f]
			if given.Type == view.Either {
				given = given.Parts[1]
			}
			return given.Type == view.Absent || (given.Field != nil && given.Field != f && m.isOptional(given.Field))
		})
	})
}

// mayBeMissing reports whether a field can be undefined in the code that is being written.
func (m *module) mayBeMissing(f *view.Field) bool {
	c := m.entries[f.Owner]
	hasDefault := c != nil && usualValue(c, f) != nil
	return m.isOptional(f) && !hasDefault && !slices.Contains(m.tested, f)
}

// keywordsOf lists the values that a field has anywhere.
func (m *module) keywordsOf(f *view.Field) (words []string) {
	for _, records := range m.lists[f.Owner] {
		for _, record := range records {
			if given := record[f]; given.Field != nil && given.Field != f {
				words = append(words, m.keywordsOf(given.Field)...)
			} else if given.Type == view.String {
				words = append(words, given.Text)
			}
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}

func (m *module) typeOf(f *view.Field) tsx.Expr {
	switch f.Type {
	case view.Number:
		return tsx.Code("number")
	case view.True:
		return tsx.Code("boolean")
	case view.Icon:
		return tsx.Ref{Name: "ElementType", From: "react", Type: true}
	case view.Markup, view.Body:
		return tsx.Ref{Name: "ReactNode", From: "react", Type: true}
	case view.Chart:
		return tsx.Ref{Name: "ChartData", From: "~/components/ui/Chart", Type: true}
	case view.List:
		if c := m.entries[f.Item]; c != nil && c.Shape == f.Item {
			return tsx.Sequence{entryProp(c).Type, tsx.Code("[]")}
		}
		return m.listType(f.Item)
	}
	if words := m.keywordsOf(f); f.IsKeyword && len(words) == 1 {
		return tsx.String(words[0])
	} else if f.IsKeyword && len(words) > 1 {
		var union tsx.Union
		for _, word := range words {
			union = append(union, tsx.String(word))
		}
		return union
	}
	return tsx.Code("string")
}

// listType declares a list's record type, once in each file that needs it.
func (m *module) listType(shape *view.Shape) tsx.Expr {
	if isScalar(shape) || len(shape.Fields) == 0 {
		return tsx.Code(scalarType(shape) + "[]")
	}
	if m.declared[shape] == "" {
		fields := m.fields(shape)
		m.declared[shape] = m.types.Take(shape.Name, naming.Join(shape.Name, "item"), naming.Join(shape.Name, "data"), naming.Join(shape.Name, "entry"), naming.Join("sub", shape.Name))
		m.Type("type "+m.declared[shape], fields)
	}
	return tsx.Code(m.declared[shape] + "[]")
}

// needsType is true where a list's own literal does not say its type.
func (m *module) needsType(shape *view.Shape) bool {
	return slices.ContainsFunc(shape.Fields, func(f *view.Field) bool { return m.isOptional(f) || f.IsKeyword || f.Type > view.Icon })
}

func hasKeywords(shape *view.Shape) bool {
	return slices.ContainsFunc(shape.Fields, func(f *view.Field) bool { return f.IsKeyword || (f.Item != nil && hasKeywords(f.Item)) })
}
