// Package mockapi writes a scaffold's src/api: types, a client, and a mock with
// made-up data inside it. A site's text reaches the code only as string
// literals, and as names made of its letters and digits.
package mockapi

import (
	"bytes"
	"cmp"
	"embed"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/extract-system-blueprint/esb/internal/analyze/api"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/emit/apitypes"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/assets"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// MaxLines is the longest that a file is.
const MaxLines = 250

// The modules that the rest of a project imports.
const (
	ClientModule = "~/api/client"
	TypesModule  = "~/api/types"
)

//go:embed static
var static embed.FS

// Mock is src/api in the making.
type Mock struct {
	endpoints []*endpoint
	catalog   *apitypes.Catalog
	types     []*declaration
	// declared holds the named types, and hoisted those of them that are no entity, by the key that they were named for.
	declared map[*apitypes.Type]bool
	hoisted  map[string][]*apitypes.Type
	aliases  map[*blueprint.Shape]string
	// homes gives the module of each type.
	homes map[string]string

	collections []*collection
	// taken holds the names of functions and constants.
	taken map[string]bool
}

// New makes the mock of the endpoints that a client can call: those whose method, address and text are known.
func New(source blueprint.API) *Mock {
	m := &Mock{
		declared: map[*apitypes.Type]bool{}, hoisted: map[string][]*apitypes.Type{}, aliases: map[*blueprint.Shape]string{},
		homes: map[string]string{}, taken: naming.NewSet("select pick keyed insert update remove request arguments"),
	}
	var callable []blueprint.Endpoint
	for _, e := range source.Endpoints {
		if e.Method != "" && !e.UnknownBase && !slices.ContainsFunc(e.Answers, isAnimation) && (e.Protocol != blueprint.GraphQL || e.Document != "") {
			e.Answers = slices.DeleteFunc(slices.Clone(e.Answers), func(a blueprint.Answer) bool { return a.Status/100 != 2 })
			callable = append(callable, e)
		}
	}
	m.catalog = apitypes.New(callable)
	m.catalog.Claim("MockRequest")
	for i := range callable {
		e := &endpoint{Endpoint: &callable[i], name: m.claim(callable[i].Name)}
		e.group = identifier(cmp.Or(naming.Plural(naming.Entity(firstNoun(e.Endpoint))), "operations"))
		m.endpoints = append(m.endpoints, e)
		m.declareEndpoint(e)
	}
	return m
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

// claim takes the first free one of the names for a function or a constant.
func (m *Mock) claim(names ...string) (name string) {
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

// Files returns the files by their paths in the project. There are none without an endpoint.
func (m *Mock) Files() map[string][]byte {
	if len(m.endpoints) == 0 {
		return nil
	}
	files := module{name: "api/types", folder: "api/models", export: "export type *"}.write(m.types, m.homes)
	for _, e := range m.endpoints {
		m.answerOf(e) // a change must know every list that any answer has
	}
	var functions, answers []*declaration
	for _, e := range m.endpoints {
		answer := m.answerOf(e)
		if answer != nil {
			answers = append(answers, answer)
		}
		functions = append(functions, &declaration{e.name, e.group, func(f *tsx.File) { m.writeFunction(f, e, answer != nil) }})
	}
	maps.Copy(files, module{name: "api/client", folder: "api/endpoints", export: "export *"}.write(functions, map[string]string{}))
	maps.Copy(files, module{name: "api/mock/answers", folder: "api/mock/handlers", export: "export *"}.write(answers, map[string]string{}))
	for _, c := range m.collections {
		files["src/"+c.module()+".ts"] = m.dataFile(c)
	}
	for _, name := range []string{"request.ts", "useApi.ts", "mock/store.ts"} {
		if name != "mock/store.ts" || len(m.collections) > 0 {
			files["src/api/"+name], _ = fs.ReadFile(static, "static/"+name) // it is embedded
		}
	}
	return files
}

// declaration is a type or a function. Those of one group stay in one file as long as they fit.
type declaration struct {
	name, group string
	write       func(*tsx.File)
}

// module is one file or, if that would be too long, a folder of files and one that exports them all.
type module struct{ name, folder, export string }

// write notes in homes where each declaration went, before any is written, since they refer to each other.
func (m module) write(declarations []*declaration, homes map[string]string) map[string][]byte {
	for _, d := range declarations {
		homes[d.name] = m.name
	}
	for {
		files, tooLong := map[string]*tsx.File{}, map[string]bool{}
		for _, d := range declarations {
			if files[homes[d.name]] == nil {
				files[homes[d.name]] = &tsx.File{Path: homes[d.name] + ".ts"}
			}
			d.write(files[homes[d.name]])
		}
		written := map[string][]byte{}
		for name, f := range files {
			written["src/"+f.Path] = f.Bytes()
			tooLong[name] = lines(written["src/"+f.Path]) > MaxLines
		}
		if !m.split(declarations, homes, tooLong) {
			if len(files) > 0 && files[m.name] == nil {
				written["src/"+m.name+".ts"] = m.index(slices.Sorted(maps.Keys(files)))
			}
			return written
		}
	}
}

// split moves the declarations of each file that is too long: from the module to their groups, and from a group to a file each.
func (m module) split(declarations []*declaration, homes map[string]string, tooLong map[string]bool) (moved bool) {
	for _, d := range declarations {
		home := homes[d.name]
		if group := m.folder + "/" + d.group; tooLong[home] && home == m.name {
			homes[d.name], moved = group, true
		} else if tooLong[home] && home == group {
			homes[d.name], moved = group+"/"+d.name, true
			if assets.IsDeviceName(d.name) {
				homes[d.name] += "_"
			}
		}
	}
	return moved
}

func (m module) index(modules []string) []byte {
	var b bytes.Buffer
	for _, name := range modules {
		b.WriteString(m.export + " from " + tsx.Quote("./"+strings.TrimPrefix(name, m.name[:strings.LastIndexByte(m.name, '/')+1])) + ";\n")
	}
	return b.Bytes()
}

func lines(data []byte) int { return bytes.Count(data, []byte("\n")) }
