package pilot

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/intent"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/safemode"
)

// Entry is a value for a field. A picker has none: its options show only once it is open.
type Entry struct {
	Field operate.Control
	Value string
}

var errFormChanged = errors.New("the form changed while it was filled in")

// Enter fills in a form of the latest scene, which the caller has judged, and
// sends it as a user would. Until its button is pressed, the page may write
// nothing but what was typed: a picker beside a record may save at once.
func (p *Pilot) Enter(f *operate.Form, entries []Entry) error {
	var texts []string
	for _, e := range entries {
		if e.Field.TakesText() {
			texts = append(texts, e.Value)
		}
	}
	p.monitor.fill(f, texts)
	first, read := len(p.trail), p.latest
	for _, e := range entries {
		// One choice may hide or replace another field.
		if err := p.fill(e, f, read); err != nil && !passedOver(err) {
			return err
		}
	}
	judged, filled := f, f
	if len(entries) > 0 {
		// Typing may enable the button, or move it by showing a message.
		if err := p.awaitPage(f, entries); err != nil || p.uploadedAtOnce(entries) {
			return err
		}
		if judged, filled = p.refind(f); filled == nil || !holdsEntries(f, filled, entries) {
			return errFormChanged
		}
		noteKept(p.trail[first:], filled)
	}
	if err := p.release(f, filled); err != nil {
		return err
	}
	if err := p.send(judged, filled); err != nil {
		return err
	}
	return p.Tab.Settle()
}

// refind returns the form as the latest screen has it, or nil, and the form to judge a press by. That is still f,
// unless the page has saved a draft of what was typed, and the same element now posts to that new record.
func (p *Pilot) refind(f *operate.Form) (judged, now *operate.Form) {
	if now = SameForm(p.latest, f); now != nil || !p.Exchanges().Accepted() {
		return f, now
	}
	if i := slices.IndexFunc(p.latest.Forms, func(g operate.Form) bool { return g.Handle == f.Handle }); i >= 0 {
		return &p.latest.Forms[i], &p.latest.Forms[i]
	}
	return f, nil
}

// uploadedAtOnce reports whether the page has sent a file as soon as it was picked, and the form asks for nothing else.
func (p *Pilot) uploadedAtOnce(entries []Entry) bool {
	return !slices.ContainsFunc(entries, func(e Entry) bool { return e.Field.TakesText() }) &&
		p.trail[len(p.trail)-1].Verb == Upload && len(p.Exchanges().Writes) > 0
}

// release lets a filled form be sent, unless filling it in has ticked a permission, as a script may.
func (p *Pilot) release(judged, filled *operate.Form) error {
	if rights := Fresh(safemode.Granted(filled), safemode.Granted(judged)); len(rights) > 0 && !intent.Searches(filled) {
		return &Refusal{"once filled in, it would grant rights" + Quote(rights)}
	}
	p.filled = p.latest
	p.monitor.release()
	return nil
}

func passedOver(err error) bool {
	_, refused := errors.AsType[*Refusal](err)
	return refused || errors.Is(err, operate.ErrGone) || errors.Is(err, operate.ErrUnfocused) || errors.Is(err, operate.ErrChanged)
}

// holdsEntries tells a form that was drawn anew from another that looks the same.
func holdsEntries(judged, now *operate.Form, entries []Entry) bool {
	typed := slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool { return !e.Field.TakesText() || e.Field.Type == "password" })
	return judged.Handle == now.Handle || len(typed) == 0 || slices.ContainsFunc(typed, func(e Entry) bool {
		return slices.ContainsFunc(now.Fields, func(c operate.Control) bool { return c.Value == e.Value })
	})
}

func noteKept(moves []Move, filled *operate.Form) {
	for i := range moves {
		m := &moves[i]
		m.Kept = slices.ContainsFunc(filled.Fields, func(c operate.Control) bool {
			chosen := slices.ContainsFunc(c.Options, func(o operate.Option) bool { return o.Selected && o.Label == m.Value })
			return c.Key() == m.Control.Key() && (c.Checked || chosen || (m.Verb == Type && c.Value == m.Value))
		})
	}
}

// send presses the form's button, or else Enter in its last one-line field.
func (p *Pilot) send(judged, filled *operate.Form) error {
	if button := intent.Button(filled); button != nil {
		return p.press(Click, button, judged)
	}
	fields := filled.Editable()
	lines := slices.DeleteFunc(slices.Clone(fields), func(c operate.Control) bool { return !c.TakesText() || c.Tag != "input" })
	if filled.Loose && len(lines) == 0 {
		lines = fields
	}
	// A browser ignores Enter in a form with several fields and no button.
	boxes := slices.DeleteFunc(slices.Clone(fields), func(c operate.Control) bool { return c.Tag != "input" || c.Ticks() })
	if len(lines) == 0 || (!filled.Loose && len(boxes) > 1) {
		return p.press(Submit, &operate.Control{Tag: "form", Handle: filled.Handle, Selector: filled.Selector}, judged)
	}
	return p.press(Strike, &lines[len(lines)-1], judged)
}

func (p *Pilot) fill(e Entry, f *operate.Form, read *operate.Screen) error {
	switch c := &e.Field; {
	case c.Checked:
		return nil
	case c.Ticks():
		return p.press(Tick, c, f)
	case c.Picks():
		if picked, err := p.pick(c, f); picked || err != nil || c.Type == "picker" {
			return err
		}
	}
	return p.enter(&e.Field, e.Value, f, read)
}

func (p *Pilot) enter(c *operate.Control, value string, f *operate.Form, read *operate.Screen) error {
	e, err := p.hold(c, f)
	if err != nil {
		return err
	}
	move, put := Move{Verb: Type, Control: c, On: read, Value: value, OutOfReach: c.Hidden}, e.Set
	switch {
	case c.Type == "file":
		move.Verb, put = Upload, e.Upload
	case c.Type == "select":
		move.Verb = Select
		if i := slices.IndexFunc(c.Options, func(o operate.Option) bool { return o.Value == value }); i >= 0 {
			move.Value = c.Options[i].Label
		}
	case (c.TakesText() || c.Type == "number") && !c.Hidden:
		put = e.Type
	}
	if err := put(value); err != nil {
		return err
	}
	p.trail = append(p.trail, move)
	return nil
}

// pick opens a picker and takes its first real and harmless option.
func (p *Pilot) pick(c *operate.Control, f *operate.Form) (picked bool, err error) {
	before := len(p.trail)
	if err := cmp.Or(p.press(Click, c, f), p.Tab.Settle()); err != nil {
		return false, err
	}
	open, err := p.Read()
	if err != nil {
		return false, err
	}
	for _, choice := range open.Choices {
		if !choice.Disabled && safemode.Offered(choice.Name, choice.Name) {
			return true, cmp.Or(p.press(Click, &choice, f), p.Tab.Settle())
		}
	}
	p.trail = p.trail[:before] // it led to nothing
	// With no list open, Escape would close the dialog around the picker.
	if c.Type != "picker" || len(open.Choices) == 0 {
		return false, nil
	}
	return false, p.Tab.Press(browser.Escape)
}

// SameForm finds f again: the very element, or else a form that sends the same
// fields to the same place. It returns nil if there is none.
func SameForm(s *operate.Screen, f *operate.Form) (found *operate.Form) {
	label := func(f *operate.Form) string { return cmp.Or(intent.Button(f), &operate.Control{}).Name }
	keys := identity(f)
	for i := range s.Forms {
		g := &s.Forms[i]
		if g.Hidden || !safemode.SameTarget(f, g) {
			continue
		}
		// Fields with no names say nothing of which form they are.
		alike := identity(g) == keys && ((len(f.Editable()) > 0 && strings.TrimSpace(keys) != "") || label(g) == label(f))
		switch {
		case g.Handle == f.Handle && f.Handle != "" && (alike || sharesField(f, g)):
			return g
		case alike && (found == nil || g.Selector == f.Selector):
			found = g
		}
	}
	return found
}

// identity is the names of a form's fields. The text beside a picker, which changes with the data, counts only if there are none.
func identity(f *operate.Form) string {
	named := slices.DeleteFunc(slices.Clone(f.Fields), func(c operate.Control) bool { return c.Attributes["name"] == "" })
	return cmp.Or(FieldKeys(&operate.Form{Fields: named}), FieldKeys(f))
}

// sharesField tells a form that has grown from the next step of a wizard in the same element.
func sharesField(f, g *operate.Form) bool {
	return slices.ContainsFunc(f.Editable(), func(c operate.Control) bool {
		return slices.ContainsFunc(g.Editable(), func(d operate.Control) bool { return c.Handle == d.Handle && c.Key() == d.Key() })
	})
}

// FieldKeys tells a form from others by its fields, whatever has been typed into them.
func FieldKeys(f *operate.Form) string {
	var keys []string
	for _, c := range f.Fields {
		if c.Type != "hidden" {
			keys = append(keys, cmp.Or(c.Attributes["name"], c.Attributes["placeholder"], c.Label))
		}
	}
	return strings.Join(slices.Compact(keys), "\n")
}
