package server

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/client"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
	"github.com/extract-system-blueprint/esb/internal/rebuild/plan"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// above is a name that a file of server/ exports, as a route's file imports it.
func above(name, file string) tsx.Ref { return tsx.Ref{Name: name, From: "../" + file + ".ts"} }

func zod(rest string) tsx.Ref { return tsx.Ref{Name: "z", From: "zod", After: "." + rest} }

func await(function tsx.Expr, args ...tsx.Expr) tsx.Expr {
	return tsx.Await{Value: call(function, args...)}
}

// routeFile writes the routes of one resource.
type routeFile struct {
	*tsx.File
	*plan.Resource
	input tsx.Ref
	names *naming.Scope
	// forms gives the function that writes each form of the record.
	forms map[string]string
}

func routesOf(r *plan.Resource) []byte {
	names := client.NamesOf(r)
	f := routeFile{File: &tsx.File{}, Resource: r, input: above(names.Input, "../src/api/shapes/"+names.Module), forms: map[string]string{}}
	f.names = naming.NewScope(naming.Camel, names.Module, names.Input)
	column := func(c *plan.Column) tsx.Expr { return tsx.Member(names.Module, c.Key) }
	options := tsx.Object{{Key: "id", Value: column(r.ID)}}
	var searched tsx.Array
	for _, c := range r.Searched() {
		searched = append(searched, column(c))
	}
	if searched != nil {
		options = append(options, tsx.Property{Key: "search", Value: searched})
	}
	if r.Newest != nil {
		options = append(options, tsx.Property{Key: "newestFirst", Value: column(r.Newest)})
	}
	f.Const("const store", nil, call(above("createStore", "store"), above(names.Module, "schema"), options))

	// A fixed path such as /posts/search must come before /posts/:id.
	operations := slices.SortedStableFunc(slices.Values(r.Operations), func(a, b *plan.Operation) int { return cmp.Compare(a.Kind, b.Kind) })
	routes := make([]tsx.Expr, len(operations))
	for i, op := range operations {
		routes[i] = f.route(op)
	}
	writeRoutes(f.File, routes)
	return f.Bytes()
}

func writeRoutes(f *tsx.File, routes []tsx.Expr) {
	f.Const("const routes", nil, newHono)
	for _, route := range routes {
		f.Lines(route)
	}
	f.Line(tsx.Code("export default routes;"))
}

var (
	hole       = regexp.MustCompile(`\{[^{}]*\}`)
	honoSyntax = strings.NewReplacer("*", "%2A", "?", "%3F", "/:", "/%3A", "{", "%7B", "}", "%7D")
)

// patternOf writes a path as Hono takes it. A segment with a parameter in it is one as a whole.
func patternOf(path string) tsx.String {
	steps, names := strings.Split(path, "/"), naming.NewScope(naming.Camel)
	for i, step := range steps {
		if found := hole.FindString(step); found != "" {
			steps[i] = ":" + names.Take(strings.Join(naming.Words(found), " "), "part")
		} else {
			steps[i] = honoSyntax.Replace("/" + step)[1:]
		}
	}
	return tsx.String(strings.Join(steps, "/"))
}

func methodOf(method string) string {
	if slices.Contains([]string{http.MethodGet, http.MethodPost, http.MethodPut, http.MethodPatch, http.MethodDelete}, method) {
		return strings.ToLower(method)
	}
	return "all"
}

var guards = map[plan.Access]string{plan.LoggedIn: "loggedIn", plan.Owner: "ownerOnly"}

// writesAMinute limits what anyone may send: a form, or a guess at a password.
const writesAMinute = 30

func route(op *plan.Operation, isLimited bool, statements ...tsx.Expr) tsx.Expr {
	method, args := methodOf(op.Method), []tsx.Expr{patternOf(op.Path)}
	if op.Call != "" {
		method, args = "post", []tsx.Expr{patternOf("/operations/" + op.Call)}
	}
	if op.Access != plan.Anyone {
		args = append(args, above(guards[op.Access], "guards"))
	} else if isLimited {
		args = append(args, call(above("perMinute", "guards"), tsx.Number(writesAMinute)))
	}
	return call(tsx.Code("routes."+method), append(args, tsx.Lambda{Head: "async (c)", Statements: statements})...)
}

func (f routeFile) route(op *plan.Operation) tsx.Expr {
	var id tsx.Expr = tsx.Code(`c.req.param("id")`)
	if op.Call != "" {
		id = tsx.Code("String(c.req.query(" + tsx.Quote(op.IDKey) + "))")
	}
	var statements []tsx.Expr
	var result tsx.Expr
	switch op.Kind {
	case plan.List:
		statements = f.list(op)
	case plan.Get:
		result = await(tsx.Code("store.get"), id)
	case plan.Create:
		statements = append([]tsx.Expr{f.read("input", op, f.input)}, f.refuseBlank()...)
		result = await(tsx.Code("store.create"), tsx.Member("input", op.Wrappers...))
	case plan.Update:
		statements = []tsx.Expr{f.read("changes", op, tsx.Chain{Head: f.input}.Then("partial"))}
		result = await(tsx.Code("store.update"), id, tsx.Member("changes", op.Wrappers...))
	case plan.Delete:
		result = await(tsx.Code("store.remove"), id)
	default:
		statements = f.many(op)
	}
	if op.Answer.PathTo(func(a *plan.Answer) bool { return a.Kind == plan.TheRecord }) != nil && result != nil {
		statements = append(statements, tsx.Assign{Left: "const row", Value: result})
	} else if result != nil {
		statements = append(statements, result)
	}
	if f.Entity == nil && op.Kind == plan.Create {
		statements = append(statements, f.notify())
	}
	return route(op, f.Entity == nil, append(statements, tsx.Return{Value: f.respond(op)})...)
}

// read checks the body, inside the keys that the original wraps it in.
func (f routeFile) read(variable string, op *plan.Operation, shape tsx.Expr) tsx.Expr {
	for _, key := range slices.Backward(op.Wrappers) {
		shape = call(zod("object"), tsx.Object{{Key: key, Value: shape}})
	}
	if op.Wrappers != nil {
		shape = f.constant(shape, variable+" body")
	}
	return tsx.Assign{Left: "const " + variable, Value: await(above("readBody", "input"), tsx.Code("c"), shape)}
}

func (f routeFile) constant(value tsx.Expr, phrases ...string) tsx.Code {
	name := f.names.Take(phrases...)
	f.Const("const "+name, nil, value)
	return tsx.Code(name)
}

// many changes or deletes the records that a body lists.
func (f routeFile) many(op *plan.Operation) []tsx.Expr {
	ids := tsx.Object{{Key: op.IDKey, Value: above("idList", "input")}}
	left := "const { " + tsx.PropertyKey(op.IDKey) + ": ids"
	if op.IDKey == "ids" {
		left = "const { ids"
	}
	if op.Kind == plan.DeleteMany {
		shape := f.constant(call(zod("object"), ids), "chosen")
		return []tsx.Expr{tsx.Assign{Left: left + " }", Value: await(above("readBody", "input"), tsx.Code("c"), shape)}, tsx.Code("await store.removeAll(ids)")}
	}
	shape := f.constant(tsx.Chain{Head: f.input}.Then("partial").Then("extend", ids), "bulk changes")
	return []tsx.Expr{tsx.Assign{Left: left + ", ...changes }", Value: await(above("readBody", "input"), tsx.Code("c"), shape)}, tsx.Code("await store.updateAll(ids, changes)")}
}

func paramKind(p plan.Param) string {
	switch {
	case p.FromZero:
		return "pageFromZero"
	case p.Role == plan.Page || p.Role == plan.Limit || p.Role == plan.Offset:
		return string(p.Role)
	case p.Role == plan.NotBuilt:
		return "notBuilt"
	case p.Role == plan.Filter && p.Column.Is(blueprint.TypeBoolean):
		return "flag"
	case p.Role == plan.Filter && p.Column.Is(blueprint.TypeInteger, blueprint.TypeNumber):
		return "number"
	}
	return "text"
}

func (f routeFile) list(op *plan.Operation) (statements []tsx.Expr) {
	var shape, listing, filters tsx.Object
	for _, p := range op.Params {
		kind := above("param", "input")
		kind.After = "." + paramKind(p)
		shape = append(shape, tsx.Property{Key: p.Name, Value: kind})
		if given := tsx.Member("query", p.Name); p.Role == plan.Filter {
			filters = append(filters, tsx.Property{Key: p.Column.Key, Value: given})
		} else if p.Role != plan.NotBuilt {
			listing = append(listing, tsx.Property{Key: string(p.Role), Value: given})
		}
	}
	if op.Parent != nil {
		filters = slices.DeleteFunc(filters, func(p tsx.Property) bool { return p.Key == op.Parent.Key })
		filters = append(filters, tsx.Property{Key: op.Parent.Key, Value: tsx.Code(`c.req.param("id")`)})
	}
	if filters != nil {
		listing = append(listing, tsx.Property{Key: "filters", Value: filters})
	}
	if shape != nil {
		own := strings.Join(naming.Words(op.Call+" "+op.Path[strings.LastIndex(op.Path, "/"):]), " ")
		phrases := []string{naming.Join(own, "query"), "nested query"}
		if op == f.Plain[plan.List] {
			phrases = []string{"list query"}
		}
		read := call(above("readQuery", "input"), tsx.Code("c"), f.constant(tsx.CallWith{Func: zod("object"), Arg: shape}, phrases...))
		if slices.ContainsFunc(op.Params, func(p plan.Param) bool { return p.Role != plan.NotBuilt }) {
			read = tsx.Assign{Left: "const query", Value: read}
		}
		statements = append(statements, read)
	}
	var args []tsx.Expr
	if listing != nil {
		args = append(args, listing)
	}
	statements = append(statements, tsx.Assign{Left: "const page", Value: await(tsx.Code("store.list"), args...)})
	if op.Answer.PathTo(func(a *plan.Answer) bool { return a.Figure == plan.Total }) == nil {
		statements = append(statements, tsx.Code(`c.header("X-Total-Count", String(page.total))`))
	}
	return statements
}

func (f routeFile) respond(op *plan.Operation) tsx.Expr {
	if op.Answer == nil {
		return tsx.Code("c.body(null, " + strconv.Itoa(op.Status) + ")")
	}
	function, args := "c.json", []tsx.Expr{f.answer(op.Answer)}
	if op.Answer.Kind == plan.Text {
		function = "c.text"
	}
	if op.Status != http.StatusOK {
		args = append(args, tsx.Number(op.Status))
	}
	return call(tsx.Code(function), args...)
}

var facts = map[plan.Fact]tsx.Code{
	plan.Total: "page.total", plan.Shown: "page.rows.length", plan.PageNumber: "page.number", plan.PageIndex: "page.number - 1", plan.PageCount: "page.count",
	plan.PageSize: "page.limit", plan.Skipped: "page.offset", plan.HasMore: "page.hasMore",
	plan.Token: "token", plan.UserID: "user.id", plan.UserEmail: "user.email", plan.UserName: "user.name", plan.UserSince: "user.createdAt",
}

func (f routeFile) answer(a *plan.Answer) tsx.Expr {
	switch a.Kind {
	case plan.Object:
		return f.members(a)
	case plan.Rows:
		if item := a.Item; item.Kind != plan.TheRecord {
			return call(tsx.Code("page.rows.map"), f.form(f.answer(item), "list item"))
		} else if item.Members != nil || item.Omitted != nil {
			return call(tsx.Code("page.rows.map"), f.form(f.record(item), "list item"))
		}
		return tsx.Code("page.rows")
	case plan.TheRecord:
		if a.Members == nil && a.Omitted == nil {
			return tsx.Code("row")
		}
		return call(f.form(f.record(a), "present"), tsx.Code("row"))
	case plan.Field:
		if a.Value != nil {
			return tsx.Either{tsx.Member("row", a.Column.Key), tsx.Literal(a.Value)}
		}
		return tsx.Member("row", a.Column.Key)
	case plan.Length:
		return tsx.Member("row", a.Column.Key, "length")
	case plan.Figure:
		return facts[a.Figure]
	}
	return tsx.Literal(a.Value)
}

func (f routeFile) members(a *plan.Answer) tsx.Object {
	object := tsx.Object{}
	for _, member := range a.Members {
		object = append(object, tsx.Property{Key: member.Key, Value: f.answer(member)})
	}
	return object
}

// record is a row as one of the original's answers has it.
func (f routeFile) record(a *plan.Answer) tsx.Expr {
	var row tsx.Expr = tsx.Code("row")
	if a.Omitted != nil {
		var keys tsx.Array
		for _, c := range a.Omitted {
			keys = append(keys, tsx.String(c.Key))
		}
		row = call(above("omitNull", "omitNull"), row, keys)
	}
	if a.Members == nil {
		return row
	}
	return append(tsx.Object{{Value: tsx.Spread{Value: row}}}, f.members(a)...)
}

// form declares the function that makes a value of a row, once for each way to do so.
func (f routeFile) form(value tsx.Expr, name string) tsx.Code {
	key := tsx.Key(value)
	if f.forms[key] == "" {
		f.forms[key] = f.names.Take(name, name+" "+f.One)
		row := tsx.Field{Name: "row", Type: tsx.Code("typeof " + client.NamesOf(f.Resource).Module + ".$inferSelect")}
		f.Function("function "+f.forms[key], []tsx.Field{row}, nil, tsx.Return{Value: value})
	}
	return tsx.Code(f.forms[key])
}
