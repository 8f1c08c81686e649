package pipeline

import (
	"context"
	"net/url"
	"slices"
	"sync"

	"github.com/extract-system-blueprint/esb/internal/analyze/tech"
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/crawl"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/render"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/capture/timing"
)

// renderer keeps a browser ready. It starts one in the background, during the
// first pauses, and another if a page takes that one down.
type renderer struct {
	opts    render.Options
	launch  func()
	ready   chan struct{}
	prepare func(*browser.Tab) error

	mu      sync.Mutex // held while a browser is replaced
	browser *browser.Browser
	err     error // why there is no browser
}

func startRenderer(ctx context.Context, bin string, opts render.Options) *renderer {
	opts.Probe = tech.Probe()
	r := &renderer{opts: opts, ready: make(chan struct{})}
	r.launch = func() {
		defer timing.Start("browser", "start")()
		var path string
		if path, r.err = browser.Find(bin); r.err == nil {
			r.browser, r.err = browser.LaunchToCapture(ctx, path)
		}
		if r.err == nil {
			r.browser.Prepare = r.prepare
		}
	}
	go func() {
		defer close(r.ready)
		r.launch()
	}()
	return r
}

// failure waits for the start, and returns why there is no browser, or nil.
func (r *renderer) failure() error {
	<-r.ready
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.err
}

// alive returns the browser, or a new one if that has ended.
func (r *renderer) alive(ctx context.Context) (*browser.Browser, error) {
	<-r.ready
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.err == nil && !r.browser.Alive() && ctx.Err() == nil {
		r.browser.Close()
		r.launch()
	}
	return r.browser, r.err
}

// prepareTabs has every later tab prepared, also those of another browser. This one must have started.
func (r *renderer) prepareTabs(prepare func(*browser.Tab) error) {
	r.prepare, r.browser.Prepare = prepare, prepare
}

func (r *renderer) close() {
	if r.failure() == nil {
		defer timing.Start("browser", "close")()
		r.browser.Close()
	}
}

// serve makes a crawl render through r.
func (r *renderer) serve(opts *crawl.Options, g *gate.Gate, store *snapshot.Store) {
	recorder := render.NewRecorder(store)
	opts.Outdated = r.outdated
	opts.CanRender = func() bool { return r.failure() == nil }
	opts.Render = func(ctx context.Context, u *url.URL) (*snapshot.Render, error) {
		b, err := r.alive(ctx)
		if err != nil {
			return nil, crawl.ErrNoBrowser
		}
		return recorder.Take(ctx, b, g, u, r.opts)
	}
}

// outdated reports that a stored render lacks the pictures or the size that are asked for now.
func (r *renderer) outdated(stored *snapshot.Render) bool {
	desktop := stored.View(snapshot.Desktop)
	skipped := slices.ContainsFunc(stored.Shortfalls, func(s snapshot.Shortfall) bool { return s.Reason == snapshot.ScreenshotSkipped })
	return r.opts.Screenshots && skipped ||
		desktop != nil && r.opts.Desktop != (browser.Size{}) && r.opts.Desktop != (browser.Size{Width: desktop.Width, Height: desktop.Height})
}
