package browser

import (
	"context"
	"errors"
	"net/url"

	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

// This file holds what a comparison needs besides Capture.

// CaptureDesktop is Capture with neither the phone nor the dark theme, for the looks at one more width.
func (b *Browser) CaptureDesktop(ctx context.Context, g *gate.Gate, store *snapshot.Store, u *url.URL, opts CaptureOptions) (*snapshot.Render, error) {
	c := &capture{ctx: ctx, browser: b, gate: g, store: store, opts: opts, url: u, traffic: newTraffic(), triggers: newLater[[]string]()}
	c.first, c.light = newLater[*appearance](), newLater[*appearance]()
	c.render = snapshot.Render{URL: u.String(), FinalURL: u.String()}
	t := &taken{name: snapshot.Desktop}
	c.take(t)
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if fatal, ok := errors.AsType[fatalError](t.err); ok {
		return nil, fatal.error
	}
	c.render.Requests = c.traffic.list()
	c.keep(t)
	c.render.Shortfalls, _ = c.traffic.summary()
	return &c.render, nil
}

// OpenSteady is Open for a page that should hold still, as it does in a capture: no carousel turns, and chance is seeded.
func (b *Browser) OpenSteady(g *gate.Gate, opts TabOptions) (*Tab, error) {
	opts.traffic = newTraffic()
	return b.Open(g, opts)
}

// Uncover waits for the page's content, and hides the banners and dialogs that opened unasked, without answering them.
func (t *Tab) Uncover() error {
	if _, err := t.awaitContent(); err != nil {
		return err
	}
	if err := t.readFrames(); err != nil {
		return err
	}
	_, err := t.run(stepOptions{}, stepMeasure, stepConsent, stepDialogs, stepUncover)
	return err
}
