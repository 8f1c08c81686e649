package screen

import (
	"context"
	"errors"
	"net/url"
	"slices"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
)

// ErrGone means that a control left the page before it could be used.
var ErrGone = errors.New("the element is no longer on the page")

type readiness struct {
	Done bool    `json:"done"`
	X    float64 `json:"x"`
	Y    float64 `json:"y"`
}

func operate(tab *browser.Tab, verb, selector, value string) error {
	r, err := browser.Eval[readiness](tab, operateJS, verb, selector, value)
	if err == nil && !r.Done {
		return ErrGone
	}
	return err
}

// Click clicks the control with the mouse or, where something covers it, by an event.
func Click(tab *browser.Tab, c *Control) error {
	r, err := browser.Eval[readiness](tab, operateJS, "aim", c.Selector, "")
	if err != nil {
		return err
	}
	if r.Done {
		return tab.Click(r.X, r.Y)
	}
	return operate(tab, "click", c.Selector, "")
}

// Fill gives a field a value. A checkbox or a radio button is turned on.
func Fill(tab *browser.Tab, c *Control, value string) error {
	switch {
	case c.Type == "checkbox" || c.Type == "radio":
		if c.Checked {
			return nil
		}
		// A mouse would follow a link in the label, such as one to the terms.
		return operate(tab, "click", c.Selector, "")
	case (c.TakesText() || c.Type == "number") && !c.Hidden:
		if err := operate(tab, "focus", c.Selector, ""); err != nil {
			return err
		}
		return tab.Type(value)
	}
	return operate(tab, "set", c.Selector, value)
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
		return operate(tab, "submit", f.Selector, "")
	}
	if err := operate(tab, "focus", lines[len(lines)-1].Selector, ""); err != nil {
		return err
	}
	return tab.Press(browser.Enter)
}

// Route shows u through the app's own router, without loading a document.
func Route(tab *browser.Tab, u *url.URL) error {
	tab.NewPage()
	if err := tab.Press(browser.Escape); err != nil { // a dialog would outlast the change
		return err
	}
	if _, err := browser.Eval[any](tab, source("route"), u.String()); err != nil {
		return err
	}
	return tab.Settle()
}

// Leave empties the tab, so that the next address is loaded even if only its fragment differs.
func Leave(tab *browser.Tab) error {
	return tab.Do(func(ctx context.Context) error {
		_, err := chromedp.Call(ctx, page.Navigate, page.NavigateParams{URL: "about:blank"})
		return err
	})
}

// Halt stops the script that keeps the tab from answering. The page, its cookies and its storage stay.
func Halt(tab *browser.Tab) error {
	return tab.Do(func(ctx context.Context) error {
		_, err := chromedp.Call(ctx, runtime.TerminateExecution, cdp.Empty{})
		return err
	})
}

// Answers reports whether the tab still runs our scripts.
func Answers(tab *browser.Tab) bool {
	_, err := browser.Eval[bool](tab, "(() => true)")
	return err == nil
}

// Storage is one origin's localStorage, as Playwright saves it.
type Storage struct {
	Origin string `json:"origin"`
	Items  []struct {
		Name  string `json:"name"`
		Value string `json:"value"`
	} `json:"localStorage"`
}

// Preload makes each page find its origin's items in localStorage before its scripts run.
func Preload(tab *browser.Tab, origins []Storage) error {
	data, err := jsonfile.Compact(origins)
	if err != nil {
		return err
	}
	return tab.Do(func(ctx context.Context) error {
		_, err := chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{
			Source: source("storage") + "(" + string(data) + ")", WorldName: "storage",
		})
		return err
	})
}
