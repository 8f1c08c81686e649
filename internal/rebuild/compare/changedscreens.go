package compare

import (
	"context"
	"fmt"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/looks"
)

// A view's looks have moved if it loses this many points to what no other change explains.
const (
	noticeableMove = 5
	// moveForNewLink allows for what a link to a new page pushes aside.
	moveForNewLink = 8
)

func (d *diff) screens(ctx context.Context, j Job) error {
	screens, err := j.Blueprint.screens()
	if err != nil {
		return err
	}
	camera, err := newCamera(ctx, j.BrowserBin)
	if err != nil {
		return err
	}
	defer camera.close()
	var moved []ScoredScreen
	for _, s := range screens {
		later := d.counterpart(&s)
		if later == nil {
			continue
		}
		scored, err := j.compareScreen(s, d.later.store, later, nil)
		if err == nil && d.hasMoved(scored, later) {
			if _, noBrowser := camera.ready(); noBrowser == nil {
				scored, err = j.compareScreen(s, d.later.store, later, camera.secondLoad(ctx, j.Blueprint, s.render))
			} else {
				j.Notify("with no browser, what differs on each load of " + s.ID + " counts as a change")
			}
		}
		if err != nil {
			return err
		}
		scored.URL = s.URL
		if d.Screens = append(d.Screens, *scored); d.hasMoved(scored, later) {
			moved = append(moved, *scored)
			d.note(Screen, s.ID, "100", fmt.Sprint(scored.Score))
		}
	}
	d.Differences, _ = differencesOf(moved)
	return nil
}

// counterpart returns the later render of a screen, or notes why there is none to compare.
// It narrows the screen to the views that both have at one size.
func (d *diff) counterpart(s *screen) *snapshot.Render {
	if s.render == nil {
		d.skip(Screen, s.ID, noScreenshot)
		return nil
	}
	at := d.earlier.place(s.render.URL)
	later := d.later.renders[at]
	shown := []ledger.Kind{ledger.KindScript, ledger.KindStylesheet, ledger.KindData, ledger.KindFont, ledger.KindImage}
	if later == nil || d.earlier.renders[at] == nil {
		d.skip(Screen, s.ID, onlyEarlier)
		return nil
	} else if d.later.wentWithout(d.earlier, at, shown...) || d.earlier.wentWithout(d.later, at, shown...) {
		d.skip(Screen, s.ID, "other-files")
		return nil
	}
	shared := *s.render
	shared.Views = slices.DeleteFunc(slices.Clone(shared.Views), func(v snapshot.View) bool {
		other := later.View(v.Name)
		lacking := other == nil || other.Screenshot == "" || other.Width != v.Width
		if lacking {
			d.skip(Screen, s.ID+" "+v.Name, onlyEarlier)
		}
		return lacking
	})
	if s.render = &shared; shared.View(snapshot.Desktop) == nil {
		return nil
	}
	return later
}

func (d *diff) hasMoved(s *ScoredScreen, later *snapshot.Render) bool {
	return slices.ContainsFunc(s.Views, func(v ScoredView) bool {
		lost, enough, explained := 0.0, float64(noticeableMove), false
		for _, f := range v.faults {
			switch {
			case f.IsColour() && d.isExplained(f.From, f.To), f.Property == looks.MeanColour && d.isExplained(observe.Color{}, f.To):
				explained = true
			case f.Link != "" && d.addedPages[d.later.pageAt(later.URL, f.Link)]:
				explained, enough = true, moveForNewLink
			default:
				lost += f.Cost
			}
		}
		// What only the pixels show is in the score, and in no fault.
		if !explained {
			lost = 100 - v.Score
		}
		return lost >= enough
	})
}
