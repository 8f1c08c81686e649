package infer

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/entity"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

var (
	inputTypes = map[string]string{"email": "email", "url": "url", "number": "number", "range": "number", "date": "date", "datetime-local": "datetime", "checkbox": "boolean"}
	// passingField is asked for and not kept.
	passingField = regexp.MustCompile(`(?i)captcha|honeypot|remember|confirm|repeat|確認|^password2$`)
	// prompt is what a label or a placeholder says around the field's name.
	prompt = regexp.MustCompile(`(?i)^(please )?(enter |type )?(your )?|[.…:：*※ ]+$|(を入力(してください)?|[ (（]*必須[)）]?)$`)
	// nestedName is such as user[email], as Rails and PHP name fields.
	nestedName = regexp.MustCompile(`^(\w+)\[(\w+)\]`)
)

func (m *model) readForm(f observe.Fact[blueprint.Form], pageRoute string) {
	form, kind := f.Value, purposeOf(f.Value, pageRoute)
	// A form that is sent by GET only asks, and so may one or two fields outside any form.
	if kind.key == "search" || kind.entity == "" && (form.Method == http.MethodGet || form.Locator == "body" && len(form.Fields) < 3) || form.Method == http.MethodGet && len(visibleFields(form)) < 2 {
		return
	}
	var fields []blueprint.Field
	name := ""
	for _, input := range visibleFields(form) {
		field := blueprint.Field{Name: strings.TrimSuffix(cmp.Or(input.Name, input.Label), "[]"), Type: cmp.Or(inputTypes[input.Type], "string"), Optional: !input.Required}
		if form.Method == "" { // a script reads it, and its name may be a mere id
			field.Name = cmp.Or(prompt.ReplaceAllString(input.Label, ""), field.Name)
		}
		if parts := nestedName.FindStringSubmatch(field.Name); parts != nil {
			name, field.Name = naming.Entity(parts[1]), parts[2]
		}
		if input.Type == "checkbox" && input.Options != nil {
			field.Type = "string[]"
		}
		if field.Name != "" && !passingField.MatchString(field.Name+" "+input.Label) {
			fields = append(fields, field)
		}
	}
	if len(fields) < 2 && (kind.entity == "" || len(fields) == 0) {
		return
	}
	o := entity.Origin{Source: entity.FromForm, Facts: []string{f.ID}}
	if form.Action != "" {
		o.Endpoint = form.Method + " " + route(form.Action)
	}
	name = cmp.Or(name, kind.entity, naming.Entity(cmp.Or(naming.Resource(route(form.Action)), naming.Resource(pageRoute), form.Name)))
	if !namesNoThing(name) {
		m.Put(name, fields, o)
	}
}

// readTable takes a table for a list of records if it has a column that is not text, and some rows.
func (m *model) readTable(f observe.Fact[observe.Table], pageRoute string) {
	t, o := f.Value, entity.Origin{Source: entity.FromTable, Facts: []string{f.ID}}
	if len(t.Columns) < 3 || t.Rows < 2 {
		return
	}
	for _, e := range m.Entities {
		shared := where(t.Columns, func(c observe.Column) bool { return e.Field(c.Name) != nil || naming.Entity(c.Name) == e.Name })
		if 2*len(shared) > len(t.Columns) {
			e.SeenIn(o)
			return
		}
	}
	if !slices.ContainsFunc(t.Columns, func(c observe.Column) bool { return c.Type != "string" }) {
		return
	}
	var fields []blueprint.Field
	for _, c := range t.Columns {
		if naming.Fold(c.Name) != "" && !slices.Contains([]string{"action", "actions", "操作"}, naming.Fold(c.Name)) {
			fields = append(fields, blueprint.Field{Name: c.Name, Type: c.Type})
		}
	}
	// Two tables of one page are two kinds of thing.
	for _, name := range []string{t.Name, naming.Resource(pageRoute), t.Columns[0].Name} {
		if name = naming.Entity(name); name != "" && !namesNoThing(name) && len(naming.Words(name)) <= 4 && m.Find(name) == nil {
			m.Put(name, fields, o)
			return
		}
	}
}

// widgetWords name a part of a page, or a column that anything has.
var widgetWords = naming.NewSet(`table datatable grid example demo sample default basic simple widget component form element layout card modal
	name title id no date setting preference option filter`)

func namesNoThing(name string) bool {
	words := naming.Words(name)
	return len(words) == 0 || widgetWords[words[len(words)-1]] || slices.ContainsFunc(words, func(w string) bool { return w == "tables" || w == "datatables" })
}

func (m *model) readRows(f observe.Fact[[]observe.Rows]) {
	o := entity.Origin{Source: entity.FromRows, Facts: []string{f.ID}}
	for _, rows := range f.Value {
		name, holder, fields := naming.Entity(rows.Noun), naming.Entity(rows.Holder), slices.Clone(rows.Fields)
		// A list that a script drew from the API shows nothing new, whatever its route calls it.
		if m.Find(name) == nil && slices.ContainsFunc(m.Entities, (*entity.Entity).FromAPI) && !naming.IsPlural(rows.Noun) {
			continue
		}
		if holder != "" && holder != name {
			key := naming.Camel(holder)
			fields = append(fields, blueprint.Field{Name: key, Type: holder})
			m.Put(holder, []blueprint.Field{{Name: "name", Type: "string"}}, o)
			m.Relate(blueprint.Relation{From: name, To: holder, Cardinality: blueprint.ManyToOne, Field: key}, o)
		}
		m.Put(name, fields, o)
	}
}

func (m *model) readPageData(f observe.Fact[observe.Embedded]) {
	for _, s := range f.Value.Shapes {
		if !f.Value.LinkedData && s.Type == blueprint.TypeObject {
			entity.Mark(s, entity.Context{Strict: true})
			entity.Unify([]*blueprint.Shape{s})
			m.Read(s, entity.Origin{Source: entity.FromJSON, Facts: []string{f.ID}})
		}
	}
}

// readLinkedData lets a Product on /plants/[id] confirm the entity Plant, if the API or the lists have shown one.
func (m *model) readLinkedData(f observe.Fact[observe.Embedded], route string) {
	o := entity.Origin{Source: entity.FromLinked, Facts: []string{f.ID}}
	for _, s := range f.Value.Shapes {
		if !f.Value.LinkedData || s.Name == "" || entity.IsAboutThePage(s.Name) {
			continue
		}
		e := m.Find(naming.Entity(naming.Resource(route)))
		if e != nil && e.FromAPI() {
			e.SeenIn(o)
			continue
		}
		if entity.Mark(s, entity.Context{Strict: true, Linked: true}); e != nil && e.Sources[0] == entity.FromRows {
			s.Entity = e.Name
		}
		m.Read(s, o)
	}
}
