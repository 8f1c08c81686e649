// Package graphql writes the part of a GraphQL schema that a blueprint's operations show.
package graphql

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/gql"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// File is its path in an output folder.
const File = "exports/schema.graphql"

// maxRounds bounds the readings. Each may rename a type, which tells the next more about the types under it.
const maxRounds = 6

// Schema returns the schema, or nil where no operation's text is known. It names
// in a comment each operation that is missing from it, or that does not validate against it.
func Schema(api blueprint.API, l lang.Lang) []byte {
	var operations []operation
	var missing []string
	for i, e := range api.Endpoints {
		if doc := gql.Parse(e.Document); doc != nil && len(doc.Operations) > 0 {
			operations = append(operations, operation{&api.Endpoints[i], doc})
		} else if e.Protocol == blueprint.GraphQL {
			missing = append(missing, e.Operation)
		}
	}
	if operations == nil {
		return nil
	}
	known, text := newKnowledge(operations), ""
	for range maxRounds {
		s := newSchema(known)
		for _, op := range operations {
			s.read(op)
		}
		before := text
		if text = s.String(); text == before {
			break
		}
	}
	comments := []string{l.T("api.schema-about"), l.T("notice.reference-only")}
	if missing != nil {
		comments = append(comments, l.T("api.schema-lacks", l.List(missing)))
	}
	if failed := invalid(text, operations); failed != nil {
		comments = append(comments, l.T("api.schema-rejects", l.List(failed)))
	}
	return []byte("# " + strings.Join(comments, "\n# ") + "\n" + text)
}

type operation struct {
	*blueprint.Endpoint
	doc *ast.QueryDocument
}

func invalid(text string, operations []operation) (names []string) {
	schema, err := gqlparser.LoadSchema(&ast.Source{Input: text})
	for _, op := range operations {
		if err != nil {
			names = append(names, op.Operation)
		} else if _, faults := gqlparser.LoadQueryWithRules(schema, op.Document, nil); len(faults) > 0 {
			names = append(names, op.Operation)
		}
	}
	return names
}

func sorted[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

// String writes the definitions, each after a blank line.
func (s *schema) String() string {
	s.inherit()
	var b strings.Builder
	s.object("Query") // a schema must have one
	for _, name := range sorted(s.types) {
		b.WriteString("\n" + s.define(s.types[name]) + "\n")
	}
	for _, name := range sorted(s.inputs) {
		b.WriteString("\n" + s.defineInput(name) + "\n")
	}
	for _, name := range sorted(s.directives) {
		fmt.Fprintf(&b, "\ndirective @%s%s on QUERY | MUTATION | SUBSCRIPTION | FIELD | FRAGMENT_SPREAD | INLINE_FRAGMENT\n", name, s.directives[name])
	}
	if text := b.String(); strings.Contains(text, unknown) && s.types[unknown] == nil && s.inputs[unknown] == nil {
		b.WriteString("\nscalar " + unknown + "\n")
	}
	return b.String()
}

func (s *schema) define(t *object) string {
	members := s.membersOf(t.name)
	if members != nil && len(t.fields) == 0 {
		return "union " + t.name + " = " + strings.Join(members, " | ")
	}
	head, lines := "type "+t.name, []string{}
	if members != nil {
		head = "interface " + t.name
	} else if interfaces := s.interfacesOf(t.name); interfaces != nil {
		head += " implements " + strings.Join(interfaces, " & ")
	}
	for _, f := range t.fields {
		lines = append(lines, f.name+f.arguments.String()+": "+s.typeOf(f))
	}
	if len(lines) == 0 {
		lines = append(lines, "_unseen: "+unknown)
	}
	return block(head, lines)
}

func block(head string, lines []string) string {
	return head + " {\n  " + strings.Join(lines, "\n  ") + "\n}"
}

// inherit gives each object the fields of its interfaces.
func (s *schema) inherit() {
	for _, name := range sorted(s.types) {
		for _, parent := range s.interfacesOf(name) {
			for _, f := range s.types[parent].fields {
				own := s.types[name].field(f.name)
				maps.Copy(f.arguments, own.arguments)
				*own = *f
			}
		}
	}
}

// membersOf lists the object types that an abstract type may be.
func (s *schema) membersOf(name string) (members []string) {
	seen := map[string]bool{name: true}
	for queue := sorted(s.types[name].members); len(queue) > 0; queue = queue[1:] {
		if next := queue[0]; !seen[next] {
			seen[next], queue = true, append(queue, sorted(s.types[next].members)...)
			if len(s.types[next].members) == 0 {
				members = append(members, next)
			}
		}
	}
	return members
}

func (s *schema) interfacesOf(name string) (interfaces []string) {
	for _, parent := range sorted(s.types) {
		if t := s.types[parent]; len(t.members) > 0 && len(t.fields) > 0 && slices.Contains(s.membersOf(parent), name) {
			interfaces = append(interfaces, parent)
		}
	}
	return interfaces
}
