package analysis_test

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/analyze/infer"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/pipeline/demo"
)

// analyse times the analysis alone, on the snapshots of a real run.
func analyse(b *testing.B, url string, flags ...string) {
	out := extract(b, url, flags...).Path("out")
	s := survey(b, out)
	b.ReportAllocs()
	for b.Loop() {
		_, err := infer.Extract(snapshot.Open(out), s)
		check(b, err)
	}
}

func BenchmarkAnalyseOnePage(b *testing.B) { analyse(b, harness.Serve(b, demo.Handler()).URL) }

func BenchmarkAnalysePydoc(b *testing.B) {
	_, url := harness.RealSite(b, "pydoc")
	analyse(b, url, "--crawl-mode", "full_site")
}

func BenchmarkAnalysePages(b *testing.B) {
	for _, pages := range []int{500, 5000} {
		b.Run(strconv.Itoa(pages), func(b *testing.B) {
			analyse(b, harness.Serve(b, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				n, _ := strconv.Atoi(strings.TrimPrefix(r.URL.Path, "/article-")) // the entry is 0
				fmt.Fprintf(w, "<!DOCTYPE html><title>Article %d</title><main><h1>Article %[1]d</h1>%s", n, strings.Repeat("<p>Some words that an article has.</p>", 100))
				for child := 10*n + 1; child <= 10*n+10; child++ {
					fmt.Fprintf(w, `<a href="/article-%d">Article %[1]d</a>`, child%pages)
				}
			})).URL, "--crawl-mode", "full_site", "--no-browser")
		})
	}
}
