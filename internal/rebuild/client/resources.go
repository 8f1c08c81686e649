package client

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
	"github.com/extract-system-blueprint/esb/internal/rebuild/plan"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

var verbs = map[plan.Kind]string{plan.List: "list", plan.Get: "get", plan.Create: "create", plan.Update: "update", plan.Delete: "delete"}

// Function is the one that does that with a resource, such as listPlants.
func Function(r *plan.Resource, kind plan.Kind) tsx.Ref {
	noun := r.One
	if kind == plan.List {
		noun = r.Many
	}
	return tsx.Ref{Name: naming.Camel(verbs[kind] + " " + noun), From: "~/api/" + NamesOf(r).Module}
}

// Finder is the function that gets the record which the path of its own page names.
func Finder(r *plan.Resource) tsx.Ref {
	if r.Handle == r.ID {
		return Function(r, plan.Get)
	}
	return tsx.Ref{Name: naming.Camel("find " + r.One), From: "~/api/" + NamesOf(r).Module}
}

// Shape is a resource's Zod shape.
func Shape(r *plan.Resource) tsx.Ref {
	return tsx.Ref{Name: NamesOf(r).Input, From: "~/api/shapes/" + NamesOf(r).Module}
}

// Seeds is a resource's first records.
func Seeds(r *plan.Resource) tsx.Ref {
	return tsx.Ref{Name: naming.Camel(r.One + " seeds"), From: "~/api/seeds/" + NamesOf(r).Module + ".json", Default: true}
}

func shared(name string) tsx.Ref { return tsx.Ref{Name: name, From: "~/api/resource", Type: true} }

// resourceFile writes the functions that the pages call for one resource.
type resourceFile struct {
	*tsx.File
	*plan.Resource
	record, input tsx.Ref
}

func functionsOf(r *plan.Resource) []byte {
	names := NamesOf(r)
	f := resourceFile{File: &tsx.File{Path: "api/" + names.Module + ".ts"}, Resource: r}
	f.record, f.input = tsx.Ref{Name: names.Type, From: Shape(r).From, Type: true}, tsx.Ref{Name: names.inputType(), From: Shape(r).From, Type: true}
	id := tsx.Field{Name: "id", Type: shared("Id")}
	f.writeList()
	f.writeGet(id)
	if r.Handle != nil && r.Handle != r.ID {
		f.writeFinder()
	}
	f.writeChange(plan.Create, tsx.Field{Name: "body", Type: f.input})
	f.writeChange(plan.Update, id, tsx.Field{Name: "body", Type: tsx.Generic{Base: tsx.Code("Partial"), Arg: f.input}})
	f.writeChange(plan.Delete, id)
	return f.Bytes()
}

func (f resourceFile) request(kind plan.Kind, answer tsx.Expr, more ...tsx.Property) tsx.Expr {
	op := f.Plain[kind]
	call := tsx.Object{{Key: "method", Value: tsx.String(op.Method)}, {Key: "path", Value: tsx.String(op.Path)}}
	if strings.Contains(op.Path, "{id}") {
		call = append(call, tsx.Property{Key: "params", Value: tsx.Object{{Key: "id", Value: tsx.Code("id")}}})
	}
	var function tsx.Expr = tsx.Ref{Name: "request", From: "~/api/request"}
	if answer != nil {
		function = tsx.Generic{Base: function, Arg: answer}
	}
	return tsx.Hug{Func: function, Args: []tsx.Expr{append(call, more...)}}
}

// typeOf is the type of the parts of an answer that the pages read, or nil if it has none.
func (f resourceFile) typeOf(a *plan.Answer) tsx.Expr {
	switch {
	case a.Kind == plan.TheRecord:
		return f.record
	case a.Kind == plan.Rows:
		return tsx.Sequence{f.record, tsx.Code("[]")}
	case a.Figure == plan.Total:
		return tsx.Code("number")
	}
	var literal tsx.TypeLiteral
	for _, member := range a.Members {
		if kind := f.typeOf(member); kind != nil {
			literal.Fields = append(literal.Fields, tsx.Field{Name: tsx.PropertyKey(member.Key), Type: kind})
		}
	}
	if literal.Fields == nil {
		return nil
	}
	return literal
}

// answerType names an envelope's type.
func (f resourceFile) answerType(name string, a *plan.Answer) tsx.Expr {
	if a.Kind != plan.Object {
		return f.typeOf(a)
	}
	f.Const("type "+name, nil, f.typeOf(a))
	return tsx.Code(name)
}

func (f resourceFile) writeList() {
	op := f.Plain[plan.List]
	var queryType tsx.Expr = shared("ListQuery")
	var filters []tsx.Field
	var query tsx.Object
	for _, p := range op.Params {
		switch {
		case p.Role == plan.Filter:
			filters = append(filters, tsx.Field{Name: tsx.PropertyKey(p.Column.Key), Type: tsx.Sequence{f.record, tsx.Code("[" + tsx.Quote(p.Column.Key) + "]")}, Optional: true})
			query = append(query, tsx.Property{Key: p.Name, Value: tsx.Member("query", p.Column.Key)})
		case p.FromZero:
			query = append(query, tsx.Property{Key: p.Name, Value: tsx.Code("query.page && query.page - 1")})
		case p.Role == plan.Page || p.Role == plan.Limit || p.Role == plan.Search:
			query = append(query, tsx.Property{Key: p.Name, Value: tsx.Member("query", string(p.Role))})
		}
	}
	if filters != nil {
		f.Const("type Query", nil, tsx.TypeLiteral{Base: queryType, Fields: filters})
		queryType = tsx.Code("Query")
	}
	page := tsx.Object{{Key: "rows", Value: tsx.Member("answer", op.Answer.PathToRecords()...)}}
	if path := op.Answer.PathTo(func(a *plan.Answer) bool { return a.Figure == plan.Total }); path != nil {
		page = append(page, tsx.Property{Key: "total", Value: tsx.Member("answer", path...)})
	}
	request := f.request(plan.List, f.answerType("ListAnswer", op.Answer), tsx.Property{Key: "query", Value: query})
	f.Function("export async function "+Function(f.Resource, plan.List).Name, []tsx.Field{{Name: "query", Type: queryType, Default: tsx.Object{}}}, nil,
		tsx.Assign{Left: "const answer", Value: tsx.Await{Value: request}}, tsx.Return{Value: page})
}

func (f resourceFile) writeGet(id tsx.Field) {
	answer, name := f.Plain[plan.Get].Answer, Function(f.Resource, plan.Get).Name
	request := f.request(plan.Get, f.answerType("GetAnswer", answer))
	if path := answer.PathToRecords(); len(path) > 0 {
		f.Function("export async function "+name, []tsx.Field{id}, nil, tsx.Assign{Left: "const answer", Value: tsx.Await{Value: request}}, tsx.Return{Value: tsx.Member("answer", path...)})
		return
	}
	f.Function("export function "+name, []tsx.Field{id}, nil, tsx.Return{Value: request})
}

func (f resourceFile) writeFinder() {
	query := tsx.Object{{Key: f.Handle.Key, Value: tsx.Code("handle")}}
	f.Function("export async function "+Finder(f.Resource).Name, []tsx.Field{{Name: "handle", Type: tsx.Code("string")}}, nil,
		tsx.Assign{Left: "const { rows }", Value: tsx.Await{Value: tsx.Hug{Func: tsx.Code(Function(f.Resource, plan.List).Name), Args: []tsx.Expr{query}}}},
		tsx.Sequence{tsx.Code("if (rows.length === 0) throw new "), tsx.Ref{Name: "ApiError", From: "~/api/request", After: `(404, "Not found")`}},
		tsx.Return{Value: tsx.Code("rows[0]")})
}

func (f resourceFile) writeChange(kind plan.Kind, params ...tsx.Field) {
	var answer tsx.Expr
	var body []tsx.Property
	if a := f.Plain[kind].Answer; a != nil && a.Kind == plan.TheRecord {
		answer = f.record
	}
	if kind != plan.Delete {
		body = []tsx.Property{{Key: "body", Value: tsx.Code("body")}}
	}
	f.Function("export function "+Function(f.Resource, kind).Name, params, nil, tsx.Return{Value: f.request(kind, answer, body...)})
}

// registry lists the resources for the pages under /manage.
func registry(resources []*plan.Resource) []byte {
	table := tsx.Object{}
	for _, r := range resources {
		entry := tsx.Object{{Key: "title", Value: tsx.String(strings.ToUpper(r.Many[:1]) + r.Many[1:])}, {Key: "id", Value: tsx.String(r.ID.Key)}, {Key: "columns", Value: shownColumns(r)}}
		if r.Page != "" {
			entry = append(entry, tsx.Property{Key: "page", Value: tsx.String(r.Page)})
		}
		module := tsx.Ref{Name: NamesOf(r).Module, From: "~/api/" + NamesOf(r).Module, Namespace: true}
		entry = append(entry, tsx.Property{Key: "input", Value: Shape(r)})
		for i, key := range []string{"list", "get", "create", "update", "remove"} {
			module.After = "." + Function(r, plan.List+plan.Kind(i)).Name
			entry = append(entry, tsx.Property{Key: key, Value: module})
		}
		table = append(table, tsx.Property{Key: naming.Kebab(r.Many), Value: entry})
	}
	f := &tsx.File{}
	f.Const("export const resources", tsx.Sequence{tsx.Code("Record<string, "), shared("Resource"), tsx.Code(">")}, table)
	f.Comment("The records that /manage shows, by their paths there.")
	return f.Bytes()
}

// shownColumns are the title, a few short values, and the time that orders them.
func shownColumns(r *plan.Resource) (keys tsx.Array) {
	const most = 4
	for _, c := range append([]*plan.Column{r.Title}, r.Inputs()...) {
		if c != nil && len(keys) < most && !c.IsJSON() && c.Refers == nil && c != r.Newest && !slices.Contains(keys, tsx.Expr(tsx.String(c.Key))) {
			keys = append(keys, tsx.String(c.Key))
		}
	}
	if keys == nil {
		keys = append(keys, tsx.String(r.ID.Key))
	}
	if r.Newest != nil {
		keys = append(keys, tsx.String(r.Newest.Key))
	}
	return keys
}

// seedFile writes records with their keys in the order of the columns.
func seedFile(r *plan.Resource, seeds []plan.Record) []byte {
	var compact, indented bytes.Buffer
	encoder := json.NewEncoder(&compact)
	encoder.SetEscapeHTML(false)
	compact.WriteString("[")
	for i, seed := range seeds {
		compact.WriteString([]string{"{", ",{"}[min(i, 1)])
		for k, c := range r.Columns {
			compact.WriteString([]string{"", ","}[min(k, 1)])
			_ = encoder.Encode(c.Key) // both came from JSON
			compact.WriteString(":")
			_ = encoder.Encode(seed[c.Key])
		}
		compact.WriteString("}")
	}
	_ = json.Indent(&indented, append(compact.Bytes(), "]\n"...), "", "  ")
	return indented.Bytes()
}
