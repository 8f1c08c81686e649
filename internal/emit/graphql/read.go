package graphql

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// unknown is the scalar of a field whose value was not seen.
const unknown = "Unknown"

var plainName = regexp.MustCompile(`^[A-Za-z]\w*$`)

// knowledge is what one reading of the operations hands to the next.
type knowledge struct {
	// concrete holds the names that answers gave as __typename, and interfaces those that their objects also matched.
	concrete, interfaces map[string]bool
	// names holds, for each "Type.field", the names of its values' types.
	names map[string]map[string]bool
}

func newKnowledge(operations []operation) knowledge {
	k := knowledge{map[string]bool{}, map[string]bool{}, map[string]map[string]bool{}}
	for _, op := range operations {
		for _, a := range op.Answers {
			for _, s := range a.Shape.All() {
				k.concrete[s.Name] = true
			}
		}
	}
	return k
}

type schema struct {
	knowledge
	types      map[string]*object
	inputs     map[string]*input
	directives map[string]arguments
	// scalars holds a type that was seen for each name of a field.
	scalars map[string]blueprint.Type

	op operation
	// spread holds the fragments that are being read, since one may spread itself. steps bounds those that spread each other twice.
	spread map[string]bool
	steps  int
}

const maxSteps = 50_000

func newSchema(k knowledge) *schema {
	return &schema{
		knowledge: k, types: map[string]*object{}, inputs: map[string]*input{}, directives: map[string]arguments{},
		scalars: map[string]blueprint.Type{}, spread: map[string]bool{},
	}
}

// object is an object type or, if it has members, an interface or a union.
type object struct {
	name    string
	fields  []*field
	members map[string]bool
}

type field struct {
	name      string
	arguments arguments
	// Either object or scalar is its type, inside that many lists.
	object string
	scalar blueprint.Type
	lists  int
}

func (s *schema) object(name string) *object {
	if s.types[name] == nil {
		s.types[name] = &object{name: name, members: map[string]bool{}}
	}
	return s.types[name]
}

func (o *object) field(name string) *field {
	i := slices.IndexFunc(o.fields, func(f *field) bool { return f.name == name })
	if i < 0 {
		i, o.fields = len(o.fields), append(o.fields, &field{name: name, arguments: arguments{}})
	}
	return o.fields[i]
}

func scalarName(key string, t blueprint.Type) string {
	switch {
	case key == "id" && (t == blueprint.TypeUnknown || t.Family() == blueprint.TypeString):
		return "ID"
	case t == blueprint.TypeInteger:
		return "Int"
	}
	return cmp.Or(map[blueprint.Type]string{blueprint.TypeNumber: "Float", blueprint.TypeBoolean: "Boolean", blueprint.TypeString: "String"}[t.Family()], unknown)
}

func (s *schema) typeOf(f *field) string {
	name := cmp.Or(f.object, scalarName(f.name, cmp.Or(f.scalar, s.scalars[f.name])))
	return strings.Repeat("[", f.lists) + name + strings.Repeat("]", f.lists)
}

func (s *schema) read(op operation) {
	s.op, s.steps = op, 0
	var roots []*blueprint.Shape
	for _, a := range op.Answers {
		if data := a.Shape.Field("data"); data != nil {
			roots = append(roots, &data.Shape)
		}
	}
	definition := op.doc.Operations[0]
	s.readVariables(definition.VariableDefinitions)
	s.readDirectives(definition.Directives)
	s.readSelections(s.object(naming.Pascal(string(definition.Operation))), definition.SelectionSet, roots)
}

// fragmentOf returns the condition and the selections of a fragment. It is not ok for a field.
func (s *schema) fragmentOf(selection ast.Selection) (condition string, set ast.SelectionSet, ok bool) {
	switch f := selection.(type) {
	case *ast.InlineFragment:
		s.readDirectives(f.Directives)
		return f.TypeCondition, f.SelectionSet, true
	case *ast.FragmentSpread:
		s.readDirectives(f.Directives)
		if definition := s.op.doc.Fragments.ForName(f.Name); definition != nil && !s.spread[f.Name] {
			return definition.TypeCondition, definition.SelectionSet, true
		}
	}
	return "", nil, false
}

// readSelections reads what is asked of parent. The answers had objects of these shapes there.
func (s *schema) readSelections(parent *object, set ast.SelectionSet, shapes []*blueprint.Shape) {
	for _, selection := range set {
		if s.steps++; s.steps > maxSteps {
			return
		}
		if f, ok := selection.(*ast.Field); ok {
			s.readField(parent, f, shapes)
		} else if condition, inner, ok := s.fragmentOf(selection); ok {
			name := ""
			if spread, ok := selection.(*ast.FragmentSpread); ok {
				name = spread.Name
			}
			s.spread[name] = true
			s.readFragment(parent, s.object(cmp.Or(condition, parent.name)), inner, shapes)
			delete(s.spread, name)
		}
	}
}

func (s *schema) readFragment(parent, on *object, set ast.SelectionSet, shapes []*blueprint.Shape) {
	if s.concrete[on.name] {
		shapes = slices.DeleteFunc(slices.Clone(shapes), func(x *blueprint.Shape) bool { return x.Name != "" && x.Name != on.name })
	}
	for _, x := range shapes {
		if f, ok := set[0].(*ast.Field); ok && !s.concrete[on.name] && plainName.MatchString(x.Name) && x.Field(f.Alias) != nil {
			s.interfaces[on.name], on.members[s.object(x.Name).name] = true, true
		}
	}
	switch {
	case on == parent || s.interfaces[on.name] && len(parent.members) > 0:
	case s.interfaces[on.name] || s.concrete[parent.name]:
		on.members[parent.name] = true
	default:
		parent.members[on.name] = true
	}
	s.readSelections(on, set, shapes)
}

func (s *schema) readField(parent *object, selection *ast.Field, shapes []*blueprint.Shape) {
	if s.readDirectives(selection.Directives); strings.HasPrefix(selection.Name, "__") {
		return
	}
	f := parent.field(selection.Name)
	s.readArguments(f.arguments, selection.Name, selection.Arguments)
	var values []*blueprint.Shape
	for _, x := range shapes {
		if m := x.Field(selection.Alias); m != nil {
			values = append(values, f.unwrap(&m.Shape, 0)...)
		}
	}
	if len(selection.SelectionSet) == 0 {
		for _, x := range values {
			f.scalar = f.scalar.Widen(x.Type)
		}
		s.scalars[f.name] = cmp.Or(s.scalars[f.name], f.scalar)
		return
	}
	child := s.typeUnder(parent, selection, values)
	f.object = child.name
	if len(s.op.Answers) == 0 && naming.IsPlural(f.name) && !strings.HasSuffix(child.name, "Connection") && (f.name == "edges" || !selects(selection, naming.Wrappers.Has)) {
		f.lists = max(f.lists, 1)
	}
	s.readSelections(child, selection.SelectionSet, values)
}

// unwrap counts the lists around a value, and returns its alternatives.
func (f *field) unwrap(x *blueprint.Shape, lists int) (kinds []*blueprint.Shape) {
	f.lists = max(f.lists, lists)
	switch {
	case x == nil:
	case x.Type == blueprint.TypeArray:
		return f.unwrap(x.Items, lists+1)
	case x.Type == blueprint.TypeMixed:
		return x.Variants
	default:
		return []*blueprint.Shape{x}
	}
	return nil
}

func selects(f *ast.Field, is func(name string) bool) bool {
	return slices.ContainsFunc(f.SelectionSet, func(s ast.Selection) bool {
		inner, ok := s.(*ast.Field)
		return ok && len(inner.SelectionSet) > 0 && is(inner.Name)
	})
}

// typeUnder names a field's type as the answers and the fragments do, or else after the field.
func (s *schema) typeUnder(parent *object, f *ast.Field, values []*blueprint.Shape) *object {
	slot := parent.name + "." + f.Name
	if s.names[slot] == nil {
		s.names[slot] = map[string]bool{}
	}
	for _, x := range values {
		if plainName.MatchString(x.Name) {
			s.names[slot][x.Name] = true
		}
	}
	for _, selection := range f.SelectionSet {
		if condition, _, _ := s.fragmentOf(selection); condition != "" {
			s.names[slot][condition] = true
		}
	}
	names := slices.DeleteFunc(sorted(s.names[slot]), func(name string) bool { return s.interfaces[name] })
	if len(names) == 1 {
		return s.object(names[0])
	}
	name := nameAfter(parent.name, f)
	if len(names) > 1 {
		name += "Result"
	}
	t := s.object(name)
	for _, member := range names {
		t.members[s.object(member).name] = true
	}
	return t
}

func nameAfter(parent string, f *ast.Field) string {
	holder := strings.TrimSuffix(strings.TrimSuffix(parent, "Connection"), "Edge")
	name := naming.Entity(f.Name)
	switch {
	case f.Name == "edges":
		return holder + "Edge"
	case holder != parent && (f.Name == "node" || f.Name == "nodes"):
		return holder
	case f.Name == "pageInfo":
		return "PageInfo"
	case naming.Wrappers.Has(f.Name) || !plainName.MatchString(name) || builtIn[name] || name == "Query":
		return parent + naming.Pascal(naming.Singular(f.Name))
	case parent == "Mutation":
		return naming.Pascal(f.Name) + "Payload"
	case selects(f, func(inner string) bool { return inner == "edges" || inner == "nodes" }):
		return name + "Connection"
	}
	return name
}
