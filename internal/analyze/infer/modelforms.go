package infer

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/entity"
	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

var (
	inputTypes = map[string]string{"email": "email", "url": "url", "number": "number", "range": "number", "date": "date", "datetime-local": "datetime", "checkbox": "boolean"}
	// passingField is asked for and not kept.
	passingField = regexp.MustCompile(`(?i)captcha|honeypot|remember|confirm|repeat|retype|確認|验证码|免登录|^password2 `)
	// prompt is what a label or a placeholder says around the field's name.
	prompt = regexp.MustCompile(`(?i)^(please )?(enter |type )?(your )?|[.…:：*※ ]+$|(を入力(してください)?|[ (（]*必須[)）]?)$`)
	// generatedName is one that a form builder made up, such as field_2ff050b or text-123.
	generatedName = regexp.MustCompile(`(?i)^((field|input|text|entry|item|mui|el-id)[-_.]\w*\d[\w-]*|field_\w+|[^\pL]*|:r\w+:)$`)
)

// readForm adds what a form creates. A form whose purpose is unknown gives no entity: it may search, set or calculate.
func (m *model) readForm(f observe.Fact[blueprint.Form], use purpose, pageRoute string) {
	var fields []blueprint.Field
	for _, input := range visibleFields(f.Value) {
		field := blueprint.Field{Name: fieldName(input), Type: cmp.Or(inputTypes[input.Type], "string"), Optional: !input.Required}
		if input.Type == "checkbox" && input.Options != nil {
			field.Type = "string[]"
		}
		if field.Name != "" && !passingField.MatchString(field.Name+" "+input.Label) {
			fields = append(fields, field)
		}
	}
	if use.entity == "" || fields == nil {
		return
	}
	o := entity.Origin{Source: entity.FromForm, Route: pageRoute, Facts: []string{f.ID}}
	if f.Value.Action != "" {
		o.Endpoint = f.Value.Method + " " + route(f.Value.Action)
	}
	known := m.Find(use.entity)
	switch {
	case known == nil:
	case strings.HasPrefix(use.key, "create-"), slices.Contains(known.Routes, pageRoute) && use.key == "checkout":
		// Its address says that it is the same thing, or it is a further step of one form.
	case !known.Agrees(fields):
		return
	default:
		for i := range fields {
			fields[i].Optional = fields[i].Optional || known.Field(fields[i].Name) == nil
		}
	}
	m.Put(use.entity, fields, o)
}

// fieldName is the name under which a field is sent or, where that says nothing, its label or its type.
func fieldName(input blueprint.FormField) string {
	name := strings.TrimSuffix(input.Name, "[]")
	if parts := nestedName.FindStringSubmatch(name); parts != nil {
		name = parts[2]
	}
	label, _, _ := strings.Cut(input.Label, ": ") // an example may follow
	switch label = prompt.ReplaceAllString(label, ""); {
	case !input.NameIsID && !generatedName.MatchString(name):
		return name
	case input.Type == "email" || input.Type == "password":
		return input.Type
	case !generatedName.MatchString(label):
		return label
	}
	return name
}
