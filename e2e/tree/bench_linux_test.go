package tree_test

import (
	"fmt"
	"net/http"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/render"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/emit/outline"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

func must[T any](v T, err error) func(testing.TB) T {
	return func(tb testing.TB) T {
		tb.Helper()
		if err != nil {
			tb.Fatal(err)
		}
		return v
	}
}

// measure reports a whole run's time, and how much of it is the tree's: what a render takes
// longer with it than without, and deriving it once for its fact and once for its files.
func measure(b *testing.B, entry string) {
	harness.Bin(b, "extract-blueprint")
	u := must(weburl.Absolute(entry))(b)
	chromium := must(browser.LaunchToCapture(b.Context(), harness.Chromium(b)))(b)
	defer chromium.Close()
	var whole, added time.Duration
	var before, after runtime.MemStats
	var peakKB int64
	for b.Loop() {
		shell, start := harness.NewShell(b), time.Now()
		shell.Must("extract-blueprint", entry, "--own-site", "--assets", "same-origin", "--out-dir", "out")
		whole += time.Since(start)
		emit := shell.Command("doc-emit", "--extraction", "out/extraction.json", "--out-dir", "out", "--check-facts")
		must(emit.Output())(b)
		peakKB = emit.ProcessState.SysUsage().(*syscall.Rusage).Maxrss

		store := snapshot.Open(shell.Path("out"))
		g := must(gate.Open(b.Context(), gate.Config{Evidence: *authz.Issue(u, authz.Terms{}, start), Files: gate.FilesIn(b.TempDir()), Store: store}))(b)
		recorder := render.NewRecorder(store)
		take := func(noTree bool) *snapshot.Render {
			return must(recorder.Take(b.Context(), chromium, g, u, render.Options{Screenshots: true, Replay: true, NoTree: noTree}))(b)
		}
		take(true) // warms the browser
		start = time.Now()
		take(true)
		added -= time.Since(start)

		start = time.Now()
		r := take(false)
		runtime.ReadMemStats(&before)
		for range 2 {
			t := must(tree.Build(store, r))(b)
			tree.Mask(t)
			must(t.Encode())(b)
			outline.Markdown(t, lang.English, "")
		}
		added += time.Since(start)
		runtime.ReadMemStats(&after)
		g.Close()
	}
	b.ReportMetric(whole.Seconds()/float64(b.N), "whole-s")
	b.ReportMetric(added.Seconds()/float64(b.N), "tree-s")
	b.ReportMetric(100*added.Seconds()/(whole-added).Seconds(), "%-added")
	b.ReportMetric(float64(after.TotalAlloc-before.TotalAlloc)/2e6, "allocated-MB")
	b.ReportMetric(float64(peakKB)/1024, "doc-emit-peak-MB")
}

func BenchmarkTreeOfARealPage(b *testing.B) {
	for _, name := range []string{"sbadmin2", "pydoc", "debref-ja"} {
		b.Run(name, func(b *testing.B) { _, entry := harness.RealSite(b, name); measure(b, entry) })
	}
	b.Run("tabler", func(b *testing.B) { measure(b, harness.RealApp(b, "tabler").Origin+"/") })
}

func BenchmarkTreeOfManyElements(b *testing.B) {
	for _, elements := range []int{2_000, 20_000} {
		b.Run(fmt.Sprint(elements), func(b *testing.B) {
			const card = `<li class="card"><h3>Title</h3><p>Some <b>words</b></p></li>`
			page := `<!doctype html><meta name=viewport content="width=device-width"><style>.card{display:inline-block;width:60px;font-size:6px}</style><ul>` + strings.Repeat(card, elements/4)
			measure(b, harness.Serve(b, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, page) })).URL+"/")
		})
	}
}
