package infer

import (
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/entity"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/thirdparty"
)

var fileTypes = naming.NewSet("svg js mjs css wasm woff woff2 png jpg webp map html webmanifest")

// isAPI tells the application's own data calls from a widget's, and from the files and pages that a script loads.
func (b *builder) isAPI(e observe.Endpoint, query []string) bool {
	service, known := e.Service()
	isWidget := known && b.party(e.Host) == thirdParty && service.Purpose != thirdparty.Platform && service.Purpose != thirdparty.Search
	isPage := slices.Contains(query, "_rsc") // Next.js fetches its next page so
	return api.IsData(e.Kind) && !isWidget && !isPage && !fileTypes.Has(path.Ext(e.Pattern)) && !strings.HasPrefix(e.Pattern, "/cdn-cgi/")
}

func (b *builder) linkedPages() map[string]bool {
	linked := map[string]bool{}
	for _, p := range b.Screens {
		for _, l := range p.Links.Value {
			linked[l.URL] = true
		}
	}
	return linked
}

// describeAPI states the endpoints and the routes, and adds the entities that they carry to the model.
func (b *builder) describeAPI(model *entity.Model) {
	in := api.Input{Site: b.URL, IsOwnHost: func(host string) bool { return b.party(host) != thirdParty }}
	linked := b.linkedPages()
	for _, c := range b.Calls {
		// A router fetches the pages that are linked, so that they open faster.
		isPage := c.Method == http.MethodGet && strings.HasPrefix(c.ContentType, "text/html") && linked[c.URL.String()]
		if !isPage && b.isAPI(c.Endpoint, api.QueryNames(c.URL)) {
			in.Calls = append(in.Calls, c.Call)
		}
	}
	var unread []string
	for _, s := range b.Scripts {
		_, inPage := b.homes[s.SourceURL()]
		if in.Scripts = append(in.Scripts, api.Script{Names: s.Value, Fact: s.ID, Inline: inPage}); s.Value.Unread {
			unread = append(unread, s.SourceURL())
		}
	}
	for _, p := range b.Pages {
		in.Pages = append(in.Pages, route(p.URL))
	}
	for _, p := range b.Screens {
		for _, l := range p.Links.Value {
			// The link to an API's own manual, or to a download, stands alone; a manual's reference pages are in its navigation.
			if u, err := url.Parse(l.URL); err == nil && u.Host == b.URL.Host && l.Area == "navigation" && len(in.Calls) == 0 {
				in.Pages = append(in.Pages, u.Path)
			}
		}
	}
	b.endpoints = api.Analyze(in, model)
	for _, e := range b.endpoints {
		e.Refs = b.stateEndpoint(e)
		b.x.API.Endpoints = append(b.x.API.Endpoints, e.Endpoint)
	}
	b.listRoutes()
	if unread != nil {
		b.unseen(topic{blueprint.SectionRequests, "unread-scripts", say("api.named-in-scripts")}, unreadablePage, say("api.unread", list(unread, 3)))
	}
}

// usages says in a sentence how an endpoint is known.
const usages lang.Table = "usage"

func (b *builder) stateEndpoint(e *api.Endpoint) blueprint.Refs {
	claim, level, why := say("api.endpoint", e.String()), blueprint.Medium, usages.Say(string(e.Usage))
	if e.Usage == blueprint.Called {
		level = blueprint.High
	} else if e.Method == "" || e.UnknownBase {
		level, why = blueprint.Low, say("api.why-named-in-part")
	}
	// One script's fact is cited even where there are many calls.
	evidence := append(slices.Clone(head(refs(e.Facts...), maxEvidence-1)), e.Facts[len(e.Facts)-1])
	return b.conclude(blueprint.SectionRequests, "endpoint."+e.Name, claim, level, why, evidence...)
}

var routeParameter = regexp.MustCompile(`/:\w+(\\\?)?`)

func (b *builder) listRoutes() {
	facts := map[string][]string{}
	var paths []string
	for _, s := range b.Scripts {
		for _, r := range s.Value.Routes {
			paths, facts[r] = append(paths, r), append(facts[r], s.ID)
		}
	}
	slices.Sort(paths)
	for _, r := range slices.Compact(paths) {
		pattern := regexp.MustCompile(`(^|#!?)` + routeParameter.ReplaceAllStringFunc(regexp.QuoteMeta(r), func(parameter string) string {
			if strings.HasSuffix(parameter, "?") {
				return `(/[^/]+)?`
			}
			return `/[^/]+`
		}) + `/?$`)
		found := blueprint.Route{Path: r, Refs: refs(facts[r]...)}
		for _, p := range b.Screens {
			if pattern.MatchString(route(p.URL)) {
				found.Screens = append(found.Screens, p.ScreenID)
			}
		}
		b.x.API.Routes = append(b.x.API.Routes, found)
	}
}

// requestsOf gives an endpoint's calls as observed requests: one for each query and outcome.
func (b *builder) requestsOf(e *api.Endpoint) (list []blueprint.Request) {
	for _, p := range e.Parts {
		if p.Status == 0 && e.Usage == blueprint.Called {
			continue
		}
		query := api.QueryNames(p.URL)
		i := slices.IndexFunc(list, func(r blueprint.Request) bool { return r.Status == p.Status && slices.Equal(r.Query, query) })
		if i < 0 {
			i, list = len(list), append(list, newRequest(e, p, query))
		}
		r := &list[i]
		if r.Count, r.Refs = r.Count+1, refs(append(r.Refs, p.Facts...)...); p.Screen != "" {
			r.Screens = appendNew(r.Screens, p.Screen)
		}
	}
	return list
}

func newRequest(e *api.Endpoint, p *api.Part, query []string) blueprint.Request {
	r := blueprint.Request{
		Method: e.Method, Host: p.URL.Host, URLPattern: e.Pattern(), Kind: "data", API: true, Operation: e.Operation,
		Status: p.Status, Refused: p.Refused, ContentType: p.ContentType, RequestShape: e.Body.Outline(),
	}
	if p.Stream {
		r.Kind = "stream"
	}
	if len(query) > 0 {
		r.Query = query
	}
	for _, a := range e.Answers {
		if a.Status == p.Status && a.Shape != nil {
			r.ResponseShape = a.Shape.Outline()
		}
	}
	if p.Status/100 == 2 || p.Status == 0 {
		r.Entities = e.Entities
	}
	return r
}
