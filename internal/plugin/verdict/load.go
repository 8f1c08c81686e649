package verdict

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// slack forgives a wall clock that is being slewed.
const slack = 5 * time.Millisecond

// event is a ledger's line and the latest evidence that was kept with it.
type event struct {
	ledger.Line
	evidence *authz.Evidence
}

// loadAudit replays events against the load policy. It shares no accounting
// with the gate, so that a fault in the one shows in the other. A request is held
// to the terms on its own line, since the evidence is only the latest run's.
type loadAudit struct {
	// stored holds the folder's responses by id.
	stored   map[string]*snapshot.Response
	origins  map[string]*traffic
	problems []string
}

// traffic is what one origin has been sent so far.
type traffic struct {
	origin string
	// last is the latest request. One that a kill cut off stays unanswered.
	last       *event
	unanswered map[string]bool
	// The pauses count from ended and pageEnded, and a Retry-After runs to heldUntil.
	ended, pageEnded, heldUntil time.Time
	// rulesAsked is when robots.txt was last asked for on behalf of each evidence.
	rulesAsked map[*authz.Evidence]time.Time
	accounts   map[account]*spending
	senders    map[string]*sender
}

// account is one budget. The guard charges its own, beside the evidence.
type account struct {
	run   int
	agent bool
}

type spending struct {
	authz.Usage
	// answered holds the requests that need not be sent again.
	answered map[string]bool
}

// auditLoad returns each breach among events, which are in the order of time.
func auditLoad(events []event, stored map[string]*snapshot.Response) []string {
	a := &loadAudit{stored: stored, origins: map[string]*traffic{}}
	for _, e := range events {
		if u, err := weburl.Absolute(e.URL); err == nil && e.Event != ledger.Response && e.Kind == ledger.KindRobots {
			a.origin(u).rulesAsked[e.evidence] = e.At
		}
	}
	for i := range events {
		e := &events[i]
		u, err := weburl.Absolute(e.URL)
		switch {
		case e.Event == ledger.Refused:
		case err != nil:
			a.fault(e, "%v", err)
		case e.Event == ledger.Request:
			a.request(e, u, a.origin(u))
		default:
			a.response(e, a.origin(u))
		}
	}
	return a.problems
}

func (a *loadAudit) origin(u *url.URL) *traffic {
	origin := weburl.Origin(u)
	if a.origins[origin] == nil {
		a.origins[origin] = &traffic{
			origin: origin, unanswered: map[string]bool{},
			rulesAsked: map[*authz.Evidence]time.Time{}, accounts: map[account]*spending{}, senders: map[string]*sender{},
		}
	}
	return a.origins[origin]
}

func (t *traffic) spent(e *event) *spending {
	key := account{max(e.Run, 1), e.Kind == ledger.KindAgent}
	if t.accounts[key] == nil {
		t.accounts[key] = &spending{answered: map[string]bool{}}
	}
	return t.accounts[key]
}

func (t *traffic) end(e *event) {
	if t.ended = e.At; e.Kind.IsPage() {
		t.pageEnded = e.At
	}
}

func requestKey(method, url string) string { return method + " " + url }

func (e *event) key() string { return requestKey(e.Method, e.URL) }

func (e *event) safe() bool { return e.Method == http.MethodGet || e.Method == http.MethodHead }

func (a *loadAudit) fault(e *event, format string, args ...any) {
	a.problems = append(a.problems, fmt.Sprintf("%s at %s: ", e.key(), e.At.Format(time.RFC3339Nano))+fmt.Sprintf(format, args...))
}

func (a *loadAudit) request(e *event, u *url.URL, t *traffic) {
	e.Terms = cmp.Or(e.Terms, e.evidence.LedgerTerms(t.origin))
	if why := t.forbidden(e, u); why != "" {
		a.fault(e, "%s", why)
	}
	if why := t.sender(e.Sender).stopped; why != "" {
		a.fault(e, "the origin should have been left alone after %s", why)
	}
	a.pauses(e, t)
	a.charge(e, t.spent(e))
	t.last, t.unanswered[e.key()] = e, true
	t.end(e)
}

func (a *loadAudit) pauses(e *event, t *traffic) {
	early := func(since time.Time, ms int64) bool {
		return ms > 0 && e.At.Add(slack).Before(since.Add(time.Duration(ms)*time.Millisecond))
	}
	pause := e.Terms.MinIntervalMS
	if known := t.rules(e); known != nil {
		pause = max(pause, int64(known.Robots.CrawlDelay*1000))
	}
	switch {
	case e.At.Add(slack).Before(t.heldUntil):
		a.fault(e, "the server had asked us to wait until %s", t.heldUntil.Format(time.RFC3339))
	case early(t.ended, pause):
		a.fault(e, "it left %d ms after the request before it; the pause is %d ms", e.At.Sub(t.ended).Milliseconds(), pause)
	case e.Kind.IsPage() && early(t.pageEnded, e.Terms.PageIntervalMS):
		a.fault(e, "it left %d ms after the page before it; the pause is %d ms", e.At.Sub(t.pageEnded).Milliseconds(), e.Terms.PageIntervalMS)
	}
}

func (a *loadAudit) charge(e *event, spent *spending) {
	terms := e.Terms
	if spent.answered[e.key()+e.Variant] && e.safe() && !terms.Live && e.Kind != ledger.KindRobots {
		a.fault(e, "it was answered earlier in the same run")
	}
	if spent.Requests++; terms.MaxRequests > 0 && spent.Requests > terms.MaxRequests && e.Kind != ledger.KindRobots {
		a.fault(e, "it is request %d of a run that may send %d", spent.Requests, terms.MaxRequests)
	}
	if terms.MaxBytes > 0 && spent.Bytes >= terms.MaxBytes {
		a.fault(e, "the run's %d bytes were already spent", terms.MaxBytes)
	}
	if e.Page {
		if spent.Pages++; terms.MaxPages > 0 && spent.Pages > terms.MaxPages {
			a.fault(e, "it is page %d of a run that may fetch %d", spent.Pages, terms.MaxPages)
		}
	}
}

func (a *loadAudit) response(e *event, t *traffic) {
	if !t.unanswered[e.key()] {
		a.fault(e, "the ledger has this response, but not its request")
		return
	}
	if e.key() != t.last.key() {
		a.fault(e, "it was still in flight when %s was sent", t.last.URL)
	}
	delete(t.unanswered, e.key())
	t.end(e)

	spent, stored := t.spent(e), a.stored[e.SnapshotID]
	if e.Kind == ledger.KindRobots && e.SnapshotID == "" {
		spent.Requests-- // authz-classify stores nothing, and charges the budget beside its evidence
	} else {
		spent.Bytes += e.Bytes
	}
	// It takes one byte more to learn that a body is too long.
	if limit := t.last.Terms.MaxBytes; limit > 0 && spent.Bytes > limit+1 && spent.Bytes-e.Bytes < limit {
		a.fault(e, "it brings a run that may take %d bytes to %d", limit, spent.Bytes)
	}
	spent.answered[e.key()+e.Variant] = stored != nil && !authz.Passing(e.Reason) && e.Status < 500 && !slowDown(e.Status)
	t.heed(e, stored)
}
