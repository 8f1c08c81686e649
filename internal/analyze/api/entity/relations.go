package entity

import (
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// Relations marks e's keys, and returns the relations that go out from it.
func (m *Model) Relations(e *Entity) (list []Relation) {
	for _, name := range []string{"id", "uuid", "pk", e.Name + "Id"} {
		if f := e.Field(name); f != nil {
			f.Key = "primary"
			break
		}
	}
	for i := range e.Fields {
		f := &e.Fields[i]
		if target, cardinality := m.referent(e, f); target != nil && f.Key == "" {
			f.Key = "foreign"
			list = append(list, Relation{
				Relation: blueprint.Relation{From: e.Name, To: target.Name, Cardinality: cardinality, Field: f.Name},
				Facts:    []string{e.Facts[0], target.Facts[0]},
			})
		}
	}
	for _, r := range m.nested {
		stated := slices.ContainsFunc(list, func(known Relation) bool { return known.Field == r.Field })
		if target := m.Find(r.To); strings.EqualFold(r.From, e.Name) && target != nil && e.Field(r.Field) != nil && !stated {
			r.From, r.To = e.Name, target.Name
			list = append(list, r)
		}
	}
	return list
}

// referent is the entity that a field such as category_id, tagIds or an integer author points to, or nil.
func (m *Model) referent(e *Entity, f *blueprint.Field) (*Entity, string) {
	words := naming.Words(f.Name)
	kind, many := strings.CutSuffix(f.Type, "[]")
	isCount := strings.HasSuffix(f.Name, "s") != many // an integer "comments"
	n := len(words)
	endsInID := n > 1 && slices.Contains([]string{"id", "ids", "uuid"}, words[n-1])
	if endsInID {
		words, many = words[:n-1], many || words[n-1] == "ids"
	} else if kind != "uuid" && (kind != "integer" || isCount) {
		return nil, ""
	}
	cardinality := blueprint.ManyToOne
	if many {
		cardinality = blueprint.ManyToMany
	}
	for from := range words { // billing_address_id points to Address
		name := naming.Entity(strings.Join(words[from:], "_"))
		if name == "Parent" {
			return e, cardinality
		}
		target := m.Find(name)
		if target == nil && (roles.Has(name) || name == "Author") {
			target = m.Find("User")
		}
		if target != nil && (target != e || from > 0) && (from == 0 || endsInID) {
			return target, cardinality
		}
	}
	return nil, ""
}
