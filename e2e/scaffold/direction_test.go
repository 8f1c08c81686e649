package scaffold_test

import (
	"strings"
	"testing"
)

func TestALogicalSideFollowsEachPagesDirection(t *testing.T) {
	t.Parallel()
	const start = `<!doctype html><style>.lead { margin-inline-start: 48px }</style>`
	files := filesOf(t, map[string]string{
		"/":    start + `<html lang=he dir=rtl><body><main><h1 class=lead>שלום</h1><a href=/en/>English</a></main>`,
		"/en/": start + `<html lang=en><body><main><a href=/>Hebrew</a><h2 class=lead>Hello</h2></main>`,
	}, "--crawl-mode", "full_site")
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
