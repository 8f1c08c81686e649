package browser

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/network"
)

// How long a request may stay open in the page while the gate has nothing to answer.
const (
	transitPatience = 3 * time.Second
	// Chromium never reports the end of an uncacheable fetch whose body nobody reads.
	unreadPatience = 300 * time.Millisecond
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
	open map[network.RequestID]time.Duration // the patience left for each
	seen map[string]bool                     // since the tab last settled; a repeat is polling
}

func newTransit() transit {
	return transit{open: map[network.RequestID]time.Duration{}, seen: map[string]bool{}}
}

// note takes an event of the tab, and reports whether it begins a request to wait for.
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
			tr.seen[id], tr.open[e.RequestID] = true, transitPatience
			return true
		}
	case *network.EventResponseReceived:
		if e.Type == network.ResourceTypeFetch && strings.Contains(headerOf(e.Response.Headers).Get("Cache-Control"), "no-store") {
			tr.renew(e.RequestID, unreadPatience)
		}
	case *network.EventDataReceived:
		tr.renew(e.RequestID, transitPatience)
	case *network.EventLoadingFinished:
		delete(tr.open, e.RequestID)
	case *network.EventLoadingFailed:
		delete(tr.open, e.RequestID)
	}
	return false
}

func (tr transit) renew(id network.RequestID, patience time.Duration) {
	if _, open := tr.open[id]; open {
		tr.open[id] = patience
	}
}

// outstanding takes spent from the patience for each of ids, and returns those still worth waiting for.
func (tr transit) outstanding(ids []network.RequestID, spent time.Duration) []network.RequestID {
	return slices.DeleteFunc(ids, func(id network.RequestID) bool {
		if tr.open[id] -= spent; tr.open[id] > 0 {
			return false
		}
		delete(tr.open, id)
		return true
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
		ids = t.transit.outstanding(ids, tick)
		t.mu.Unlock()
	}
	return activity, nil
}
