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

// Press clicks a control and lets the page settle.
func (p *Pilot) Press(c *operate.Control) error {
	if err := operate.Click(p.Tab, c); err != nil {
		return err
	}
	return p.Tab.Settle()
}

// Enter fills in a form and sends it as a user would.
func (p *Pilot) Enter(f *operate.Form, entries []Entry) error {
	for _, e := range entries {
		// One choice may hide or replace another field.
		if err := p.fill(e); err != nil && !errors.Is(err, operate.ErrGone) {
			return err
		}
	}
	button := intent.Button(f)
	if len(entries) > 0 {
		// Typing may enable the button, or move it by showing a message.
		if err := p.Tab.Settle(); err != nil {
			return err
		}
		now, err := p.Read()
		if err != nil {
			return err
		}
		if again := SameForm(now, f); again != nil {
			f, button = again, intent.Button(again)
		} else if button != nil && !slices.ContainsFunc(now.Controls, func(c operate.Control) bool { return c.Selector == button.Selector && c.Name == button.Name }) {
			return errors.New("the form changed while it was filled in")
		}
	}
	if button == nil {
		return cmp.Or(operate.Submit(p.Tab, f), p.Tab.Settle())
	}
	if reason := safemode.Label(button.Name); reason != "" {
		return errors.New("its button was not pressed: " + reason)
	}
	return p.Press(button)
}

func (p *Pilot) fill(e Entry) error {
	if e.Field.Type != "picker" && (e.Field.Role != "combobox" || e.Field.Tag != "input") {
		return operate.Fill(p.Tab, &e.Field, e.Value)
	}
	if err := p.Press(&e.Field); err != nil {
		return err
	}
	open, err := p.Read()
	if err != nil {
		return err
	}
	for _, choice := range open.Choices {
		if !choice.Disabled && safemode.Offered(choice.Name, choice.Name) {
			return p.Press(&choice)
		}
	}
	if e.Field.Type != "picker" {
		return operate.Fill(p.Tab, &e.Field, e.Value)
	}
	if len(open.Choices) == 0 {
		return nil // Escape would close the dialog around it
	}
	return p.Tab.Press(browser.Escape)
}

// SameForm finds f again, or returns nil.
func SameForm(s *operate.Screen, f *operate.Form) *operate.Form {
	label := func(f *operate.Form) string { return cmp.Or(intent.Button(f), &operate.Control{}).Name }
	var found *operate.Form
	for i := range s.Forms {
		g := &s.Forms[i]
		if !g.Hidden && FieldKeys(g) == FieldKeys(f) && (len(f.Editable()) > 0 || label(g) == label(f)) && (found == nil || g.Selector == f.Selector) {
			found = g
		}
	}
	return found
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
