package mockapi

import (
	"slices"
	"strconv"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/shape"
	"github.com/extract-system-blueprint/esb/internal/emit/apitypes"
	"github.com/extract-system-blueprint/esb/internal/emit/madeup"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// madeUpRecords is how many records a list has.
const madeUpRecords = 3

// collection is a list of records in the mock.
type collection struct {
	*apitypes.Type
	name string
}

func (c *collection) module() string { return "api/mock/data/" + c.name }
func (c *collection) ref() tsx.Ref   { return tsx.Ref{Name: c.name, From: "~/" + c.module()} }

func (c *collection) idKey() string {
	for _, m := range c.Shape.Fields {
		if naming.IsIDKey(m.Key) {
			return m.Key
		}
	}
	return ""
}

func (m *Mock) newCollection(t *apitypes.Type, names ...string) *collection {
	c := &collection{Type: t, name: m.claim(names...)}
	m.collections = append(m.collections, c)
	return c
}

// collectionOf returns the list that the type of s has.
func (m *Mock) collectionOf(s *blueprint.Shape) *collection {
	t := m.catalog.Of(s)
	if i := slices.IndexFunc(m.collections, func(c *collection) bool { return c.Type == t }); i >= 0 {
		return m.collections[i]
	}
	// No plural of a type is one of JavaScript's own words, but a name that has none may be.
	if plural := naming.Plural(t.Name); naming.IsPlural(plural) {
		return m.newCollection(t, plural, naming.Camel(t.Name, "list"))
	}
	return m.newCollection(t, naming.Camel(t.Name, "list"))
}

// collectionsOf returns the lists of an entity, one for each of its forms.
func (m *Mock) collectionsOf(entity string) []*collection {
	return slices.DeleteFunc(slices.Clone(m.collections), func(c *collection) bool { return entity == "" || c.Shape.Entity != entity })
}

func (m *Mock) dataFile(c *collection) []byte {
	var records, oneLiners tsx.Table
	for i := range madeUpRecords {
		records = append(records, literal(madeup.Value(c.Shape, madeup.Place{Key: c.Name, Record: i})))
		oneLiners = append(oneLiners, tsx.OneLine{Value: records[i]})
	}
	write := func(list tsx.Table) *tsx.File {
		f := &tsx.File{Path: c.module() + ".ts"}
		f.Const("export const "+c.name, tsx.Sequence{m.typeRef(c.Name), tsx.Code("[]")}, list)
		return f
	}
	if data := write(records).Bytes(); lines(data) <= MaxLines {
		return data
	}
	f := write(oneLiners)
	f.Unformatted()
	return f.Bytes()
}

func literal(v *shape.Value) tsx.Expr {
	switch v.Type.Family() {
	case blueprint.TypeUnknown:
		return tsx.Code("null")
	case blueprint.TypeBoolean:
		return tsx.Code(strconv.FormatBool(v.Text == "true"))
	case blueprint.TypeNumber:
		n, _ := strconv.ParseFloat(v.Text, 64) // it was read or written as a number
		return tsx.Number(n)
	case blueprint.TypeArray:
		array := tsx.Array{}
		for _, item := range v.Items {
			array = append(array, literal(item))
		}
		return array
	case blueprint.TypeObject:
		object := tsx.Object{}
		for i, key := range v.Keys {
			object = append(object, tsx.Property{Key: key, Value: literal(v.Items[i])})
		}
		return object
	}
	return tsx.String(v.Text)
}
