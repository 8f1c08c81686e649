package api

import (
	"cmp"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/entity"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/script"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/shape"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// Input is what a visit showed of an application's API.
type Input struct {
	Site    *url.URL
	Calls   []Call
	Scripts []Script
	// Pages are the paths of the site's pages.
	Pages []string
	// IsOwnHost reports whether a host that only a script names belongs to the site.
	IsOwnHost func(host string) bool
}

// Endpoint is one of the blueprint, less its Refs, with what it rests on.
type Endpoint struct {
	blueprint.Endpoint
	Parts []*Part
	// Facts are those of its calls, and then those of the scripts that name it.
	Facts []string
}

// Analyze concludes the endpoints, sorted by key, and adds the entities that they carry to the model.
func Analyze(in Input, model *entity.Model) []*Endpoint {
	uses := in.calls()
	uses = append(uses, in.mentions(uses)...)
	makeTemplates(uses)

	groups := map[string][]*use{}
	for _, u := range uses {
		e := u.endpoint()
		groups[e.Key()] = append(groups[e.Key()], u)
	}
	samples := shape.Samples{}
	var endpoints []*Endpoint
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		endpoints = append(endpoints, describe(groups[key], samples))
	}
	endpoints = withoutEchoes(in.withOperations(endpoints))
	slices.SortStableFunc(endpoints, func(a, b *Endpoint) int { return cmp.Compare(a.Key(), b.Key()) })
	readEntities(endpoints, samples, model)
	name(endpoints)
	return endpoints
}

func (in Input) calls() (uses []*use) {
	// Each screen of an application asks for much the same.
	known := map[string]*clues{}
	for _, c := range in.Calls {
		for _, p := range Split(c) {
			p.order = len(uses)
			u := &use{part: &p, facts: p.Facts, method: p.Method, origin: in.originOf(p.URL), rest: segmentsOf(p.URL.EscapedPath(), false), clues: &clues{}}
			if p.Status/100 == 2 && p.Protocol == blueprint.REST {
				if known[string(p.Answer)] == nil {
					known[string(p.Answer)] = cluesIn(p.Answer)
				}
				u.clues = known[string(p.Answer)]
			}
			uses = append(uses, u)
		}
	}
	return uses
}

// endpoint is what identifies the endpoint of a use that has its template.
func (u *use) endpoint() blueprint.Endpoint {
	e := blueprint.Endpoint{Protocol: blueprint.REST, Usage: blueprint.Named, Method: u.method, Origin: u.origin, Path: u.template, UnknownBase: u.unknownBase}
	switch {
	case u.part != nil:
		e.Protocol, e.Operation, e.Usage = u.part.Protocol, u.part.Operation, blueprint.Attempted
	case u.mention.Use == script.Socket:
		e.Protocol = blueprint.WebSocket
	case u.mention.Use == script.Events:
		e.Protocol = blueprint.EventStream
	}
	return e
}

// withOperations adds the GraphQL operations that only scripts name, at the address that the others use.
func (in Input) withOperations(endpoints []*Endpoint) []*Endpoint {
	var home blueprint.Endpoint
	byName := map[string]*Endpoint{}
	for _, e := range endpoints {
		if e.Protocol == blueprint.GraphQL {
			home, byName[lastWord(e.Operation)] = e.Endpoint, e
		} else if home.Path == "" && strings.HasSuffix(e.Path, "/graphql") {
			home = e.Endpoint
		}
	}
	for _, s := range in.Scripts {
		for _, op := range s.Operations {
			e := byName[lastWord(op.Label)]
			if e == nil {
				e = &Endpoint{Endpoint: blueprint.Endpoint{
					Protocol: blueprint.GraphQL, Usage: blueprint.Named, Method: "POST", Operation: op.Label,
					Origin: home.Origin, Path: home.Path, UnknownBase: home.UnknownBase, Parameters: inPath(home.Parameters),
				}}
				byName[lastWord(op.Label)], endpoints = e, append(endpoints, e)
			}
			e.Document, e.Facts = cmp.Or(e.Document, op.Document), append(e.Facts, s.Fact)
		}
	}
	return endpoints
}

func lastWord(text string) string { return text[strings.LastIndexByte(text, ' ')+1:] }

func inPath(list []blueprint.Parameter) (kept []blueprint.Parameter) {
	for _, p := range list {
		if p.In == blueprint.InPath {
			kept = append(kept, p)
		}
	}
	return kept
}

// withoutEchoes drops what a script names only vaguely, where another endpoint says it better.
func withoutEchoes(endpoints []*Endpoint) []*Endpoint {
	withMethod, withOperation, bases := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for _, e := range endpoints {
		address := e.Origin + e.Path
		withMethod[address] = withMethod[address] || e.Method != ""
		withOperation[address] = withOperation[address] || e.Operation != "" || e.Protocol.IsStream()
		if i := strings.LastIndexByte(address, '/'); i > 0 && !strings.Contains(address[i:], "{") {
			bases[address[:i]] = true
		}
	}
	return slices.DeleteFunc(endpoints, func(e *Endpoint) bool {
		address := e.Origin + e.Path
		if e.Usage != blueprint.Named || e.Protocol != blueprint.REST {
			return false
		}
		return withOperation[address] || e.Method == "" && (withMethod[address] || bases[address])
	})
}

var parameter = regexp.MustCompile(`\\\{([\pL\d]+)\\\}`)

// Find returns the endpoint that a part of a call on site belongs to, or nil. One with fewer parameters wins.
func Find(endpoints []blueprint.Endpoint, site *url.URL, p Part) (found *blueprint.Endpoint) {
	var texts []string
	for _, s := range segmentsOf(p.URL.EscapedPath(), false) {
		texts = append(texts, literal(s))
	}
	origin, path := Input{Site: site}.originOf(p.URL), "/"+strings.Join(texts, "/")
	fixed := func(e *blueprint.Endpoint) int { return strings.Count(e.Path, "/") - strings.Count(e.Path, "{") }
	for i := range endpoints {
		e := &endpoints[i]
		// Most endpoints differ before their first parameter, and need no pattern compiled.
		start, _, _ := strings.Cut(e.Path, "{")
		if e.Usage == blueprint.Named || e.Method != p.Method || e.Origin != origin || e.Operation != p.Operation || !strings.HasPrefix(path, start) {
			continue
		}
		pattern := parameter.ReplaceAllStringFunc(regexp.QuoteMeta(e.Path), func(hole string) string {
			if slices.ContainsFunc(e.Parameters, func(p blueprint.Parameter) bool { return p.Spans && `\{`+p.Name+`\}` == hole }) {
				return `(?s:.+)`
			}
			return `[^/]+`
		})
		if matches, _ := regexp.MatchString("^"+pattern+"$", path); matches && (found == nil || fixed(e) > fixed(found)) {
			found = e
		}
	}
	return found
}
