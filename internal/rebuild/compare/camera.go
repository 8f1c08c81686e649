package compare

import (
	"context"
	"net/url"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/looks"
)

// camera takes views of pages into a store that lasts as long as one comparison.
type camera struct {
	dir   string
	store *snapshot.Store
	start func() (*browser.Browser, error)
	// running is nil until the first view is taken.
	running *browser.Browser
	mu      sync.Mutex
}

func newCamera(ctx context.Context, browserBin string) (*camera, error) {
	dir, err := os.MkdirTemp("", "blueprint-compare-")
	return &camera{dir: dir, store: snapshot.Open(dir), start: func() (*browser.Browser, error) {
		path, err := browser.Find(browserBin)
		if err != nil {
			return nil, err
		}
		return browser.LaunchToCapture(ctx, path)
	}}, err
}

// ready returns a browser that is alive.
func (c *camera) ready() (_ *browser.Browser, err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.running != nil && !c.running.Alive() {
		c.running.Close()
		c.running = nil
	}
	if c.running == nil {
		c.running, err = c.start()
	}
	return c.running, err
}

func (c *camera) close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.running != nil {
		c.running.Close()
	}
	_ = os.RemoveAll(c.dir) // it is among the system's temporary files
}

// take renders u at the sizes of original.
func (c *camera) take(ctx context.Context, g *gate.Gate, u *url.URL, original *snapshot.Render, replay bool) (*snapshot.Render, error) {
	b, err := c.ready()
	if err != nil {
		return nil, err
	}
	desktop := original.View(snapshot.Desktop)
	return b.Capture(ctx, g, c.store, u, browser.CaptureOptions{
		Desktop: browser.Size{Width: desktop.Width, Height: desktop.Height}, Screenshots: true, NoTree: true, NoDetails: true, Replay: replay,
	})
}

// reload loads a blueprint's page a second time, from its snapshots. Nothing is sent.
func (c *camera) reload(ctx context.Context, s *Source, original *snapshot.Render) (*snapshot.Render, error) {
	u, err := weburl.Absolute(original.URL)
	if err != nil {
		return nil, err
	}
	dir := filepath.Join(c.dir, "replay")
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	g, err := gate.Open(ctx, gate.Config{Evidence: *authz.Issue(u, authz.Terms{}, time.Now()), Files: gate.FilesIn(dir), Store: s.store})
	if err != nil {
		return nil, err
	}
	defer g.Close()
	return c.take(ctx, g, u, original, true)
}

// secondLoad finds what is unsteady in the views of one screen. It loads the screen when first asked.
type secondLoad func(view string, first *looks.Shot) (*looks.Unsteady, error)

func (c *camera) secondLoad(ctx context.Context, s *Source, original *snapshot.Render) secondLoad {
	reload := sync.OnceValues(func() (*snapshot.Render, error) { return c.reload(ctx, s, original) })
	return func(name string, first *looks.Shot) (*looks.Unsteady, error) {
		again, err := reload()
		if err != nil || again.View(name) == nil {
			return nil, err
		}
		second, err := looks.Load(c.store, again.View(name))
		if err != nil {
			return nil, err
		}
		return looks.Between(first, second), nil
	}
}
