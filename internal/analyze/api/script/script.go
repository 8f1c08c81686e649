// Package script finds the endpoints, GraphQL operations and router paths that
// JavaScript names. It parses the code, and never runs it.
package script

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/gql"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const (
	// MaxBytes is the largest script that is parsed. Its tree takes some fifteen times as much.
	MaxBytes = 16 << 20
	// maxNames bounds each list of one script.
	maxNames = 1000
)

// Names is what one script names.
type Names struct {
	Mentions []Mention `json:"mentions,omitzero"`
	// Bases are the baseURL options of HTTP clients.
	Bases      []string    `json:"bases,omitzero"`
	Operations []Operation `json:"operations,omitzero"`
	Routes     []string    `json:"routes,omitzero"`
	// Unread is true for a script that is too large or does not parse.
	Unread bool `json:"unread,omitzero"`
}

// IsEmpty reports whether there is nothing to say of the script.
func (n Names) IsEmpty() bool {
	return len(n.Mentions)+len(n.Bases)+len(n.Operations)+len(n.Routes) == 0 && !n.Unread
}

// Use is what the code does with an address.
type Use string

// The uses.
const (
	Fetched   Use = "fetched"   // given to the browser's own fetch or XMLHttpRequest
	Requested Use = "requested" // given to a client, which may put its base before it
	Socket    Use = "socket"
	Events    Use = "events"
	Linked    Use = "linked"  // the target of a link or a picture
	Written   Use = "written" // it looks like an API's, and its use does not show
)

// Mention is an address in a script.
type Mention struct {
	Use    Use    `json:"use"`
	Method string `json:"method,omitzero"`
	// Base is set where the code computes the start of the address: {apiUrl}, or {} if that has no name.
	Base   string `json:"base,omitzero"`
	Origin string `json:"origin,omitzero"`
	// Path has {name} or {} for each part that the code computes.
	Path  string           `json:"path"`
	Query []string         `json:"query,omitzero"`
	Body  *blueprint.Shape `json:"body,omitzero"`
}

// Operation is a GraphQL operation. Its document is absent if the script holds it compiled, or in part.
type Operation struct {
	Label    string `json:"label"`
	Document string `json:"document,omitzero"`
}

// Read returns what the scripts name. They are read one by one, as a page's inline scripts are.
func Read(scripts ...[]byte) Names {
	r := &reader{claimed: map[string]bool{}, known: map[string]int{}}
	for _, code := range scripts {
		if len(code) > MaxBytes {
			r.Unread = true
			continue
		}
		// The parser appends to its input, and may write to it.
		tree, err := js.Parse(parse.NewInputBytes(bytes.Clone(bytes.TrimPrefix(code, []byte("\ufeff")))), js.Options{})
		if err != nil {
			r.Unread = true
			continue
		}
		r.values = assignmentsIn(tree)
		js.Walk(r, tree)
	}
	return r.finish()
}

// reader walks a script's tree.
type reader struct {
	Names
	*values
	documents ast.QueryDocument
	// claimed holds the paths whose use shows, and known the place of each mention.
	claimed map[string]bool
	known   map[string]int
	// parents are the routes that enclose the node.
	parents []parentRoute
}

func (r *reader) Enter(n js.INode) js.IVisitor {
	switch n := n.(type) {
	case *js.CallExpr:
		r.readCall(n)
		if r.enterElement(n); calleeName(n.X) == "concat" {
			return r.readText(n)
		}
	case *js.UnaryExpr:
		if call, ok := bare(n).(*js.CallExpr); ok && n.Op == js.AwaitToken {
			r.readAwaited(call)
		}
	case *js.NewExpr:
		r.readConstructor(n)
	case *js.ObjectExpr:
		r.readOptions(n)
		r.readCompiledOperation(n)
		r.enterRoute(n, n)
	case *js.BinaryExpr:
		if n.Op == js.AddToken {
			return r.readText(n)
		}
		if n.Op == js.EqEqEqToken || n.Op == js.EqEqToken || n.Op == js.NotEqEqToken || n.Op == js.NotEqToken {
			r.claimLiteral(n.X)
			r.claimLiteral(n.Y)
		}
	case *js.TemplateExpr:
		return r.readText(n)
	case *js.LiteralExpr:
		if n.TokenType == js.StringToken {
			return r.readText(n)
		}
	}
	return r
}

func (r *reader) Exit(n js.INode) {
	if last := len(r.parents) - 1; last >= 0 && r.parents[last].node == n {
		r.parents = r.parents[:last]
	}
}

// readText reads a text as a whole, and then only the code in it, so that no fragment is taken for a path.
func (r *reader) readText(e js.IExpr) js.IVisitor {
	var literal strings.Builder
	for _, p := range piecesOf(e) {
		if literal.WriteString(p.text); p.code != nil {
			js.Walk(r, p.code)
		}
	}
	text := literal.String()
	if strings.Contains(text, "{") && gql.Opens(text) {
		if doc := gql.Parse(text); doc != nil {
			r.documents.Operations = append(r.documents.Operations, doc.Operations...)
			r.documents.Fragments = append(r.documents.Fragments, doc.Fragments...)
		}
	} else if strings.Contains(text, "/") {
		r.mention(e, Mention{Use: Written})
	}
	return nil
}

// readCompiledOperation reads the tree that graphql-tag's loader and the code generators ship in place of text.
func (r *reader) readCompiledOperation(o *js.ObjectExpr) {
	if stringOf(member(o, "kind")) != "OperationDefinition" {
		return
	}
	kind, name := stringOf(member(o, "operation")), stringOf(member(member(o, "name"), "value"))
	if identifier.MatchString(name) && slices.Contains([]string{"query", "mutation", "subscription"}, kind) {
		r.Operations = append(r.Operations, Operation{Label: kind + " " + name})
	}
}

func (r *reader) finish() Names {
	for _, op := range r.documents.Operations {
		r.Operations = append(r.Operations, Operation{gql.Label(op), gql.Document(op, r.documents.Fragments)})
	}
	slices.SortFunc(r.Operations, func(a, b Operation) int {
		return cmp.Or(cmp.Compare(a.Label, b.Label), cmp.Compare(b.Document, a.Document))
	})
	r.Operations = slices.CompactFunc(r.Operations, func(a, b Operation) bool { return a.Label == b.Label })
	r.Mentions = slices.DeleteFunc(r.Mentions, func(m Mention) bool { return m.Use == Written && r.claimed[m.Path] })
	slices.SortStableFunc(r.Mentions, func(a, b Mention) int { return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Method, b.Method)) })
	slices.Sort(r.Routes)
	slices.Sort(r.Bases)
	return Names{first(r.Mentions), first(slices.Compact(r.Bases)), first(r.Operations), first(slices.Compact(r.Routes)), r.Unread}
}

func first[T any](list []T) []T {
	if len(list) == 0 {
		return nil
	}
	return list[:min(len(list), maxNames)]
}
