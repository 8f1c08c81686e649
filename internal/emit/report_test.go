package emit

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/base/sample"
	"github.com/extract-system-blueprint/esb/internal/emit/report"
)

var signalPanel = regexp.MustCompile(`(?s)id="fact-tech-signal.*?</details>`)

func TestTheReportHoldsEveryRecordAndEachSignalsBytes(t *testing.T) {
	signals := 0
	for _, site := range []sample.Site{"shop", "app"} {
		outDir, result := written(t, site, "en")
		page, err := os.ReadFile(filepath.Join(outDir, report.File))
		check(t, err)
		if got, want := strings.Count(string(page), `<div class="record"`), result.Facts+result.Inferences+result.Gaps; got != want {
			t.Errorf("%s: %d of %d records", site, got, want)
		}
		for _, panel := range signalPanel.FindAllString(string(page), -1) {
			if signals++; !strings.Contains(panel, "<mark>") {
				t.Errorf("%s: nothing is marked in %s", site, panel)
			}
		}
	}
	if signals == 0 {
		t.Error("the samples have no signal")
	}
}
