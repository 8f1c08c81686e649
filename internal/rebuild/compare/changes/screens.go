package changes

import (
	"fmt"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/camera"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/finding"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/looks"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/output"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/source"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/views"
)

// A view's looks have moved if it loses this many points to what no other change explains.
const (
	noticeableMove = 5
	// moveForNewLink allows for what a link to a new page pushes aside.
	moveForNewLink = 8
)

func (d *diff) screens(j output.Job, c *camera.Camera) error {
	screens, err := j.Blueprint.Rendered()
	if err != nil {
		return err
	}
	for _, s := range screens {
		if later := d.counterpart(&s); later != nil {
			if err := d.screen(j, c, s, later); err != nil {
				return err
			}
		}
	}
	d.Differences, _ = finding.Group(d.findings, j.Lang)
	return nil
}

func (d *diff) screen(j output.Job, c *camera.Camera, s source.Screen, later *snapshot.Render) error {
	judge := views.Judge{Blueprint: j.Blueprint, Screen: s, OutDir: j.OutDir, Camera: c}
	scored, err := judge.Recorded(d.later.Store, later, false)
	if err == nil && d.hasMoved(scored, later) {
		if _, noBrowser := c.Browser(); noBrowser == nil {
			scored, err = judge.Recorded(d.later.Store, later, true)
		} else {
			j.Notify("with no browser, what differs on each load of " + s.ID + " counts as a change")
		}
	}
	if err != nil {
		return err
	}
	scored.URL = s.URL
	d.Screens = append(d.Screens, *scored)
	if d.hasMoved(scored, later) {
		d.findings = append(d.findings, scored.Findings(1)...)
		d.note(finding.Screen, s.ID, "100", fmt.Sprint(scored.Score))
	}
	return nil
}

// counterpart returns the later render of a screen, or notes why there is none to compare.
// It narrows the screen to the views that both have at one size.
func (d *diff) counterpart(s *source.Screen) *snapshot.Render {
	if s.Render == nil {
		d.skip(finding.Screen, s.ID, finding.NoScreenshot)
		return nil
	}
	at := d.earlier.Place(s.Render.URL)
	later := d.later.renders[at]
	shown := []ledger.Kind{ledger.KindScript, ledger.KindStylesheet, ledger.KindData, ledger.KindFont, ledger.KindImage}
	if later == nil || d.earlier.renders[at] == nil {
		d.skip(finding.Screen, s.ID, onlyEarlier)
		return nil
	} else if d.later.wentWithout(d.earlier, at, shown...) || d.earlier.wentWithout(d.later, at, shown...) {
		d.skip(finding.Screen, s.ID, otherFiles)
		return nil
	}
	shared := *s.Render
	shared.Views = slices.DeleteFunc(slices.Clone(shared.Views), func(v snapshot.View) bool {
		other := later.View(v.Name)
		lacking := other == nil || other.Screenshot == "" || other.Width != v.Width
		if lacking {
			d.skip(finding.Screen, s.ID+" "+v.Name, onlyEarlier)
		}
		return lacking
	})
	if s.Render = &shared; shared.View(snapshot.Desktop) == nil {
		return nil
	}
	return later
}

func (d *diff) hasMoved(s *views.Screen, later *snapshot.Render) bool {
	return slices.ContainsFunc(s.Views, func(v views.View) bool {
		lost, enough, explained := 0.0, float64(noticeableMove), false
		for _, f := range v.Faults {
			switch {
			case f.IsColour() && d.isExplained(f.From, f.To), f.Property == looks.MeanColour && d.isExplained(observe.Color{}, f.To):
				explained = true
			case f.Link != "" && d.addedPages[d.later.pageAt(later.URL, f.Link)]:
				explained, enough = true, moveForNewLink
			case f.Property == looks.Pixels: // gradients and shadows follow a colour
			default:
				lost += f.Cost
			}
		}
		if !explained {
			lost = 100 - v.Score
		}
		return lost >= enough
	})
}
