package scaffold_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/rebuild/scaffold"
)

func realApp(name, path string) func(testing.TB) string {
	return func(tb testing.TB) string { return harness.RealApp(tb, name).Origin + path }
}

var realPages = []struct {
	name  string
	serve func(testing.TB) string
}{
	{"sbadmin2", func(tb testing.TB) string { _, entry := harness.RealSite(tb, "sbadmin2"); return entry }},
	{"tabler", realApp("tabler", "/")},
	{"fumadocs", realApp("fumadocs", "/docs")},
	{"gitea", serveSteadyGitea},
	{"marketing", realApp("tabler", "/marketing/")},
	{"agency", serveAgency},
}

// passing matches what Gitea shows differently in each load: how long ago, and how long a page took.
var passing = regexp.MustCompile(`datetime="[^"]*"|<strong>\d+ms`)

func serveSteadyGitea(tb testing.TB) string {
	app, _ := url.Parse(harness.RealApp(tb, "gitea").Origin)
	proxy := httputil.NewSingleHostReverseProxy(app)
	proxy.ModifyResponse = func(resp *http.Response) error {
		if !strings.HasPrefix(resp.Header.Get("Content-Type"), "text/html") {
			return nil
		}
		page, err := io.ReadAll(resp.Body)
		page = passing.ReplaceAllFunc(page, func(found []byte) []byte {
			return []byte(map[byte]string{'d': `datetime="2020-06-01T00:00:00Z"`, '<': "<strong>1ms"}[found[0]])
		})
		resp.Header.Del("Content-Length")
		resp.Body = io.NopCloser(bytes.NewReader(page))
		return err
	}
	return harness.Serve(tb, proxy).URL + "/tester/widgets/issues"
}

func serveAgency(tb testing.TB) string {
	dir := filepath.Join(harness.Slow(tb), "agency")
	if _, err := os.Stat(dir); err != nil {
		if out, err := exec.Command("npm", "install", "--silent", "--ignore-scripts", "--omit=dev", "--prefix", dir, "startbootstrap-agency@7.0.12").CombinedOutput(); err != nil {
			tb.Fatalf("%v\n%s", err, out)
		}
	}
	return harness.Serve(tb, harness.Files(filepath.Join(dir, "node_modules", "startbootstrap-agency", "dist"))).URL + "/"
}

func TestRealPages(t *testing.T) {
	for _, page := range realPages {
		t.Run(page.name, func(t *testing.T) {
			entry := page.serve(t)
			u, _ := url.Parse(entry)
			blueprint := extract(t, append(ownSite, entry)...)
			p := generate(t, blueprint, scaffold.Original).build()
			c := p.checkCode()
			p.drive("quiet")
			scored := p.score(blueprint, u.Path)
			views := scored.Screens[0].Views[:2]
			for _, width := range []int{1100, 700} {
				between := p.score(atWidth(t, entry, width), u.Path)
				view := between.Screens[0].Views[0]
				scored.Differences = append(scored.Differences, between.Differences...)
				view.View, views = fmt.Sprint(width), append(views[:len(views):len(views)], view)
			}
			var figures []string
			for _, view := range views {
				// Charts are drawn anew and values snap by a pixel, so the score decides, and not the ink.
				if figures = append(figures, fmt.Sprintf("%.1f / %.1f", view.TextsInPlace, view.InkAlike)); view.Score < 95 || view.TextsInPlace < 90 {
					t.Errorf("%s: %+v\n%s", view.View, view.Measures, worst(scored))
				}
			}
			neutral := generate(t, blueprint, scaffold.Placeholder).build()
			neutral.checkCode()
			withPlaceholders := neutral.score(blueprint, u.Path).Score
			if scored.Score < 95 || withPlaceholders < 85 {
				t.Errorf("the scores are %.1f and, with placeholders, %.1f", scored.Score, withPlaceholders)
			}
			t.Logf("| %s | %s | %.1f | %.1f | %d | %.1f%% | %.1f KB |", page.name, strings.Join(figures, " | "), scored.Score, withPlaceholders,
				c.longestLines, 100*float64(c.arbitrary)/float64(c.classes), float64(c.cssBytes)/1000)
		})
	}
}

func TestAllOfSBAdmin(t *testing.T) {
	_, entry := harness.RealSite(t, "sbadmin2")
	p := generate(t, extract(t, append(ownSite, entry, "--crawl-mode", "full_site")...), scaffold.Original)
	p.run("npm", "install", "--no-audit", "--no-fund")
	p.build().checkCode()
	if layouts := strings.Count(p.files()["src/routes.ts"], `layout("layouts/`) - 1; layouts != 1 { // one is the server's, for /manage
		t.Errorf("pages that differ in their menu's open part have %d layouts", layouts)
	}
	p.recolour().drive("sbadmin")
	if name := regexp.MustCompile(`(?i)douglas|mcgee|emily|fowler`).FindString(fmt.Sprint(generate(t, p.blueprint, scaffold.Placeholder).files())); name != "" {
		t.Errorf("with placeholders, the project names %s", name)
	}
}
