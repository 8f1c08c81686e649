package scaffold_test

import (
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/rebuild/scaffold"
)

// The page has a menu that hears only touches, and controls in which a script and the browser share the work.
func TestControlsOfSeveralMakes(t *testing.T) {
	t.Parallel()
	site := harness.Serve(t, harness.Files("testdata/controls"))
	generate(t, extract(t, append(ownSite, site.URL)...), scaffold.Original).build().drive("controls")
}

// No role or class of the page says what its tabs, its filter or its accordion are, and its dialogs share one frame.
func TestControlsThatOnlyAPressExplains(t *testing.T) {
	t.Parallel()
	site := harness.Serve(t, harness.Files("testdata/choices"))
	generate(t, extract(t, append(ownSite, site.URL)...), scaffold.Original).build().drive("choices")
}
