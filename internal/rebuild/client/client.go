// Package client writes a project's src/api. A resource of the plan gets a shape, functions and seeds, and
// every other endpoint a typed function. A site's text reaches the code only as string literals, and as
// names made of its letters and digits.
package client

import (
	"cmp"
	"embed"
	"io/fs"
	"maps"
	"net/http"
	"slices"
	"strings"
	"unicode"

	"github.com/extract-system-blueprint/esb/internal/analyze/api"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/emit/apitypes"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/plan"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

//go:embed static
var static embed.FS

// Files returns src/api by the files' paths in the project. It is empty without an endpoint and a server.
func Files(source blueprint.API, p *plan.Plan) map[string][]byte {
	files := newOthers(source, p).files()
	names := []string{"request.ts", "useApi.ts"}
	if p.HasServer() {
		names = append(names, "session.ts", "fields.ts", "resource.ts")
		files["src/api/resources.ts"] = registry(p.Resources)
	} else if len(files) == 0 {
		return files
	}
	for _, r := range p.Resources {
		module := NamesOf(r).Module
		files["src/api/"+module+".ts"], files["src/api/shapes/"+module+".ts"] = functionsOf(r), shapeOf(r)
		if r.Entity != nil {
			files["src/api/seeds/"+module+".json"] = seedFile(r, p.Seeds(r))
		}
	}
	for _, name := range names {
		files["src/api/"+name], _ = fs.ReadFile(static, "static/"+name) // it is embedded
	}
	return files
}

// others is client.ts and types.ts in the making: the endpoints that no resource's file calls.
type others struct {
	endpoints []*endpoint
	catalog   *apitypes.Catalog
	types     []*declaration
	// declared holds the named types, and hoisted those of them that are no entity, by the key that they were named for.
	declared map[*apitypes.Type]bool
	hoisted  map[string][]*apitypes.Type
	aliases  map[*blueprint.Shape]string
	// homes gives the module of each type.
	homes map[string]string
	// taken holds the names of functions.
	taken map[string]bool
}

// newOthers takes the endpoints that a client can call: those whose method, address and text are known.
// A HEAD only warmed a cache.
func newOthers(source blueprint.API, p *plan.Plan) *others {
	m := &others{
		declared: map[*apitypes.Type]bool{}, hoisted: map[string][]*apitypes.Type{}, aliases: map[*blueprint.Shape]string{},
		homes: map[string]string{}, taken: naming.NewSet("request listen arguments"),
	}
	var callable []blueprint.Endpoint
	for _, e := range source.Endpoints {
		if e.Method != "" && e.Method != http.MethodHead && !e.UnknownBase && !slices.ContainsFunc(e.Answers, isAnimation) && (e.Protocol != blueprint.GraphQL || e.Document != "") && !isPlain(p, e.Name) {
			e.Answers = slices.DeleteFunc(slices.Clone(e.Answers), func(a blueprint.Answer) bool { return a.Status/100 != 2 })
			callable = append(callable, e)
		}
	}
	m.catalog = apitypes.New(callable)
	for i := range callable {
		e := &endpoint{Endpoint: &callable[i], name: m.claim(callable[i].Name)}
		e.group = identifier(cmp.Or(naming.Plural(naming.Entity(firstNoun(e.Endpoint))), "operations"))
		m.endpoints = append(m.endpoints, e)
		m.declareEndpoint(e)
	}
	return m
}

// isPlain reports whether a resource's file calls the endpoint.
func isPlain(p *plan.Plan, name string) bool {
	return slices.ContainsFunc(p.Resources, func(r *plan.Resource) bool {
		return slices.ContainsFunc(slices.Collect(maps.Values(r.Plain)), func(op *plan.Operation) bool { return op.Endpoint != nil && op.Endpoint.Name == name })
	})
}

// isAnimation tells a Lottie file, which is a picture although it is JSON.
func isAnimation(a blueprint.Answer) bool {
	has := func(key string) bool {
		return slices.ContainsFunc(a.Shape.Fields, func(m *blueprint.Member) bool { return m.Key == key })
	}
	return a.Shape != nil && has("layers") && has("fr")
}

func firstNoun(e *blueprint.Endpoint) string {
	segments := strings.Split(e.Path, "/")
	if i := slices.IndexFunc(segments, naming.IsNoun); i >= 0 && e.Operation == "" {
		return segments[i]
	}
	return cmp.Or(api.Noun(e), strings.Join(e.Entities[:min(1, len(e.Entities))], ""))
}

// identifier keeps the letters and digits of a name. A blueprint may have been edited.
func identifier(name string) string {
	const tilde = '\u2e2f' // a letter, but not in JavaScript's names
	name = strings.Map(func(r rune) rune {
		if r != tilde && (unicode.IsLetter(r) || r >= '0' && r <= '9') {
			return r
		}
		return -1
	}, name)
	if name == "" || name[0] <= '9' {
		return "the" + name
	}
	return name
}

// claim takes the first free one of the names for a function.
func (m *others) claim(names ...string) (name string) {
	for _, name = range names {
		if name = identifier(name); !m.taken[strings.ToLower(name)] {
			break
		}
	}
	for m.taken[strings.ToLower(name)] {
		name += "Again"
	}
	m.taken[strings.ToLower(name)] = true
	return name
}

func (m *others) files() map[string][]byte {
	files := module{name: "api/types", folder: "api/models", export: "export type *"}.write(m.types, m.homes)
	var functions []*declaration
	for _, e := range m.endpoints {
		functions = append(functions, &declaration{e.name, e.group, func(f *tsx.File) { m.writeFunction(f, e) }})
	}
	maps.Copy(files, module{name: "api/client", folder: "api/endpoints", export: "export *"}.write(functions, map[string]string{}))
	return files
}
