// Package camera keeps the browser of a comparison. It takes views of a rebuild,
// and of the original, which it replays from the blueprint's snapshots.
package camera

import (
	"context"
	_ "embed"
	"net/url"
	"os"
	"slices"
	"sync"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/render"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/source"
)

//go:embed srcset.js
var srcsetJS string

// Camera takes views into a store that lasts as long as one comparison.
type Camera struct {
	Store *snapshot.Store
	// Restore, if set, gives each new tab a logged-in session.
	Restore func(*browser.Tab) error

	ctx        context.Context
	dir        string
	browserBin string
	further    furtherWidths
	mu         sync.Mutex
	// replays holds a gate on the snapshots of each blueprint.
	replays map[*source.Source]*gate.Gate
	// running is nil until the first view is taken.
	running *browser.Browser
}

// New returns a camera that works until ctx ends. It starts no browser yet.
func New(ctx context.Context, browserBin string) (*Camera, error) {
	dir, err := os.MkdirTemp("", "blueprint-compare-")
	return &Camera{Store: snapshot.Open(dir), ctx: ctx, dir: dir, browserBin: browserBin, replays: map[*source.Source]*gate.Gate{}}, err
}

// furtherWidths is the argument of srcset.js.
type furtherWidths struct {
	Widths []int    `json:"widths"`
	Stored []string `json:"stored"`
}

// Expect names the widths at which the original was never loaded, and its screens. Call it before the first view is taken.
func (c *Camera) Expect(widths []int, screens []source.Screen) {
	var stored []string
	for _, s := range screens {
		for _, a := range s.Render.Requests {
			if u, err := weburl.Absolute(a.URL); err == nil && a.Kind == ledger.KindImage && a.SnapshotID != "" {
				stored = append(stored, u.RequestURI())
			}
		}
	}
	slices.Sort(stored)
	c.further = furtherWidths{widths, slices.Compact(stored)}
}

// Browser returns one that is alive.
func (c *Camera) Browser() (*browser.Browser, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.running != nil && c.running.Alive() {
		return c.running, nil
	} else if c.running != nil {
		c.running.Close()
	}
	path, err := browser.Find(c.browserBin)
	if err != nil {
		return nil, err
	}
	if c.running, err = browser.LaunchToCapture(c.ctx, path); err != nil {
		return nil, err
	}
	c.running.Prepare = c.prepare
	return c.running, nil
}

func (c *Camera) prepare(tab *browser.Tab) error {
	if c.Restore != nil {
		if err := c.Restore(tab); err != nil {
			return err
		}
	}
	if len(c.further.Widths) == 0 {
		return nil
	}
	return tab.BeforeEachPage(srcsetJS, c.further)
}

// Close ends the browser and removes the store.
func (c *Camera) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.running != nil {
		c.running.Close()
	}
	_ = os.RemoveAll(c.dir) // it is among the system's temporary files
}

// Subject is a page, and what answers its requests.
type Subject struct {
	URL  *url.URL
	Gate *gate.Gate
	// Replayed is true for the original, of which nothing is sent.
	Replayed bool
}

// Replay is a blueprint's page, which its snapshots answer.
func (c *Camera) Replay(of *source.Source, address string) (Subject, error) {
	u, err := weburl.Absolute(address)
	if err != nil {
		return Subject{}, err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.replays[of] == nil {
		dir, err := os.MkdirTemp(c.dir, "replay-")
		if err != nil {
			return Subject{}, err
		}
		g, err := gate.Open(c.ctx, gate.Config{Evidence: *authz.Issue(u, authz.Terms{}, time.Now()), Files: gate.FilesIn(dir), Store: of.Store})
		if err != nil {
			return Subject{}, err
		}
		c.replays[of] = g
	}
	return Subject{URL: u, Gate: c.replays[of], Replayed: true}, nil
}

// Take renders a page on a desktop of that size, on a phone and in its dark theme.
func (c *Camera) Take(s Subject, desktop browser.Size) (*snapshot.Render, error) {
	b, err := c.Browser()
	if err != nil {
		return nil, err
	}
	return render.NewRecorder(c.Store).Take(c.ctx, b, s.Gate, s.URL, looksOnly(s, desktop))
}

// TakeAt renders a page at one size only, as the desktop view.
func (c *Camera) TakeAt(s Subject, size browser.Size) (*snapshot.Render, error) {
	b, err := c.Browser()
	if err != nil {
		return nil, err
	}
	opts := looksOnly(s, size)
	opts.DesktopOnly = true
	return render.NewRecorder(c.Store).Take(c.ctx, b, s.Gate, s.URL, opts)
}

func looksOnly(s Subject, size browser.Size) render.Options {
	return render.Options{Desktop: size, Screenshots: true, NoTree: true, NoDetails: true, Replay: s.Replayed}
}
