package browser

import (
	"context"
	"errors"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// The largest screenshot, in CSS pixels.
const (
	MaxPictureWidth  = 4000
	MaxPictureHeight = 16000
)

// WindowPicture shows the top of a very long page in a taller window. To capture
// beyond the window Chromium paints all of the page, which would take seconds.
func (t *Tab) WindowPicture(height int) (png []byte, err error) {
	if _, err := Eval[any](t, "scrollTo", map[string]any{"top": 0, "behavior": "instant"}); err != nil {
		return nil, err
	}
	err = t.Do(func(ctx context.Context) error {
		if err := t.resize(ctx, Size{t.opts.Size.Width, height}); err != nil {
			return err
		}
		shot, err := chromedp.Call(ctx, page.CaptureScreenshot, page.CaptureScreenshotParams{Format: page.CaptureScreenshotFormatPng, OptimizeForSpeed: new(true)})
		png = shot.Data
		return errors.Join(err, t.resize(ctx, t.opts.Size))
	})
	return png, err
}

// Picture returns a PNG of that much of the page, from its top left corner and cut at the largest size.
func (t *Tab) Picture(size Size) (png []byte, err error) {
	if !t.browser.paintsAll {
		if _, err := Eval[any](t, holdJS, true); err != nil {
			return nil, err
		}
		defer func() { _, _ = Eval[any](t, holdJS, false) }() // it fails only where the page has gone
	}
	err = t.Do(func(ctx context.Context) error {
		shot, err := chromedp.Call(ctx, page.CaptureScreenshot, page.CaptureScreenshotParams{
			Format:                page.CaptureScreenshotFormatPng,
			Clip:                  &page.Viewport{Width: float64(min(size.Width, MaxPictureWidth)), Height: float64(min(size.Height, MaxPictureHeight)), Scale: 1},
			CaptureBeyondViewport: new(!t.browser.paintsAll),
			OptimizeForSpeed:      new(true),
		})
		png = shot.Data
		return err
	})
	return png, err
}
