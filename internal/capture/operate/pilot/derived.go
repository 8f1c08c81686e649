package pilot

import (
	"regexp"
	"slices"
	"time"

	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/intent"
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
		return p.lookUntil(func() bool { return !p.awaitsUpload(f) })
	}
	if err := p.leave(last.Control, f); err != nil {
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

var autosaves = regexp.MustCompile(`(?i)auto-?save`)

// awaitsUpload reports whether a file was picked that the page has yet to send, in a form with no button for that.
func (p *Pilot) awaitsUpload(f *operate.Form) bool {
	button := intent.Button(f)
	return p.trail[len(p.trail)-1].Verb == Upload && (button == nil || intent.Detours(button)) && len(p.Exchanges().Writes) == 0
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

// leave takes the focus off a field and reads the page. If the form says that
// it saves drafts, it waits for the first, so that no press comes in between.
func (p *Pilot) leave(c *operate.Control, f *operate.Form) error {
	e, err := p.hold(c, f)
	if err == nil {
		err = e.Leave()
	}
	if err != nil && !passedOver(err) {
		return err
	}
	return p.lookUntil(func() bool {
		return !autosaves.MatchString(f.Hints) || (p.Exchanges().Accepted() && SameForm(p.latest, f) == nil)
	})
}

// lookUntil lets the page settle and reads it, once or until done says so or its patience is at an end.
func (p *Pilot) lookUntil(done func() bool) error {
	for end := time.Now().Add(patience); ; time.Sleep(betweenLooks) {
		if err := p.Tab.Settle(); err != nil {
			return err
		}
		if _, err := p.Read(); err != nil || done() || time.Now().After(end) {
			return err
		}
	}
}
