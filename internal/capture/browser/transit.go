package browser

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

// How long a request may stay open in the page while the gate has nothing to answer.
const (
	transitPatience = 3 * time.Second
	unreadPatience  = 300 * time.Millisecond
)

// awaited are the requests whose answers change what a page shows.
var awaited = []network.ResourceType{
	network.ResourceTypeDocument, network.ResourceTypeStylesheet, network.ResourceTypeScript,
	network.ResourceTypeImage, network.ResourceTypeFont, network.ResourceTypeXHR, network.ResourceTypeFetch,
}

// transit is the page's own view of its requests. The gate's view is not enough:
// on a busy machine a request reaches the gate, and its answer the page, long
// after the page looks still. These events come from the page's process, in
// order with the results of our scripts.
type transit struct {
	open map[network.RequestID]*flight
	seen map[string]bool // since the tab last settled or navigated; a repeat is polling
}

type flight struct {
	identity string
	kind     network.ResourceType
	frame    cdp.FrameID
	loader   cdp.LoaderID
	waited   time.Duration // since its last sign of life
	// Chromium never reports the end of an uncacheable fetch whose body nobody reads.
	mayNotEnd bool
}

func (f *flight) overdue() bool {
	return f.waited >= transitPatience || f.mayNotEnd && f.waited >= unreadPatience
}

func newTransit() transit {
	return transit{open: map[network.RequestID]*flight{}, seen: map[string]bool{}}
}

// note takes an event of the tab, and reports whether the page needs another look.
func (tr transit) note(event any) bool {
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		// A worker's script has no loader, and its end is reported to the worker.
		if e.LoaderID == "" || !slices.Contains(awaited, e.Type) || !strings.HasPrefix(e.Request.URL, "http") {
			return false
		}
		req, err := requestOf(e.Request)
		if err != nil {
			return false
		}
		if id := identity(&req); !tr.seen[id] {
			tr.seen[id], tr.open[e.RequestID] = true, &flight{identity: id, kind: e.Type, frame: e.FrameID, loader: e.LoaderID}
			return true
		}
	case *network.EventResponseReceived:
		if f := tr.open[e.RequestID]; f != nil && e.Type == network.ResourceTypeFetch {
			f.mayNotEnd = strings.Contains(strings.ToLower(headerOf(e.Response.Headers).Get("Cache-Control")), "no-store")
		}
		return tr.advance(e.RequestID)
	case *network.EventDataReceived:
		return tr.advance(e.RequestID)
	case *network.EventLoadingFinished:
		return tr.finish(e.RequestID)
	case *network.EventLoadingFailed:
		return tr.finish(e.RequestID)
	case *page.EventFrameNavigated:
		// The requests of the document before end without a word.
		maps.DeleteFunc(tr.open, func(_ network.RequestID, f *flight) bool {
			return f.loader != e.Frame.LoaderID && (f.frame == e.Frame.ID || e.Frame.ParentID == "")
		})
		if e.Frame.ParentID == "" {
			clear(tr.seen)
		}
	}
	return false
}

// advance notes a sign of life, and reports whether we had stopped waiting for one.
func (tr transit) advance(id network.RequestID) (late bool) {
	if f := tr.open[id]; f != nil {
		late, f.waited = f.overdue(), 0
	}
	return late
}

func (tr transit) finish(id network.RequestID) (late bool) {
	defer delete(tr.open, id)
	return tr.advance(id)
}

// wait charges spent to each of ids, and returns those still worth waiting for.
func (tr transit) wait(ids []network.RequestID, spent time.Duration) []network.RequestID {
	return slices.DeleteFunc(ids, func(id network.RequestID) bool {
		f := tr.open[id]
		if f == nil {
			return true
		}
		f.waited += spent
		return f.overdue()
	})
}

// awaitArrivals returns the tab's activity count, once the page has the answers
// to the requests that this count includes.
func (t *Tab) awaitArrivals(ctx context.Context) (int, error) {
	t.mu.Lock()
	activity, ids := t.activity, slices.Collect(maps.Keys(t.transit.open))
	t.mu.Unlock()
	const tick = 5 * time.Millisecond
	for len(ids) > 0 {
		time.Sleep(tick)
		if err := cmp.Or(t.awaitAnswers(ctx), context.Cause(ctx)); err != nil {
			return 0, err
		}
		t.mu.Lock()
		ids = t.transit.wait(ids, tick)
		t.mu.Unlock()
	}
	return activity, nil
}

// closeTransit ends a wait for the page: an answer that it still lacks is a
// shortfall, and the next click may rightly repeat a request.
func (t *Tab) closeTransit() {
	lost := false
	t.mu.Lock()
	clear(t.transit.seen)
	maps.DeleteFunc(t.transit.open, func(_ network.RequestID, f *flight) bool {
		lost = lost || f.overdue() && !f.mayNotEnd
		return f.overdue()
	})
	t.mu.Unlock()
	if lost {
		t.FallShort(snapshot.StillBusy, "an answer had not reached the page after %v, and the page was taken without it", transitPatience)
	}
}
