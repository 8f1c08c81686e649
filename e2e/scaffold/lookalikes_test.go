package scaffold_test

import (
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/rebuild/scaffold"
)

// A label, a title and a note are no list, and an address is no column of links.
func TestNeighboursThatOnlyLookAlikeStayMarkup(t *testing.T) {
	t.Parallel()
	files := generate(t, extract(t, append(ownSite, harness.Serve(t, harness.Files("testdata/lookalikes")).URL)...), scaffold.Original).files()
	var code string
	for _, text := range files {
		code += text
	}
	for _, data := range []string{`"For owners"`, `"1 Slate Street"`, "transparent"} {
		if strings.Contains(code, data) {
			t.Errorf("the code has %s", data)
		}
	}
	if !strings.Contains(code, `: "Services"`) {
		t.Errorf("the columns of links are no list:\n%s", files["src/components/Footer.tsx"])
	}
}
