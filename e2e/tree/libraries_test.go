package tree_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

// settingsOf describes a chart or a slider in a line.
func settingsOf(b pagetree.Behaviour) string {
	if b.Slider != nil {
		return fmt.Sprintf("every %d, loop %t", b.Slider.IntervalMS, b.Slider.Loop)
	}
	line := fmt.Sprint(b.Chart.Type, " ", b.Chart.Labels)
	for _, series := range b.Chart.Series {
		line += fmt.Sprint(" ", series.Name, series.Values)
	}
	if b.Chart.Horizontal {
		line += " horizontal"
	}
	return line
}

func TestChartsAndSlidersOfRealLibraries(t *testing.T) {
	mux := http.NewServeMux()
	mux.Handle("/", harness.Files(harness.NpmInstall(t, "tree", "testdata/libraries.json")))
	mux.HandleFunc("/{$}", func(w http.ResponseWriter, r *http.Request) { http.ServeFile(w, r, "testdata/libraries.html") })
	x := extract(t, harness.Serve(t, mux).URL, "--assets", "same-origin")

	got := map[string]string{}
	for _, b := range x.Behaviours {
		if b.Chart != nil || b.Slider != nil {
			section := x.Nodes[b.Nodes[0]]
			for section.Tag != "section" {
				section = section.Up
			}
			got[section.Attrs["id"]] = settingsOf(b)
		}
	}
	want := map[string]string{
		"chartjs-plain":       "bar [A B] Boats[1 2]",
		"chartjs-rows":        "bar [A B] Boats[1 2] horizontal",
		"chartjs-points":      "bar [A B] Boats[1 2] Late[0 5]",
		"chartjs-keys":        "bar [A B] Boats[1 2]",
		"echarts-plain":       "bar [A B] [1 2]",
		"echarts-pie":         "pie [A B] Boats[1 2]",
		"echarts-rows":        "bar [B A] Boats[2 1] horizontal",
		"echarts-dataset":     "bar [A B] Boats[1 2]",
		"echarts-dataset-pie": "pie [A B] Boats[1 2]",
		"echarts-days":        "line [2026-03-04 2026-03-05] Boats[1 2]",
		"apex-rows":           "bar [A B] Boats[1 2] horizontal",
		"apex-points":         "bar [A B] Boats[1 2]",
		"splide-still":        "every 0, loop false",
		"splide-auto":         "every 60000, loop true",
		"bundled-still":       "every 0, loop false",
		"bundled-auto":        "every 5000, loop true",
		"bx-still":            "every 0, loop false",
		"bx-auto":             "every 2500, loop true",
		"bx-fade":             "every 4000, loop true",
	}
	for id, line := range want {
		if got[id] != line {
			t.Errorf("%s is %q, want %q", id, got[id], line)
		}
	}
}
