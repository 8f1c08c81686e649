package verdict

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
	maxFailures = 3
	// longestWait allows a second for a Retry-After that is a date.
	longestWait  = 61 * time.Second
	unstatedHold = 10 * time.Second
	longestHold  = 7 * 24 * time.Hour
)

// sender is one process's standing with an origin. A later process may try again.
type sender struct {
	failures int
	// retrying is the request that has had its first 429 or 503.
	retrying string
	stopped  string
}

// sender remembers nothing of a line that names none, as the guard's do not.
func (t *traffic) sender(name string) *sender {
	if t.senders[name] == nil || name == "" {
		t.senders[name] = &sender{}
	}
	return t.senders[name]
}

// heed notes what a response asks of later requests. Its header is unknown where stored is nil.
func (t *traffic) heed(e *event, stored *snapshot.Response) {
	s := t.sender(t.last.Sender)
	failed := e.Status >= 500 || e.Reason == authz.NetworkError || e.Reason == authz.Timeout || e.Reason == authz.Certificate
	if !failed {
		s.failures = 0
	}
	if t.last.Terms.OwnSite && e.Kind != ledger.KindDocument {
		return // on one's own site, only a page stops anything
	}
	if failed {
		s.failures++
	}
	if !slowDown(e.Status) {
		if s.retrying = ""; s.failures >= maxFailures {
			s.stopped = "three failures in a row"
		}
		return
	}
	if s.retrying == e.key() {
		s.stopped = "a second " + strconv.Itoa(e.Status) + " to one request"
	}
	if s.retrying = e.key(); stored == nil {
		return
	}
	wait, stated := retryAfter(stored.Header, e.At)
	if t.heldUntil = e.At.Add(wait); !stated || wait > longestWait {
		s.stopped = "a " + strconv.Itoa(e.Status) + " with no Retry-After of a minute or less"
	}
}

func slowDown(status int) bool {
	return status == http.StatusTooManyRequests || status == http.StatusServiceUnavailable
}

// retryAfter is how long a 429 or 503 that ended at now keeps us away.
func retryAfter(h http.Header, now time.Time) (wait time.Duration, stated bool) {
	value := strings.TrimSpace(h.Get("Retry-After"))
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds >= 0 {
		return time.Duration(min(seconds, longestHold.Seconds()) * float64(time.Second)), true
	}
	until, err := http.ParseTime(value)
	if err != nil {
		return unstatedHold, false
	}
	if serverTime, err := http.ParseTime(h.Get("Date")); err == nil {
		now = serverTime
	}
	return min(until.Sub(now), longestHold), true
}
