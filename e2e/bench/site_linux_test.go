package bench_test

import (
	"fmt"
	"maps"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// run is a command's cost beside what the server saw of it.
type run struct {
	cost
	requests, pages, peak int
}

// floor is the least time that the default pauses allow, in whatever order the requests go.
func (r run) floor() time.Duration {
	const pause, pagePause = 250 * time.Millisecond, 2 * time.Second
	return max(time.Duration(r.requests-1)*pause, pause+time.Duration(r.pages-1)*pagePause)
}

func observe(b *testing.B, s *harness.Server, cmd *exec.Cmd) run {
	r := run{cost: measure(b, cmd), requests: len(s.Hits()), peak: s.Peak()}
	for _, hit := range s.Hits() {
		if strings.HasPrefix(hit.Header.Get("Accept"), "text/html") {
			r.pages++
		}
	}
	return r
}

func extract(b *testing.B, s *harness.Server, url string, flags ...string) run {
	return observe(b, s, harness.NewShell(b).Command("extract-blueprint", append(flags, url, "--assets", "same-origin")...))
}

// median reports the run of middle wall time out of three.
func median(b *testing.B, once func() run) run {
	runs := []run{once(), once(), once()}
	slices.SortFunc(runs, func(x, y run) int { return int(x.wall - y.wall) })
	return report(b, runs[1])
}

func report(b *testing.B, r run) run {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(r.wall.Seconds(), "s")
	b.ReportMetric(r.ownMB, "own-MB")
	b.ReportMetric(r.treeMB, "tree-MB")
	b.ReportMetric(float64(r.requests), "requests")
	b.ReportMetric(float64(r.peak), "in-flight")
	return r
}

// nearby serves a real site with 10 ms before each answer, without which no two
// requests would be seen in flight together.
func nearby(b *testing.B, name string) (*harness.Server, string) {
	s, entry := serveSite(b, name)
	files := s.Config.Handler
	near := harness.Serve(b, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		time.Sleep(10 * time.Millisecond)
		files.ServeHTTP(w, r)
	}))
	return near, near.URL + strings.TrimPrefix(entry, s.URL)
}

func eachSite(b *testing.B, bench func(b *testing.B, name string)) {
	for _, name := range append(slices.Sorted(maps.Keys(harness.RealSites)), slices.Sorted(maps.Keys(dashboards))...) {
		b.Run(name, func(b *testing.B) { bench(b, name) })
	}
}

func BenchmarkOnePageOwnSite(b *testing.B) {
	eachSite(b, func(b *testing.B, name string) {
		median(b, func() run {
			s, url := nearby(b, name)
			return extract(b, s, url, "--own-site")
		})
	})
}

func BenchmarkOnePageDembrandt(b *testing.B) {
	peer := os.Getenv("ESB_PEER")
	if peer == "" {
		b.Skip("only make bench, which cuts the network off, runs the peer")
	}
	eachSite(b, func(b *testing.B, name string) {
		median(b, func() run {
			s, url := nearby(b, name)
			cmd := exec.Command("node", "--import", filepath.Join(harness.Root(), "e2e", "bench", "peer.mjs"),
				filepath.Join(peer, "node_modules", ".bin", "dembrandt"), url, "--json-only", "--no-sandbox")
			cmd.Dir, cmd.Env = b.TempDir(), append(os.Environ(), "ESB_BROWSER_BIN="+harness.Chromium(b))
			return observe(b, s, cmd)
		})
	})
}

func BenchmarkOnePageDefaultPolicy(b *testing.B) {
	eachSite(b, func(b *testing.B, name string) {
		r := median(b, func() run {
			s, url := serveSite(b, name)
			return extract(b, s, url)
		})
		b.ReportMetric(r.floor().Seconds(), "floor-s")
	})
}

func BenchmarkTwentyPagesDefaultPolicy(b *testing.B) {
	s, url := harness.RealSite(b, "pydoc")
	r := report(b, extract(b, s, url, "--crawl-mode", "full_site"))
	b.ReportMetric(r.floor().Seconds(), "floor-s")
}

func BenchmarkAllOfPydoc(b *testing.B) {
	s, url := harness.RealSite(b, "pydoc")
	report(b, extract(b, s, url, "--crawl-mode", "full_site", "--own-site"))
}

// generated is a site of n pages of about 6 KB in five layouts, linked as a tree.
func generated(n int) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var kind, i int
		if _, err := fmt.Sscanf(r.URL.Path, "/part%d/page-%d", &kind, &i); err != nil && r.URL.Path != "/" {
			http.NotFound(w, r)
			return
		}
		_, _ = fmt.Fprintf(w, `<!doctype html><title>Page %d</title><nav><a href="/">Home</a></nav><main><h1>Page %[1]d</h1><div class="layout-%c">`, i, 'a'+kind)
		for p := range 40 {
			_, _ = fmt.Fprintf(w, "<p>Paragraph %d of page %d. %s</p>", p, i, strings.Repeat("Words fill it. ", 8))
		}
		for child := 8*i + 1; child <= 8*i+8 && child < n; child++ {
			_, _ = fmt.Fprintf(w, `<a href="/part%d/page-%d">Page %[2]d</a> `, child%5, child)
		}
	})
}

func BenchmarkGeneratedSite(b *testing.B) {
	for _, n := range []int{500, 5000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			s := harness.Serve(b, generated(n))
			if r := report(b, extract(b, s, s.URL, "--crawl-mode", "full_site", "--own-site")); r.pages != n {
				b.Fatalf("%d pages were fetched", r.pages)
			}
		})
	}
}
