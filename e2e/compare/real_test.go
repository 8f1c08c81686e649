package compare_test

import (
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// realSite serves a real site or app through edits.
func realSite(t *testing.T, name string) *site {
	var origin string
	if _, isStatic := harness.RealSites[name]; isStatic {
		server, _ := harness.RealSite(t, name)
		origin = server.URL
	} else {
		origin = harness.RealApp(t, name).Origin
	}
	u, err := url.Parse(origin)
	if err != nil {
		t.Fatal(err)
	}
	return serve(t, &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) { r.SetURL(u) }})
}

func TestScoresOfRealSites(t *testing.T) {
	for _, c := range []struct {
		name, path, section string
		recolouring         []string
	}{
		{"sbadmin2", "/", ".container-fluid > .row:nth-of-type(3)", []string{"#4e73df", "#d63384"}},
		{"pydoc", "/library/bisect.html", "#performance-notes", []string{"#0072aa", "#c2410c"}},
		{"debref-ja", "/pr01.ja.html", ".toc", []string{"#0035C7", "#15803d"}},
		{"tabler", "/", ".row-deck > div:nth-child(7)", []string{"#066fd1", "#ae3ec9", "6,111,209", "174,62,201", " integrity=", " data-integrity="}},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := realSite(t, c.name)
			s.extract(c.path, "bp")
			s.check(t, "bp", s.table("bp", c.path, c.section, c.recolouring...))
		})
	}
}

func TestChangesOfRealApps(t *testing.T) {
	withoutField := func(r *http.Request, answer *httptest.ResponseRecorder) {
		if r.URL.Path == "/api/v1/messages" {
			setBody(answer, regexp.MustCompile(`"Size":\d+,`).ReplaceAllString(answer.Body.String(), ""))
		}
	}
	for _, c := range []struct {
		name, path string
		edits      []edit
		want       []string
	}{
		{"tabler", "/", nil, nil},
		{"fumadocs", "/docs", nil, nil},
		{"mailpit", "/", []edit{withoutField}, []string{"field removed GET /api/v1/messages messages[].Size integer"}},
		{"sbadmin2", "/", []edit{replacing("#4e73df", "#d63384", "jQuery v3.6.0", "jQuery v3.7.1", `"3.6.0"`, `"3.7.1"`,
			`<a class="collapse-item" href="blank.html">`, `<a class="collapse-item" href="new.html">New</a><a class="collapse-item" href="blank.html">`)},
			[]string{"page added /new.html", "technology changed jQuery 3.6.0 3.7.1", "token changed color.primary #4e73df #d63384",
				"text changed / #4e73df #d63384"}}, // a card spells the colour out
	} {
		t.Run(c.name, func(t *testing.T) {
			s := realSite(t, c.name)
			s.extract(c.path, "first")
			s.extract(c.path, "second")
			if got := s.changes("first", "second"); got != nil {
				t.Errorf("two visits differ:\n%s", strings.Join(got, "\n"))
			}
			if s.set(c.edits...); c.edits != nil {
				s.extract(c.path, "third")
				// What the page shows for a field that is gone is the app's own affair.
				got := slices.DeleteFunc(s.changes("first", "third"), func(line string) bool { return c.name == "mailpit" && strings.HasPrefix(line, "text ") })
				if diff := cmp.Diff(c.want, got); diff != "" {
					t.Error(diff)
				}
			}
		})
	}
}
