package graphql

import (
	"cmp"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/shape"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

var (
	builtIn         = map[string]bool{"Int": true, "Float": true, "String": true, "Boolean": true, "ID": true, unknown: true}
	knownDirectives = map[string]bool{"include": true, "skip": true, "defer": true}
	literalTypes    = map[ast.ValueKind]string{ast.IntValue: "Int", ast.FloatValue: "Float", ast.StringValue: "String", ast.BooleanValue: "Boolean"}
)

// input is a type that is sent: an enum with values, an input object with a shape, or else a scalar.
type input struct {
	values map[string]bool
	shape  *blueprint.Shape
}

// argument has the type that a variable declares, which is sure, or that a literal shows.
type argument struct{ declared, shown string }

type arguments map[string]argument

func (list arguments) String() string {
	var parts []string
	for _, name := range sorted(list) {
		parts = append(parts, name+": "+cmp.Or(list[name].declared, list[name].shown))
	}
	if parts == nil {
		return ""
	}
	return "(" + strings.Join(parts, ", ") + ")"
}

func (s *schema) input(name string) *input {
	if s.inputs[name] == nil {
		s.inputs[name] = &input{values: map[string]bool{}}
	}
	return s.inputs[name]
}

func (s *schema) readVariables(list ast.VariableDefinitionList) {
	for _, v := range list {
		if builtIn[v.Type.Name()] {
			continue
		}
		in := s.input(v.Type.Name())
		if sent := s.op.Body.Field(v.Variable); sent != nil && v.DefaultValue == nil {
			if object := cmp.Or(sent.Items, &sent.Shape); object.Type == blueprint.TypeObject {
				in.shape = shape.Merge(in.shape, object)
			}
		}
	}
}

func (s *schema) readDirectives(list ast.DirectiveList) {
	for _, d := range list {
		if !knownDirectives[d.Name] {
			if s.directives[d.Name] == nil {
				s.directives[d.Name] = arguments{}
			}
			s.readArguments(s.directives[d.Name], d.Name, d.Arguments)
		}
	}
}

func (s *schema) readArguments(known arguments, owner string, list ast.ArgumentList) {
	for _, a := range list {
		found := known[a.Name]
		if v := s.op.doc.Operations[0].VariableDefinitions.ForName(a.Value.Raw); a.Value.Kind == ast.Variable && v != nil {
			// One operation's demand for it does not show that the server makes it.
			found.declared = cmp.Or(found.declared, strings.TrimSuffix(v.Type.String(), "!"))
		} else if shown := s.literalType(naming.Pascal(owner, a.Name), a.Value); found.shown == "" || found.shown == "Int" || found.shown == unknown {
			found.shown = shown
		}
		known[a.Name] = found
	}
}

// literalType gives an enum or an object the name that is offered.
func (s *schema) literalType(name string, v *ast.Value) string {
	switch v.Kind {
	case ast.EnumValue:
		s.input(name).values[v.Raw] = true
		return name
	case ast.ObjectValue:
		s.input(name + "Input")
		return name + "Input"
	case ast.ListValue:
		item := unknown
		for _, child := range v.Children {
			item = s.literalType(name, child.Value)
		}
		return "[" + item + "]"
	}
	return cmp.Or(literalTypes[v.Kind], unknown)
}

func (s *schema) defineInput(name string) string {
	in := s.inputs[name]
	if len(in.values) > 0 {
		return block("enum "+name, sorted(in.values))
	}
	var lines []string
	for _, m := range cmp.Or(in.shape, &blueprint.Shape{}).Fields {
		if plainName.MatchString(m.Key) && m.Type == blueprint.TypeArray {
			lines = append(lines, m.Key+": ["+scalarName("", cmp.Or(m.Items, &blueprint.Shape{}).Type)+"]")
		} else if plainName.MatchString(m.Key) {
			lines = append(lines, m.Key+": "+scalarName(m.Key, m.Type))
		}
	}
	if lines == nil {
		return "scalar " + name
	}
	return block("input "+name, lines)
}
