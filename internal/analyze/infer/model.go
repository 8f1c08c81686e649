package infer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const (
	maxEntities     = 80
	maxEntityFields = 100
)

// The sources of an entity.
const (
	fromJSON    = "json"
	fromGraphQL = "graphql"
	fromForm    = "form"
	fromTable   = "table"
	fromLinked  = "json-ld"
)

// model gathers entities. Those from JSON come first, and other sources only confirm them.
type model struct {
	entities []*entity
	links    []link
}

type entity struct {
	blueprint.Entity
	facts blueprint.Refs
}

// link is a relation that nesting shows.
type link struct {
	blueprint.Relation
	fact string
}

// origin is where an entity was seen.
type origin struct{ source, endpoint, fact string }

func (m *model) find(name string) *entity {
	if i := slices.IndexFunc(m.entities, func(e *entity) bool { return strings.EqualFold(e.Name, name) }); i >= 0 {
		return m.entities[i]
	}
	return nil
}

func (e *entity) seenIn(o origin) {
	e.Sources, e.Endpoints, e.facts = appendNew(e.Sources, o.source), head(appendNew(e.Endpoints, o.endpoint), 20), refs(append(e.facts, o.fact)...)
}

func (e *entity) fromAPI() bool {
	return slices.Contains(e.Sources, fromJSON) || slices.Contains(e.Sources, fromGraphQL)
}

func (e *entity) field(name string) *blueprint.Field {
	name = cmp.Or(fold(name), name)
	if i := slices.IndexFunc(e.Fields, func(f blueprint.Field) bool { return cmp.Or(fold(f.Name), f.Name) == name }); i >= 0 {
		return &e.Fields[i]
	}
	return nil
}

// put adds an entity, or merges the fields into the one of that name. It returns nil past the limit.
func (m *model) put(name string, fields []blueprint.Field, o origin) *entity {
	e := m.find(name)
	if e == nil {
		if name == "" || len(m.entities) == maxEntities {
			return nil
		}
		e = &entity{Entity: blueprint.Entity{Name: name}}
		m.entities = append(m.entities, e)
	}
	e.seenIn(o)
	if e.fromAPI() && o.source != fromJSON && o.source != fromGraphQL {
		return e
	}
	for _, f := range fields {
		switch known := e.field(f.Name); {
		case known == nil && len(e.Fields) < maxEntityFields:
			e.Fields = append(e.Fields, f)
		case known != nil:
			known.Type, known.Optional = wider(known.Type, f.Type), known.Optional || f.Optional
		}
	}
	return e
}

func wider(a, b string) string {
	if strings.HasPrefix(a, "unknown") {
		return b
	}
	if both := observe.Wider(a, b); both != "mixed" {
		return both
	}
	return a
}

func (b *builder) dataModel() {
	m := &model{}
	for _, c := range b.calls {
		m.readCall(c)
	}
	for _, p := range b.Pages {
		for _, f := range p.Embedded {
			m.readPageData(f)
		}
	}
	generators, _ := b.stack("site-generator")
	for _, p := range b.Pages {
		for _, f := range p.Embedded {
			m.readLinkedData(f, b.routeOf(p))
		}
		for _, f := range p.Forms {
			m.readForm(f, route(p.URL))
		}
		for _, f := range p.Tables {
			if generators == nil { // the tables of a generated manual are prose
				m.readTable(f, route(p.URL))
			}
		}
	}
	result := &b.x.DataModel
	for _, e := range m.entities {
		result.Relations = append(result.Relations, b.relations(m, e)...)
		result.Entities = append(result.Entities, b.stateEntity(e))
	}
	if len(m.entities) == 0 {
		result.Gaps = refs(b.unseen(topic{blueprint.SectionDataModel, "data-model", say("model.data-model")}, noEvidence,
			say("model.none")))
	}
}

// routeOf is the route of the screen that stands for p.
func (b *builder) routeOf(p *observe.Page) string {
	if s := b.screens[p.Home]; s != nil {
		return s.Route
	}
	return route(p.URL)
}

func (b *builder) stateEntity(e *entity) blueprint.Entity {
	level, why := blueprint.Low, say("model.why-table")
	switch identified := slices.ContainsFunc(e.Fields, func(f blueprint.Field) bool { return f.Key == "primary" }); {
	case e.fromAPI() && identified:
		level, why = blueprint.High, say("model.why-json-with-id")
	case e.fromAPI():
		why = say("model.why-json")
	case e.Sources[0] == fromLinked:
		level, why = blueprint.Medium, say("model.why-json-ld")
	case e.Sources[0] == fromForm:
		why = say("model.why-form")
	}
	claim := say("model.entity", e.Name, say("tally.known-fields", len(e.Fields)))
	e.Refs = b.conclude(blueprint.SectionDataModel, "entity."+e.Name, claim, level, why, e.facts...)
	slices.Sort(e.Sources)
	return e.Entity
}

// relations marks e's keys, and states the relations that go out from it.
func (b *builder) relations(m *model, e *entity) (list []blueprint.Relation) {
	state := func(r blueprint.Relation, why text, evidence ...string) {
		if !slices.ContainsFunc(list, func(known blueprint.Relation) bool { return known.Field == r.Field }) {
			claim := say("model.relation", r.From, r.To, r.Field)
			r.Refs = b.conclude(blueprint.SectionDataModel, "relation."+r.From+"."+r.Field, claim, blueprint.Medium, why, evidence...)
			list = append(list, r)
		}
	}
	for _, name := range []string{"id", "uuid", "pk", e.Name + "Id"} {
		if f := e.field(name); f != nil {
			f.Key = "primary"
			break
		}
	}
	for i := range e.Fields {
		f := &e.Fields[i]
		if target, cardinality := m.referent(e, f); target != nil && f.Key == "" {
			f.Key = "foreign"
			state(blueprint.Relation{From: e.Name, To: target.Name, Cardinality: cardinality, Field: f.Name},
				say("model.why-field-name"), e.facts[0], target.facts[0])
		}
	}
	for _, l := range m.links {
		if l.From == e.Name {
			state(l.Relation, say("model.why-nested"), l.fact)
		}
	}
	return list
}

// referent is the entity that a field such as category_id, tagIds or an integer author points to, or nil.
func (m *model) referent(e *entity, f *blueprint.Field) (*entity, string) {
	parts := words(f.Name)
	kind, many := strings.CutSuffix(f.Type, "[]")
	if n := len(parts); n > 1 && slices.Contains([]string{"id", "ids", "uuid"}, parts[n-1]) {
		parts, many = parts[:n-1], many || parts[n-1] == "ids"
	} else if kind != "uuid" && (kind != "integer" || strings.HasSuffix(f.Name, "s") != many) { // an integer "comments" is a count
		return nil, ""
	}
	cardinality := blueprint.ManyToOne
	if many {
		cardinality = blueprint.ManyToMany
	}
	for from := range parts { // billing_address_id points to Address
		name := entityName(strings.Join(parts[from:], "_"))
		if name == "Parent" {
			return e, cardinality
		}
		if target := m.find(name); target != nil && (target != e || from > 0) && (from == 0 || len(parts) < len(words(f.Name))) {
			return target, cardinality
		}
	}
	return nil, ""
}
