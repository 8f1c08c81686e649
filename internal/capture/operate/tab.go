package operate

import (
	"context"
	"net/url"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
)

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

// Storage is one origin's localStorage, as Playwright saves it, and its sessionStorage, which Playwright leaves out.
type Storage struct {
	Origin       string `json:"origin"`
	Items        []Item `json:"localStorage"`
	SessionItems []Item `json:"sessionStorage"`
}

// Item is one entry of a Storage.
type Item struct {
	Name  string `json:"name"`
	Value string `json:"value"`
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

// Stored returns the storage of the page that the tab shows.
func Stored(tab *browser.Tab) (Storage, error) { return browser.Eval[Storage](tab, source("stored")) }
