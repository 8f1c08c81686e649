package pilot

import (
	"errors"
	"net/url"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/safemode"
)

// Verb is what a move does.
type Verb string

// The verbs.
const (
	Visit  Verb = "open"
	Click  Verb = "click"
	Type   Verb = "fill"
	Tick   Verb = "check"
	Select Verb = "select"
	Upload Verb = "upload"
	// Leave takes the focus off a field, so that the page derives another from it, as a slug from a title.
	Leave Verb = "leave"
	// Strike is the Enter key, and Submit sends a form that has neither a button nor a field for it.
	Strike Verb = "enter"
	Submit Verb = "submit"
)

// Move is one thing that the pilot did in the tab.
type Move struct {
	Verb Verb
	// Address is what was opened.
	Address *url.URL
	// Control is what was operated, as the screen On showed it.
	Control *operate.Control
	On      *operate.Screen
	// Value is what was entered; of a select, the option's label.
	Value string
	// OutOfReach says that the control was hidden or covered, so that a script did it.
	OutOfReach bool
	// Kept says that the field held the value afterwards.
	Kept bool
	// Filled is set on a Leave. It is the screen once the page had filled in the Derived fields.
	Filled  *operate.Screen
	Derived []operate.Control
	// Result is set on the last move of a step.
	Result *Scene
}

// Refusal is a press that safe mode turned down at the last moment.
type Refusal struct{ Reason string }

func (r *Refusal) Error() string { return "it was not pressed: " + r.Reason }

// Press clicks a control of the latest scene, and lets the page settle. It sends no form.
func (p *Pilot) Press(c *operate.Control) error {
	if err := p.press(Click, c, nil); err != nil {
		return err
	}
	return p.Tab.Settle()
}

// press is the one way to every click, Enter and submission. It judges the very
// element, as it is at this moment; the element then takes the press only if it
// is still so. permitted is the form that the caller has judged, or nil.
func (p *Pilot) press(verb Verb, c *operate.Control, permitted *operate.Form) error {
	move := Move{Verb: verb, Control: c, On: p.latest}
	e, err := p.hold(c, permitted)
	if err != nil {
		return err
	}
	act := map[Verb]func() error{Click: e.Click, Tick: e.Click, Strike: e.Enter, Submit: e.Submit}[verb]
	if verb == Click || verb == Tick {
		reachable, err := e.Reachable()
		if err != nil {
			return err
		}
		move.OutOfReach = !reachable
	}
	// Hovering alone may change an element, which is then judged once more.
	for range 2 {
		var now *operate.Sight
		if now, err = e.Look(); err != nil {
			return err
		}
		press := safemode.Press{Judged: c, Now: now, Permitted: permitted, Screen: p.latest, ByKey: verb == Strike || verb == Submit, Own: p.monitor.typed()}
		if reason := press.Objection(); reason != "" {
			return &Refusal{reason}
		}
		if err = act(); !errors.Is(err, operate.ErrChanged) {
			break
		}
	}
	if err == nil {
		p.trail = append(p.trail, move)
	}
	return err
}

// hold returns the element that c was read from or, if the page has drawn that anew, its one twin.
func (p *Pilot) hold(c *operate.Control, within *operate.Form) (*operate.Element, error) {
	e, err := operate.Held(p.Tab, c.Handle)
	if !errors.Is(err, operate.ErrGone) {
		return e, err
	}
	now, err := p.Read()
	if err != nil {
		return nil, err
	}
	candidates := slices.Concat(now.Controls, now.Clickable, now.Choices)
	if within != nil && c.InForm {
		again := SameForm(now, within)
		if again == nil {
			return nil, operate.ErrGone
		}
		candidates = slices.Concat(again.Fields, again.Buttons)
	}
	twins := slices.DeleteFunc(candidates, func(other operate.Control) bool { return !c.Alike(&other) })
	if len(slices.CompactFunc(twins, func(a, b operate.Control) bool { return a.Handle == b.Handle })) != 1 {
		return nil, operate.ErrGone
	}
	return operate.Held(p.Tab, twins[0].Handle)
}
