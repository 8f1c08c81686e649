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

// nameOfNoun is the entity that a segment of an address speaks of. An app's own word stands; a site's blog holds a Post.
func (m *model) nameOfNoun(noun string) string {
	if s := subject.OfSegment(noun); s != nil && s.Entity != "" && !m.inApp && m.Find(naming.Entity(noun)) == nil {
		return s.Entity
	}
	return naming.Entity(noun)
}

// readRows adds the records that like elements link to, under a pattern that names them.
func (m *model) readRows(f observe.Fact[[]observe.Rows], pageRoute string) {
	o := entity.Origin{Source: entity.FromRows, Route: pageRoute, Facts: []string{f.ID}}
	for _, rows := range f.Value {
		name, holder, fields := m.nameOfNoun(rows.Noun), naming.Entity(rows.Holder), slices.Clone(rows.Fields)
		isNew := m.Find(name) == nil && !naming.IsPlural(rows.Noun) && subject.OfSegment(rows.Noun) == nil
		// A list that a script drew from the API shows nothing new, and bare links to /calendar/2025 are a menu.
		if isNew && (slices.ContainsFunc(m.Entities, (*entity.Entity).FromAPI) && !m.servesHTML || len(fields) <= 2 && !m.inApp) || namesNoThing(name) {
			continue
		}
		if holder != "" && holder != name {
			key := naming.Camel(holder)
			fields = append(fields, blueprint.Field{Name: key, Type: holder})
			m.Put(holder, []blueprint.Field{{Name: "name", Type: "string"}}, entity.Origin{Source: o.Source, Facts: o.Facts})
			m.Relate(blueprint.Relation{From: name, To: holder, Cardinality: blueprint.ManyToOne, Field: key}, o)
		}
		// An order's lines link to products too, and show quantities. Where two lists disagree, the records' own page is right.
		if known := m.Find(name); known != nil && !known.FromAPI() && len(known.Fields) > 1 && !known.Agrees(fields) {
			if !m.isNamedFor(pageRoute, known) {
				continue
			}
			known.Fields, known.Routes = nil, nil
		}
		o.Pages = pagesAt(rows.Pattern)
		m.Put(name, fields, o)
	}
}

// readItems adds the lists of a site's content that are known kinds of record: news, works, questions.
func (m *model) readItems(f observe.Fact[[]observe.Items], p *observe.Page) {
	for _, items := range f.Value {
		s, label := subjectOf(items, p)
		shows := func(need string) bool {
			return need == "link" && items.Pattern != "" || slices.ContainsFunc(items.Fields, func(f blueprint.Field) bool { return f.Name == need || f.Type == need })
		}
		if s == nil || s.Entity == "" || len(s.Needs) > 0 && !slices.ContainsFunc(s.Needs, shows) {
			continue
		}
		o := entity.Origin{Source: entity.FromList, Route: route(p.URL), Pages: pagesAt(items.Pattern), Label: label, Facts: []string{f.ID}}
		if known := m.withPages(o.Pages); known != nil && known.Name != s.Entity {
			continue // they are that entity's, whatever stands over them here
		}
		fields := slices.Clone(items.Fields)
		for i, f := range fields {
			fields[i].Name = cmp.Or(ownFieldNames[s.Entity+"."+f.Name], ownFieldNames[f.Name], f.Name)
		}
		m.Put(s.Entity, fields, o)
	}
}

// ownFieldNames say better what the title and the text of some kinds of item are.
var ownFieldNames = map[string]string{
	"Faq.title": "question", "Faq.description": "answer", "Review.description": "text", "TeamMember.title": "name", "Teacher.title": "name", "datePublished": "date",
}

// pagesAt is the pattern of a list's links, unless that fits every page.
func pagesAt(pattern string) string {
	if pattern = strings.TrimSuffix(pattern, "/index"); strings.Trim(pattern, "/*") != "" {
		return pattern
	}
	return ""
}

// withPages returns the entity whose records are at that pattern, or nil.
func (m *model) withPages(pattern string) *entity.Entity {
	if i := slices.IndexFunc(m.Entities, func(e *entity.Entity) bool { return e.Pages == pattern }); i >= 0 && pattern != "" {
		return m.Entities[i]
	}
	return nil
}

// subjectOf names a list by where its items lead, by its heading, by their class, or else by the page that it fills.
// label is the site's own word, if that named it.
func subjectOf(items observe.Items, p *observe.Page) (s *subject.Subject, label string) {
	before, _, linked := strings.Cut(items.Pattern, "/*")
	byHeading := subject.OfHeading(items.Heading)
	if s = subject.OfAddress(before); linked && s != nil && s.Entity != "" {
		if s == byHeading {
			label = items.Heading
		}
		return s, label
	}
	for _, class := range head(items.Marks, 2) {
		if s = subject.OfClass(class); s != nil && s != byHeading {
			return s, ""
		}
	}
	if byHeading != nil {
		return byHeading, items.Heading
	}
	isDated := slices.ContainsFunc(items.Fields, func(f blueprint.Field) bool { return f.Type == "date" })
	if fillsPage := items.Heading == "" || items.Heading == p.Seen().Value.Heading; fillsPage && linked || linked && isDated || hasPrices(items) {
		return subject.OfAddress(route(p.URL)), ""
	}
	return nil, ""
}

func hasPrices(items observe.Items) bool {
	return slices.ContainsFunc(items.Fields, func(f blueprint.Field) bool { return f.Name == "price" })
}

// readTable takes a table for the entity whose fields it shows or, failing that, for the things that its caption or its page names in the plural.
func (m *model) readTable(f observe.Fact[observe.Table], pageRoute string) {
	t, o := f.Value, entity.Origin{Source: entity.FromTable, Route: pageRoute, Facts: []string{f.ID}}
	var fields []blueprint.Field
	for _, c := range t.Columns {
		if naming.Fold(c.Name) != "" && !buttonColumns.Has(c.Name) {
			fields = append(fields, blueprint.Field{Name: c.Name, Type: c.Type})
		}
	}
	if len(fields) < 3 {
		return
	}
	if e := m.shownBy(fields); e != nil {
		e.SeenIn(o)
		return
	}
	holdsData := t.Rows >= 2 && slices.ContainsFunc(fields, func(f blueprint.Field) bool { return f.Type != "string" })
	if !holdsData && !m.inApp {
		return
	}
	for _, noun := range []string{t.Name, lastSegment(pageRoute)} {
		if name := naming.Entity(noun); naming.IsPlural(noun) && naming.IsNoun(noun) && !namesNoThing(name) && len(naming.Words(name)) <= 3 && m.Find(name) == nil {
			m.Put(name, fields, o)
			return
		}
	}
}

// shownBy returns the entity that has the most of a table's columns: over half if an API gave its fields, and else all.
func (m *model) shownBy(columns []blueprint.Field) (best *entity.Entity) {
	most := len(columns) / 2
	for _, e := range m.Entities {
		shared := len(where(columns, func(f blueprint.Field) bool { return e.Field(f.Name) != nil || naming.Entity(f.Name) == e.Name }))
		if shared > most && (e.FromAPI() || shared == len(columns)) {
			best, most = e, shared
		}
	}
	return best
}

var (
	buttonColumns = naming.NewSet("action actions operation operations edit 操作")
	// widgetWords name a part of a page, or a column that anything has.
	widgetWords = naming.NewSet(`table datatable grid example demo sample default basic simple widget component form element layout card modal
		name title id no date setting preference option filter list detail feature spec specification row column page`)
)

func namesNoThing(name string) bool {
	words := naming.Words(naming.Singular(name))
	return len(words) == 0 || name == "Item" || !naming.IsName(name) || widgetWords[words[len(words)-1]] || slices.Contains(words, "tables") || slices.Contains(words, "datatables")
}
