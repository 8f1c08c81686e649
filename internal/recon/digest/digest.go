// Package digest draws the map's conclusions from a run's findings, offline:
// route patterns, resources, workflows, navigation and key observations.
package digest

import (
	"fmt"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/capture/operate/pilot"
	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
	"github.com/extract-system-blueprint/esb/internal/recon/explore"
	"github.com/extract-system-blueprint/esb/internal/recon/route"
)

// maxOmissions bounds each list of what was left out, which a large site would make endless.
const maxOmissions = 200

// Map is all of the map that follows from the findings.
func Map(found *explore.Findings) *appmap.Map {
	m := &appmap.Map{Status: appmap.Complete, Skipped: bounded(found.Skipped), Unreached: bounded(found.Unreached), Unvisited: bounded(found.Unvisited)}
	if found.Ending != nil {
		m.Status, m.StatusDetail = found.Ending.Status, found.Ending.Error()
	}
	for _, p := range found.Pages {
		m.Pages = append(m.Pages, p.Page)
	}
	for _, r := range found.Records {
		m.Created = append(m.Created, r.Record)
	}
	var patterns []string
	listed := map[string]bool{}
	for _, a := range found.Addresses {
		pattern := found.Routes.Pattern(a.URL)
		if listed[pattern] {
			continue
		}
		listed[pattern], patterns = true, append(patterns, pattern)
		if route.IsDynamic(pattern) {
			m.Workflow.Routes = append(m.Workflow.Routes, appmap.Route{Pattern: pattern, Example: pilot.Path(a.URL), Via: a.Via})
		}
	}
	all := gather(found, patterns)
	m.Context = appmap.Context{Authentication: found.Authentication, Resources: describe(all), Navigation: navigation(found.Pages), Observations: observations(found)}
	m.Workflow.Transitions = found.Transitions
	g := newGuide(found)
	g.addWorkflows(&m.Workflow, all)
	for i, p := range found.Pages {
		m.Pages[i].Way = g.way(p)
	}
	m.Context.Authentication.Procedure = g.login(found.LoginMoves)
	return m
}

func bounded(list []appmap.Omission) []appmap.Omission {
	if len(list) <= maxOmissions {
		return list
	}
	return append(slices.Clone(list[:maxOmissions]), appmap.Omission{Target: fmt.Sprintf("%d more", len(list)-maxOmissions), Reason: "the list is cut here"})
}
