package digest

import (
	"slices"

	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
	"github.com/extract-system-blueprint/esb/internal/recon/explore"
	"github.com/extract-system-blueprint/esb/internal/recon/route"
)

// Workflows returns those that the findings give so far, with the ids that they will have in the map.
func Workflows(found *explore.Findings) []appmap.Workflow {
	var all appmap.WorkflowMap
	newGuide(found).addWorkflows(&all, nil)
	return all.Workflows
}

// addWorkflows lists what the run did with each record, and its searches.
func (g *guide) addWorkflows(to *appmap.WorkflowMap, all []*resource) {
	add := func(w appmap.Workflow) {
		w.ID = appmap.ID("WF", len(to.Workflows)+1)
		w.Replay = g.Replays[w.ID]
		to.Workflows = append(to.Workflows, w)
	}
	for _, r := range g.Records {
		// A form that was given up half way may have left a record, but is no workflow.
		if len(r.Legs) > 0 {
			add(g.recordWorkflow(r, all))
		}
	}
	for _, s := range g.Searches {
		add(appmap.Workflow{Name: "Search on " + s.Page.Path, Steps: []string{"Search"}, Pages: []string{s.Page.ID}, Procedure: g.steps("Search", s.Moves, nil)})
	}
	for i := range to.Workflows {
		w := &to.Workflows[i]
		for _, needed := range to.Needs(w.Procedure) {
			if needed != w {
				w.Needs = append(w.Needs, needed.ID)
			}
		}
	}
}

func (g *guide) recordWorkflow(r *explore.Record, all []*resource) appmap.Workflow {
	w := appmap.Workflow{Name: r.Resource + " CRUD", Pages: r.Pages, Resource: r.Resource, Stamp: r.Stamp}
	w.Root, w.RootPattern = r.Root, g.wildcards(r.Root)
	for _, step := range r.Steps {
		w.Steps = append(w.Steps, route.Noun(string(step)))
	}
	if len(r.Steps) == 1 {
		w.Name = "Create " + r.Resource
	}
	if r.Deletable || slices.ContainsFunc(all, func(res *resource) bool { return res.base == r.Base && len(res.patterns[route.Delete]) > 0 }) {
		w.Steps = append(w.Steps, "Delete (seen, not run)")
	}
	for _, leg := range r.Legs {
		steps := g.steps(route.Noun(string(leg.Stage)), leg.Moves, r)
		if steps == nil {
			break // each leg starts where the one before has ended
		}
		w.Procedure = append(w.Procedure, steps...)
	}
	return w
}
