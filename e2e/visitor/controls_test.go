package visitor_test

import (
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

func TestControls(t *testing.T) {
	m := generate(t, serve(t, "marina", harness.NodeModules(t)), "/", "--crawl-mode", "full_site").build(t)
	for _, hand := range []string{"touch", "mouse", "keyboard"} {
		t.Run("by "+hand, func(t *testing.T) {
			if hand != "touch" {
				harness.Slow(t)
			}
			m.visit(t, "marina", "/"+hand+"$")
		})
	}
}
