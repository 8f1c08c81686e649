package client

import (
	"cmp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/shape"
	"github.com/extract-system-blueprint/esb/internal/emit/apitypes"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// origin is what a type is named after: the type or the endpoint that holds it, and its key there.
type origin struct{ holder, key, group string }

func (o origin) names(suffix string) []string {
	const longest = 40
	own := naming.Pascal(naming.Singular(o.key)) + suffix
	if o.key != "" {
		o.holder = strings.TrimSuffix(o.holder, "Response")
	}
	if len(o.holder+own) > longest && own != "" {
		return []string{identifier(own + "Part"), identifier(naming.Pascal(o.group) + own)}
	}
	return []string{identifier(o.holder + own), identifier(o.holder + own + "Part")}
}

// declare names each object under s, so that no type is written inside another.
func (m *others) declare(s *blueprint.Shape, at origin) {
	if s == nil {
		return
	}
	for _, variant := range s.Variants {
		m.declare(variant, at)
	}
	m.declareInner(s.Items, at)
	if len(s.Fields) == 0 {
		return
	}
	t := m.catalog.Of(s)
	if t == nil {
		t = m.hoist(s, at)
	}
	if m.declared[t] {
		return
	}
	m.declared[t], m.types = true, append(m.types, &declaration{t.Name, at.group, func(f *tsx.File) { f.Type("export type "+t.Name, m.fieldsOf(t.Shape)) }})
	for _, member := range t.Shape.Fields {
		if member.Key == blueprint.AnyKey {
			m.declare(&member.Shape, origin{t.Name, "entry", at.group})
		} else {
			m.declare(&member.Shape, origin{t.Name, member.Key, at.group})
		}
	}
}

// hoist names an object that is no entity. An equal one under the same key shares its type.
func (m *others) hoist(s *blueprint.Shape, at origin) *apitypes.Type {
	own := *s
	own.Nullable = false
	for _, t := range m.hoisted[at.key] {
		if at.key != "" && shape.Equal(t.Shape, &own) {
			m.catalog.Share(s, t)
			return t
		}
	}
	t := m.catalog.Add(s, at.names("")...)
	m.hoisted[at.key] = append(m.hoisted[at.key], t)
	return t
}

// declareInner also names a choice of types, which could not stand before [] or inside Promise<> on one line.
func (m *others) declareInner(s *blueprint.Shape, at origin) {
	if m.declare(s, at); s != nil && m.aliases[s] == "" && len(m.choices(s)) > 1 {
		name := m.catalog.Claim(at.names("Value")...)
		m.aliases[s] = name
		m.types = append(m.types, &declaration{name, at.group, func(f *tsx.File) { f.Const("export type "+name, nil, m.choices(s)) }})
	}
}

func (m *others) typeRef(name string) tsx.Ref {
	return tsx.Ref{Name: name, From: "~/" + cmp.Or(m.homes[name], "api/types"), Type: true}
}

// choices lists the alternatives of a type.
func (m *others) choices(s *blueprint.Shape) (union tsx.Union) {
	switch {
	case s.Type == blueprint.TypeUnknown:
		return tsx.Union{tsx.Code("unknown")}
	case s.Type == blueprint.TypeMixed:
		for _, variant := range s.Variants {
			union = append(union, m.choices(variant)...)
		}
	case s.Enum != nil:
		for _, value := range s.Enum {
			union = append(union, tsx.String(value))
		}
	case s.Type == blueprint.TypeArray:
		union = tsx.Union{tsx.Sequence{m.innerType(s.Items), tsx.Code("[]")}}
	case len(s.Fields) > 0:
		union = tsx.Union{m.typeRef(m.catalog.Of(s).Name)}
	case s.Type == blueprint.TypeObject:
		union = tsx.Union{tsx.Code("object")}
	case slices.Contains([]blueprint.Type{blueprint.TypeBoolean, blueprint.TypeNumber}, s.Type.Family()):
		union = tsx.Union{tsx.Code(s.Type.Family())}
	default:
		union = tsx.Union{tsx.Code("string")}
	}
	if s.Nullable {
		union = append(union, tsx.Code("null"))
	}
	return union
}

// innerType is the type of a shape that declareInner has seen.
func (m *others) innerType(s *blueprint.Shape) tsx.Expr {
	switch {
	case s == nil:
		return tsx.Code("unknown")
	case m.aliases[s] != "":
		return m.typeRef(m.aliases[s])
	}
	return m.choices(s)[0]
}

func (m *others) fieldsOf(s *blueprint.Shape) (fields []tsx.Field) {
	for _, member := range s.Fields {
		field := tsx.Field{Name: tsx.PropertyKey(member.Key), Optional: member.Optional, Type: m.choices(&member.Shape)}
		if choices := m.choices(&member.Shape); len(choices) == 1 {
			field.Type = choices[0]
		}
		if member.Key == blueprint.AnyKey {
			if field.Name = "[key: string]"; len(s.Fields) > 1 { // it would have to cover the other members too
				field.Type = tsx.Code("unknown")
			}
		}
		fields = append(fields, field)
	}
	return fields
}
