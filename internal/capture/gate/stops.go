package gate

import (
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

const (
	maxRetryAfter = time.Minute
	// unstatedHold is how long we stay away after a 429 or 503 that names no time.
	unstatedHold = 10 * time.Second
	maxHold      = 7 * 24 * time.Hour
	maxFailures  = 3
)

func rateLimited(r *Response) bool {
	return r.Status == http.StatusTooManyRequests || r.Status == http.StatusServiceUnavailable
}

func failed(r *Response) bool {
	return r.Status >= http.StatusInternalServerError || r.Failure != nil && networkFault(r.Failure.Reason)
}

// judge stops an origin that asks us to, or that keeps failing.
func (g *Gate) judge(s *slot, req *Request, resp *Response, lastTry bool) error {
	stop := func(d authz.Decision) {
		s.stopped = &d
		g.notify("stopped asking " + s.origin + ": " + d.Detail)
	}
	// One broken picture or background call says nothing about the rest of one's own app.
	stopsNothing := g.Evidence().Owns(s.origin) && req.Kind != ledger.KindDocument
	switch {
	case !failed(resp):
		s.failures = 0
	case !stopsNothing:
		if s.failures++; s.failures >= maxFailures && !rateLimited(resp) {
			stop(authz.Denied(authz.OriginFailing, "%d requests in a row failed", maxFailures))
		}
	}
	if !rateLimited(resp) || stopsNothing && resp.Status == http.StatusServiceUnavailable {
		return nil
	}
	wait, stated := retryAfter(resp.Header, time.Now())
	until := time.Now().Add(wait)
	d := authz.Denied(authz.RateLimited, "the server answered %d %s", resp.Status, http.StatusText(resp.Status))
	if stated {
		d.Detail += " with a Retry-After of " + until.Format(time.RFC3339)
	}
	resp.Failure = &snapshot.Shortfall{Reason: d.Reason, Detail: d.Detail}
	repeatable := req.safe() && !req.Send // a submission is never sent twice
	resp.tryAgain = stated && wait <= maxRetryAfter && repeatable && !lastTry
	switch {
	case resp.tryAgain:
	case stopsNothing:
		return nil
	default:
		stop(d)
	}
	return s.turn.Hold(until)
}

func networkFault(reason string) bool {
	return reason == authz.NetworkError || reason == authz.Timeout || reason == authz.Certificate
}

func retryAfter(h http.Header, now time.Time) (wait time.Duration, stated bool) {
	value := strings.TrimSpace(h.Get("Retry-After"))
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds >= 0 {
		return time.Duration(min(seconds, maxHold.Seconds()) * float64(time.Second)), true
	}
	when, err := http.ParseTime(value)
	if err != nil {
		return unstatedHold, false
	}
	// The server's own clock is the one that its date is meant by.
	if date, err := http.ParseTime(h.Get("Date")); err == nil {
		now = date
	}
	return min(max(when.Sub(now), 0), maxHold), true
}
