package browser

import (
	"maps"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// Delay is how long a tab was kept waiting for answers that the store did not hold yet.
type Delay struct {
	All, ButImages time.Duration
	// Endpoints are the data paths that it waited for.
	Endpoints map[string]bool
}

// waits adds up stretches of time that may overlap, so that each moment counts once.
type waits struct {
	total time.Duration
	until time.Time
}

func (w *waits) addSince(start time.Time) {
	if start.Before(w.until) {
		start = w.until
	}
	w.until = time.Now()
	w.total += w.until.Sub(start)
}

type delay struct {
	all, butImages waits
	endpoints      map[string]bool
}

// noteDelay takes the answer to a request that the page made at asked.
func (t *Tab) noteDelay(req *gate.Request, resp *gate.Response, asked time.Time) {
	arrived := resp.CapturedAt.Add(time.Duration(resp.DurationMS * float64(time.Millisecond)))
	if stored := !resp.Fresh && arrived.Before(asked); stored {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	if req.Kind == ledger.KindData || req.Kind == ledger.KindBeacon {
		endpoint := req.Method + " " + weburl.Origin(req.URL) + req.URL.Path
		t.delay.endpoints[endpoint] = true
		if t.opts.Excused[endpoint] {
			return
		}
	}
	t.delay.all.addSince(asked)
	if req.Kind != ledger.KindImage {
		t.delay.butImages.addSince(asked)
	}
}

// Delayed returns how long the tab has waited so far.
func (t *Tab) Delayed() Delay {
	t.mu.Lock()
	defer t.mu.Unlock()
	return Delay{t.delay.all.total, t.delay.butImages.total, maps.Clone(t.delay.endpoints)}
}
