package browser

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"slices"
	"sync"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// MaxAccessible is below snapshot.MaxElements, since Chromium takes about a second for each 5,000.
const MaxAccessible = 15_000

// CaptureOptions say how a page is rendered.
type CaptureOptions struct {
	Desktop     Size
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
}

// capture is the rendering of one page. Its views are taken side by side.
type capture struct {
	ctx     context.Context
	browser *Browser
	gate    *gate.Gate
	store   *snapshot.Store
	opts    CaptureOptions
	url     *url.URL
	traffic *traffic
	// render belongs to the desktop view until all have ended, but for Vitals, which are the phone's.
	render snapshot.Render
	// first is the desktop page's appearance, once another load can begin without
	// waiting for the same files. light is that of the load that is kept. Both are nil if it failed.
	first, light *later[*appearance]
	// triggers gives the paths of the controls that the desktop view will press.
	triggers *later[[]string]
}

// later is a value that one view finds and another needs.
type later[T any] struct {
	once  sync.Once
	known chan struct{}
	value T
}

func newLater[T any]() *later[T] { return &later[T]{known: make(chan struct{})} }

// set gives the value. Calls after the first have no effect.
func (l *later[T]) set(value T) {
	l.once.Do(func() {
		l.value = value
		close(l.known)
	})
}

func (l *later[T]) get() T {
	<-l.known
	return l.value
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

// Capture renders u on a desktop, on a phone and, if it has one, in its dark
// theme, and stores the result. Whatever the page does becomes a shortfall; an
// error means that the run cannot go on.
func (b *Browser) Capture(ctx context.Context, g *gate.Gate, store *snapshot.Store, u *url.URL, opts CaptureOptions) (*snapshot.Render, error) {
	c := &capture{browser: b, gate: g, store: store, opts: opts, url: u, traffic: newTraffic(), triggers: newLater[[]string]()}
	c.first, c.light = newLater[*appearance](), newLater[*appearance]()
	c.render = snapshot.Render{URL: u.String(), FinalURL: u.String(), CapturedAt: time.Now().UTC(), Browser: b.Product}
	if !opts.Screenshots {
		c.traffic.fallShort(snapshot.ScreenshotSkipped, "screenshots were not asked for")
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
	c.render.Requests = c.traffic.list()
	for _, t := range views {
		c.keep(t)
		if t.err != nil && t.name == snapshot.Desktop {
			break // the others were cut short for it
		}
	}
	c.render.Shortfalls, _ = c.traffic.summary()
	return &c.render, store.PutRender(&c.render)
}

// takeViews returns the outcomes for the desktop, the phone and the dark theme, in that order.
func (c *capture) takeViews(ctx context.Context) []*taken {
	ctx, giveUp := context.WithCancel(ctx)
	defer giveUp()
	c.ctx = ctx
	desktop, mobile, dark := &taken{name: snapshot.Desktop}, &taken{name: snapshot.Mobile}, &taken{name: snapshot.Dark}
	var group sync.WaitGroup
	group.Go(func() {
		if c.take(desktop); desktop.err != nil {
			giveUp() // another view would only fail as slowly
		}
		c.first.set(nil)
		c.light.set(nil)
		c.triggers.set(nil)
	})
	group.Go(func() {
		// A load beside the first would wait too, and be of no use.
		if c.first.get() != nil {
			c.take(mobile)
		}
	})
	group.Go(func() {
		first := c.first.get()
		if _, mentionsDark := c.traffic.summary(); first != nil && (mentionsDark || len(first.Ways) > 0) {
			c.take(dark)
		}
	})
	group.Wait()
	return []*taken{desktop, mobile, dark}
}

func (c *capture) unpaced() bool {
	return c.opts.Replay || c.gate.Evidence().Owns(weburl.Origin(c.url))
}

// take records a view from a load that did not have to wait. The gate's pauses
// are ours: they make a page's calls time out. A load that waited has filled the store for the next.
func (c *capture) take(t *taken) {
	var excused map[string]bool
	for load, done := 1, false; !done && t.err == nil; load++ {
		opts := c.tabOptions(t.name)
		opts.excused, opts.patientWithImages = excused, c.unpaced() && t.name == snapshot.Desktop
		t.err = c.visit(opts, func(tab *Tab) error {
			page, err := c.prepare(tab)
			if errors.Is(err, errNoDarkTheme) {
				done, t.shortfalls = true, slices.DeleteFunc(tab.fellShort(), func(s snapshot.Shortfall) bool { return s.Reason != snapshot.ThemeNotShown })
				return nil
			} else if err != nil {
				return err
			}
			if t.name == snapshot.Desktop {
				c.first.set(&page.appearance)
			}
			var waited time.Duration
			if waited, excused = tab.delayed(); waited > c.tolerance(t.name) {
				if load < maxLoads {
					return nil
				}
				tab.fallShort(snapshot.StillBusy, "the %s page asked for new files in each of %d loads, so its picture may show the effect of waiting", t.name, maxLoads)
			}
			if done = true; t.name == snapshot.Desktop {
				c.light.set(&page.appearance)
			}
			t.view, err = c.takeView(tab, t.name, page)
			t.shortfalls, t.missing = tab.fellShort(), tab.Missing()
			return err
		})
	}
}

// keep adds a view's outcome to the render.
func (c *capture) keep(t *taken) {
	for _, s := range t.shortfalls {
		c.traffic.fallShort(s.Reason, "%s", s.Detail)
	}
	if t.err != nil {
		c.traffic.fallShort(reasonOf(t.err), "the %s view could not be taken: %v", t.name, t.err)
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

var errTooLarge = errors.New("the page has too many elements")

func reasonOf(err error) string {
	if refusal, ok := gate.AsRefusal(err); ok {
		return refusal.Reason
	}
	switch {
	case errors.Is(err, ErrTimeout):
		return snapshot.PageTimeout
	case errors.Is(err, errTooLarge):
		return snapshot.DOMTooLarge
	}
	return snapshot.RenderFailed
}
