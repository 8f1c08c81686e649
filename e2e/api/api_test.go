// Package api_test holds the API, its exports and its mock to real runs.
package api_test

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/vektah/gqlparser/v2"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/analyze/api"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/apitest"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/shape"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/emit/graphql"
	"github.com/extract-system-blueprint/esb/internal/emit/openapi"
	"github.com/extract-system-blueprint/esb/internal/emit/openapi/openapitest"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/pipeline/demo"
)

type visit struct {
	*blueprint.Blueprint
	t   *testing.T
	dir string
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same(t *testing.T, what string, got []string, want string) {
	t.Helper()
	if diff := cmp.Diff(apitest.Lines(want), got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func extract(t *testing.T, address string, flags ...string) visit {
	t.Helper()
	harness.Chromium(t)
	sh := harness.NewShell(t)
	sh.Must("extract-blueprint", append([]string{address, "--own-site", "--assets", "same-origin", "--out-dir", "out", "--lang", "en"}, flags...)...)
	sh.Must("doc-emit", "--out-dir", "out", "--check-facts")
	b, err := harness.ReadBlueprint(sh.Path("out", blueprint.File))
	check(t, err)
	return visit{b, t, sh.Path("out")}
}

func (v visit) read(name string) []byte {
	data, err := os.ReadFile(filepath.Join(v.dir, name))
	check(v.t, err)
	return data
}

func (v visit) entities() (names []string) {
	for _, e := range v.DataModel.Entities {
		names = append(names, e.Name)
	}
	slices.Sort(names)
	return names
}

// checkOpenAPI holds the export to a validator, to each stored answer, and to having none of their texts but enums.
func (v visit) checkOpenAPI() {
	v.t.Helper()
	var parts []api.Part
	store := snapshot.Open(v.dir)
	for _, r := range v.Records {
		if r.Method == "requests" && snapshot.IsRender(r.SnapshotID) {
			render, err := store.Render(r.SnapshotID)
			check(v.t, err)
			answered, err := api.Answered(store, render)
			check(v.t, err)
			parts = append(parts, answered...)
		}
	}
	site, _ := url.Parse(v.Site.Origin)
	document := v.read(openapi.File)
	n := openapitest.Check(v.t, document, v.API.Endpoints, site, parts)
	if v.t.Logf("%d answers were held to the OpenAPI file", n); n == 0 {
		v.t.Error("no answer was checked")
	}
	// A text that is also a key, a type's name or an enum is no leak.
	allowed := map[string]bool{"": true}
	for _, e := range v.API.Endpoints {
		for _, a := range e.Answers {
			for _, s := range a.Shape.All() {
				for _, text := range slices.Concat(s.Enum, shape.Keys(s), []string{s.Name, s.Entity, e.Path}) {
					allowed[text] = true
				}
			}
		}
	}
	var look func(*shape.Value)
	look = func(value *shape.Value) {
		if value.Is(blueprint.TypeString) && !allowed[value.Text] && strings.Contains(string(document), `"`+value.Text+`"`) {
			v.t.Errorf("the OpenAPI file holds %q", value.Text)
		}
		for _, item := range value.Items {
			look(item)
		}
	}
	for _, p := range parts {
		if value := shape.Parse(p.Answer); value != nil {
			look(value)
		}
	}
}

// sites serves the small sites of testdata as one, whose page runs the scripts of them all.
func sites(t *testing.T) http.Handler {
	pages, err := filepath.Glob("testdata/*/index.html")
	check(t, err)
	page := `<!doctype html><title>Cases</title><h1>Cases</h1><pre id="o"></pre><script>fetch("/api/jobs?" + Date.now())</script>
		<a href="/about">About</a><script>fetch(document.links[0].href)</script>`
	for _, name := range pages {
		data, err := os.ReadFile(name)
		check(t, err)
		_, code, _ := strings.Cut(string(data), "<script>")
		code, _, _ = strings.Cut(code, "</script>")
		page += "<script>{" + code + "}</script>"
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" || r.URL.Path == "/about" {
			fmt.Fprint(w, page)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		answer := []byte(`[{"id":1,"name":"a"}]`)
		if found, _ := filepath.Glob(filepath.Join("testdata/*", path.Clean(r.URL.Path))); found != nil {
			answer, _ = os.ReadFile(found[0])
		} else if r.URL.Path != "/api/jobs" {
			w.WriteHeader(http.StatusNotFound)
		}
		_, _ = w.Write(answer)
	})
}

func TestKindsOfAPI(t *testing.T) {
	t.Parallel()
	v := extract(t, harness.Serve(t, sites(t)).URL)
	var endpoints []string
	for _, e := range v.API.Endpoints {
		endpoints = append(endpoints, fmt.Sprint(e.String(), " ", e.Queries, " ", e.Entities))
	}
	same(t, "endpoints", endpoints, `
		GET /api/articles [[]] [Article Person]
		GET /api/boats [[]] [Boat]
		GET /api/bookings [[]] [Booking]
		GET /api/docks [[]] [Dock]
		GET /api/jobs [[]] [Job]
		GET /api/notes/{id} [[]] [Note]
		GET /api/trpc/boat.list boat.list [[batch input]] [Boat]
		GET /api/trpc/review.list review.list [[batch input]] [Review]
		GET /api/v2/docks/{dockId}/photos [[]] [Photo]
		GET /api/v2/docks/{dockId}/reviews [[]] [Review]
		GET /api/v2/members/{id} [[]] [Member]
		GET /api/v2/orders/{id} [[]] [Order]
		GET /api/v2/products/{slug} [[]] [Product]
		POST /graphql query ListBoats [[]] [Boat Dock]
		POST /graphql query ListReviews [[]] [Review]`)
	v.checkOpenAPI()
	schema, err := gqlparser.LoadSchema(&ast.Source{Input: string(v.read(graphql.File))})
	check(t, err)
	for _, e := range v.API.Endpoints {
		if _, faults := gqlparser.LoadQueryWithRules(schema, e.Document, nil); e.Protocol == blueprint.GraphQL && (len(faults) > 0 || e.Document == "") {
			t.Errorf("%s: %v", e.Operation, faults)
		}
	}
}

func TestTheDemosOpenAPI(t *testing.T) {
	t.Parallel()
	v := extract(t, harness.Serve(t, demo.Handler()).URL, "--crawl-mode", "full_site")
	v.checkOpenAPI()
	i := slices.IndexFunc(v.API.Endpoints, func(e blueprint.Endpoint) bool { return e.Path == "/api/reviews" })
	same(t, "queries", []string{fmt.Sprint(v.API.Endpoints[i].Queries)}, "[[limit] [plant_id]]")
}
