package openapi

import (
	"regexp"
	"strconv"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

var (
	formats = map[blueprint.Type]string{
		blueprint.TypeDate: "date", blueprint.TypeDateTime: "date-time", blueprint.TypeEmail: "email", blueprint.TypeURL: "uri", blueprint.TypeUUID: "uuid",
	}
	// componentName is what OpenAPI allows. A type with another name is written out in place.
	componentName = regexp.MustCompile(`^[A-Za-z0-9._-]+$`)
)

func typeNamed(name blueprint.Type) jsonfile.Raw { return []byte(strconv.Quote(string(name))) }

// schemaOf refers to a named type where there is one.
func (w *writer) schemaOf(s *blueprint.Shape) *schema {
	if s == nil {
		return &schema{}
	}
	t := w.types.Of(s)
	if t == nil || !componentName.MatchString(t.Name) {
		return w.define(s)
	}
	ref := &schema{Ref: "#/components/schemas/" + t.Name}
	if s.Nullable {
		return &schema{AnyOf: []*schema{ref, {Type: typeNamed("null")}}}
	}
	return ref
}

func (w *writer) define(s *blueprint.Shape) *schema {
	out := &schema{Format: formats[s.Type]}
	name := s.Type
	switch s.Type {
	case blueprint.TypeUnknown: // null alone says nothing of what else it may be
		return &schema{AnyOf: []*schema{{Type: typeNamed("null")}, {}}}
	case blueprint.TypeMixed:
		for _, variant := range s.Variants {
			out.AnyOf = append(out.AnyOf, w.schemaOf(variant))
		}
		if s.Nullable {
			out.AnyOf = append(out.AnyOf, &schema{Type: typeNamed("null")})
		}
		return out
	case blueprint.TypeArray:
		out.Items = w.schemaOf(s.Items)
	case blueprint.TypeObject:
		w.addMembers(out, s)
	case blueprint.TypeInteger:
	default:
		name = s.Type.Family()
	}
	for _, value := range s.Enum {
		out.Enum = append(out.Enum, &value)
	}
	if out.Type = typeNamed(name); s.Nullable {
		if out.Type = []byte("[" + string(out.Type) + `,"null"]`); out.Enum != nil {
			out.Enum = append(out.Enum, nil)
		}
	}
	return out
}

func (w *writer) addMembers(out *schema, s *blueprint.Shape) {
	add := func(key string, member *schema) {
		if out.Properties == nil {
			out.Properties = map[string]*schema{}
		}
		out.Properties[key] = member
	}
	for _, m := range s.Fields {
		if m.Key == blueprint.AnyKey {
			out.Additional = w.schemaOf(&m.Shape)
			continue
		}
		if add(m.Key, w.schemaOf(&m.Shape)); !m.Optional {
			out.Required = append(out.Required, m.Key)
		}
	}
	if out.Additional != nil && s.Name != "" { // a shape leaves these keys out
		add("__typename", &schema{})
		add("@type", &schema{})
	}
}

// anyOf is the one schema, or a choice of several.
func anyOf(choices []*schema) *schema {
	if len(choices) == 1 {
		return choices[0]
	}
	return &schema{AnyOf: choices}
}
