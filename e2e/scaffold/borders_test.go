package scaffold_test

import (
	"fmt"
	"net/http"
	"regexp"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/rebuild/scaffold"
)

// The rule is Bootstrap 5's. Without its width, each part of a table has a border of 3px.
func TestABordersStyleKeepsItsWidthOfZero(t *testing.T) {
	t.Parallel()
	site := harness.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		fmt.Fprint(w, `<!doctype html><style>table { border-collapse: collapse } tbody, td { border-color: inherit; border-style: solid; border-width: 0 }
			.prices td { border-bottom-width: 1px }</style><table class=prices><tr><td>Tea<td>300</table>`)
	}))
	theme := generate(t, extract(t, append(ownSite, site.URL)...), scaffold.Original).files()["src/theme.css"]
	if !regexp.MustCompile(`tbody[^{]*\{[^}]*border-width: 0`).MatchString(theme) {
		t.Errorf("tbody has lost its width:\n%s", theme)
	}
}
