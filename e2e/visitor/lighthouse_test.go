package visitor_test

import (
	"encoding/json"
	"os/exec"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// BenchmarkLighthouse reports the figures of five front pages, each beside its project's. Run it with -benchtime 1x.
func BenchmarkLighthouse(b *testing.B) {
	modules := install(b, "lighthouse")
	for _, name := range []string{"altostratus", "confy", "earnfluence", "kaiseifes", "tanakakenzai"} {
		b.Run(name, func(b *testing.B) {
			original, entry := harness.WildSite(b, name)
			m := generate(b, original, entry).build(b)
			for side, origin := range map[string]string{"original": m.original, "project": m.origin} {
				cmd := exec.Command("node", "testdata/lighthouse.mjs", modules, harness.Chromium(b), origin+entry)
				var failedAudits strings.Builder
				cmd.Stderr = &failedAudits
				out, err := cmd.Output()
				b.Logf("%s: %s", side, strings.TrimSpace(failedAudits.String()))
				check(b, err)
				var figures map[string]float64
				check(b, json.Unmarshal(out, &figures))
				for figure, value := range figures {
					b.ReportMetric(value, figure+"/"+side)
				}
			}
		})
	}
}
