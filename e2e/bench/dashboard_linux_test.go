package bench_test

import (
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// dashboards have animated charts and a dark theme. Each names what .ci/bench installs for it.
var dashboards = map[string]struct {
	installed string
	site      func(installed string) http.Handler
}{
	"tabler": {"tabler/package/dist", func(installed string) http.Handler {
		mux := http.NewServeMux()
		mux.Handle("/", harness.Files(installed))
		mux.Handle("/robots.txt", http.NotFoundHandler()) // the package's own bars every page
		return mux
	}},
	"echarts": {"echarts/node_modules/echarts/dist", func(installed string) http.Handler {
		mux := http.NewServeMux()
		mux.Handle("/", harness.Files("testdata/dashboard"))
		mux.Handle("/echarts.min.js", harness.Files(installed))
		return mux
	}},
}

// serveSite serves a dashboard or one of the real sites, and returns its entry URL.
func serveSite(b *testing.B, name string) (*harness.Server, string) {
	dashboard, ok := dashboards[name]
	if !ok {
		return harness.RealSite(b, name)
	}
	installed := filepath.Join(harness.Slow(b), dashboard.installed)
	if _, err := os.Stat(installed); err != nil {
		b.Skipf(".ci/bench installs this: %v", err)
	}
	s := harness.Serve(b, dashboard.site(installed))
	return s, s.URL + "/"
}
