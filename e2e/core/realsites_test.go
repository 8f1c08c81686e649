package core_test

import (
	"net/url"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

func TestRealSitesStepByStepAndWhole(t *testing.T) {
	t.Parallel()
	for name := range harness.RealSites {
		t.Run(name, func(t *testing.T) {
			s, entry := harness.RealSite(t, name)
			steps, whole := newTrial(t), newTrial(t)
			whole.extract(entry, "--assets", "same-origin", "--operator-policy", whole.quick())
			wantEachOnce(t, s)
			wantSame(t, "ledger against the log", whole.ledger(ledger.Request, "out"), logOf(s))
			chain(steps, entry, "--assets", "same-origin", "--operator-policy", steps.quick())
			wantSame(t, "facts", facts(steps.blueprint()), facts(whole.blueprint()))
		})
	}
}

func TestPydocInBoundedRuns(t *testing.T) {
	t.Parallel()
	s, entry := harness.RealSite(t, "pydoc")
	tr := newTrial(t)
	flags := []string{"--assets", "same-origin", "--crawl-mode", "full_site", "--operator-policy", tr.quick(), "--resume"}
	tr.extract(entry, flags...)
	m, _ := tr.manifest()
	folders := map[string]bool{}
	for _, p := range m.Extracted {
		u, _ := url.Parse(p.URL)
		if folder, _, ok := strings.Cut(u.Path[1:], "/"); ok {
			folders[folder] = true
		}
	}
	if t.Logf("%d pages from %d folders", len(m.Extracted), len(folders)); len(m.Extracted) != 20 || len(folders) < 8 {
		t.Error("want 20 pages from 8 folders or more")
	}
	tr.extract(entry, flags...)
	tr.extract(entry, flags...)
	if m, _ = tr.manifest(); len(m.Extracted) < 55 {
		t.Errorf("three runs gave %d pages", len(m.Extracted))
	}
	wantEachOnce(t, s)
	wantSame(t, "ledger against the log", tr.ledger(ledger.Request, "out"), logOf(s))
}

func TestTodoMVCsHashRoutesAreScreens(t *testing.T) {
	t.Parallel()
	_, entry := harness.RealSite(t, "todomvc")
	tr := newTrial(t)
	tr.extract(entry, "--assets", "same-origin", "--crawl-mode", "full_site", "--own-site", "--max-pages", "5")
	screens := map[string]bool{}
	for _, screen := range tr.blueprint().Screens {
		screens[screen.URL] = true
	}
	if !screens[entry+"#/active"] || !screens[entry+"#/completed"] {
		t.Errorf("the screens are %v", screens)
	}
}
