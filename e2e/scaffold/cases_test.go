package scaffold_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/rebuild/scaffold"
)

// Each folder of testdata/cases is a page, and in right.json what a browser must show of its project.
func TestEachKindOfPage(t *testing.T) {
	t.Parallel()
	cases, err := os.ReadDir("testdata/cases")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range cases {
		t.Run(c.Name(), func(t *testing.T) {
			if !slices.Contains([]string{"modal-dialog", "scrolled-header", "video-hero"}, c.Name()) {
				harness.Slow(t)
			}
			t.Parallel()
			dir, _ := filepath.Abs(filepath.Join("testdata", "cases", c.Name()))
			p := generate(t, extract(t, append(ownSite, harness.Serve(t, harness.Files(dir)).URL)...), scaffold.Original).build()
			p.run("env", "NODE_PATH="+harness.NodeModules(t), "ESB_BROWSER_BIN="+harness.Chromium(t), "node", filepath.Join(dir, "..", "..", "check-page.cjs"), dir, p.origin)
		})
	}
}
