package script

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2/js"
)

var (
	identifier = regexp.MustCompile(`^[A-Za-z_]\w{0,59}$`)
	escape     = regexp.MustCompile(`(?s)\\(u[0-9A-Fa-f]{4}|x[0-9A-Fa-f]{2}|.)`)
)

// unescape gives the text between a literal's quotes.
func unescape(raw []byte) string {
	if !slices.Contains(raw, '\\') {
		return string(raw)
	}
	return escape.ReplaceAllStringFunc(string(raw), func(sequence string) string {
		if r, _, _, err := strconv.UnquoteChar(sequence, 0); err == nil {
			return string(r)
		}
		return sequence[1:]
	})
}

// bare removes brackets, await, and the comma of (0, client.get).
func bare(e js.IExpr) js.IExpr {
	switch n := e.(type) {
	case *js.GroupExpr:
		return bare(n.X)
	case *js.CommaExpr:
		return bare(n.List[len(n.List)-1])
	case *js.UnaryExpr:
		if n.Op == js.AwaitToken {
			return bare(n.X)
		}
	}
	return e
}

// stringOf is the text of a literal, or "". Some minifiers write every string as a template.
func stringOf(e js.IExpr) string {
	text, _ := literalOf(e)
	return text
}

func literalOf(e js.IExpr) (string, bool) {
	switch n := e.(type) {
	case *js.LiteralExpr:
		if n.TokenType == js.StringToken {
			return unescape(n.Data[1 : len(n.Data)-1]), true
		}
	case *js.TemplateExpr:
		if len(n.List) == 0 {
			return unescape(n.Tail[1 : len(n.Tail)-1]), true
		}
	}
	return "", false
}

// calleeName is the last name of a variable or a chain of members, or "".
func calleeName(e js.IExpr) string {
	switch n := bare(e).(type) {
	case *js.Var:
		return string(n.Name())
	case *js.DotExpr:
		return n.Y.String()
	}
	return ""
}

func keyOf(p js.Property) string {
	name := p.Name
	if method, ok := p.Value.(*js.MethodDecl); ok {
		name = &method.Name.PropertyName
	}
	if name == nil || name.IsComputed() {
		return ""
	}
	return strings.Trim(string(name.Literal.Data), `"'`)
}

// member returns the value under the first of the keys that an object literal has, or nil.
func member(e js.IExpr, keys ...string) js.IExpr {
	if o, ok := e.(*js.ObjectExpr); ok {
		for _, p := range o.List {
			if slices.Contains(keys, keyOf(p)) {
				return p.Value
			}
		}
	}
	return nil
}

func argument(args *js.Args, i int) js.IExpr {
	if args == nil || i >= len(args.List) {
		return nil
	}
	return bare(args.List[i].Value)
}

// piece is a part of a text that the code puts together: literal text, or code.
type piece struct {
	text string
	code js.IExpr
}

// piecesOf flattens a + b, templates and a.concat(b).
func piecesOf(e js.IExpr) []piece { return appendPieces(nil, e) }

func appendPieces(pieces []piece, e js.IExpr) []piece {
	if text, ok := literalOf(e); ok {
		return append(pieces, piece{text: text})
	}
	switch n := e.(type) {
	case *js.BinaryExpr:
		if n.Op == js.AddToken {
			return appendPieces(appendPieces(pieces, n.X), n.Y)
		}
	case *js.TemplateExpr:
		for _, part := range n.List { // each is `text${ or }text${
			pieces = append(pieces, piece{text: unescape(part.Value[1 : len(part.Value)-2])}, piece{code: part.Expr})
		}
		return append(pieces, piece{text: unescape(n.Tail[1 : len(n.Tail)-1])})
	case *js.CallExpr:
		if dot, ok := n.X.(*js.DotExpr); ok && calleeName(dot) == "concat" {
			pieces = appendPieces(pieces, dot.X)
			for _, arg := range n.Args.List {
				pieces = appendPieces(pieces, arg.Value)
			}
			return pieces
		}
		if calleeName(n.X) == "concat" { // a function of that name: only its arguments are code to read
			return append(pieces, piece{code: &js.NewExpr{X: n.X, Args: &n.Args}})
		}
	}
	return append(pieces, piece{code: e})
}
