package pipeline

import (
	"fmt"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

// Damage is something that a captured page lacks, although it was tried.
type Damage struct {
	Reason string `json:"reason"`
	Detail string `json:"detail"`
	// Gap is the id of the record that has the particulars.
	Gap string `json:"gap"`
}

// maxDamage keeps a summary short; the blueprint has every gap.
const maxDamage = 10

// damageOf lists what stood in the way of the screens, and of the files and pages that were asked for.
func damageOf(x *blueprint.Extraction) (list []Damage) {
	cited := slices.Clone(x.SiteInventory.Gaps)
	for _, s := range x.Screens {
		cited = append(cited, s.Gaps...)
	}
	for _, r := range x.Records {
		if r.Kind != blueprint.Gap || r.ObservationStatus != blueprint.Blocked || !slices.Contains(cited, r.ID) {
			continue
		}
		// A missing browser has its own advice, and pages that wait or are barred damage no other page.
		toldElsewhere := r.Reason == snapshot.BrowserUnavailable || slices.Contains(x.SiteInventory.Gaps, r.ID) && !isFailedFetch(&r)
		if !toldElsewhere {
			list = append(list, Damage{r.Reason, r.Detail, r.ID})
		}
	}
	// What another run mends goes first, and so is never cut off.
	slices.SortStableFunc(list, func(a, b Damage) int { return a.urgency() - b.urgency() })
	return list[:min(len(list), maxDamage)]
}

func isFailedFetch(r *blueprint.Record) bool {
	isOfAnalysis := r.AttemptedMethod == "analysis" // pages that are kept as older, or that the toolkit failed on
	return isOfAnalysis || r.ID == "gap-"+blueprint.Blocked+"."+r.Reason && r.Reason != authz.NeedsLogin
}

func (d Damage) urgency() int {
	if d.mendedByResume() {
		return 0
	}
	return 1
}

func (d Damage) mendedByResume() bool {
	return authz.Passing(d.Reason) || slices.Contains([]string{snapshot.RenderFailed, snapshot.ServerError, snapshot.KeptOlder}, d.Reason)
}

// mendedByRefresh is true of what depends on how busy the machine and the site were.
func (d Damage) mendedByRefresh() bool {
	return d.Reason == snapshot.PageTimeout
}

// mendCommand returns the command that may mend the damage, or "" if none can.
func (job *Job) mendCommand(list []Damage, mode authz.Mode) string {
	switch {
	case slices.ContainsFunc(list, Damage.mendedByResume):
		return job.command(mode, "--resume")
	case slices.ContainsFunc(list, Damage.mendedByRefresh):
		return job.command(mode, "--refresh")
	}
	return ""
}

// Advice is what stderr says after a run, a line each.
func (x *Extracted) Advice() (lines []string) {
	for _, d := range x.Damage {
		lines = append(lines, fmt.Sprintf("incomplete (%s): %s", d.Reason, d.Detail))
	}
	if x.Notice != "" {
		lines = append(lines, x.Notice)
	}
	if x.RecordAgain != "" {
		lines = append(lines, x.RecordAgain)
	}
	if x.Mend != "" {
		lines = append(lines, "to mend the capture: "+x.Mend)
	}
	if x.Next != "" {
		lines = append(lines, fmt.Sprintf("pages: %d captured, %d pending; to go on: %s", x.Extracted, x.Pending, x.Next))
	}
	return append(lines, "report: "+x.Report)
}
