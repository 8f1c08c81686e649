// Package openapi writes a blueprint's API as OpenAPI 3.1.
package openapi

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/emit/apitypes"
	"github.com/extract-system-blueprint/esb/internal/emit/madeup"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// File is its path in an output folder.
const File = "exports/openapi.json"

// usages says in a sentence how an endpoint is known.
const usages lang.Table = "usage"

var methods = []string{"get", "put", "post", "delete", "options", "head", "patch", "trace"}

type writer struct {
	document
	lang.Lang
	types  *apitypes.Catalog
	origin string
}

// JSON returns the document. With no endpoint it has no path.
func JSON(x *blueprint.Extraction, l lang.Lang) ([]byte, error) {
	w := &writer{Lang: l, types: apitypes.New(x.API.Endpoints), origin: x.Site.Origin, document: document{
		OpenAPI: "3.1.0", Servers: []server{{x.Site.Origin}}, Paths: map[string]*pathItem{},
		Info: info{Title: l.T("api.title", x.Site.Origin), Description: l.T("api.about") + "\n\n" + l.T("notice.reference-only"), Version: "observed"},
	}}
	// OpenAPI has one operation for a path and a method, whatever its origin and its parameters' names.
	type address struct{ path, method string }
	var addresses []address
	groups, paths := map[address][]*blueprint.Endpoint{}, map[string]*blueprint.Endpoint{}
	for i := range x.API.Endpoints {
		switch e := &x.API.Endpoints[i]; {
		case e.Protocol == blueprint.WebSocket:
			w.WebSockets = append(w.WebSockets, outsider{e.String(), evidenceOf(e)})
		case e.UnknownBase || e.Path == "":
			w.Unplaced = append(w.Unplaced, outsider{e.String(), evidenceOf(e)})
		default:
			a := address{(&blueprint.Endpoint{Path: e.Path}).Key(), strings.ToLower(e.Method)}
			if paths[a.path] = cmp.Or(paths[a.path], e); groups[a] == nil {
				addresses = append(addresses, a)
			}
			groups[a] = append(groups[a], e)
		}
	}
	w.addScheme(x.Login)
	for _, a := range addresses {
		w.add(paths[a.path], a.method, groups[a])
	}
	w.addFormLogin(x.Login)
	for _, t := range w.types.Types {
		if componentName.MatchString(t.Name) {
			if w.Components.Schemas == nil {
				w.Components.Schemas = map[string]*schema{}
			}
			w.Components.Schemas[t.Name] = w.define(t.Shape)
		}
	}
	return jsonfile.Marshal(w.document)
}

// evidenceOf gives the strongest usage of the endpoints, and all their facts. The first reference of each is its inference.
func evidenceOf(endpoints ...*blueprint.Endpoint) (found evidence) {
	for _, usage := range []blueprint.Usage{blueprint.Named, blueprint.Attempted, blueprint.Called} {
		if slices.ContainsFunc(endpoints, func(e *blueprint.Endpoint) bool { return e.Usage == usage }) {
			found.Usage = usage
		}
	}
	for _, e := range endpoints {
		found.Facts = append(found.Facts, e.Refs[min(1, len(e.Refs)):]...)
	}
	slices.Sort(found.Facts)
	found.Facts = slices.Compact(found.Facts)
	return found
}

// add writes the endpoints under the path of the first endpoint that had such a path.
func (w *writer) add(first *blueprint.Endpoint, method string, endpoints []*blueprint.Endpoint) {
	item := w.Paths[first.Path]
	if item == nil {
		item = &pathItem{Parameters: w.parameters(blueprint.InPath, first), Operations: map[string]*operation{}}
		w.Paths[first.Path] = item
	}
	if !slices.Contains(methods, method) {
		item.Description, item.evidence = w.T("api.method-unknown"), evidenceOf(endpoints...)
		return
	}
	e := endpoints[0]
	op := &operation{
		ID: e.Name, Summary: strings.Join(naming.Words(e.Name), " "), evidence: evidenceOf(endpoints...),
		Parameters: w.parameters(blueprint.InQuery, endpoints...), RequestBody: w.requestBody(endpoints), Responses: w.responses(endpoints),
	}
	if op.Usage != "" {
		op.Description = usages.Say(string(op.Usage)).In(w.Lang)
	}
	w.secure(op, endpoints)
	for _, e := range endpoints {
		if own := (server{cmp.Or(e.Origin, w.origin)}); !slices.Contains(op.Servers, own) {
			op.Servers = append(op.Servers, own)
		}
		if op.Queries = append(op.Queries, e.Queries...); e.Operation != "" {
			op.Operations = append(op.Operations, outsider{e.Operation, evidenceOf(e)})
		}
	}
	if len(endpoints) > 1 && e.Operation != "" {
		op.Summary, op.ID = string(e.Protocol), naming.Camel(method, e.Path, "operation")
	}
	if slices.Equal(op.Servers, w.Servers) {
		op.Servers = nil
	}
	slices.SortFunc(op.Queries, slices.Compare)
	op.Queries = slices.CompactFunc(op.Queries, slices.Equal)
	item.Operations[method] = op
}

func (w *writer) parameters(in blueprint.Place, endpoints ...*blueprint.Endpoint) (list []parameter) {
	for _, e := range endpoints {
		for _, p := range e.Parameters {
			if p.In != in || p.Name == "" || slices.ContainsFunc(list, func(known parameter) bool { return known.Name == p.Name }) {
				continue
			}
			found := parameter{Name: p.Name, In: in, Required: in == blueprint.InPath, Schema: w.define(&blueprint.Shape{Type: p.Type})}
			if p.List {
				found.Schema = &schema{Type: typeNamed(blueprint.TypeArray), Items: found.Schema}
			}
			if p.Spans {
				found.Description = w.T("api.spans")
			}
			list = append(list, found)
		}
	}
	return list
}

// contents gathers the bodies of one request or one status, by media type.
type contents map[string][]content

type content struct {
	shape   *blueprint.Shape
	batched bool
}

func (w *writer) mediaTypes(c contents) map[string]*mediaType {
	if len(c) == 0 {
		return nil
	}
	types := map[string]*mediaType{}
	for name, bodies := range c {
		m := &mediaType{}
		var choices []*schema
		for _, body := range bodies {
			if body.shape != nil {
				if choices = append(choices, w.schemaOf(body.shape)); m.Example == nil {
					m.Example = madeup.JSON(madeup.Value(body.shape, madeup.Place{}))
				}
			}
		}
		if choices != nil && slices.ContainsFunc(bodies, func(body content) bool { return body.batched }) {
			choices = append(choices, &schema{Type: typeNamed(blueprint.TypeArray), Items: anyOf(choices)})
		}
		if types[name] = m; choices != nil {
			m.Schema = anyOf(choices)
		}
	}
	return types
}

func (w *writer) requestBody(endpoints []*blueprint.Endpoint) *requestBody {
	c := contents{}
	for _, e := range endpoints {
		if body := sent(e); body != nil && e.Method != http.MethodGet && e.Method != http.MethodHead {
			name := cmp.Or(e.BodyType, "application/json")
			c[name] = append(c[name], content{body, e.Batched && e.Protocol != blueprint.TRPC})
		}
	}
	if len(c) == 0 {
		return nil
	}
	return &requestBody{w.mediaTypes(c)}
}

// sent puts an operation's own input in the message that carries it.
func sent(e *blueprint.Endpoint) *blueprint.Shape {
	text := func(key string, optional bool) *blueprint.Member {
		return &blueprint.Member{Key: key, Optional: optional, Shape: blueprint.Shape{Type: blueprint.TypeString}}
	}
	input := cmp.Or(e.Body, &blueprint.Shape{Type: blueprint.TypeObject})
	switch {
	case e.Protocol == blueprint.GraphQL:
		return &blueprint.Shape{Type: blueprint.TypeObject, Fields: []*blueprint.Member{
			text("query", e.Document == ""), text("operationName", true), {Key: "variables", Optional: true, Shape: *input},
		}}
	case e.IsJSONRPC():
		return &blueprint.Shape{Type: blueprint.TypeObject, Fields: []*blueprint.Member{
			text("jsonrpc", false), text("method", false), {Key: "params", Optional: true, Shape: *input},
		}}
	}
	return e.Body
}

func (w *writer) responses(endpoints []*blueprint.Endpoint) map[string]*response {
	byStatus := map[int]contents{}
	for _, e := range endpoints {
		for _, a := range e.Answers {
			if byStatus[a.Status] == nil {
				byStatus[a.Status] = contents{}
			}
			if a.ContentType != "" || a.Shape != nil {
				name := cmp.Or(a.ContentType, "application/json")
				byStatus[a.Status][name] = append(byStatus[a.Status][name], content{a.Shape, e.Batched})
			}
		}
	}
	responses := map[string]*response{}
	for status, c := range byStatus {
		if status < 100 || status > 599 { // OpenAPI has no key for it
			continue
		}
		responses[strconv.Itoa(status)] = &response{cmp.Or(http.StatusText(status), strconv.Itoa(status)), w.mediaTypes(c)}
	}
	if len(responses) == 0 {
		responses["default"] = &response{Description: w.T("api.no-answer")}
		if endpoints[0].Protocol == blueprint.EventStream {
			responses["default"].Content = map[string]*mediaType{"text/event-stream": {}}
		}
	}
	return responses
}
