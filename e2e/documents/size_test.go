package documents_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/pipeline/demo"
)

// enlarge gives an extraction n screens of 40 templates, each with a call, an entity, a host and ten pending pages.
func enlarge(tb testing.TB, f folder, n int) {
	path := f.Path("out", blueprint.ExtractionFile)
	x, err := blueprint.ReadExtraction(path)
	if err != nil {
		tb.Fatal(err)
	}
	entry, refs := x.Screens[0], x.Screens[0].Refs
	for i := range n {
		s := entry
		s.ID, s.TemplateID, s.Route = fmt.Sprint("s", i), fmt.Sprint("t", i%40), fmt.Sprint("/part", i%40, "/page", i)
		x.Screens = append(x.Screens, s)
		x.ScreenFlow = append(x.ScreenFlow, blueprint.Transition{From: entry.ID, To: s.ID, ToRoute: s.Route, Via: "link", Refs: refs},
			blueprint.Transition{From: s.ID, ToRoute: s.Route + "/next", Via: "link", Refs: refs})
		x.ObservedRequests = append(x.ObservedRequests, blueprint.Request{Method: "GET", Host: s.ID + ".example", URLPattern: s.Route, API: true, Status: 200, Screens: []string{s.ID}, Refs: refs})
		x.DataModel.Entities = append(x.DataModel.Entities, blueprint.Entity{Name: s.ID, Refs: refs})
		x.DeliveryTopology.Hosts = append(x.DeliveryTopology.Hosts, blueprint.Host{Host: s.ID + ".example", Party: "third", Refs: refs})
		for j := range 10 {
			x.SiteInventory.Pending = append(x.SiteInventory.Pending, coverage.Entry{URL: fmt.Sprint(x.Site.Origin, s.Route, "/", j), Reason: coverage.NotReached})
		}
	}
	if err := x.Write(path); err != nil {
		tb.Fatal(err)
	}
}

func TestALargeSiteStaysReadable(t *testing.T) {
	t.Parallel()
	f := extract(t, demo.Handler(), "--no-browser")
	small := f.read(blueprint.ExtractionFile)
	enlarge(t, f, 120)
	f.emit()
	declared := regexp.MustCompile(`(?m)^ +(participant n\d+|n\d+\[)`)
	for _, source := range checkChapters(t, f, blueprint.Notice) {
		if nodes := len(declared.FindAllString(source, -1)); nodes < 2 || nodes > 30 {
			t.Errorf("%d nodes in\n%s", nodes, source)
		}
	}
	for _, name := range chapters {
		if lines := strings.Count(f.read(name), "\n"); lines > 1000 {
			t.Errorf("%s has %d lines", name, lines)
		}
	}
	if err := os.WriteFile(f.Path("out", blueprint.ExtractionFile), []byte(small), 0o644); err != nil {
		t.Fatal(err)
	}
	f.emit()
	if left, _ := os.ReadDir(f.Path("out", "screens")); len(left) != 1 {
		t.Errorf("%d screens' folders are left, want 1", len(left))
	}
}

// BenchmarkDocEmit times the binary on one screen, with its pictures made anew.
// The diagram renderer starts before main, so its start-up is what --version
// takes: emit-ms/op leaves it out. The first start also compiles the renderer.
func BenchmarkDocEmit(b *testing.B) {
	harness.Chromium(b)
	b.Run("demo", func(b *testing.B) { timeEmit(b, extract(b, demo.Handler())) })
	for _, name := range []string{"sbadmin2", "pydoc", "debref-ja", "todomvc"} {
		b.Run(name, func(b *testing.B) {
			_, entry := harness.RealSite(b, name)
			timeEmit(b, extractURL(b, entry))
		})
	}
	b.Run("first-start", func(b *testing.B) {
		harness.Bin(b, "doc-emit")
		for b.Loop() {
			shell := harness.NewShell(b)
			shell.Env = append(shell.Env, "HOME="+shell.Dir, "XDG_CACHE_HOME=")
			shell.Must("doc-emit", "--version")
		}
	})
}

// BenchmarkDocEmitGrowth shows that time grows no faster than the site.
func BenchmarkDocEmitGrowth(b *testing.B) {
	for _, screens := range []int{500, 5000} {
		b.Run(fmt.Sprint(screens), func(b *testing.B) {
			f := extract(b, demo.Handler(), "--no-browser")
			enlarge(b, f, screens)
			timeEmit(b, f)
		})
	}
}

func timeEmit(b *testing.B, f folder) {
	var startUp, whole, cpu time.Duration
	f.Must("doc-emit", "--version")
	for b.Loop() {
		if err := os.RemoveAll(f.Path("out", "screens")); err != nil {
			b.Fatal(err)
		}
		began := time.Now()
		f.Must("doc-emit", "--version")
		startUp += time.Since(began)

		cmd := f.Command("doc-emit", "--extraction", "out/extraction.json", "--out-dir", "out")
		began = time.Now()
		if out, err := cmd.CombinedOutput(); err != nil {
			b.Fatalf("%v\n%s", err, out)
		}
		whole += time.Since(began)
		cpu += cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	}
	b.ReportMetric(0, "ns/op")
	for unit, total := range map[string]time.Duration{"startup-ms/op": startUp, "emit-ms/op": whole - startUp, "cpu-ms/op": cpu} {
		b.ReportMetric(float64(total.Milliseconds())/float64(b.N), unit)
	}
}
