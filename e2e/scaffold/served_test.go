package scaffold_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/rebuild/scaffold"
)

// filesOf serves some HTML by path, captures it with flags, and returns the files of its project.
func filesOf(t *testing.T, pages map[string]string, flags ...string) map[string]string {
	t.Helper()
	return generate(t, captured(t, pages, flags...), scaffold.Original).files()
}

// captured serves some HTML by path, and returns its blueprint.
func captured(t *testing.T, pages map[string]string, flags ...string) string {
	t.Helper()
	site := harness.Serve(t, harness.Pages(pages))
	return extract(t, slices.Concat(ownSite, []string{site.URL}, flags)...)
}

func sourceOf(files map[string]string, prefix string) (all string) {
	for name, text := range files {
		if strings.HasPrefix(name, prefix) {
			all += text
		}
	}
	return all
}

func wantCounts(t *testing.T, code string, counts map[string]int) {
	t.Helper()
	for text, want := range counts {
		if got := strings.Count(code, text); got != want {
			t.Errorf("%q stands %d times, not %d", text, got, want)
		}
	}
	if t.Failed() {
		t.Log(code)
	}
}

func TestALoginWithNoRecordsLeadsHome(t *testing.T) {
	t.Parallel()
	files := filesOf(t, map[string]string{
		"/":      `<!doctype html><h1>Teas</h1><a href="/login">Log in</a>`,
		"/login": `<!doctype html><form method="post"><input type="email" name="email"><input type="password" name="password"><button>Log in</button></form>`,
	}, "--crawl-mode", "full_site")
	wantCounts(t, files["src/site.ts"], map[string]int{`login: "/login"`: 1, `afterLogin: "/",`: 1})
}
