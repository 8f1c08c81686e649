package operate

import (
	"cmp"
	"errors"
)

// point is a place in a document's viewport.
type point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// Click clicks the element, or the label of a checkbox that is styled away, with
// the mouse. Where something covers it, or it moves from under the mouse, it gets
// a click event instead. Nothing else on the page is ever clicked.
func (e *Element) Click() error {
	// No second window opens, so what was meant for one is shown in this.
	if err := e.do("unblank", ""); err != nil {
		return err
	}
	at, err := e.aim(nil)
	if err != nil {
		return err
	}
	if at != nil {
		if missed, err := e.clickAt(*at); !missed || err != nil {
			return err
		}
	}
	return e.Dispatch()
}

// Dispatch sends the element a click event, with no mouse.
func (e *Element) Dispatch() error { return e.do("click", "") }

// aim returns where in the tab's viewport a click reaches the element, or nil if
// nowhere. For an iframe, inner is the point of its document to reach.
func (e *Element) aim(inner *point) (*point, error) {
	at, err := Eval[*point](e.frame, source("aim"), e, inner)
	if at == nil || e.frame.owner == nil {
		return at, err
	}
	return e.frame.owner.aim(at)
}

// clickAt presses the mouse while each document from the element's up lets no other element hear of it.
func (e *Element) clickAt(at point) (missed bool, err error) {
	var fences []*Element
	for target := e; target != nil && err == nil; target = target.frame.owner {
		var fence *Element
		if fence, err = target.frame.Hold(source("fence"), target); err == nil {
			fences = append(fences, fence)
		}
	}
	if err == nil {
		err = e.frame.tab.Click(at.X, at.Y)
	}
	for _, fence := range fences {
		strayed, failure := Eval[bool](fence.frame, "(fence) => fence.remove()", fence)
		// If the fence is gone, the click has led to another document.
		if !errors.Is(failure, ErrGone) {
			missed, err = missed || strayed, cmp.Or(err, failure)
		}
	}
	return missed, err
}
