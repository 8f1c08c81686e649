package browser

import (
	"slices"

	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

// replay answers a request of a tab with TabOptions.Replay, unless there is a decision against it.
func (t *Tab) replay(req *gate.Request, against *authz.Decision) (resp *gate.Response, err error) {
	traffic := t.currentTraffic()
	if against != nil {
		err = &authz.Refusal{Decision: *against, URL: req.URL.String()}
	} else {
		traffic.respell(req)
		resp, err = t.gate.Replay(*req)
	}
	if t.opts.Replay && t.opts.View != "" {
		traffic.record(t.opts.View, req, resp, err)
	}
	if refusal, refused := gate.AsRefusal(err); refused {
		t.noteMissing(req, refusal)
	} else if err == nil && t.opts.Observe != nil {
		t.opts.Observe(req, resp)
	}
	return resp, err
}

// respell gives a request that differs from an earlier one only in a cache buster that one's URL.
func (t *Traffic) respell(req *gate.Request) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if first := t.spellings[identity(req)]; first != nil {
		req.URL = first
	}
}

func (t *Tab) noteMissing(req *gate.Request, refusal *authz.Refusal) {
	if refusal.Reason == authz.Tracker || refusal.Reason == authz.NotNeeded {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	a := snapshot.Attempt{Method: req.Method, URL: req.URL.String(), Kind: req.Kind, Refused: shortfall(refusal)}
	known := slices.ContainsFunc(t.missing, func(b snapshot.Attempt) bool { return a.Method == b.Method && a.URL == b.URL })
	if !known && len(t.missing) < maxAttempts {
		t.missing = append(t.missing, a)
	}
}

// Missing returns, and forgets, the requests that a replay could not answer.
// Trackers, and what is not needed to show a page, are left out.
func (t *Tab) Missing() []snapshot.Attempt {
	t.mu.Lock()
	defer t.mu.Unlock()
	missing := t.missing
	t.missing = nil
	return missing
}
