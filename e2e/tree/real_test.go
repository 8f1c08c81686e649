package tree_test

import (
	"encoding/json"
	"os/exec"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

func TestRealPagesHaveTheirTexts(t *testing.T) {
	site := func(name string) func(*testing.T) string {
		return func(t *testing.T) string { _, entry := harness.RealSite(t, name); return entry }
	}
	app := func(name, path string) func(*testing.T) string {
		return func(t *testing.T) string { return harness.RealApp(t, name).Origin + path }
	}
	for name, c := range map[string]struct {
		serve   func(*testing.T) string
		outline []string
	}{
		"sbadmin2":  {site("sbadmin2"), []string{"StatCard ×4", "40,000", "Pending Requests"}},
		"debref-ja": {site("debref-ja"), nil},
		"fumadocs":  {app("fumadocs", "/docs"), []string{"navigation s"}},
		"tabler":    {app("tabler", "/"), []string{"⟨chart", `"Traffic summary"`, `"Invoices"`, `"New report"`, `placeholder="Your report name"`, "Additional information"}},
		"gitea": {app("gitea", "/tester/widgets/issues"), []string{
			"IssueRow ×3", `"Problem 1"`, "icon:issue-opened", "border-bottom: 1px", `"Least commented"`, `"More items"`, `"All milestones"`,
		}},
	} {
		t.Run(name, func(t *testing.T) {
			entry := c.serve(t)
			x := extract(t, entry, "--assets", "same-origin")
			out, err := exec.Command("node", "testdata/count.mjs", harness.NodeModules(t), harness.Chromium(t), entry, x.file).Output()
			var count struct {
				Visible int
				Absent  []string
			}
			if err != nil || json.Unmarshal(out, &count) != nil {
				t.Fatalf("%v\n%s", err, out)
			}
			lines := strings.Count(x.outline, "\n")
			t.Logf("%d of %d visible texts are in the tree; the outline has %d lines", count.Visible-len(count.Absent), count.Visible, lines)
			if count.Visible == 0 || 100*len(count.Absent) > count.Visible || lines >= 500 {
				t.Errorf("absent: %q", count.Absent)
			}
			x.wantInOutline(c.outline...)
			x.shell.Must("doc-emit", "--out-dir", "out", "--check-facts", "--check-screens")
		})
	}
}
