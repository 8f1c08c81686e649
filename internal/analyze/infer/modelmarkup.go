package infer

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strings"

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
			name, field.Name = entityName(parts[1]), parts[2]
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
	o := origin{source: fromForm, fact: f.ID}
	if form.Action != "" {
		o.endpoint = form.Method + " " + route(form.Action)
	}
	m.put(cmp.Or(name, kind.entity, entityName(cmp.Or(resource(route(form.Action)), resource(pageRoute), form.Name))), fields, o)
}

// readTable takes a table for a list of records if it has a column that is not text, and some rows.
func (m *model) readTable(f observe.Fact[observe.Table], pageRoute string) {
	t, o := f.Value, origin{source: fromTable, fact: f.ID}
	if len(t.Columns) < 3 || t.Rows < 2 {
		return
	}
	for _, e := range m.entities {
		shared := where(t.Columns, func(c observe.Column) bool { return e.field(c.Name) != nil || entityName(c.Name) == e.Name })
		if 2*len(shared) > len(t.Columns) {
			e.seenIn(o)
			return
		}
	}
	if !slices.ContainsFunc(t.Columns, func(c observe.Column) bool { return c.Type != "string" }) {
		return
	}
	var fields []blueprint.Field
	for _, c := range t.Columns {
		if fold(c.Name) != "" && !slices.Contains([]string{"action", "actions", "操作"}, fold(c.Name)) {
			fields = append(fields, blueprint.Field{Name: c.Name, Type: c.Type})
		}
	}
	// Two tables of one page are two kinds of thing.
	for _, name := range []string{t.Name, resource(pageRoute), t.Columns[0].Name} {
		if name = entityName(name); name != "" && len(words(name)) <= 4 && m.find(name) == nil {
			m.put(name, fields, o)
			return
		}
	}
}
