package infer

import (
	"slices"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/entity"
	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// model gathers entities from the pages, after those of the API.
type model struct {
	entity.Model
	// inApp is true where lists and tables hold records and not content, and servesHTML where the server draws them.
	inApp, servesHTML bool
}

// dataModel reads the sources, those that say most first, since a later one only adds to what it agrees with.
func (b *builder) dataModel(m *model) {
	b.shareEndpoints(m)
	for _, p := range b.Pages {
		for _, f := range p.Embedded {
			m.readPageData(f)
		}
	}
	b.findNature(m)
	m.inApp, m.servesHTML = b.isApp(), len(b.Screens) > 0 && !b.isBuiltByScripts()
	for _, p := range b.Pages {
		for _, f := range p.Rows {
			m.readRows(f, route(p.URL))
		}
	}
	b.readContent(m)
	b.readPlatform(m)
	generators, _ := b.stack("site-generator")
	for _, p := range b.Pages {
		for _, f := range p.Tables {
			if generators == nil { // the tables of a generated site are prose
				m.readTable(f, route(p.URL))
			}
		}
	}
	b.findLists(m)
	for _, f := range b.forms() {
		m.readForm(f.Fact, f.purpose, f.route)
	}
	b.stateModel(m)
}

// readContent adds the collections that a site publishes.
func (b *builder) readContent(m *model) {
	switch {
	case b.nature.kind == blueprint.Docs:
		b.readManual(m)
	case !m.inApp:
		for _, p := range b.Pages {
			for _, f := range p.Items {
				m.readItems(f, p)
			}
		}
		m.readCollections(b.folders())
	}
	for _, p := range b.Pages {
		for _, f := range p.Embedded {
			m.readLinkedData(f, b.routeOf(p))
		}
	}
}

// findLists notes where each entity is listed, before forms add their routes. A page that is named for it wins over the first that shows some.
func (b *builder) findLists(m *model) {
	b.listedAt = map[string]*observe.Page{}
	for _, p := range b.Pages {
		at := route(p.URL)
		for _, e := range m.Entities {
			// Pages that differ only in their query share a route, and may each show another table.
			showsAnother := len(p.Tables) > 0 && slices.Contains(e.Sources, entity.FromSchema) &&
				!slices.ContainsFunc(p.Tables, func(f observe.Fact[observe.Table]) bool { return slices.Contains(e.Facts, f.ID) })
			if !slices.Contains(e.Routes, at) || showsAnother {
				continue
			}
			if known := b.listedAt[e.Name]; known == nil || !m.isNamedFor(route(known.URL), e) && m.isNamedFor(at, e) {
				b.listedAt[e.Name] = p
			}
		}
	}
}

func (m *model) isNamedFor(pageRoute string, e *entity.Entity) bool {
	return m.nameOfNoun(lastSegment(pageRoute)) == e.Name
}

func (b *builder) stateModel(m *model) {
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

// sourceReasons say why each source shows an entity.
const sourceReasons lang.Table = "source"

// standing is how far an entity can be trusted. Its first source is the one that says most.
func (b *builder) standing(e *entity.Entity) (level string, why text) {
	identified := slices.ContainsFunc(e.Fields, func(f blueprint.Field) bool { return f.Key == "primary" })
	source, confirmed := e.Sources[0], len(e.Sources) > 1
	switch {
	case source == entity.FromSchema:
		return blueprint.High, sourceReasons.Say(source)
	case e.FromAPI() && identified:
		return blueprint.High, say("model.why-json-with-id")
	case e.FromAPI() && (confirmed || e.Listed):
		return blueprint.Medium, say("model.why-json")
	case e.FromAPI():
		return blueprint.Low, say("model.why-json")
	case source == entity.FromTable && !confirmed && !b.isApp():
		return blueprint.Low, sourceReasons.Say(source)
	}
	return blueprint.Medium, sourceReasons.Say(source)
}

func (b *builder) stateEntity(e *entity.Entity) blueprint.Entity {
	level, why := b.standing(e)
	claim := say("model.entity", e.Name, say("tally.known-fields", len(e.Fields)))
	e.Refs, e.Guess = b.conclude(blueprint.SectionDataModel, "entity."+e.Name, claim, level, why, e.Facts...), level == blueprint.Low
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

// entityNamed returns the stated entity of that name, or nil. A guess is none.
func (b *builder) entityNamed(name string) *blueprint.Entity {
	entities := b.x.DataModel.Entities
	if i := slices.IndexFunc(entities, func(e blueprint.Entity) bool { return e.Name == name && !e.Guess }); i >= 0 {
		return &entities[i]
	}
	return nil
}
