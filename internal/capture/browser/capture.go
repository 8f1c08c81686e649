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
	// stocked is called once a load has ended, and so has put the page's files into the store.
	stocked func()
	// light gives the desktop view's text and background colours, once they are known.
	light *later[[2]string]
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
	c := &capture{browser: b, gate: g, store: store, opts: opts, url: u, traffic: newTraffic(), light: newLater[[2]string]()}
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
	stocked := newLater[bool]()
	c.ctx, c.stocked = ctx, func() { stocked.set(true) }
	desktop, mobile, dark := &taken{name: snapshot.Desktop}, &taken{name: snapshot.Mobile}, &taken{name: snapshot.Dark}
	var group sync.WaitGroup
	group.Go(func() {
		if c.take(desktop); desktop.err != nil {
			giveUp() // another view would only fail as slowly
		}
		stocked.set(false)
		c.light.set([2]string{})
	})
	group.Go(func() {
		// Where there are pauses, a load beside the first would wait too, and be of no use.
		unpaced := c.opts.Replay || c.gate.Evidence().Owns(weburl.Origin(c.url))
		if unpaced || stocked.get() {
			c.take(mobile)
		}
	})
	group.Go(func() {
		if !stocked.get() {
			return
		}
		if _, mentionsDark := c.traffic.summary(); mentionsDark {
			c.take(dark)
		}
	})
	group.Wait()
	return []*taken{desktop, mobile, dark}
}

func (c *capture) take(t *taken) {
	t.err = c.visitUndelayed(t.name, func(tab *Tab, page *prepared) (err error) {
		t.view, err = c.takeView(tab, t.name, page)
		t.shortfalls, t.missing = tab.fellShort(), tab.Missing()
		return err
	})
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
		if !slices.ContainsFunc(c.render.Requests, func(b snapshot.Attempt) bool { return a.Method == b.Method && a.URL == b.URL }) {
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
