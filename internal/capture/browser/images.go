package browser

import (
	"context"
	_ "embed"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/chromedp/cdproto/network"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

//go:embed js/images.js
var imagesJS string

const (
	// placesLast is how long the pictures' places are trusted while the page loads.
	placesLast = 2 * time.Second
	// placesPatience is how long a picture waits for a page that is too busy, or not ready, to say.
	placesPatience = 5 * time.Second
	// placesRetry is the pause before a page that was not ready is asked again.
	placesRetry = 25 * time.Millisecond
)

// imageQueue sends a page's pictures to each origin from the top of the page
// down, so that a budget that runs out leaves holes at the bottom.
type imageQueue struct {
	mu sync.Mutex
	// waiting has a key for each origin that is being served.
	waiting map[string][]*imageTurn

	measuring  sync.Mutex
	tops       map[string]float64
	measuredAt time.Time // when a page that was ready was last asked
}

type imageTurn struct {
	url        string
	arrived    time.Time
	start, end chan struct{}
}

// fetchInTurn is the gate's Fetch, after the pictures that stand higher on the page.
func (t *Tab) fetchInTurn(req *gate.Request) (*gate.Response, error) {
	origin := weburl.Origin(req.URL)
	limits := t.gate.Evidence().LimitsFor(origin)
	unlimited := limits.MaxRequests == 0 && limits.MaxBytes == 0
	if req.Kind != ledger.KindImage || req.StoredOnly || unlimited || !t.gate.WouldSend(*req) {
		return t.gate.Fetch(t.ctx, *req)
	}
	turn := &imageTurn{url: req.URL.String(), arrived: time.Now(), start: make(chan struct{}), end: make(chan struct{})}
	if first := t.images.join(origin, turn); first {
		go t.serveImages(origin)
	}
	defer close(turn.end)
	<-turn.start
	return t.gate.Fetch(t.ctx, *req)
}

func (q *imageQueue) join(origin string, turn *imageTurn) (first bool) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.waiting == nil {
		q.waiting = map[string][]*imageTurn{}
	}
	_, served := q.waiting[origin]
	q.waiting[origin] = append(q.waiting[origin], turn)
	return !served
}

func (t *Tab) serveImages(origin string) {
	for {
		turn := t.images.takeHighest(origin, t.imageTops(origin))
		if turn == nil {
			return
		}
		close(turn.start)
		<-turn.end
	}
}

// takeHighest returns nil, and ends the origin's service, when no picture waits.
func (q *imageQueue) takeHighest(origin string, tops map[string]float64) *imageTurn {
	q.mu.Lock()
	defer q.mu.Unlock()
	waiting := q.waiting[origin]
	if len(waiting) == 0 {
		delete(q.waiting, origin)
		return nil
	}
	best, bestTop := 0, math.Inf(1)
	for i, turn := range waiting {
		if top, shown := tops[turn.url]; shown && top < bestTop {
			best, bestTop = i, top
		}
	}
	turn := waiting[best]
	q.waiting[origin] = slices.Delete(waiting, best, best+1)
	return turn
}

// imageTops returns how far down each picture stands, by URL. It asks the page anew where that may have changed.
func (t *Tab) imageTops(origin string) map[string]float64 {
	q := &t.images
	q.measuring.Lock()
	defer q.measuring.Unlock()
	q.mu.Lock()
	waiting := q.waiting[origin]
	unmeasured := slices.ContainsFunc(waiting, func(turn *imageTurn) bool {
		_, known := q.tops[turn.url]
		return !known && turn.arrived.After(q.measuredAt)
	})
	outdated := len(waiting) > 1 && time.Since(q.measuredAt) > placesLast
	if !unmeasured && !outdated {
		q.mu.Unlock()
		return q.tops
	}
	deadline := waiting[0].arrived.Add(placesPatience)
	q.mu.Unlock()
	ready := t.awaitPlaces(deadline)
	ctx, cancel := context.WithTimeout(t.ctx, placesPatience)
	defer cancel()
	var tops map[string]float64
	// Without an answer, the pictures go in the order in which they came.
	if t.callIsolated(ctx, &tops, imagesJS) != nil {
		q.measuredAt = time.Now()
		return q.tops
	}
	q.tops = tops
	if ready {
		q.measuredAt = time.Now()
	}
	return q.tops
}

// awaitPlaces reports whether the page's pictures have their places by the deadline. Chromium reads
// ahead of its parser, so it asks for pictures that are not in the document yet, or have no styles.
func (t *Tab) awaitPlaces(deadline time.Time) (ready bool) {
	for {
		if t.isParsed() && !t.awaitsStylesOrPictures() {
			return true
		}
		if time.Now().After(deadline) || t.ctx.Err() != nil {
			return false
		}
		time.Sleep(placesRetry)
	}
}

func (t *Tab) isParsed() (parsed bool) {
	ctx, cancel := context.WithTimeout(t.ctx, placesPatience)
	defer cancel()
	return t.callIsolated(ctx, &parsed, `(() => document.readyState !== "loading")`) == nil && parsed
}

// awaitsStylesOrPictures reports whether the page lacks a style sheet that it has
// asked for, or has asked for a picture of which the gate has not heard yet.
func (t *Tab) awaitsStylesOrPictures() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, f := range t.transit.open {
		if f.kind == network.ResourceTypeStylesheet || f.kind == network.ResourceTypeImage && t.asked[f.identity] == 0 {
			return true
		}
	}
	return false
}
