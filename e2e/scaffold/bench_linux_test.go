package scaffold_test

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// manyTemplates serves pages that share a shell and no structure, with about 600 elements each.
func manyTemplates(count int) http.Handler {
	tags := strings.Fields("section article aside figure blockquote fieldset details address")
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page := len(strings.Trim(r.URL.Path, "/"))
		w.Header().Set("Content-Type", "text/html")
		fmt.Fprint(w, `<!doctype html><meta name=viewport content="width=device-width"><title>Page</title><style>.card{padding:12px;border:1px solid #ccc}</style><nav>`)
		for i := range count {
			fmt.Fprintf(w, `<a href="/%s">Link</a> `, strings.Repeat("a", i))
		}
		fmt.Fprint(w, "</nav><main>")
		for part := range 12 {
			outer, inner := tags[(page+part)%len(tags)], tags[(page/len(tags)+part*3)%len(tags)]
			name := strings.Map(func(r rune) rune { return r - '0' + 'a' }, strconv.Itoa(page*100+part))
			fmt.Fprintf(w, `<%s open class="%s" style="margin:%dpx"><h2>Part %s</h2><%s open class="in-%[2]s">`, outer, name, page+part, name, inner)
			for item := range 12 {
				fmt.Fprintf(w, `<div class="card %s-item"><h3>Item %d</h3><p>Some words <b>about</b> it.</p></div>`, name, item)
			}
			fmt.Fprintf(w, "</%s></%s>", inner, outer)
		}
	})
}

func benchmark(b *testing.B, blueprint string) {
	shell := harness.NewShell(b)
	harness.Bin(b, "blueprint-scaffold")
	built, err := harness.ReadBlueprint(blueprint + "/blueprint.json")
	if err != nil {
		b.Fatal(err)
	}
	var peak int64
	for b.Loop() {
		cmd := shell.Command("blueprint-scaffold", blueprint, "--out-dir", b.TempDir(), "--content", "original")
		if out, err := cmd.CombinedOutput(); err != nil {
			b.Fatalf("%v\n%s", err, out)
		}
		peak = max(peak, cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	}
	b.ReportMetric(float64(peak)/1024, "peak-MB")
	b.ReportMetric(float64(len(built.Screens)), "screens")
}

func BenchmarkScaffoldOfARealPage(b *testing.B) {
	for _, page := range realPages {
		b.Run(page.name, func(b *testing.B) { benchmark(b, extract(b, append(ownSite, page.serve(b))...)) })
	}
}

func BenchmarkScaffoldOf60Templates(b *testing.B) {
	benchmark(b, extract(b, append(ownSite, harness.Serve(b, manyTemplates(60)).URL, "--crawl-mode", "full_site")...))
}
