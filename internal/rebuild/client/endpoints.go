package client

import (
	"cmp"
	"net/http"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// endpoint is a function of the client.
type endpoint struct {
	*blueprint.Endpoint
	name, group string
	// query has a member for each parameter that a caller may give, and answer is absent unless JSON was seen.
	query, answer *blueprint.Shape
}

func (e *endpoint) pathParameters() []blueprint.Parameter {
	return slices.DeleteFunc(slices.Clone(e.Parameters), func(p blueprint.Parameter) bool { return p.In != blueprint.InPath })
}

// hasInput reports whether the function takes a body, variables or an input.
func (e *endpoint) hasInput() bool {
	switch {
	case e.Protocol == blueprint.GraphQL:
		return strings.Contains(e.Document, "$")
	case e.Body != nil:
		return e.Method != http.MethodGet || e.Protocol == blueprint.TRPC
	}
	return e.Usage == blueprint.Named && slices.Contains([]string{http.MethodPost, http.MethodPut, http.MethodPatch}, e.Method)
}

func (m *others) declareEndpoint(e *endpoint) {
	holder := naming.Pascal(e.name)
	action, _, _ := strings.Cut(e.Operation, "=")
	query := &blueprint.Shape{Type: blueprint.TypeObject}
	for _, p := range e.Parameters {
		if p.In == blueprint.InQuery && p.Name != action && p.Name != blueprint.AnyKey {
			query.Fields = append(query.Fields, &blueprint.Member{Key: p.Name, Optional: true, Shape: blueprint.Shape{Type: p.Type}})
		}
	}
	if query.Fields != nil && (e.Protocol == blueprint.REST || e.Protocol == blueprint.RPC) {
		e.query = query
		m.declare(query, origin{holder + "Query", "", e.group})
	}
	if e.hasInput() {
		m.declareInner(e.Body, origin{holder + "Input", "", e.group})
	}
	if a := e.Success(); a != nil && !e.Protocol.IsStream() {
		e.answer = a.Shape
		m.declareInner(e.answer, origin{holder + "Response", "", e.group})
	}
}

func (m *others) resultOf(e *endpoint) tsx.Expr {
	switch a := e.Success(); {
	case a == nil || a.Shape != nil:
		return m.innerType(e.answer)
	case strings.HasPrefix(a.ContentType, "text/"):
		return tsx.Code("string")
	}
	return tsx.Code("unknown")
}

// address returns the function's parameters for the path, and the path as request takes it.
func (e *endpoint) address() (params []tsx.Field, call tsx.Object) {
	path, values := cmp.Or(e.Path, "/graphql"), tsx.Object{}
	for _, p := range e.pathParameters() {
		name, kind := identifier(p.Name), "string"
		if p.Type == blueprint.TypeInteger {
			kind = "number"
		}
		if p.Spans {
			path = strings.Replace(path, "{"+p.Name+"}", "{+"+p.Name+"}", 1)
		}
		params, values = append(params, tsx.Field{Name: name, Type: tsx.Code(kind)}), append(values, tsx.Property{Key: p.Name, Value: tsx.Code(name)})
	}
	if e.Protocol == blueprint.RPC && !e.IsJSONRPC() {
		path += "?" + e.Operation
	}
	if call = (tsx.Object{{Key: "path", Value: tsx.String(path)}}); len(values) > 0 {
		call = append(call, tsx.Property{Key: "params", Value: values})
	}
	return params, call
}

var encodings = map[string]tsx.String{"application/x-www-form-urlencoded": "form", "multipart/form-data": "multipart"}

// message returns the properties of a call that carry its input.
func (e *endpoint) message() tsx.Object {
	var body tsx.Object
	input := tsx.Code("input")
	switch {
	case e.Protocol == blueprint.GraphQL:
		if body = (tsx.Object{{Key: "query", Value: tsx.String(strings.Join(strings.Fields(e.Document), " "))}}); e.hasInput() {
			body = append(body, tsx.Property{Key: "variables", Value: input})
		}
	case e.IsJSONRPC():
		body = tsx.Object{{Key: "jsonrpc", Value: tsx.String("2.0")}, {Key: "id", Value: tsx.Number(1)}, {Key: "method", Value: tsx.String(e.Operation)}}
		if e.hasInput() {
			body = append(body, tsx.Property{Key: "params", Value: input})
		}
	case !e.hasInput():
		return nil
	case e.Method == http.MethodGet:
		return tsx.Object{{Key: "query", Value: tsx.Object{{Key: "input", Value: tsx.Code("JSON.stringify(input)")}}}}
	case encodings[e.BodyType] != "":
		return tsx.Object{{Key: "body", Value: input}, {Key: "encoding", Value: encodings[e.BodyType]}}
	default:
		return tsx.Object{{Key: "body", Value: input}}
	}
	return tsx.Object{{Key: "body", Value: body}}
}

var usageNotes = map[blueprint.Usage]string{
	blueprint.Attempted: "The site tried to call this. No answer was seen.",
	blueprint.Named:     "The site's scripts name this. No call was seen.",
}

func (m *others) writeFunction(f *tsx.File, e *endpoint) {
	params, call := e.address()
	if e.Protocol.IsStream() {
		call = slices.Concat(tsx.Object{{Key: "kind", Value: tsx.String(e.Protocol)}}, call, tsx.Object{{Key: "onMessage", Value: tsx.Code("onMessage")}})
		params = append(params, tsx.Field{Name: "onMessage", Type: tsx.Code("(data: string) => void")})
		f.Function("export function "+e.name, params, tsx.Code("() => void"), tsx.Return{Value: tsx.CallWith{Func: tsx.Ref{Name: "listen", From: "~/api/request"}, Arg: call}})
		return
	}
	method := e.Method
	if e.Protocol == blueprint.GraphQL {
		method = http.MethodPost
	}
	call = slices.Concat(tsx.Object{{Key: "method", Value: tsx.String(method)}}, call, e.message())
	if e.hasInput() {
		input := tsx.Field{Name: "input", Type: m.innerType(e.Body)}
		if e.Body == nil {
			input.Default = tsx.Code("undefined")
		}
		params = append(params, input)
	}
	if e.query != nil {
		params = append(params, tsx.Field{Name: "query", Type: m.innerType(e.query), Default: tsx.Object{}})
		call = append(call, tsx.Property{Key: "query", Value: tsx.Code("query")})
	}
	f.Function("export function "+e.name, params, tsx.Generic{Base: tsx.Code("Promise"), Arg: m.resultOf(e)},
		tsx.Return{Value: tsx.CallWith{Func: tsx.Ref{Name: "request", From: "~/api/request"}, Arg: call}})
	if note := usageNotes[e.Usage]; note != "" {
		f.Comment(note)
	}
}
