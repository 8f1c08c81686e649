package controls

import (
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/camera"
)

// Side is the original or the rebuild, in one window.
type Side struct {
	// Visit is the page at rest. It is nil after a press that could not be undone.
	Visit *camera.Visit
	// Load gives the page afresh.
	Load func() (*camera.Visit, error)
}

// Close ends the tab.
func (s *Side) Close() {
	if s.Visit != nil {
		s.Visit.Close()
		s.Visit = nil
	}
}

// attempt is one control, worked on one side.
type attempt struct {
	// targets are those that were found, from the outermost.
	targets []*target
	// complete is true if all were, and change is then what the last did.
	complete bool
	// isSelect is true where the browser's own list stands for a drawn one. It is not opened.
	isSelect bool
	change
	scrolled scrolled
	err      error
}

func (a *attempt) own() *target { return a.targets[len(a.targets)-1] }

// work goes through the steps, and leaves the page as that made it.
func (s *Side) work(c *Control, steps []step, how aiming) (a *attempt) {
	a = &attempt{}
	if s.Visit == nil {
		if s.Visit, a.err = s.Load(); a.err != nil {
			return a
		}
	}
	if c.scroll > 0 {
		a.scrolled, a.err = call[scrolled](s.Visit, "scrolled", c.scroll)
		a.targets, a.complete = []*target{{Mark: steps[0].mark}}, true
		return a
	}
	for depth, step := range steps {
		how.Depth = depth
		var found *target
		if found, a.err = call[*target](s.Visit, "aim", step.mark, how); found == nil {
			return a
		}
		a.targets = append(a.targets, found)
		if c.isList && found.IsSelect && !how.Original {
			a.complete, a.isSelect = true, true
			return a
		}
		if step.hover {
			a.err = point(s.Visit, found.X, found.Y)
		} else {
			a.err = press(s.Visit, found)
		}
		if s.look(a); a.err != nil {
			return a
		}
	}
	a.complete = true
	return a
}

// look notes what the attempt's latest step has changed.
func (s *Side) look(a *attempt) {
	if a.err == nil {
		a.change, a.err = call[change](s.Visit, "watch", watching{Depth: len(a.targets) - 1})
	}
}

// lookAgain gives a page the time to fetch code and run its timers.
func (s *Side) lookAgain(c *Control, a *attempt) {
	if !a.complete || a.err != nil {
		return
	}
	if a.err = s.Visit.Settle(); a.err == nil && c.scroll > 0 {
		a.scrolled, a.err = call[scrolled](s.Visit, "scrolled", c.scroll)
	} else {
		s.look(a)
	}
}

// undo closes what an attempt opened, as a visitor would. If that fails, the next attempt gets the page afresh.
func (s *Side) undo(c *Control, a *attempt) {
	if a.err != nil || a.Left {
		s.Close()
		return
	}
	if len(a.targets) == 0 || a.isSelect || c.effect != nil || c.is(pagetree.Tab) && len(c.steps) == 1 {
		return
	}
	v, outermost := s.Visit, a.targets[0]
	again := func() error { return press(v, outermost) }
	escape := func() error { return v.Press(browser.Escape) }
	ways := []func() error{again, escape}
	switch {
	case len(a.targets) > 1: // what was opened inside may stay open
		ways = nil
	case c.steps[0].hover:
		ways = []func() error{func() error { return nil }}
	case c.is(pagetree.Menu, pagetree.Dialog):
		ways = []func() error{escape, again}
	}
	for _, way := range ways {
		err := way()
		if err == nil && !v.Phone {
			err = point(v, 0, 0)
		}
		if err != nil {
			break
		}
		if left, err := call[change](v, "watch", watching{Closing: true}); err == nil && len(left.Shown)+left.Hidden == 0 && !left.Left {
			return
		}
	}
	s.Close()
}
