package infer

import (
	"slices"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/base/sample"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

func TestAFaultOnOnePageCostsThatPageAGap(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dir := sample.Site("shop").Folder(t)
	store := snapshot.Open(dir)
	survey, err := StoredSurvey(dir)
	check(err)
	entry := &survey.Manifest.Extracted[0]
	render, err := store.Render(entry.RenderID)
	check(err)
	// No browser writes such a layout, so nothing that reads one expects it.
	render.View(snapshot.Desktop).Layout, err = store.PutLayout(&snapshot.Layout{Nodes: []snapshot.Node{{Parent: -1}, {Tag: "body", Box: []float64{0, 0, 9, 9}, Style: -1}}})
	check(err)
	check(store.PutRender(render))
	entry.RenderID = render.ID

	x, err := Extract(store, survey)
	check(err)
	failed := func(s blueprint.Screen) bool {
		return slices.ContainsFunc(s.Gaps, func(id string) bool { return x.Index()[id].Reason == analysisFailed })
	}
	if !failed(x.Screens[0]) || slices.ContainsFunc(x.Screens[1:], failed) || len(x.Screens[1].Layout.Regions) == 0 {
		t.Errorf("the gaps are %v and %v", x.Screens[0].Gaps, x.Screens[1].Gaps)
	}
}
