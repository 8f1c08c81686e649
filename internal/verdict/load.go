package verdict

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/extract-system-blueprint/esb/internal/authz"
	"github.com/extract-system-blueprint/esb/internal/ledger"
	"github.com/extract-system-blueprint/esb/internal/weburl"
)

// slack forgives a wall clock that is being slewed.
const slack = 5 * time.Millisecond

// loadAudit replays a ledger against the load policy. A request is held to the
// terms on its own line, since the folder's evidence is only the latest run's.
type loadAudit struct {
	evidence *authz.Evidence
	// header returns a stored response's header, or nil.
	header   func(snapshotID string) http.Header
	origins  map[string]*traffic
	problems []string
}

// traffic is what one origin has been sent so far.
type traffic struct {
	// last is the latest request. One that a kill cut off stays unanswered.
	last       *ledger.Line
	unanswered map[string]bool
	// The pauses count from ended and pageEnded, and a Retry-After runs to heldUntil.
	ended, pageEnded, heldUntil time.Time
	// rulesFrom is the origin's last request for robots.txt in the whole ledger.
	rulesFrom time.Time
	runs      map[int]*spending
}

type spending struct {
	authz.Usage
	// answered holds the requests that need not be sent again.
	answered map[string]bool
}

func auditLoad(lines []ledger.Line, e *authz.Evidence, header func(string) http.Header) []string {
	a := &loadAudit{evidence: e, header: header, origins: map[string]*traffic{}}
	for _, line := range lines {
		if u, err := weburl.Absolute(line.URL); err == nil && line.Event == ledger.Request && line.Kind == ledger.KindRobots {
			a.origin(u).rulesFrom = line.At
		}
	}
	for i := range lines {
		line := &lines[i]
		u, err := weburl.Absolute(line.URL)
		switch {
		case line.Event == ledger.Refused:
		case err != nil:
			a.fault(line, "%v", err)
		case line.Event == ledger.Request:
			a.request(line, u)
		default:
			a.response(line, a.origin(u))
		}
	}
	return a.problems
}

func (a *loadAudit) origin(u *url.URL) *traffic {
	origin := weburl.Origin(u)
	if a.origins[origin] == nil {
		a.origins[origin] = &traffic{unanswered: map[string]bool{}, runs: map[int]*spending{}}
	}
	return a.origins[origin]
}

func (t *traffic) run(number int) *spending {
	number = max(number, 1)
	if t.runs[number] == nil {
		t.runs[number] = &spending{answered: map[string]bool{}}
	}
	return t.runs[number]
}

func requestKey(method, url string) string { return method + " " + url }

func (a *loadAudit) fault(line *ledger.Line, format string, args ...any) {
	a.problems = append(a.problems, fmt.Sprintf("%s %s at %s: ", line.Method, line.URL, line.At.Format(time.RFC3339Nano))+fmt.Sprintf(format, args...))
}

func (a *loadAudit) request(line *ledger.Line, u *url.URL) {
	t, present := a.origin(u), a.evidence.LedgerTerms(weburl.Origin(u))
	terms, key := cmp.Or(line.Terms, present), requestKey(line.Method, line.URL)
	safe := line.Method == http.MethodGet || line.Method == http.MethodHead
	if !terms.OwnSite && !terms.Send {
		if !safe {
			a.fault(line, "only GET and HEAD may be sent")
		}
		a.permission(line, u, t)
	}
	a.pauses(line, terms, t)

	spent := t.run(line.Run)
	if spent.answered[key] && safe && !terms.Live && line.Kind != ledger.KindRobots && line.Kind != ledger.KindAgent {
		a.fault(line, "it was answered earlier in the same run")
	}
	if spent.Requests++; terms.MaxRequests > 0 && spent.Requests > terms.MaxRequests {
		a.fault(line, "it is request %d of a run that may send %d", spent.Requests, terms.MaxRequests)
	}
	if line.Page {
		if spent.Pages++; terms.MaxPages > 0 && spent.Pages > terms.MaxPages {
			a.fault(line, "it is page %d of a run that may fetch %d", spent.Pages, terms.MaxPages)
		}
	}
	// No line records the limit on bytes, so it is known only for the latest terms.
	limit := a.evidence.LimitsFor(weburl.Origin(u)).MaxBytes
	if *terms == *present && !line.At.Before(a.evidence.IssuedAt) && limit > 0 && spent.Bytes >= limit {
		a.fault(line, "the run's %d bytes were already spent", limit)
	}
	t.last, t.unanswered[key] = line, true
	t.end(line)
}

func (t *traffic) end(line *ledger.Line) {
	if t.ended = line.At; line.Kind.IsPage() {
		t.pageEnded = line.At
	}
}

// permission holds a request to robots.txt, unless it was sent under earlier
// rules than those that the evidence keeps.
func (a *loadAudit) permission(line *ledger.Line, u *url.URL, t *traffic) {
	known := a.evidence.Find(weburl.Origin(u))
	switch {
	case line.Kind == ledger.KindRobots:
	case known == nil:
		target, err := weburl.Absolute(a.evidence.Origin)
		if t.rulesFrom.IsZero() && (err != nil || !weburl.SameSite(target, u)) {
			a.fault(line, "its origin's robots.txt was never read")
		}
	case line.At.Before(known.CheckedAt) || line.At.Before(t.rulesFrom):
	case known.RobotsStatus == authz.RobotsUnreachable:
		a.fault(line, "its origin's robots.txt could not be read, which denies")
	default:
		if ok, rule := known.Robots.Allows(u); !ok {
			a.fault(line, "robots.txt says %s", rule)
		}
	}
}

func (a *loadAudit) pauses(line *ledger.Line, terms *ledger.Terms, t *traffic) {
	early := func(since time.Time, ms int64) bool {
		return ms > 0 && line.At.Add(slack).Before(since.Add(time.Duration(ms)*time.Millisecond))
	}
	switch {
	case line.At.Add(slack).Before(t.heldUntil):
		a.fault(line, "the server had asked us to wait until %s", t.heldUntil.Format(time.RFC3339))
	case early(t.ended, terms.MinIntervalMS):
		a.fault(line, "it left %d ms after the request before it; the pause is %d ms", line.At.Sub(t.ended).Milliseconds(), terms.MinIntervalMS)
	case line.Kind.IsPage() && early(t.pageEnded, terms.PageIntervalMS):
		a.fault(line, "it left %d ms after the page before it; the pause is %d ms", line.At.Sub(t.pageEnded).Milliseconds(), terms.PageIntervalMS)
	}
}

func (a *loadAudit) response(line *ledger.Line, t *traffic) {
	key := requestKey(line.Method, line.URL)
	if !t.unanswered[key] {
		a.fault(line, "the ledger has this response, but not its request")
		return
	}
	if key != requestKey(t.last.Method, t.last.URL) {
		a.fault(line, "it was still in flight when %s was sent", t.last.URL)
	}
	delete(t.unanswered, key)
	t.end(line)
	spent := t.run(line.Run)
	spent.Bytes += line.Bytes
	spent.answered[key] = line.SnapshotID != "" && line.Reason == "" && line.Status < 500 && line.Status != http.StatusTooManyRequests
	if line.Status == http.StatusTooManyRequests || line.Status == http.StatusServiceUnavailable {
		t.heldUntil = line.At.Add(retryAfter(a.header(line.SnapshotID)))
	}
}

// retryAfter is the least that a server asked us to wait. The gate forgets a
// hold after a week, and a date counts only against the server's own clock.
func retryAfter(h http.Header) time.Duration {
	const week = 7 * 24 * time.Hour
	if seconds, err := strconv.ParseUint(h.Get("Retry-After"), 10, 32); err == nil {
		return min(time.Duration(seconds)*time.Second, week)
	}
	until, err := http.ParseTime(h.Get("Retry-After"))
	sent, dateErr := http.ParseTime(h.Get("Date"))
	if err != nil || dateErr != nil {
		return 0
	}
	return min(until.Sub(sent), week)
}
