package operate

import (
	"cmp"
	"errors"

	"github.com/extract-system-blueprint/esb/internal/capture/browser"
)

// ErrChanged means that an element no longer says or does what it did when it was judged.
var ErrChanged = errors.New("the element changed as it was about to be pressed")

// Sight is an element at one moment.
type Sight struct {
	Control Control `json:"control"`
	// Form is the form element that it is, or belongs to, or nil.
	Form    *Form  `json:"form"`
	Imprint string `json:"imprint"`
}

var sightJS = withKit("sight", "controls", "forms", "imprint")

// Look describes the element. From then on it can be pressed only while it is as
// described: otherwise Click, Dispatch, Enter and Submit give ErrChanged.
func (e *Element) Look() (*Sight, error) {
	sight, err := Eval[*Sight](e.frame, sightJS, e)
	if sight == nil {
		return nil, cmp.Or(err, ErrGone)
	}
	e.imprint = sight.Imprint
	return sight, nil
}

// point is a place in a document's viewport.
type point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
	// OnLabel says that it lies on the element's label.
	OnLabel bool `json:"on_label"`
}

// Reachable reports whether the mouse can reach the element itself, and not only its label.
func (e *Element) Reachable() (bool, error) {
	at, err := e.aim(nil)
	return at != nil && !at.OnLabel, err
}

// Click clicks the element, or the label of a checkbox that is styled away, with
// the mouse. Where something covers it, or it moves from under the mouse, it gets
// a click event instead. Nothing else on the page is ever clicked.
func (e *Element) Click() error {
	if err := e.keepInTab(); err != nil {
		return err
	}
	at, err := e.aim(nil)
	if err != nil {
		return err
	}
	if at != nil {
		events := []string{"pointerdown", "mousedown", "pointerup", "mouseup", "click"}
		if missed, err := e.fenced(events, func() error { return e.frame.tab.Click(at.X, at.Y) }); !missed || err != nil {
			return err
		}
	}
	return e.Dispatch()
}

// Dispatch sends the element a click event, with no mouse.
func (e *Element) Dispatch() error { return e.activate("click") }

// Submit sends a form element as its default button would, but without one.
func (e *Element) Submit() error { return cmp.Or(e.keepInTab(), e.activate("submit")) }

// Enter strikes the Enter key in the element.
func (e *Element) Enter() error {
	if err := cmp.Or(e.keepInTab(), e.Focus()); err != nil {
		return err
	}
	missed, err := e.fenced([]string{"keydown", "keypress"}, func() error { return e.frame.tab.Press(browser.Enter) })
	if missed {
		return ErrChanged
	}
	return err
}

// keepInTab shows in this window what was meant for a second one, which never opens.
func (e *Element) keepInTab() error { return e.do("unblank", "") }

// activate compares the imprint and acts in one turn of the page's event loop.
func (e *Element) activate(verb string) error {
	done, err := e.touch(verb, e.imprint)
	if err == nil && !done {
		return ErrChanged
	}
	return err
}

// aim returns where in the tab's viewport a click reaches the element, or nil if
// nowhere. For an iframe, inner is the point of its document to reach.
func (e *Element) aim(inner *point) (*point, error) {
	at, err := Eval[*point](e.frame, source("aim"), e, inner)
	if at == nil || e.frame.owner == nil {
		return at, err
	}
	return e.frame.owner.aim(at)
}

var fenceJS = bound("fence", source("imprint"))

// fenced presses while each document from the element's up lets no other element hear of it.
func (e *Element) fenced(events []string, press func() error) (missed bool, err error) {
	var fences []*Element
	for target := e; target != nil && err == nil; target = target.frame.owner {
		var fence *Element
		if fence, err = target.frame.Hold(fenceJS, target, events, target.imprint); err == nil {
			fences = append(fences, fence)
		}
	}
	if err == nil {
		err = press()
	}
	for _, fence := range fences {
		strayed, failure := Eval[bool](fence.frame, "(fence) => fence.remove()", fence)
		// If the fence is gone, the press has led to another document.
		if !errors.Is(failure, ErrGone) {
			missed, err = missed || strayed, cmp.Or(err, failure)
		}
	}
	return missed, err
}
