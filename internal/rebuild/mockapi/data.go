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

// madeUpRecords is how many records a list has that no page shows.
const madeUpRecords = 3

// collection is a list of records in the mock.
type collection struct {
	*apitypes.Type
	name string
	// seeds stand for the records that pages show, and views are those pages' lists.
	seeds []*seed
	views []view
	// links are the members of each record that hold another collection. One that is held has none.
	links []link
	held  bool
}

type link struct {
	path path
	to   *collection
}

// seed is a record that a page shows. Its values replace the made-up ones.
type seed struct {
	recorded *shape.Value
	values   []seedValue
}

type seedValue struct {
	path  path
	value *shape.Value
}

func (c *collection) module() string { return "api/mock/data/" + c.name }
func (c *collection) ref() tsx.Ref   { return tsx.Ref{Name: c.name, From: "./" + c.module()} }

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
	count := len(c.seeds)
	if count == 0 {
		count = madeUpRecords
	}
	var records, oneLiners tsx.Table
	for i := range count {
		at := madeup.Place{Key: c.Name, Record: i}
		record, refs := madeup.Value(c.Shape, at), map[*shape.Value]tsx.Expr{}
		if i < len(c.seeds) {
			for _, v := range c.seeds[i].values {
				*v.path.reach(record) = *v.value
			}
		}
		for _, l := range c.links {
			refs[l.path.reach(record)] = l.to.ref()
		}
		records = append(records, literal(record, refs))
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

// literal writes a value. Those in refs are written as what they map to.
func literal(v *shape.Value, refs map[*shape.Value]tsx.Expr) tsx.Expr {
	if ref := refs[v]; ref != nil {
		return ref
	}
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
			array = append(array, literal(item, refs))
		}
		return array
	case blueprint.TypeObject:
		object := tsx.Object{}
		for i, key := range v.Keys {
			object = append(object, tsx.Property{Key: key, Value: literal(v.Items[i], refs)})
		}
		return object
	}
	return tsx.String(v.Text)
}
