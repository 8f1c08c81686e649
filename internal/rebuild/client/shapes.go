package client

import (
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
	"github.com/extract-system-blueprint/esb/internal/rebuild/plan"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// Names are what the project calls a resource's parts.
type Names struct {
	// Module is the name of its files, and of its table's variable.
	Module string
	// Type is a record's, and Input the Zod shape of what a caller sends.
	Type, Input string
}

// takenTypes are TypeScript's own, and those that a resource's files import.
var takenTypes = strings.Fields("Array Record Promise Partial Required Page Id Row Resource Hono")

// NamesOf names a resource's parts.
func NamesOf(r *plan.Resource) Names {
	names := Names{Module: naming.Camel(r.Many), Type: naming.Pascal(r.One), Input: naming.Camel(r.One + " input")}
	if slices.Contains(takenTypes, names.Type) {
		names.Type += "Record"
	}
	return names
}

func (n Names) inputType() string { return strings.TrimSuffix(n.Type, "Record") + "Input" }

var zod = tsx.Chain{Head: tsx.Ref{Name: "z", From: "zod"}}

// shapeFile writes the Zod shape that the server and the forms both check a record's input against.
type shapeFile struct {
	*tsx.File
	names *naming.Scope
}

func shapeOf(r *plan.Resource) []byte {
	names := NamesOf(r)
	f := shapeFile{&tsx.File{}, naming.NewScope(naming.Camel, "z", names.Input)}
	var inputs tsx.Object
	var given []tsx.Field
	for _, c := range r.Columns {
		if c == r.ID || c.Stamp != plan.NoStamp {
			given = append(given, tsx.Field{Name: tsx.PropertyKey(c.Key), Type: scalarType(c.Shape)})
		} else {
			inputs = append(inputs, tsx.Property{Key: c.Key, Value: f.column(c)})
		}
	}
	f.Const("export const "+names.Input, nil, objectOf(inputs))
	f.Const("export type "+names.inputType(), nil, tsx.Generic{Base: tsx.Code("z.infer"), Arg: tsx.Ref{Name: "typeof " + names.Input}})
	f.Const("export type "+names.Type, nil, tsx.TypeLiteral{Base: tsx.Code("Required<" + names.inputType() + ">"), Fields: given})
	return f.Bytes()
}

func objectOf(members tsx.Object) tsx.Expr {
	return tsx.CallWith{Func: tsx.Ref{Name: "z", From: "zod", After: ".object"}, Arg: members}
}

func scalarType(s *blueprint.Shape) tsx.Code { return tsx.Code(s.Type.Family()) }

func (f shapeFile) column(c *plan.Column) tsx.Chain {
	shape := f.value(c.Shape, c.Key)
	if c.Is(blueprint.TypeString) && c.Shape.Enum == nil {
		if c.Required {
			shape = shape.Then("min", tsx.Number(1))
		}
		if c.Refers == nil {
			shape = shape.Then("max", tsx.Number(c.MaxLength))
		}
	}
	if c.Nullable {
		shape = shape.Then("nullish")
	} else if !c.Required {
		shape = shape.Then("optional")
	}
	if c.Refers != nil {
		return shape.Then("meta", tsx.Object{{Key: "references", Value: tsx.String(naming.Kebab(c.Refers.Many))}})
	}
	return shape
}

var zodTypes = map[blueprint.Type]string{
	blueprint.TypeBoolean: "boolean", blueprint.TypeInteger: "int", blueprint.TypeNumber: "number", blueprint.TypeString: "string", blueprint.TypeLocalDateTime: "string",
	blueprint.TypeEmail: "email", blueprint.TypeURL: "url", blueprint.TypeUUID: "guid", blueprint.TypeDate: "iso.date",
}

// value returns a shape's schema. An object and an enum get a constant of their own, named for their key.
func (f shapeFile) value(s *blueprint.Shape, key string) tsx.Chain {
	switch {
	case s == nil:
	case s.Enum != nil:
		var values tsx.Array
		for _, value := range s.Enum {
			values = append(values, tsx.String(value))
		}
		return f.named(key, tsx.Hug{Func: tsx.Ref{Name: "z", From: "zod", After: ".enum"}, Args: []tsx.Expr{values}})
	case s.Type == blueprint.TypeDateTime:
		return tsx.Chain{Head: tsx.Ref{Name: "z", From: "zod"}}.Then("iso.datetime", tsx.Object{{Key: "offset", Value: tsx.True}})
	case zodTypes[s.Type] != "":
		return zod.Then(zodTypes[s.Type])
	case s.Type == blueprint.TypeArray:
		return zod.Then("array", f.member(s.Items, false, key+" item"))
	case s.Type == blueprint.TypeMixed:
		var variants tsx.Array
		for _, variant := range s.Variants {
			variants = append(variants, f.value(variant, key+" form"))
		}
		return f.named(key, tsx.Hug{Func: tsx.Ref{Name: "z", From: "zod", After: ".union"}, Args: []tsx.Expr{variants}})
	case s.Type == blueprint.TypeObject && (len(s.Fields) == 0 || s.Field(blueprint.AnyKey) != nil):
		return zod.Then("looseObject", tsx.Object{})
	case s.Type == blueprint.TypeObject:
		var members tsx.Object
		for _, m := range s.Fields {
			if m.Key != "__proto__" {
				members = append(members, tsx.Property{Key: m.Key, Value: f.member(&m.Shape, m.Optional, m.Key)})
			}
		}
		return f.named(key, objectOf(members))
	}
	return zod.Then("unknown")
}

func (f shapeFile) member(s *blueprint.Shape, isOptional bool, key string) tsx.Chain {
	switch shape := f.value(s, key); {
	case s == nil:
		return shape
	case s.Type == blueprint.TypeUnknown, isOptional && !s.Nullable:
		return shape.Then("optional")
	case s.Nullable && isOptional:
		return shape.Then("nullish")
	case s.Nullable:
		return shape.Then("nullable")
	default:
		return shape
	}
}

func (f shapeFile) named(key string, schema tsx.Expr) tsx.Chain {
	words := strings.Join(naming.Words(key), " ")
	name := f.names.Take(words, naming.Join(words, "shape"), "part")
	f.Const("const "+name, nil, schema)
	return tsx.Chain{Head: tsx.Code(name)}
}
