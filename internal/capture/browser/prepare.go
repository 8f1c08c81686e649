package browser

import (
	"context"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

// prepared is what was learnt while a page was made ready for its picture.
type prepared struct {
	size     extent
	overlays []snapshot.Overlay
	audit    audit
	// appearance is the page's as it arrived.
	appearance appearance
	theme      *snapshot.ThemeSwitch // in the dark view only
	vitals     *snapshot.Vitals      // on the phone only
}

// prepare leaves the page as a visitor would see it after reading to its end. In
// a dark tab the error is errNoDarkTheme if the page stays as it is in a light one.
func (c *capture) prepare(tab *Tab) (_ *prepared, err error) {
	p := &prepared{}
	if tab.opts.Mobile { // before we move anything
		if p.vitals, err = Eval[*snapshot.Vitals](tab, vitalsJS, snapshot.Mobile); err != nil {
			return nil, err
		}
	}
	if p.appearance, err = tab.awaitContent(); err != nil {
		return nil, err
	}
	if tab.opts.staying != nil {
		tab.opts.staying.Store(true)
	}
	if tab.opts.view == snapshot.Desktop && c.unpaced() {
		c.first.set(&p.appearance)
	}
	if tab.opts.Dark {
		if p.theme, err = tab.darken(c.light.get(), p.appearance); err != nil {
			return nil, err
		}
	}
	return p, tab.layOpen(p)
}

// awaitContent gives a page that shows next to nothing the time that a visitor
// would: it may be hidden until a test has chosen its variant, or about to redirect.
func (t *Tab) awaitContent() (appearance, error) {
	for woken := false; ; woken = true {
		if size, err := t.measure(); err != nil {
			return appearance{}, err
		} else if size.Elements > snapshot.MaxElements {
			return appearance{}, errTooLarge
		}
		steps := []step{stepAudit, stepTone, stepTheme}
		if t.opts.Mobile {
			steps = steps[:1]
		}
		found, err := t.run(stepOptions{}, steps...)
		if err != nil || !found.Bare || woken {
			return found.appearance, err
		}
		// The call itself fails if a timer sends the page elsewhere.
		if ran, err := t.askWatch("wake"); err == nil && !ran {
			return found.appearance, nil
		}
		if err := t.Settle(); err != nil {
			return appearance{}, err
		}
	}
}

// layOpen uncovers the page, unfolds it to its whole height and brings in what
// it shows only to those who scroll.
func (t *Tab) layOpen(p *prepared) error {
	listens, err := t.askWatch("watchesScroll")
	if err != nil {
		return err
	}
	// pass takes the steps that are due before and after each scroll: some overlays wait for one.
	pass := func(more ...step) (findings, error) {
		if err := t.readFrames(); err != nil {
			return findings{}, err
		}
		found, err := t.run(stepOptions{Listens: listens}, slices.Concat([]step{stepMeasure, stepConsent, stepDialogs, stepUncover, stepUnfold}, more, []step{stepMeasure})...)
		p.overlays, p.size, p.audit = append(p.overlays, found.Overlays...), found.Size, found.audit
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
	if found, err := t.run(stepOptions{}, stepMeasure, stepAudit); err != nil {
		return err
	} else if found.HidAgain+found.Unmounted > 0 {
		latched, err := t.askWatch("latch")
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
	return t.inTallWindow(p.size, func() error {
		_, err := pass(stepAudit)
		return err
	})
}

// inTallWindow makes the window as tall as the page and calls use, unless that
// stretches the page, as it does one that is measured in vh.
func (t *Tab) inTallWindow(size extent, use func() error) error {
	resize := func(to Size) error {
		if err := t.Do(func(ctx context.Context) error { return t.resize(ctx, to) }); err != nil {
			return err
		}
		return t.Settle()
	}
	if err := resize(Size{t.opts.Size.Width, min(size.Height, MaxPictureHeight)}); err != nil {
		return err
	}
	now, err := t.measure()
	switch {
	case err != nil:
		return err
	case now.Height > size.Height+size.Height/50:
		return resize(t.opts.Size)
	}
	return use()
}

// HideConsent takes consent banners out of sight without answering them.
func (t *Tab) HideConsent() ([]snapshot.Overlay, error) {
	if _, err := t.measure(); err != nil {
		return nil, err
	}
	if err := t.readFrames(); err != nil {
		return nil, err
	}
	found, err := t.run(stepOptions{}, stepConsent, stepUncover)
	return found.Overlays, err
}
