package crawl_test

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/golden"
	"github.com/extract-system-blueprint/esb/internal/base/sample"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/crawl"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

// walk crawls entry into outDir with no browser.
func walk(t *testing.T, outDir string, entry *url.URL) *coverage.Survey {
	t.Helper()
	ctx, store := t.Context(), snapshot.Open(outDir)
	evidence := authz.Issue(entry, authz.Terms{Mode: authz.FullSite, Assets: authz.AssetsSameOrigin, Overrides: authz.Overrides{OwnSite: true}}, time.Now())
	g, err := gate.Open(ctx, gate.Config{Evidence: *evidence, Files: gate.FilesIn(outDir), Store: store})
	if err != nil {
		t.Fatal(err)
	}
	defer g.Close()
	result, err := crawl.Run(ctx, g, store, crawl.Options{Entries: []*url.URL{entry}, Target: entry, Roam: true, Sitemaps: true})
	if err != nil {
		t.Fatal(err)
	}
	return &result.Survey
}

func TestGoldenManifests(t *testing.T) {
	t.Setenv("ESB_CACHE_DIR", t.TempDir())
	for _, site := range sample.Sites(t) {
		t.Run(string(site), func(t *testing.T) {
			var requests atomic.Int64
			files := site.Handler(t)
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				requests.Add(1)
				if r.URL.Path == "/robots.txt" || r.URL.Path == "/sitemap.xml" { // they name the recording's origin
					http.NotFound(w, r)
					return
				}
				files.ServeHTTP(w, r)
			}))
			defer server.Close()
			entry, err := weburl.Absolute(server.URL + "/")
			if err != nil {
				t.Fatal(err)
			}
			outDir := t.TempDir()
			survey := walk(t, outDir, entry)
			golden.Check(t, string(site)+".txt", strings.ReplaceAll(outline(survey), server.URL, ""))

			sent := requests.Load()
			if again := walk(t, outDir, entry); outline(again) != outline(survey) || requests.Load() != sent {
				t.Errorf("a second walk sent %d requests, and differs by:\n%s", requests.Load()-sent, golden.Diff(outline(survey), outline(again)))
			}
		})
	}
}

// outline leaves out the ids, which depend on the server's port.
func outline(s *coverage.Survey) string {
	var text strings.Builder
	line := func(words ...string) { text.WriteString(strings.TrimSpace(strings.Join(words, " ")) + "\n") }
	for _, p := range s.Manifest.Extracted {
		line("extracted", p.URL, p.TemplateID, p.Representative)
		for _, a := range p.Assets {
			line("asset", a.URL, a.Reason)
		}
	}
	for _, e := range s.Manifest.Pending {
		line("pending", e.URL, e.Reason, e.Detail)
	}
	for _, e := range s.Manifest.Excluded {
		line("excluded", e.URL, e.Reason, e.Detail)
	}
	for _, template := range s.Manifest.Templates {
		line("template", template.ID, template.Pattern)
	}
	return text.String()
}
