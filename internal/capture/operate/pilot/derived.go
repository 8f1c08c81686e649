package pilot

import (
	"slices"

	"github.com/extract-system-blueprint/esb/internal/capture/operate"
)

// awaitPage reads the screen once the page has reacted to the entries. A required field that got
// none, such as a slug in a closed tab, may be derived from another when that loses the focus.
func (p *Pilot) awaitPage(f *operate.Form, entries []Entry) error {
	open := slices.DeleteFunc(slices.Clone(f.Fields), func(c operate.Control) bool {
		entered := slices.ContainsFunc(entries, func(e Entry) bool { return e.Field.Handle == c.Handle })
		return entered || !c.Required || !c.TakesText() || c.Value != ""
	})
	last := p.lastTyped()
	if len(open) == 0 || last == nil {
		return p.lookAgain()
	}
	if err := p.leave(last.Control, f); err != nil && !passedOver(err) {
		return err
	}
	if err := p.lookAgain(); err != nil {
		return err
	}
	move := Move{Verb: Leave, Control: last.Control, On: last.On, Filled: p.latest}
	if _, now := p.refind(f); now != nil {
		move.Derived = slices.DeleteFunc(slices.Clone(now.Fields), func(c operate.Control) bool {
			return c.Value == "" || !slices.ContainsFunc(open, func(was operate.Control) bool { return was.Handle == c.Handle })
		})
	}
	if len(move.Derived) > 0 {
		p.trail = append(p.trail, move)
	}
	return nil
}

// lastTyped returns the latest move of this step that typed, or nil.
func (p *Pilot) lastTyped() *Move {
	for _, m := range slices.Backward(p.trail) {
		if m.Result != nil {
			break
		}
		if m.Verb == Type {
			return &m
		}
	}
	return nil
}

func (p *Pilot) leave(c *operate.Control, f *operate.Form) error {
	e, err := p.hold(c, f)
	if err != nil {
		return err
	}
	return e.Leave()
}

// lookAgain lets the page settle, and reads it.
func (p *Pilot) lookAgain() error {
	err := p.Tab.Settle()
	if err == nil {
		_, err = p.Read()
	}
	return err
}
