// Package render records what a browser sees of a page: for each view its picture, layout and
// tree, and what its controls open. plan.go says what is taken of which view.
package render

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"sync"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/capture/stage"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// MaxAccessible is below snapshot.MaxElements, since Chromium takes about a second for each 5,000.
const MaxAccessible = 15_000

// Options say how a page is rendered.
type Options struct {
	Desktop     browser.Size
	Timeout     time.Duration
	Screenshots bool
	// Probe is a JavaScript expression for the page's own world, whose result becomes the render's Globals.
	Probe string
	// NoTree leaves out what only the page tree needs.
	NoTree bool
	// NoDetails leaves out the DOM, links, globals, hover styles and roles, for those who only want the looks.
	NoDetails bool
	// Replay renders from the store alone. What it lacks is among the render's requests, as refused.
	Replay bool
	// DesktopOnly leaves out the phone and the dark theme. Such a render is not stored, but its parts are.
	DesktopOnly bool
}

// Recorder renders pages into a store. It remembers what a site's pages share, and so serves one site.
// Several goroutines may use it.
type Recorder struct {
	store   *snapshot.Store
	sheets  sheetShelf
	answers answerShelf
}

// NewRecorder returns a Recorder that has seen no page.
func NewRecorder(store *snapshot.Store) *Recorder {
	return &Recorder{store: store, sheets: sheetShelf{hashes: map[string]string{}}}
}

// capture is the rendering of one page. Its views are taken side by side.
type capture struct {
	*Recorder
	ctx     context.Context
	browser *browser.Browser
	gate    *gate.Gate
	opts    Options
	url     *url.URL
	traffic *browser.Traffic
	// render belongs to the desktop view until all have ended, but for Vitals, which are the phone's.
	render snapshot.Render
	// first is the desktop page's appearance, once another load can begin without
	// waiting for the same files. light is that of the load that is kept. Both are nil if it failed.
	first, light *later[*stage.Appearance]
	// triggers gives the paths of the controls that the desktop view will press.
	triggers *later[[]string]
}

// taken is the outcome of one view. The view is nil where it failed, or where the page has no dark theme.
type taken struct {
	name       string
	view       *snapshot.View
	shortfalls []snapshot.Shortfall
	missing    []snapshot.Attempt
	err        error
}

// fatalError is a failure of ours, such as a full disk, and not of the page.
type fatalError struct{ error }

func (e fatalError) Unwrap() error { return e.error }

// Take renders u on a desktop, on a phone and, if it has one, in its dark theme, and stores the
// result. Whatever the page does becomes a shortfall; an error means that the run cannot go on.
// The browser should come from browser.LaunchToCapture.
func (r *Recorder) Take(ctx context.Context, b *browser.Browser, g *gate.Gate, u *url.URL, opts Options) (*snapshot.Render, error) {
	c := &capture{Recorder: r, browser: b, gate: g, opts: opts, url: u, traffic: browser.NewTraffic(), triggers: newLater[[]string]()}
	c.first, c.light = newLater[*stage.Appearance](), newLater[*stage.Appearance]()
	c.render = snapshot.Render{URL: u.String(), FinalURL: u.String(), CapturedAt: time.Now().UTC(), Browser: b.Product}
	if !opts.Screenshots {
		c.traffic.FallShort(snapshot.ScreenshotSkipped, "screenshots were not asked for")
	}
	views := c.takeViews(ctx)
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	for _, t := range views {
		if fatal, ok := errors.AsType[fatalError](t.err); ok {
			return nil, fatal.error
		}
	}
	c.render.Requests = c.traffic.Attempts()
	for _, t := range views {
		c.keep(t)
		if t.err != nil && t.name == snapshot.Desktop {
			break // the others were cut short for it
		}
	}
	c.render.Shortfalls = c.traffic.Shortfalls()
	if opts.DesktopOnly {
		return &c.render, nil
	}
	return &c.render, r.store.PutRender(&c.render)
}

// takeViews returns the outcomes of the views that were tried, in the order of their plans.
func (c *capture) takeViews(ctx context.Context) []*taken {
	ctx, giveUp := context.WithCancel(ctx)
	defer giveUp()
	c.ctx = ctx
	desktop, phone, dark := plans(c.opts, c.opts.Replay || c.gate.Evidence().Owns(weburl.Origin(c.url)))
	views := make([]*taken, 3)
	var group sync.WaitGroup
	group.Go(func() {
		views[0] = c.take(desktop)
		if views[0].err != nil {
			giveUp() // another view would only fail as slowly
		}
		c.first.set(nil)
		c.light.set(nil)
		c.triggers.set(nil)
	})
	// A load beside the first would wait too, and be of no use.
	if first := c.first.get(); first != nil && !c.opts.DesktopOnly {
		group.Go(func() { views[1] = c.take(phone) })
		// A load that waited may not have got as far as the one that is kept.
		if c.mayHaveDarkTheme(first) || c.mayHaveDarkTheme(c.light.get()) {
			group.Go(func() { views[2] = c.take(dark) })
		}
	}
	group.Wait()
	return slices.DeleteFunc(views, func(t *taken) bool { return t == nil })
}

func (c *capture) mayHaveDarkTheme(light *stage.Appearance) bool {
	return light != nil && (light.Heeds || len(light.Ways) > 0 || c.traffic.HeedsScheme(light.Origin))
}

// keep adds a view's outcome to the render.
func (c *capture) keep(t *taken) {
	for _, s := range t.shortfalls {
		c.traffic.FallShort(s.Reason, "%s", s.Detail)
	}
	if t.err != nil {
		c.traffic.FallShort(reasonOf(t.err), "the %s view could not be taken: %v", t.name, t.err)
	} else if t.view != nil {
		c.render.Views = append(c.render.Views, *t.view)
	}
	for _, a := range t.missing {
		// What a theme's control sends is no request of the page's own, but what it would show is missed.
		shows := a.Kind == ledger.KindStylesheet || a.Kind == ledger.KindImage || a.Kind == ledger.KindFont
		if (c.opts.Replay || shows) && !slices.ContainsFunc(c.render.Requests, func(b snapshot.Attempt) bool { return a.Method == b.Method && a.URL == b.URL }) {
			a.Views = []string{t.name}
			c.render.Requests = append(c.render.Requests, a)
		}
	}
	slices.SortStableFunc(c.render.Requests, func(a, b snapshot.Attempt) int { return cmp.Compare(a.URL, b.URL) })
}

func reasonOf(err error) string {
	if refusal, ok := gate.AsRefusal(err); ok {
		return refusal.Reason
	}
	switch {
	case errors.Is(err, browser.ErrTimeout):
		return snapshot.PageTimeout
	case errors.Is(err, stage.ErrTooLarge):
		return snapshot.DOMTooLarge
	}
	return snapshot.RenderFailed
}
