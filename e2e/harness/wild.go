package harness

import (
	"encoding/json"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
)

// WildSites returns the entry path of each real site that e2e/sites/wild-sites unpacks, by its name.
// The test is skipped unless they are in the folder "wild" of ESB_REAL_SITES.
func WildSites(tb testing.TB) map[string]string {
	tb.Helper()
	if _, err := os.Stat(filepath.Join(Slow(tb), "wild")); err != nil {
		tb.Skip("ESB_REAL_SITES has no folder wild; e2e/sites/wild-sites makes it")
	}
	list, err := os.ReadFile(SitesFile("wild.jsonl"))
	must(tb, err)
	entries := map[string]string{}
	for line := range strings.Lines(string(list)) {
		var site struct{ Name, Entry string }
		must(tb, json.Unmarshal([]byte(line), &site))
		entries[site.Name] = site.Entry
	}
	return entries
}

// WildSite serves one of WildSites as a static host does, with /pricing for pricing.html.
// The sites link to outside hosts: pass --assets same-origin.
func WildSite(tb testing.TB, name string) (origin, entry string) {
	tb.Helper()
	entry, known := WildSites(tb)[name]
	if !known {
		tb.Fatalf("wild.jsonl has no %s", name)
	}
	dir := filepath.Join(Slow(tb), "wild", name)
	return Serve(tb, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if _, err := os.Stat(filepath.Join(dir, path.Clean(r.URL.Path)+".html")); err == nil && !strings.HasSuffix(r.URL.Path, "/") {
			r.URL.Path += ".html"
		}
		Files(dir).ServeHTTP(w, r)
	})).URL, entry
}
