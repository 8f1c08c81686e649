package operate

import (
	"cmp"
	"errors"

	"github.com/chromedp/cdproto/runtime"

	"github.com/extract-system-blueprint/esb/internal/capture/browser"
)

// Element is one element of a live page. It stays that element however the page
// shifts, and its methods give ErrGone once it has left the page. None of them
// waits for what it sets off: call the tab's Settle.
type Element struct {
	frame  *Frame
	object runtime.RemoteObjectID
	// imprint is that of the latest Look, if any.
	imprint string
}

// Frame returns the document that holds the element.
func (e *Element) Frame() *Frame { return e.frame }

// ErrUnfocused means that an element does not take the keyboard's focus.
var ErrUnfocused = errors.New("the element takes no keystrokes")

var touchJS = bound("touch", source("imprint"))

// touch runs a verb of touch.js, and reports whether it had its effect.
func (e *Element) touch(verb, value string) (bool, error) {
	done, err := Eval[*bool](e.frame, touchJS, e, verb, value)
	if done == nil {
		return false, cmp.Or(err, ErrGone)
	}
	return *done, nil
}

func (e *Element) do(verb, value string) error {
	_, err := e.touch(verb, value)
	return err
}

// Show scrolls the element to the bottom of the window.
func (e *Element) Show() error { return e.do("show", "") }

// Focus gives the element the keyboard, with its text selected, or returns ErrUnfocused.
func (e *Element) Focus() error {
	done, err := e.touch("focus", "")
	if err == nil && !done {
		return ErrUnfocused
	}
	return err
}

// Type replaces a field's text through the keyboard. A date or a field that is
// hidden gives ErrUnfocused, and takes Set instead.
func (e *Element) Type(text string) error {
	if err := e.Focus(); err != nil {
		return err
	}
	if text == "" {
		return e.frame.tab.Press(browser.Backspace)
	}
	return e.frame.tab.Type(text)
}

// Leave ends typing as a user does, with a key that comes up and the focus moving on.
func (e *Element) Leave() error { return e.do("leave", "") }

// Set gives a field a value that no keystroke can: a date, or an option by its value.
func (e *Element) Set(value string) error { return e.do("set", value) }

// Choose selects the option with this text, or none if there is no such option.
func (e *Element) Choose(label string) error { return e.do("choose", label) }

// AnswerHere makes the form of a button show its answer in the document that holds it, where it can be read.
func (e *Element) AnswerHere() error { return e.do("answer-here", "") }
