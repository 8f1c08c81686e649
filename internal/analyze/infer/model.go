package infer

import (
	"slices"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/entity"
	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// model gathers entities from the pages, after those of the API.
type model struct{ entity.Model }

func (b *builder) dataModel(m *model) {
	for _, p := range b.Pages {
		for _, f := range p.Embedded {
			m.readPageData(f)
		}
	}
	generators, _ := b.stack("site-generator")
	for _, p := range b.Pages {
		for _, f := range p.Rows {
			m.readRows(f)
		}
	}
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
	for _, e := range m.Entities {
		for _, r := range m.Relations(e) {
			result.Relations = append(result.Relations, b.stateRelation(r))
		}
		result.Entities = append(result.Entities, b.stateEntity(e))
	}
	if len(m.Entities) == 0 {
		result.Gaps = refs(b.unseen(topic{blueprint.SectionDataModel, "data-model", say("model.data-model")}, noEvidence, say("model.none")))
	}
}

// routeOf is the route of the screen that stands for p.
func (b *builder) routeOf(p *observe.Page) string {
	if s := b.screens[p.Home]; s != nil {
		return s.Route
	}
	return route(p.URL)
}

func (b *builder) stateEntity(e *entity.Entity) blueprint.Entity {
	level, why := blueprint.Low, say("model.why-table")
	switch identified := slices.ContainsFunc(e.Fields, func(f blueprint.Field) bool { return f.Key == "primary" }); {
	case e.FromAPI() && identified:
		level, why = blueprint.High, say("model.why-json-with-id")
	case e.FromAPI():
		why = say("model.why-json")
	case e.Sources[0] == entity.FromLinked:
		level, why = blueprint.Medium, say("model.why-json-ld")
	case e.Sources[0] == entity.FromRows:
		level, why = blueprint.Medium, say("model.why-rows")
	case e.Sources[0] == entity.FromForm:
		why = say("model.why-form")
	}
	claim := say("model.entity", e.Name, say("tally.known-fields", len(e.Fields)))
	e.Refs = b.conclude(blueprint.SectionDataModel, "entity."+e.Name, claim, level, why, e.Facts...)
	slices.Sort(e.Sources)
	return e.Entity
}

func (b *builder) stateRelation(r entity.Relation) blueprint.Relation {
	why := say("model.why-field-name")
	if r.Nested {
		why = say("model.why-nested")
	}
	r.Refs = b.conclude(blueprint.SectionDataModel, "relation."+r.From+"."+r.Field, say("model.relation", r.From, r.To, r.Field), blueprint.Medium, why, r.Facts...)
	return r.Relation
}
