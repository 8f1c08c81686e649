package server

import (
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/plan"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// accountRoutes serve the original's own ways to log in, for the programs that call them.
func accountRoutes(operations []*plan.Operation) []byte {
	f := routeFile{File: &tsx.File{}}
	var routes []tsx.Expr
	for _, op := range operations {
		var statements []tsx.Expr
		session := await(above("sessionOf", "auth"), tsx.Code("c"))
		if op.Kind == plan.LogIn {
			shape := tsx.Object{{Key: op.Identity, Value: zod("string()")}, {Key: op.Password, Value: zod("string()")}}
			statements = append(statements,
				tsx.Assign{Left: "const shape", Value: call(zod("object"), shape)},
				tsx.Assign{Left: "const body", Value: await(above("readBody", "input"), tsx.Code("c"), tsx.Code("shape"))})
			session = await(above("logIn", "auth"), tsx.Code("c"), tsx.Member("body", op.Identity), tsx.Member("body", op.Password))
		}
		var used []string
		if op.Answer.PathTo(func(a *plan.Answer) bool { return a.Figure > plan.Token }) != nil {
			used = append(used, "user")
		}
		if op.Answer.PathTo(func(a *plan.Answer) bool { return a.Figure == plan.Token }) != nil {
			used = append(used, "token")
		}
		if used != nil {
			session = tsx.Assign{Left: "const { " + strings.Join(used, ", ") + " }", Value: session}
		}
		routes = append(routes, route(op, op.Kind == plan.LogIn, append(statements, session, tsx.Return{Value: f.respond(op)})...))
	}
	writeRoutes(f.File, routes)
	return f.Bytes()
}

// Unbuilt lists the endpoints that answer 501. One whose address may be a page's is left to the page.
func Unbuilt(p *plan.Plan, pages []string) []*blueprint.Endpoint {
	return slices.DeleteFunc(slices.Clone(p.Unbuilt), func(e *blueprint.Endpoint) bool {
		reads := methodOf(e.Method) == "get" || methodOf(e.Method) == "all"
		return reads && slices.ContainsFunc(pages, func(page string) bool { return mayBeSame(e.Path, page) })
	})
}

func mayBeSame(pattern, page string) bool {
	return slices.EqualFunc(strings.Split(strings.Trim(pattern, "/"), "/"), strings.Split(strings.Trim(page, "/"), "/"), func(a, b string) bool {
		return a == b || hole.MatchString(a)
	})
}

func unbuiltRoutes(endpoints []*blueprint.Endpoint) []byte {
	f, seen := &tsx.File{}, map[string]bool{}
	var routes []tsx.Expr
	for _, e := range endpoints {
		method, pattern := methodOf(e.Method), patternOf(e.Path)
		if key := method + string(pattern); !seen[key] {
			seen[key], routes = true, append(routes, call(tsx.Code("routes."+method), pattern, above("notBuilt", "errors")))
		}
	}
	f.Const("const routes", nil, newHono)
	f.Comment("The original has these, and what they do is unknown. Each answers 501.")
	f.Lines(routes...)
	f.Line(tsx.Code("export default routes;"))
	return f.Bytes()
}
