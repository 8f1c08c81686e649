package explore

import (
	"slices"

	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/intent"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/pilot"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/safemode"
	"github.com/extract-system-blueprint/esb/internal/recon/route"
)

// Leg is a stretch of a workflow: the moves of one stage.
type Leg struct {
	Stage route.Role
	Moves []pilot.Move
}

// Search is a search form that was sent, with the page that has it.
type Search struct {
	Page  *Page
	Moves []pilot.Move
}

// walked adds the moves that led to a scene, as far as the record's legs lack them.
func (x *explorer) walked(r *Record, stage route.Role, s *pilot.Scene) {
	moves := x.withoutFailures(s.Trail)
	if len(r.Legs) > 0 {
		earlier := r.Legs[len(r.Legs)-1].Moves
		moves = moves[1+slices.IndexFunc(moves, func(m pilot.Move) bool { return m.Result == earlier[len(earlier)-1].Result }):]
	}
	if len(moves) > 0 {
		r.Legs = append(r.Legs, Leg{stage, moves})
	}
}

// followed adds a link that the run followed by its address, as the click that a user would make.
func (r *Record) followed(link *operate.Control, list, to *pilot.Scene) {
	r.Legs = append(r.Legs, Leg{route.View, []pilot.Move{{Verb: pilot.Click, Control: link, On: list.Screen, Result: to}}})
}

// withoutFailures turns a first try that the app rejected, and the second, into one that succeeds.
func (x *explorer) withoutFailures(trail []pilot.Move) (moves []pilot.Move) {
	retried := 0 // the moves before this index are the first try's
	for _, m := range trail {
		if x.rejected[m.Result] {
			retried = len(moves)
			continue
		}
		again := slices.IndexFunc(moves[:retried], func(old pilot.Move) bool {
			return old.Control != nil && m.Result == nil && old.Result == nil && old.Verb == m.Verb && old.Control.Key() == m.Control.Key()
		})
		if again < 0 {
			moves = append(moves, m)
		} else {
			moves[again].Value, moves[again].Kept = m.Value, m.Kept
		}
	}
	return moves
}

// retrace shows a scene again, with the clicks that opened its dialog.
func (x *explorer) retrace(s *pilot.Scene) (*pilot.Scene, error) {
	again, err := x.Open(s.Address)
	for _, m := range s.Trail[1:] {
		if err != nil || m.Verb != pilot.Click || m.Result == nil || m.Result.Accepted() || m.Result.Filled != nil {
			break
		}
		if c := sameControl(again.Screen, m.Control); c != nil {
			again, err = x.Step(pilot.Looking, "", func() error { return x.Press(c) })
		}
	}
	return again, err
}

// sameControl finds c on another load of its page. A selector may count siblings,
// and a list may have grown, so the name must agree too.
func sameControl(s *operate.Screen, c *operate.Control) *operate.Control {
	serving := intent.FormButtons(s)
	candidates := slices.DeleteFunc(slices.Concat(s.Controls, s.Clickable), func(other operate.Control) bool {
		return other.Name != c.Name || other.Role != c.Role || serving[other.Handle] || safemode.Button(&other) != ""
	})
	if len(candidates) == 0 {
		return nil
	}
	return &candidates[max(0, slices.IndexFunc(candidates, func(other operate.Control) bool { return other.Selector == c.Selector }))]
}

// revisit looks at each page once more, now that the run's records exist.
func (x *explorer) revisit() error {
	if x.Workflows == nil || len(x.Records) == 0 {
		return nil
	}
	for _, p := range x.Pages {
		if p.Answer || x.excluded(p.Address) != nil {
			continue
		}
		if s, err := x.Open(p.Address); err == nil {
			p.Later = s.Screen
		} else if _, err := x.setback(err); err != nil {
			return err
		}
	}
	return nil
}
