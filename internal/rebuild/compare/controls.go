package compare

import (
	"errors"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/controls"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/finding"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/views"
)

// window is a view in which controls are pressed.
type window struct {
	view string
	size browser.Size
}

// windows are the desktop, the phone, and the widest of the further widths that is narrower than the desktop.
func (s *scoring) windows(p *page) []window {
	desktop := p.desktopSize()
	all := []window{{snapshot.Desktop, desktop}}
	if phone := p.screen.Render.View(snapshot.Mobile); phone != nil {
		all = append(all, window{snapshot.Mobile, browser.Size{Width: phone.Width, Height: phone.Height}})
	}
	if narrower := slices.DeleteFunc(slices.Clone(s.Widths), func(width int) bool { return width >= desktop.Width }); len(narrower) > 0 {
		width := slices.Max(narrower)
		all = append(all, window{views.AtWidth(width), browser.Size{Width: width, Height: desktop.Height}})
	}
	return all
}

// pressControls tries a screen's controls in each window. desktop is the page as it has just arrived.
func (s *scoring) pressControls(p *page, desktop *sides) error {
	recorded, err := tree.Build(s.Blueprint.Store, p.screen.Render)
	if err != nil && !errors.Is(err, tree.ErrNone) {
		return s.Blueprint.Damaged(err)
	}
	for _, w := range s.windows(p) {
		var plan []*controls.Control
		if recorded != nil { // the first releases stored no tree
			plan = s.unpressed(controls.Plan(recorded, w.view), w.view)
		}
		both := desktop
		if w.view != snapshot.Desktop && len(plan) == 0 {
			continue
		} else if w.view != snapshot.Desktop {
			if both, err = s.visitBoth(p, w.size, w.view == snapshot.Mobile); err != nil {
				return err
			}
		}
		s.pressIn(p, w.view, both, plan)
		both.close()
	}
	return s.ctx.Err()
}

// unpressed leaves out the controls that an earlier screen shares. A phone's menu is tried on every screen.
func (s *scoring) unpressed(plan []*controls.Control, view string) []*controls.Control {
	plan = slices.DeleteFunc(plan, func(c *controls.Control) bool { return s.pressed[view+c.Key()] && !c.IsNavigation() })
	for _, c := range plan {
		s.pressed[view+c.Key()] = true
	}
	return plan
}

func (s *scoring) pressIn(p *page, view string, both *sides, plan []*controls.Control) {
	place := p.place
	place.View = view
	if both.original.Visit == nil {
		s.skip(finding.Control, place.Path+" "+view, finding.NotReplayed)
		return
	}
	var results []controls.Result
	var unshown []string
	err := both.failure
	if err == nil {
		trial := controls.Trial{Place: place, Original: both.original, Rebuild: both.rebuild, Forms: view == snapshot.Desktop}
		results, unshown, err = trial.Run(plan)
	}
	if err != nil {
		p.fail(propertyRender, "a page", err.Error())
	}
	p.controls = append(p.controls, results...)
	for _, r := range results {
		p.openedLinks, p.originalLinks = append(p.openedLinks, r.Links...), append(p.originalLinks, r.OriginalLinks...)
	}
	for _, name := range unshown {
		s.skip(finding.Control, place.Path+" "+view+" "+name, finding.NothingShown)
	}
}

// controlsPart gives an equal share to each control and form in each view, and to each screen that is not there.
func (s *scoring) controlsPart() (found []finding.Finding) {
	checks := 0
	for _, p := range s.pages {
		if p.isScreen() && p.fault != nil {
			found, checks = append(found, p.blame(finding.Controls, 1)), checks+1
			continue
		}
		for _, r := range p.controls {
			r.Label = s.clean(r.Label)
			found, checks, s.result.Controls = append(found, r.Findings...), checks+1, append(s.result.Controls, r)
		}
	}
	for i := range found {
		found[i].Cost *= 100 / float64(checks)
	}
	return found
}
