// Package stage makes a loaded page ready for its picture, and takes that. It hides what
// covers the page, unfolds it, scrolls through it and turns its dark theme on.
package stage

import (
	"errors"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

// ErrTooLarge is for a page with more than snapshot.MaxElements.
var ErrTooLarge = errors.New("the page has too many elements")

// Page is a page that lies open.
type Page struct {
	Size Extent
	// Overlays are the banners and dialogs that were hidden.
	Overlays []snapshot.Overlay

	tab   *browser.Tab
	audit audit
}

// AwaitContent gives a page that shows next to nothing the time that a visitor
// would: it may be hidden until a test has chosen its variant, or about to redirect.
// On a phone, the appearance is left unread.
func AwaitContent(t *browser.Tab) (Appearance, error) {
	for woken := false; ; woken = true {
		if size, err := measure(t); err != nil {
			return Appearance{}, err
		} else if size.Elements > snapshot.MaxElements {
			return Appearance{}, ErrTooLarge
		}
		steps := []step{stepAudit, stepTone, stepTheme}
		if t.IsPhone() {
			steps = steps[:1]
		}
		found, err := run(t, stepOptions{}, steps...)
		if err == nil && !t.IsPhone() && !found.Heeds {
			found.Heeds, _ = t.AsksForScheme() // a page that cannot answer fails the next step too
		}
		if err != nil || !found.Bare || woken {
			return found.Appearance, err
		}
		// The call itself fails if a timer sends the page elsewhere.
		if ran, err := t.Wake(); err == nil && !ran {
			return found.Appearance, nil
		}
		if err := t.Settle(); err != nil {
			return Appearance{}, err
		}
	}
}

// LayOpen uncovers the page, unfolds it to its whole height and brings in what
// it shows only to those who scroll.
func LayOpen(t *browser.Tab) (*Page, error) {
	p := &Page{tab: t}
	return p, p.layOpen()
}

func (p *Page) layOpen() error {
	t := p.tab
	listens, err := t.WatchesScroll()
	if err != nil {
		return err
	}
	// pass takes the steps that are due before and after each scroll: some overlays wait for one.
	pass := func(more ...step) (findings, error) {
		if err := readFrames(t); err != nil {
			return findings{}, err
		}
		found, err := run(t, stepOptions{Listens: listens}, slices.Concat([]step{stepMeasure, stepConsent, stepDialogs, stepUncover, stepUnfold}, more, []step{stepMeasure})...)
		p.Overlays, p.Size, p.audit = append(p.Overlays, found.Overlays...), found.Size, found.audit
		return found, err
	}
	scroll := func() error {
		found, err := pass(stepScroll)
		if err != nil || !found.Stirred && !found.Altered {
			return err
		}
		return t.Settle()
	}
	if err := scroll(); err != nil {
		return err
	}
	if found, err := run(t, stepOptions{}, stepMeasure, stepAudit); err != nil {
		return err
	} else if found.HidAgain+found.Unmounted > 0 {
		latched, err := t.Latch()
		if err == nil && latched {
			err = scroll()
		}
		if err != nil {
			return err
		}
	}
	found, err := pass(stepUnveil, stepAudit)
	if err == nil && found.Altered { // what has come to light may need its images and fonts
		if err = t.Settle(); err == nil {
			_, err = pass(stepAudit)
		}
	}
	if err != nil || p.audit.Unmounted == 0 {
		return err
	}
	// The page keeps only what is in the window.
	return p.inTallWindow(func() error {
		_, err := pass(stepAudit)
		return err
	})
}

// inTallWindow makes the window as tall as the page and calls use, unless that
// stretches the page, as it does one that is measured in vh.
func (p *Page) inTallWindow(use func() error) error {
	t, size := p.tab, p.Size
	resize := func(to browser.Size) error {
		if err := t.Resize(to); err != nil {
			return err
		}
		return t.Settle()
	}
	if err := resize(browser.Size{Width: t.Size().Width, Height: min(size.Height, browser.MaxPictureHeight)}); err != nil {
		return err
	}
	now, err := measure(t)
	switch {
	case err != nil:
		return err
	case now.Height > size.Height+size.Height/50:
		return resize(t.Size())
	}
	return use()
}

// HideConsent takes consent banners out of sight without answering them.
func HideConsent(t *browser.Tab) ([]snapshot.Overlay, error) {
	if _, err := measure(t); err != nil {
		return nil, err
	}
	if err := readFrames(t); err != nil {
		return nil, err
	}
	found, err := run(t, stepOptions{}, stepConsent, stepUncover)
	return found.Overlays, err
}

// Uncover waits for the page's content, and hides the banners and dialogs that opened unasked, without answering them.
func Uncover(t *browser.Tab) error {
	if _, err := AwaitContent(t); err != nil {
		return err
	}
	if err := readFrames(t); err != nil {
		return err
	}
	_, err := run(t, stepOptions{}, stepMeasure, stepConsent, stepDialogs, stepUncover)
	return err
}
