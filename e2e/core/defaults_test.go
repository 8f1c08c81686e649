package core_test

import (
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

func TestARefreshKeepsWhatItCannotGetAgain(t *testing.T) {
	t.Parallel()
	var broken atomic.Bool
	whileWell := func(well, later http.HandlerFunc) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			map[bool]http.HandlerFunc{false: well, true: later}[broken.Load()](w, r)
		}
	}
	html := func(title, body string) http.HandlerFunc {
		return answer(200, page(title, body), "Content-Type", "text/html")
	}
	menu, failure := links("/orders", "/sale"), answer(500, "down")
	s := harness.Serve(t, site{
		"/":            whileWell(html("Old home", menu), html("New home", menu)),
		"/orders":      whileWell(html("Orders", "<table><tr><th>No<tr><td>1</table><form><input><button>Find</button></form>"), failure),
		"/sale":        whileWell(html("Sale", menu), answer(404, "over")),
		"/listed":      html("Listed", menu),
		"/sitemap.xml": whileWell(func(w http.ResponseWriter, r *http.Request) { fmt.Fprintf(w, "http://%s/listed", r.Host) }, failure),
	})
	tr := newTrial(t)
	tr.extract(s.URL, "--own-site", "--crawl-mode", "full_site")
	tr.extract(s.URL+"/orders", "--own-site") // so that it is a screen, whatever its template
	tr.extract(s.URL, "--own-site", "--crawl-mode", "full_site")
	screenOf := func(path string) (found blueprint.Screen, isOlder bool) {
		b := tr.blueprint()
		if i := slices.IndexFunc(b.Screens, func(screen blueprint.Screen) bool { return screen.URL == s.URL+path }); i >= 0 {
			found = b.Screens[i]
		}
		return found, slices.ContainsFunc(found.Gaps, func(id string) bool { return b.Index()[id].Reason == "kept-older" })
	}
	before, _ := screenOf("/orders")

	broken.Store(true)
	if r := tr.try(s.URL, "--own-site", "--refresh"); r.Code != 0 || !strings.Contains(r.Stderr, "incomplete (kept-older): /orders") {
		t.Fatalf("exit %d\n%s", r.Code, r.Stderr)
	}
	tr.wantStanding(s.URL, map[string]string{"/orders": "extracted", "/listed": "extracted", "/sale": "excluded http-error"})
	if home, isOlder := screenOf("/"); home.Title != "New home" || isOlder {
		t.Errorf("the home page is %q, older: %t", home.Title, isOlder)
	}
	if kept, isOlder := screenOf("/orders"); !isOlder || len(kept.Views) == 0 || kept.Views[0] != before.Views[0] {
		t.Errorf("/orders has the views %v, older: %t", kept.Views, isOlder)
	}
	tr.Must("blueprint-verdict", "--out-dir", "out")

	// A second refresh, and one without a browser at that, loses nothing either.
	tr.extract(s.URL, "--own-site", "--refresh", "--no-browser")
	for _, path := range []string{"/", "/orders"} {
		if kept, isOlder := screenOf(path); !isOlder || len(kept.Views) == 0 {
			t.Errorf("%s has the views %v, older: %t", path, kept.Views, isOlder)
		}
	}

	broken.Store(false)
	tr.extract(s.URL, "--own-site", "--resume")
	if _, isOlder := screenOf("/orders"); isOlder {
		t.Error("--resume did not fetch the older page anew")
	}
}

func TestAStateFromFirefoxLogsInAndItsSettingsAreNotMasked(t *testing.T) {
	t.Parallel()
	const session, project = "abcDEF123456xyz", "7f3c2a10-5b1e-4c9d-9a77-0e6f1d2b3c4d"
	s := harness.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if c, err := r.Cookie("sid"); r.URL.Path == "/login" {
			fmt.Fprint(w, page("Log in", "<form><input name=u><input type=password></form>"))
		} else if err != nil || c.Value != session {
			redirect("/login")(w, r)
		} else {
			fmt.Fprint(w, page("acme-labs-2", links("/projects/"+project, "/acme-labs-2/settings", "/logout")))
		}
	}))
	var cookies []string
	for name, value := range map[string]string{"sid": session, "workspace": "acme-labs-2", "last_project": project} {
		cookies = append(cookies, fmt.Sprintf(`{"name": %q, "value": %q, "domain": "127.0.0.1", "path": "/", "expires": -1, "secure": false, "sameSite": "None"}`, name, value))
	}
	tr := newTrial(t)
	tr.extract(s.URL, "--own-site", "--crawl-mode", "full_site", "--storage-state", tr.write("state.json", `{"cookies": [`+strings.Join(cookies, ",")+`]}`))
	tr.wantStanding(s.URL, map[string]string{"/projects/" + project: "extracted", "/acme-labs-2/settings": "extracted"})
	if title := tr.blueprint().Site.Title; title != "acme-labs-2" {
		t.Errorf("the title is %q", title)
	}
	if info, err := os.Stat(tr.Path("out")); err != nil || info.Mode().Perm() != 0o700 || !strings.HasSuffix(tr.read("out/.gitignore"), "\n*\n") {
		t.Errorf("the folder is not private: %v, %v", info.Mode(), err)
	}
}

func TestABlueprintOfAnErrorScreenFails(t *testing.T) {
	t.Parallel()
	s := harness.Serve(t, site{
		"/robots.txt": "User-agent: *\nDisallow: /api/\n",
		"/":           `<!doctype html><title>Shop</title><main id=m></main><script>fetch("/api/products").catch(() => m.innerHTML = "<h1>Well, that was odd</h1>")</script>`,
	})
	tr := newTrial(t)
	tr.extract(s.URL, "--operator-policy", tr.quick())
	wantFailure(t, tr.Run("blueprint-verdict", "--out-dir", "out"), 1, "no screen shows the site", "got none of the data")

	down := harness.Serve(t, site{"/": page("Something went wrong", "")})
	tr = newTrial(t)
	tr.extract(down.URL, "--own-site", "--no-browser")
	wantFailure(t, tr.Run("blueprint-verdict", "--out-dir", "out"), 1, "is an error page")
}

func TestAFontHostGivesUsWhatItGivesAVisitor(t *testing.T) {
	t.Parallel()
	fonts := harness.Serve(t, site{"/css2": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		file := map[bool]string{true: "slice", false: "whole"}[strings.Contains(r.UserAgent(), "Chrome/")]
		answer(200, "@font-face { font-family: Noto; src: url(/"+file+".ttf) } body { font-family: Noto }", "Content-Type", "text/css")(w, r)
	})})
	s := harness.Serve(t, site{"/": page("Fonts", `<link rel=stylesheet href="`+fonts.URL+`/css2">`)})
	tr := newTrial(t)
	tr.extract(s.URL, "--operator-policy", tr.quick())
	if count(fonts, "/slice") != 1 || count(fonts, "/whole") != 0 {
		t.Errorf("the font host saw %q", logOf(fonts))
	}
	for _, hit := range fonts.Hits() {
		if agent := hit.Header.Get("User-Agent"); !strings.HasPrefix(agent, "extract-system-blueprint/") {
			t.Errorf("%s came as %q", hit.URI, agent)
		}
	}
}
