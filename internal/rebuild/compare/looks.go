package compare

import (
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/finding"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/looks"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/views"
)

// compareLooks takes a screen's views, at the blueprint's sizes and then at the further widths.
func (s *scoring) compareLooks(p *page) error {
	judge := &views.Judge{Blueprint: s.Blueprint, Screen: p.screen, OutDir: s.OutDir, Camera: s.camera}
	if p.status == 0 { // there was no answer to look at
		p.looks = judge.Blank()
		for _, v := range p.screen.Render.Views {
			p.looks.Add(views.View{View: v.Name, Width: v.Width})
		}
		return nil
	}
	if err := s.compareRecorded(p, judge); err != nil {
		return err
	}
	// On a busy machine a page may be pictured before all of it has appeared. A real fault is there the second time too.
	if p.fault == nil && len(p.looks.FallenApart()) > 0 {
		if err := s.compareRecorded(p, judge); err != nil {
			return err
		}
	}
	if p.fault == nil {
		return s.compareWidths(p, judge)
	}
	// An error page keeps a tenth, however much of the site's frame it has.
	for i := range p.looks.Views {
		p.looks.Views[i].Score = looks.Percent(p.looks.Views[i].Score / 1000)
	}
	p.looks.Add()
	return nil
}

func (s *scoring) compareRecorded(p *page, judge *views.Judge) error {
	rebuilt, err := s.camera.Take(s.subject(p), p.desktopSize())
	if err != nil {
		return err
	}
	s.noteRefusals(rebuilt)
	p.requests = append(p.requests, rebuilt.Requests...)
	p.looks, err = judge.Recorded(s.camera.Store, rebuilt, p.fault == nil)
	return err
}

func (s *scoring) compareWidths(p *page, judge *views.Judge) error {
	further := make([]views.Width, len(s.Widths))
	var group errgroup.Group
	group.SetLimit(2) // each has two tabs, and two pictures in memory
	for i, width := range s.Widths {
		if width != p.desktopSize().Width {
			group.Go(func() (err error) {
				further[i], err = judge.Further(s.subject(p), width, p.looks)
				return err
			})
		}
	}
	if err := group.Wait(); err != nil {
		return err
	}
	for i, w := range further {
		if w.View != nil {
			p.looks.Add(*w.View)
			p.requests, p.originalRequests = append(p.requests, w.Rebuilt.Requests...), append(p.originalRequests, w.Replayed.Requests...)
		} else if w.Rebuilt != nil {
			s.skip(finding.Screen, p.ScreenID+" "+views.AtWidth(s.Widths[i]), finding.NotReplayed)
		}
	}
	return nil
}

// noteRefusals says when the load policy, and not the rebuild, may be why a page looks wrong.
func (s *scoring) noteRefusals(rebuilt *snapshot.Render) {
	for _, a := range rebuilt.Requests {
		if a.Refused != nil && (a.Refused.Reason == authz.BudgetSpent || a.Refused.Reason == authz.RobotsDisallow) {
			s.Notify(fmt.Sprintf("%s was not fetched (%s), which may lower the score; if the site is yours, pass --own-site", s.clean(a.URL), a.Refused.Reason))
			return
		}
	}
}

// looksPart gives each screen an equal share. All that a wrong page loses goes to the cause of that.
func (s *scoring) looksPart() (found []finding.Finding) {
	for _, p := range s.pages {
		if p.looks == nil {
			continue
		}
		p.looks.URL, p.looks.Status = s.clean(p.address.String()), p.status
		for i := range p.looks.Views {
			if v := &p.looks.Views[i]; p.fault != nil {
				v.Faults = []looks.Fault{*p.fault}
				v.Faults[0].Cost = 100 - v.Score
			}
		}
		s.result.Screens = append(s.result.Screens, *p.looks)
	}
	for _, screen := range s.result.Screens {
		found = append(append(found, screen.Findings(1/float64(len(s.result.Screens)))...), screen.FallenApart()...)
	}
	return found
}
