// Package apitypes names the types that an API's answers share, for OpenAPI and for TypeScript alike.
package apitypes

import (
	"cmp"
	"slices"
	"unicode"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/shape"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// Type is one form of an entity. A list often carries a shorter form than a single record does.
type Type struct {
	Name  string
	Shape *blueprint.Shape
}

// Catalog holds the named types of an API.
type Catalog struct {
	// Types are sorted by name.
	Types []*Type
	of    map[*blueprint.Shape]*Type
	taken map[string]bool
}

// builtIn are the names that generated TypeScript needs for itself.
var builtIn = []string{"Array", "Record", "Promise", "Partial", "Object", "String", "Number", "Boolean", "Function", "Symbol", "Error", "Date"}

// New names the entities in the answers of the endpoints.
func New(endpoints []blueprint.Endpoint) *Catalog {
	type sighting struct {
		shape    *blueprint.Shape
		endpoint string
	}
	var sightings []sighting
	for _, e := range endpoints {
		for _, a := range e.Answers {
			for _, s := range a.Shape.All() {
				if s.Entity != "" {
					sightings = append(sightings, sighting{s, e.Name})
				}
			}
		}
	}
	slices.SortStableFunc(sightings, func(a, b sighting) int { return cmp.Compare(size(b.shape), size(a.shape)) })
	c := &Catalog{of: map[*blueprint.Shape]*Type{}, taken: map[string]bool{}}
	for _, name := range builtIn {
		c.taken[name] = true
	}
	for _, s := range sightings {
		t := c.holding(s.shape)
		if t == nil {
			t = &Type{Name: c.Claim(namesOf(s.shape, s.endpoint)...)}
			c.Types = append(c.Types, t)
		}
		merged := *shape.Merge(t.Shape, s.shape)
		merged.Nullable = false
		t.Shape, c.of[s.shape] = &merged, t
	}
	slices.SortFunc(c.Types, func(a, b *Type) int { return cmp.Compare(a.Name, b.Name) })
	return c
}

func size(s *blueprint.Shape) int { return len(s.Fields) }

func namesOf(s *blueprint.Shape, endpoint string) []string {
	const justAnID = 2
	entity := naming.Pascal(s.Entity)
	if slices.Contains(builtIn, entity) || entity == "" || !unicode.IsLetter([]rune(entity)[0]) {
		entity = "Api" + entity
	}
	if size(s) <= justAnID {
		return []string{entity, entity + "Reference", entity + "Summary", naming.Pascal(endpoint) + entity}
	}
	return []string{entity, entity + "Summary", entity + "Brief", naming.Pascal(endpoint) + entity}
}

// Claim takes the first of the names that is free. The last one grows until it is.
func (c *Catalog) Claim(names ...string) string {
	name := names[len(names)-1]
	if i := slices.IndexFunc(names, func(n string) bool { return !c.taken[n] }); i >= 0 {
		name = names[i]
	}
	for c.taken[name] {
		name = "Other" + name
	}
	c.taken[name] = true
	return name
}

// holding returns a type of the same entity that has all the keys of s, and demands no other.
func (c *Catalog) holding(s *blueprint.Shape) *Type {
	for _, t := range c.Types {
		if t.Shape.Entity == s.Entity && t.Shape.Name == s.Name && sameKeys(t.Shape, s) {
			return t
		}
	}
	return nil
}

func sameKeys(whole, s *blueprint.Shape) bool {
	return !slices.ContainsFunc(s.Fields, func(m *blueprint.Member) bool { return whole.Field(m.Key) == nil }) &&
		!slices.ContainsFunc(whole.Fields, func(m *blueprint.Member) bool { return !m.Optional && s.Field(m.Key) == nil })
}

// Of returns the type of a shape in an answer or in a type, or nil if it is to be written out in place.
func (c *Catalog) Of(s *blueprint.Shape) *Type {
	if t := c.of[s]; t != nil || s.Entity == "" {
		return t
	}
	// Merging made this shape. It has a name only if that name's type already covers it.
	if t := c.holding(s); t != nil && covers(t.Shape, s) {
		return t
	}
	return nil
}

// covers reports whether merging s into whole would change nothing.
func covers(whole, s *blueprint.Shape) bool {
	merged := *shape.Merge(whole, s)
	merged.Nullable = whole.Nullable
	return shape.Equal(whole, &merged)
}

// Add names a shape that is no entity.
func (c *Catalog) Add(s *blueprint.Shape, names ...string) *Type {
	own := *s
	own.Nullable = false
	t := &Type{Name: c.Claim(names...), Shape: &own}
	c.Types, c.of[s] = append(c.Types, t), t
	return t
}

// Share gives a shape the type that an equal one has.
func (c *Catalog) Share(s *blueprint.Shape, t *Type) { c.of[s] = t }
