// Package gql reads the GraphQL documents that pages send and scripts hold.
package gql

import (
	"regexp"
	"strconv"
	"strings"

	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/formatter"
	"github.com/vektah/gqlparser/v2/parser"

	"github.com/extract-system-blueprint/esb/internal/base/ident"
	"github.com/extract-system-blueprint/esb/internal/lang/lexicon"
)

// maxTokens also bounds the parser's recursion.
const maxTokens = 20_000

var opening = regexp.MustCompile(`^\s*(#.*\s*)*((query|mutation|subscription)\s*(\w+\s*)?[({@]|fragment\s+\w+\s+on\s)`)

// Opens reports whether text begins with a keyword, as a document in a script does.
func Opens(text string) bool { return opening.MatchString(text) }

// Parse reads a document and empties its strings and numbers, which may be anyone's data. The size of a page stays. It returns nil for other text.
func Parse(text string) *ast.QueryDocument {
	doc, err := parser.ParseQueryWithTokenLimit(&ast.Source{Input: text}, maxTokens)
	if err != nil || len(doc.Operations)+len(doc.Fragments) == 0 {
		return nil
	}
	for _, op := range doc.Operations {
		for _, v := range op.VariableDefinitions {
			blank(v.Variable, v.DefaultValue)
		}
		blankDirectives(op.Directives)
		blankSelections(op.SelectionSet)
	}
	for _, f := range doc.Fragments {
		blankSelections(f.SelectionSet)
	}
	return doc
}

func blankSelections(set ast.SelectionSet) {
	aliases := 0
	each(set, func(s ast.Selection) {
		switch s := s.(type) {
		case *ast.Field:
			if ident.IsValue(s.Alias) && s.Alias != s.Name { // user_48213: user(…)
				aliases++
				s.Alias = s.Name + strconv.Itoa(aliases)
			}
			blankArguments(s.Arguments)
			blankDirectives(s.Directives)
		case *ast.InlineFragment:
			blankDirectives(s.Directives)
		case *ast.FragmentSpread:
			blankDirectives(s.Directives)
		}
	})
}

func blankDirectives(list ast.DirectiveList) {
	for _, d := range list {
		blankArguments(d.Arguments)
	}
}

func blankArguments(list ast.ArgumentList) {
	for _, a := range list {
		blank(a.Name, a.Value)
	}
}

func blank(name string, v *ast.Value) {
	if v == nil {
		return
	}
	switch v.Kind {
	case ast.StringValue, ast.BlockValue:
		v.Kind, v.Raw = ast.StringValue, ""
	case ast.FloatValue:
		v.Raw = "0.0"
	case ast.IntValue:
		if !lexicon.IsPageSize(name, v.Raw) {
			v.Raw = "0"
		}
	}
	for _, child := range v.Children {
		blank(child.Name, child.Value)
	}
}

// each visits the selections of a set at every depth.
func each(set ast.SelectionSet, visit func(ast.Selection)) {
	for _, s := range set {
		visit(s)
		switch s := s.(type) {
		case *ast.Field:
			each(s.SelectionSet, visit)
		case *ast.InlineFragment:
			each(s.SelectionSet, visit)
		}
	}
}

// Label names an operation as "query ListBoats", or by its first field if it has no name.
func Label(op *ast.OperationDefinition) string {
	name := op.Name
	each(op.SelectionSet, func(s ast.Selection) {
		if f, ok := s.(*ast.Field); ok && name == "" {
			name = f.Name
		}
	})
	return strings.TrimSpace(string(op.Operation) + " " + name)
}

// Document writes an operation with those of the fragments that it needs. It is empty if one is missing.
func Document(op *ast.OperationDefinition, fragments ast.FragmentDefinitionList) string {
	doc, whole := &ast.QueryDocument{Operations: ast.OperationList{op}}, true
	var include func(ast.Selection)
	include = func(s ast.Selection) {
		spread, ok := s.(*ast.FragmentSpread)
		if !ok || doc.Fragments.ForName(spread.Name) != nil {
			return
		}
		if f := fragments.ForName(spread.Name); f == nil {
			whole = false
		} else {
			doc.Fragments = append(doc.Fragments, f)
			each(f.SelectionSet, include)
		}
	}
	if each(op.SelectionSet, include); !whole {
		return ""
	}
	var text strings.Builder
	formatter.NewFormatter(&text, formatter.WithIndent("  ")).FormatQueryDocument(doc)
	return strings.TrimSpace(text.String())
}
