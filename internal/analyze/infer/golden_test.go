package infer

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/base/golden"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/sample"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// TestGoldenSections keeps a file for each section: what it holds for each
// sample, and then its inferences and gaps. The facts have goldens of their own.
func TestGoldenSections(t *testing.T) {
	texts := map[string]string{}
	for _, site := range sample.Sites(t) {
		x, err := Again(site.Folder(t))
		if err != nil {
			t.Fatal(err)
		}
		for i := range x.Screens {
			x.Screens[i].Layout = blueprint.Layout{} // it repeats facts
		}
		var sections map[string]jsonfile.Raw
		if data, err := jsonfile.Compact(x); err != nil || jsonfile.Decode(data, "extraction", &sections) != nil {
			t.Fatalf("the extraction of %s does not fit its schema: %v", site, err)
		}
		delete(sections, "records")
		delete(sections, "schema_version")
		for name, section := range sections {
			texts[name] += fmt.Sprintf("-- %s --\n%s", site, golden.JSON(t, section))
		}
		for _, r := range x.Records {
			switch r.Kind {
			case blueprint.Inference:
				texts[r.Section] += fmt.Sprintf("%s, %s: %s (%s)\n", r.ID, r.Confidence.Level, r.Claim, r.Confidence.Rationale)
			case blueprint.Gap:
				texts[r.Section] += fmt.Sprintf("%s, %s, %s: %s\n", r.ID, r.ObservationStatus, r.Reason, r.Detail)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		golden.Check(t, name+".txt", golden.Steady(texts[name]))
	}
}
