// Package server prints a plan as a project's server/: Hono's routes, Drizzle's tables, their first
// migration, and tests. A site's text reaches the code only as string literals.
package server

import (
	"bytes"
	"embed"
	"io/fs"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/client"
	"github.com/extract-system-blueprint/esb/internal/rebuild/plan"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

//go:embed template
var template embed.FS

// onDemand are the template's files that a project has only if another imports them.
var onDemand = []string{"server/omitNull.ts", "server/dispatch.ts", "server/defaults.ts", "server/inbox.ts"}

// Files returns the server's files by their paths in the project. pages are the paths that it must leave to the pages.
func Files(p *plan.Plan, pages []string) map[string][]byte {
	if !p.HasServer() {
		return nil
	}
	tables := tablesOf(p)
	files := migration(slices.Concat(authTables, tables))
	files["server/schema.ts"], files["server/authSchema.ts"] = schemaFile(tables), schemaFile(authTables)
	routers := []string{"session"}
	for _, r := range p.Resources {
		module := client.NamesOf(r).Module
		files["server/routes/"+module+".ts"], files["server/routes/"+module+".test.ts"] = routesOf(r), testOf(p, r)
		routers = append(routers, module)
	}
	if len(p.Accounts) > 0 {
		files["server/routes/originalLogin.ts"], routers = accountRoutes(p.Accounts), append(routers, "originalLogin")
	}
	if unbuilt := Unbuilt(p, pages); len(unbuilt) > 0 {
		files["server/routes/notBuilt.ts"], routers = unbuiltRoutes(unbuilt), append(routers, "notBuilt")
	}
	files["server/app.ts"] = appFile(p, routers)
	addTemplate(files, p)
	return files
}

var signUpRoute = regexp.MustCompile(`(?s)routes.post\("/api/auth/users".*?\n}\);\n\n`)

func addTemplate(files map[string][]byte, p *plan.Plan) {
	printed := bytes.Join(slices.Collect(maps.Values(files)), nil)
	_ = fs.WalkDir(template, "template", func(path string, entry fs.DirEntry, _ error) error { // it is embedded
		name := strings.TrimPrefix(path, "template/")
		isUnused := slices.Contains(onDemand, name) && !bytes.Contains(printed, []byte(strings.TrimPrefix(name, "server")))
		if !entry.IsDir() && !isUnused && (name != "server/store.ts" || len(p.Resources) > 0) {
			files[name], _ = template.ReadFile(path)
		}
		return nil
	})
	if !p.SignUp {
		const session = "server/routes/session.ts"
		files[session] = bytes.Replace(signUpRoute.ReplaceAll(files[session], nil), []byte("{ auth, "), []byte("{ "), 1)
	}
}

func local(name, file string) tsx.Ref { return tsx.Ref{Name: name, From: "./" + file + ".ts"} }

func call(function tsx.Expr, args ...tsx.Expr) tsx.Expr {
	if len(args) == 0 {
		return tsx.Call{Func: function}
	}
	return tsx.Hug{Func: function, Args: args}
}

var newHono = tsx.Sequence{tsx.Code("new "), tsx.Ref{Name: "Hono", From: "hono", After: "()"}}

func appFile(p *plan.Plan, routers []string) []byte {
	f := &tsx.File{}
	f.Lines(tsx.Await{Value: call(local("ensureOwner", "owners"))})
	f.Const("export const app", nil, newHono)
	f.Lines(call(tsx.Code("app.use"), local("sameSite", "guards"), local("smallBody", "guards")), call(tsx.Code("app.onError"), local("answerError", "errors")))
	var mounts []tsx.Expr
	for _, router := range routers {
		if router == "notBuilt" { // it comes last, since it also takes the calls that are left over
			mounts = append(mounts, dispatchers(p)...)
		}
		mounts = append(mounts, call(tsx.Code("app.route"), tsx.String("/"), tsx.Ref{Name: router, From: "./routes/" + router + ".ts", Default: true}))
	}
	if !slices.Contains(routers, "notBuilt") {
		mounts = append(mounts, dispatchers(p)...)
	}
	f.Lines(mounts...)
	return f.Bytes()
}

// dispatchers take the calls of GraphQL and RPC, where one address has many operations.
func dispatchers(p *plan.Plan) (routes []tsx.Expr) {
	seen := map[string]bool{}
	for _, r := range p.Resources {
		for _, op := range r.Operations {
			if op.Call == "" || seen[op.Method+op.Path] {
				continue
			}
			seen[op.Method+op.Path] = true
			reader := "action"
			if op.Endpoint.Protocol == blueprint.GraphQL {
				reader = "graphql"
			} else if op.Endpoint.IsJSONRPC() {
				reader = "jsonRpc"
			}
			handler := call(local("dispatch", "dispatch"), tsx.Code("app"), local(reader, "dispatch"))
			routes = append(routes, call(tsx.Code("app."+methodOf(op.Method)), patternOf(op.Path), handler))
		}
	}
	return routes
}
