package scaffold_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/rebuild/scaffold"
)

func TestALogicalSideFollowsEachPagesDirection(t *testing.T) {
	t.Parallel()
	site := harness.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page, found := map[string]string{
			"/":    `<html lang=he dir=rtl><body><main><h1 class=lead>שלום</h1><a href=/en/>English</a></main>`,
			"/en/": `<html lang=en><body><main><a href=/>Hebrew</a><h2 class=lead>Hello</h2></main>`,
		}[r.URL.Path]
		if !found {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		fmt.Fprint(w, `<!doctype html><style>.lead { margin-inline-start: 48px }</style>`, page)
	}))
	files := generate(t, extract(t, append(ownSite, site.URL, "--crawl-mode", "full_site")...), scaffold.Original).files()
	for text, want := range map[string]string{"שלום": "mr-12", "Hello": "ml-12"} {
		found := false
		for name, source := range files {
			found = found || (strings.HasSuffix(name, ".tsx") && strings.Contains(source, text) && strings.Contains(source, want))
		}
		if !found {
			t.Errorf("no component has %s with %s", text, want)
		}
	}
}
