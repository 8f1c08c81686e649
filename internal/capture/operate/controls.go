package operate

import (
	"cmp"
	"errors"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/capture/browser"
)

// Click clicks a control of the latest Screen.
func Click(tab *browser.Tab, c *Control) error {
	e, err := Find(tab, c.Selector)
	if err != nil {
		return err
	}
	return e.Click()
}

// Fill gives a field a value. A checkbox or a radio button is turned on.
func Fill(tab *browser.Tab, c *Control, value string) error {
	e, err := Find(tab, c.Selector)
	switch {
	case err != nil || c.Checked:
		return err
	case c.Type == "checkbox" || c.Type == "radio":
		return e.Dispatch()
	case (c.TakesText() || c.Type == "number") && !c.Hidden:
		if err := e.Type(value); !errors.Is(err, ErrUnfocused) {
			return err
		}
		return ErrGone
	}
	return e.Set(value)
}

// Submit sends a form that has no button to do it, by Enter in a one-line field if there is one.
func Submit(tab *browser.Tab, f *Form) error {
	fields := f.Editable()
	lines := slices.DeleteFunc(slices.Clone(fields), func(c Control) bool { return !c.TakesText() || c.Tag != "input" })
	if f.Loose && len(lines) == 0 {
		lines = fields
	}
	// A browser ignores Enter in a form with several fields and no button.
	if len(lines) == 0 || !f.Loose && len(lines) > 1 {
		e, err := Find(tab, f.Selector)
		if err != nil {
			return err
		}
		return e.Submit()
	}
	e, err := Find(tab, lines[len(lines)-1].Selector)
	if err == nil {
		err = cmp.Or(e.do("unblank", ""), e.Focus())
	}
	if err != nil {
		return err
	}
	return tab.Press(browser.Enter)
}
