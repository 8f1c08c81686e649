package infer

import (
	"cmp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/entity"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/analyze/infer/subject"
	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// readPageData adds the records in the JSON from which a page hydrates.
func (m *model) readPageData(f observe.Fact[observe.Embedded]) {
	for _, s := range f.Value.Shapes {
		if !f.Value.LinkedData && s.Type == blueprint.TypeObject {
			entity.Mark(s, entity.Context{Strict: true})
			entity.Unify([]*blueprint.Shape{s})
			m.Read(s, entity.Origin{Source: entity.FromJSON, Facts: []string{f.ID}})
		}
	}
}

// linkedRecords are the types of JSON-LD that are one of many by their nature. Any other, such as
// LocalBusiness, Person or the Article that plugins put on every page, describes the site or the page.
var linkedRecords = map[string]string{
	"Product": "Product", "ProductGroup": "Product", "BlogPosting": "Post", "NewsArticle": "Article", "JobPosting": "Job",
	"Event": "Event", "Recipe": "Recipe", "Course": "Course", "Book": "Book", "Movie": "Movie", "PodcastEpisode": "Episode",
}

var (
	// linkedAboutThePage are keys that tie a record to its page and its publisher.
	linkedAboutThePage = naming.NewSet("mainentityofpage ispartof publisher inlanguage url potentialaction hiringorganization")
	// linkedDetails are keys that a list of such records leaves out, and calls nothing else.
	linkedDetails = naming.NewSet("description sku brand category author location startdate enddate employmenttype basesalary")
)

// readLinkedData adds the record that a page describes in JSON-LD. On a page of a known collection it is that entity.
func (m *model) readLinkedData(f observe.Fact[observe.Embedded], pageRoute string) {
	o := entity.Origin{Source: entity.FromLinked, Facts: []string{f.ID}}
	for _, s := range f.Value.Shapes {
		name := linkedRecords[s.Name]
		if !f.Value.LinkedData || name == "" {
			continue
		}
		known := m.Find(m.nameOfNoun(naming.Resource(pageRoute)))
		if section := sectionOf(pageRoute); known == nil && section != nil {
			name, known = section.Entity, m.Find(section.Entity)
		} else if known == nil {
			known = m.kindredOf(name)
		}
		var fields []blueprint.Field
		for _, member := range entity.OwnFields(s) {
			if known == nil && !linkedAboutThePage.Has(member.Key) || known != nil && known.Field(member.Key) == nil && linkedDetails.Has(member.Key) {
				fields = append(fields, blueprint.Field{Name: member.Key, Type: entity.TypeName(&member.Shape)})
			}
		}
		if known != nil {
			name = known.Name
		}
		m.Put(name, fields, o)
	}
}

// sectionOf returns the kind of record that a page lies under, as /blog/first does, or nil.
func sectionOf(pageRoute string) *subject.Subject {
	for _, segment := range subject.Segments(pageRoute) {
		if s := subject.OfSegment(segment); s != nil && s.Entity != "" && s.Feature != "" {
			return s
		}
	}
	return nil
}

// kindredOf returns the entity of that name or, for one kind of writing, of any.
func (m *model) kindredOf(name string) *entity.Entity {
	if name == "Post" || name == "Article" {
		return cmp.Or(m.Find(name), m.Find("Post"), m.Find("Article"), m.Find("News"))
	}
	return m.Find(name)
}

// declaredTypes are ours for the words in which APIs declare a column. Any other is a string.
var declaredTypes = map[string]string{
	"number": "number", "float": "number", "decimal": "number", "int": "integer", "integer": "integer", "bool": "boolean", "boolean": "boolean",
	"email": "email", "url": "url", "uuid": "uuid", "date": "datetime", "autodate": "datetime", "datetime": "datetime", "timestamp": "datetime", "json": "unknown",
}

// readDeclared adds the tables that the API says it has.
func (m *model) readDeclared(f observe.Fact[[]observe.Declared]) {
	o := entity.Origin{Source: entity.FromSchema, Facts: []string{f.ID}}
	for _, table := range f.Value {
		name := naming.Entity(table.Name)
		var fields []blueprint.Field
		for _, c := range table.Fields {
			field := blueprint.Field{Name: c.Name, Type: cmp.Or(declaredTypes[strings.ToLower(c.Type)], "string"), Optional: !c.Required, Enum: c.Values}
			relation := blueprint.Relation{From: name, To: naming.Entity(c.Target), Cardinality: blueprint.ManyToOne, Field: c.Name}
			if c.Many {
				field.Type, relation.Cardinality = field.Type+"[]", blueprint.ManyToMany
			}
			if c.Target != "" {
				field.Key = "foreign"
				m.Relate(relation, o)
			}
			fields = append(fields, field)
		}
		if e := m.Put(name, fields, o); e != nil {
			e.Collection = table.Name
		}
	}
}

// shareEndpoints gives the declared tables the endpoints that serve any of them.
func (b *builder) shareEndpoints(m *model) {
	for i, e := range b.endpoints {
		for _, table := range m.Entities {
			if table.Collection != "" && entity.ServesAnyTable(e.Path) {
				e.Entities = slices.Sorted(slices.Values(appendNew(e.Entities, table.Name)))
				table.Endpoints = appendNew(table.Endpoints, strings.TrimSpace(e.Method+" "+e.Pattern()))
			}
		}
		b.x.API.Endpoints[i].Entities = e.Entities
	}
}
