package entity

import (
	"cmp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const (
	maxEntities  = 80
	maxFields    = 100
	maxEndpoints = 20
	maxFacts     = 8
)

// The sources of an entity.
const (
	FromJSON     = "json"
	FromGraphQL  = "graphql"
	FromForm     = "form"
	FromTable    = "table"
	FromRows     = "rows"
	FromLinked   = "json-ld"
	FromSchema   = "schema" // a table that the API declares
	FromPages    = "pages"
	FromList     = "list"
	FromPlatform = "platform"
)

const unknown = "unknown"

// Model gathers entities. Those from JSON come first, and other sources only confirm them.
type Model struct {
	Entities []*Entity
	nested   []Relation
}

// Entity is one of the blueprint, with the facts that show it.
type Entity struct {
	blueprint.Entity
	Facts []string
	// Listed is true where an answer held a list of them.
	Listed bool
}

// Relation is one of the blueprint, with the facts that show it. It is Nested, or else a field's name shows it.
type Relation struct {
	blueprint.Relation
	Nested bool
	Facts  []string
}

// Origin is where an entity was seen.
type Origin struct {
	Source, Endpoint string
	// Route is that of the page that lists or creates it, Pages the pattern of its own pages, and Label the site's word for it.
	Route, Pages, Label string
	Facts               []string
}

// Find returns the entity with that name, or nil.
func (m *Model) Find(name string) *Entity {
	if i := slices.IndexFunc(m.Entities, func(e *Entity) bool { return strings.EqualFold(e.Name, name) }); i >= 0 {
		return m.Entities[i]
	}
	return nil
}

// HasDeclared reports whether the API declared its tables.
func (m *Model) HasDeclared() bool {
	return slices.ContainsFunc(m.Entities, func(e *Entity) bool { return e.Collection != "" })
}

func appendNew(list []string, limit int, items ...string) []string {
	for _, item := range items {
		if item != "" && len(list) < limit && !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// SeenIn notes one more place that shows the entity.
func (e *Entity) SeenIn(o Origin) {
	e.Sources, e.Endpoints = appendNew(e.Sources, maxFacts, o.Source), appendNew(e.Endpoints, maxEndpoints, o.Endpoint)
	e.Facts, e.Routes = appendNew(e.Facts, maxFacts, o.Facts...), appendNew(e.Routes, maxFacts, o.Route)
	e.Pages, e.Label = cmp.Or(e.Pages, o.Pages), cmp.Or(e.Label, o.Label)
}

// Agrees reports whether fields are of this entity: it has half of them, and they are half of its own unless an API gave those.
func (e *Entity) Agrees(fields []blueprint.Field) bool {
	shared := 0
	for _, f := range fields {
		if e.Field(f.Name) != nil {
			shared++
		}
	}
	return 2*shared >= len(fields) && (2*shared >= len(e.Fields) || e.FromAPI()) || shared > 1 && shared == len(e.Fields)
}

// FromAPI reports whether the site's own JSON shows the entity.
func (e *Entity) FromAPI() bool {
	return slices.ContainsFunc(e.Sources, isAPI)
}

func isAPI(source string) bool {
	return source == FromJSON || source == FromGraphQL || source == FromSchema
}

// Field returns the field with that name in any case style, or nil.
func (e *Entity) Field(name string) *blueprint.Field {
	name = cmp.Or(naming.Fold(name), name)
	if i := slices.IndexFunc(e.Fields, func(f blueprint.Field) bool { return cmp.Or(naming.Fold(f.Name), f.Name) == name }); i >= 0 {
		return &e.Fields[i]
	}
	return nil
}

// Put adds an entity, or merges the fields into the one of that name. It returns nil past the limit.
func (m *Model) Put(name string, fields []blueprint.Field, o Origin) *Entity {
	e := m.Find(name)
	if e == nil {
		if name == "" || len(m.Entities) == maxEntities {
			return nil
		}
		e = &Entity{Entity: blueprint.Entity{Name: name}}
		m.Entities = append(m.Entities, e)
	}
	isDeclared := slices.Contains(e.Sources, FromSchema)
	e.SeenIn(o)
	if isDeclared || e.FromAPI() && !isAPI(o.Source) {
		return e
	}
	for _, f := range fields {
		switch known := e.Field(f.Name); {
		case known == nil && len(e.Fields) < maxFields:
			e.Fields = append(e.Fields, f)
		case known != nil:
			known.Type, known.Optional, known.Nullable = wider(known.Type, f.Type), known.Optional || f.Optional, known.Nullable || f.Nullable
			if known.Enum == nil {
				known.Enum = f.Enum
			}
		}
	}
	return e
}

// wider prefers a list to a count of it, and anything to the unknown.
func wider(a, b string) string {
	switch both := blueprint.Type(a).Widen(blueprint.Type(b)); {
	case b == unknown:
		return a
	case a == unknown, a == unknown+"[]" && strings.HasSuffix(b, "[]"), strings.HasSuffix(b, "[]") && !strings.HasSuffix(a, "[]"):
		return b
	case both != blueprint.TypeMixed:
		return string(both)
	}
	return a
}

// Read adds the entities that Mark found under s, and returns their names.
func (m *Model) Read(s *blueprint.Shape, o Origin) (names []string) {
	listed := map[*blueprint.Shape]bool{}
	for _, object := range s.All() {
		listed[object.Items] = true
		if object.Entity == "" {
			continue
		}
		var fields []blueprint.Field
		for _, member := range OwnFields(object) {
			fields = append(fields, m.field(object.Entity, member, o))
		}
		if e := m.Put(object.Entity, fields, o); e != nil {
			names, e.Listed = appendNew(names, maxEntities, e.Name), e.Listed || listed[object] && object.Entity != unnamed
		}
	}
	return names
}

func (m *Model) field(holder string, member *blueprint.Member, o Origin) blueprint.Field {
	f := blueprint.Field{Name: member.Key, Type: TypeName(&member.Shape), Optional: member.Optional || member.Nullable, Nullable: member.Nullable, Enum: member.Enum}
	if nested, many := held(&member.Shape); nested != "" {
		r := blueprint.Relation{From: holder, To: nested, Cardinality: blueprint.ManyToOne, Field: member.Key}
		if f.Type = nested; many {
			f.Type, r.Cardinality = nested+"[]", blueprint.OneToMany
		}
		m.Relate(r, o)
	}
	return f
}

// Relate notes that one entity was seen inside another.
func (m *Model) Relate(r blueprint.Relation, o Origin) {
	if !slices.ContainsFunc(m.nested, func(known Relation) bool { return known.From == r.From && known.Field == r.Field }) {
		m.nested = append(m.nested, Relation{r, true, o.Facts})
	}
}

// held returns the entity that s is or wraps, and whether there are many.
func held(s *blueprint.Shape) (name string, many bool) {
	switch {
	case s.Entity != "":
		return s.Entity, false
	case s.Items != nil:
		name, _ = held(s.Items)
		return name, true
	}
	for _, m := range s.Fields {
		if m.Key == blueprint.AnyKey || naming.Wrappers.Has(m.Key) {
			if name, many = held(&m.Shape); name != "" {
				return name, many || m.Key == blueprint.AnyKey
			}
		}
	}
	return "", false
}

// TypeName is the type of a field that holds s, where that is no entity.
func TypeName(s *blueprint.Shape) string {
	switch {
	case s == nil || s.Type == blueprint.TypeUnknown || s.Type == blueprint.TypeMixed:
		return unknown
	case s.Type == blueprint.TypeArray:
		return strings.TrimSuffix(TypeName(s.Items), "[]") + "[]"
	case s.Type == blueprint.TypeLocalDateTime:
		return string(blueprint.TypeDateTime)
	}
	return string(s.Type)
}
