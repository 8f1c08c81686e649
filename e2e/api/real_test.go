package api_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/emit/openapi"
	visits "github.com/extract-system-blueprint/esb/internal/rebuild/compare/changes"
)

var parameter = regexp.MustCompile(`\{\w+\}`)

func apiPaths(t *testing.T, document []byte) (paths []string) {
	var d struct{ Paths map[string]json.RawMessage }
	check(t, json.Unmarshal(document, &d))
	for path := range d.Paths {
		paths = append(paths, parameter.ReplaceAllString(path, "{}"))
	}
	return paths
}

// mailpit serves Mailpit through a proxy, which drops the field MessageID from the inbox once drops is set.
func mailpit(t *testing.T, drops *atomic.Bool) string {
	target, _ := url.Parse(harness.RealApp(t, "mailpit").Origin)
	field := regexp.MustCompile(`"MessageID":"[^"]*",`)
	return harness.Serve(t, &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.SetURL(target)
			r.Out.Header.Del("Accept-Encoding")
		},
		ModifyResponse: func(r *http.Response) error {
			if !drops.Load() || r.Request.URL.Path != "/api/v1/messages" {
				return nil
			}
			body, err := io.ReadAll(r.Body)
			r.Body = io.NopCloser(bytes.NewReader(field.ReplaceAll(body, nil)))
			r.Header.Del("Content-Length")
			return err
		},
	}).URL
}

func changes(t *testing.T, earlier, later visit) (lines []string) {
	var result struct{ Changes []visits.Change }
	check(t, json.Unmarshal([]byte(harness.NewShell(t).Must("blueprint-compare", earlier.dir, later.dir, "--out-dir", "compared").Stdout), &result))
	for _, c := range result.Changes {
		lines = append(lines, fmt.Sprint(c.Kind, " ", c.Change, " ", c.Name))
	}
	return lines
}

func TestMailpit(t *testing.T) {
	var drops atomic.Bool
	origin := mailpit(t, &drops)
	v := extract(t, origin)
	t.Run("two visits differ only by what changed", func(t *testing.T) {
		same(t, "changes", changes(t, v, extract(t, origin)), "")
		drops.Store(true)
		defer drops.Store(false)
		same(t, "changes", changes(t, v, extract(t, origin)), "field removed GET /api/v1/messages messages[].MessageID")
	})
	t.Run("the paths are those that it documents", func(t *testing.T) {
		v := extract(t, origin, "--crawl-mode", "full_site", "--max-pages", "5")
		v.checkOpenAPI()
		response, err := http.Get(origin + "/api/v1/swagger.json")
		check(t, err)
		defer response.Body.Close()
		swagger, err := io.ReadAll(response.Body)
		check(t, err)
		documented, found := apiPaths(t, swagger), apiPaths(t, v.read(openapi.File))
		if wrong := slices.DeleteFunc(slices.Clone(found), func(p string) bool { return slices.Contains(documented, p) }); len(wrong) > 0 || len(found) < 16 {
			t.Errorf("%d paths, of which these are false: %q", len(found), wrong)
		}
		same(t, "entities", v.entities(), "Message")
		var routes []string
		for _, r := range v.API.Routes {
			routes = append(routes, r.Path)
		}
		same(t, "routes", routes, "/\n/search\n/view/:id")
		for _, f := range v.FeatureMap {
			if f.Key == "news" {
				t.Error("a tag is a feature")
			}
		}
	})
	t.Run("the project shows the inbox", func(t *testing.T) { checkInbox(t, v) })
}

func checkInbox(t *testing.T, v visit) {
	sh := harness.NewShell(t)
	sh.Must("blueprint-scaffold", v.dir, "--out-dir", "app", "--content", "original", "--lang", "en")
	dir := sh.Path("app")
	check(t, os.Symlink(harness.NodeModules(t), filepath.Join(dir, "node_modules")))
	run(t, dir, "npm", "run", "build", "--silent")
	origin := harness.Serve(t, harness.Files(filepath.Join(dir, "dist"))).URL
	if text := run(t, ".", "node", script(t, "text.mjs"), harness.Chromium(t), origin, "text=Order 108 has shipped"); strings.Count(text, "has shipped") != 8 {
		t.Errorf("the inbox lacks messages:\n%s", text)
	}
	sh.Must("blueprint-compare", v.dir, origin, "--own-site", "--assets", "same-origin", "--out-dir", "compared", "--parts", "looks", "--widths", "none", "--min-score", "90")
}

func TestGitea(t *testing.T) {
	v := extract(t, harness.RealApp(t, "gitea").Origin+"/tester/widgets/issues")
	same(t, "entities", v.entities(), "Issue\nRepository")
}
