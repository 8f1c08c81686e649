package core_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// releasedSite is the site in testdata/released. It is reached through a proxy,
// so that its origin holds no port.
var releasedSite = site{
	"/robots.txt": "User-agent: *\nDisallow: /private\n",
	"/": page("Shop", `<meta name=viewport content="width=device-width"><meta name=generator content="Hugo 0.120.0"><link rel=stylesheet href=/a.css>
		<form action=/search><input name=q aria-label=Search><button>Go</button></form><script>fetch("/api/items")</script>`+links("/about", "/private")),
	"/about":     page("About", ""),
	"/a.css":     "button { background: #36c; color: #fff }",
	"/api/items": answer(200, `[{"id":1,"name":"Cup"}]`, "Content-Type", "application/json"),
}

// Each folder of testdata/released is a project as a release left it. Never make one anew: add another.
func TestWhatAReleaseStoredStillOpens(t *testing.T) {
	t.Parallel()
	projects, _ := filepath.Glob(filepath.Join(harness.Root(), "testdata", "released", "*"))
	if len(projects) == 0 {
		t.Fatal("testdata/released is empty")
	}
	for _, project := range projects {
		t.Run(filepath.Base(project), func(t *testing.T) {
			proxy, tr := harness.Serve(t, releasedSite), newTrial(t)
			tr.Env = append(tr.Env, "HTTP_PROXY="+proxy.URL, "NO_PROXY=", "no_proxy=")
			if err := os.CopyFS(tr.Dir, os.DirFS(project)); err != nil {
				t.Fatal(err)
			}
			tr.Must("doc-emit", "--check-apply", "recommendations.json", "--blueprint", "out/blueprint.json")
			tr.Must("doc-emit", "--out-dir", "out", "--check-facts", "--check-screens")
			tr.Must("mermaid-validate", "--docs-dir", "out")
			tr.Must("validate-anchor")
			if r := tr.Must("blueprint-verdict", "--out-dir", "out"); !strings.Contains(r.Stdout, `"independent_review": true`) {
				t.Errorf("the stored review was lost:\n%s", r.Stdout)
			}

			// An upgrade sends nothing, and leaves no fact of the toolkit's that is not re-checked.
			if err := os.CopyFS(filepath.Join(tr.Dir, "upgraded"), os.DirFS(filepath.Join(project, "out"))); err != nil {
				t.Fatal(err)
			}
			if r := tr.Must("doc-emit", "--out-dir", "upgraded", "--upgrade", "--check-facts", "--check-screens"); strings.Contains(r.Stderr, "--upgrade") || len(proxy.Hits()) > 0 {
				t.Errorf("the upgrade sent %d requests, and said:\n%s", len(proxy.Hits()), r.Stderr)
			}
			upgraded, err := harness.ReadBlueprint(tr.Path("upgraded", "blueprint.json"))
			if err != nil {
				t.Fatal(err)
			}
			before := facts(upgraded)
			tr.Must("extract-blueprint", "--resume", "--out-dir", "out", "--no-browser")
			tr.wantStanding("http://shop.localhost", map[string]string{"/": "extracted", "/about": "extracted", "/private": "excluded robots-disallow"})
			tr.wantGap("kept-across-releases")
			for _, fact := range before {
				if !slices.Contains(facts(tr.blueprint()), fact) {
					t.Errorf("the resumed run lost the fact %s", fact)
				}
			}
			for _, hit := range proxy.Hits() {
				if name := filepath.Base(hit.URI); name != "about" && name != "robots.txt" {
					t.Errorf("the resumed run asked for %s", hit.URI)
				}
			}
			tr.Must("blueprint-verdict", "--out-dir", "out")
		})
	}
}
