package verdict

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/policy/robots"
)

const site = "https://site.example"

// history writes a ledger as the gate would, on a clock of its own.
type history struct {
	lines    []ledger.Line
	now      time.Time
	run      int
	terms    ledger.Terms
	sender   string
	evidence *authz.Evidence
	stored   map[string]*snapshot.Response
}

func (h *history) wait(ms int) { h.now = h.now.Add(time.Duration(ms) * time.Millisecond) }

func (h *history) send(kind ledger.Kind, url string) *ledger.Line {
	terms := h.terms
	h.lines = append(h.lines, ledger.Line{Event: ledger.Request, Method: "GET", URL: url, Kind: kind, At: h.now, Run: h.run, Sender: h.sender, Page: kind == ledger.KindDocument, Terms: &terms})
	return &h.lines[len(h.lines)-1]
}

func (h *history) answer(request ledger.Line, status int) *ledger.Line {
	h.wait(40)
	id := fmt.Sprint("res-", len(h.lines))
	h.stored[id] = &snapshot.Response{Method: request.Method, URL: request.URL, Header: http.Header{"Retry-After": {"3"}}}
	h.lines = append(h.lines, ledger.Line{Event: ledger.Response, Method: request.Method, URL: request.URL, Kind: request.Kind, At: h.now, Run: h.run, Status: status, SnapshotID: id})
	return &h.lines[len(h.lines)-1]
}

func (h *history) get(pause int, kind ledger.Kind, url string, status int) *ledger.Line {
	h.wait(pause)
	return h.answer(*h.send(kind, url), status)
}

// limited is a 429 with that Retry-After.
func (h *history) limited(retryAfter string) {
	h.stored[h.get(250, ledger.KindScript, site+"/a.js", 429).SnapshotID].Header.Set("Retry-After", retryAfter)
}

func (h *history) failThrice() {
	h.get(250, ledger.KindScript, site+"/a.js", 500)
	h.get(250, ledger.KindScript, site+"/b.js", 0).Reason = authz.Timeout
	h.get(250, ledger.KindScript, site+"/c.js", 502)
}

// outside reads another origin's robots.txt and then one of its files.
func (h *history) outside(assets authz.Assets, kind ledger.Kind, origin string) {
	h.terms.Assets = string(assets)
	h.get(0, ledger.KindRobots, origin+"/robots.txt", 404)
	h.get(2000, kind, origin+"/a.js", 200)
}

func TestLoadAudit(t *testing.T) {
	const page, script = ledger.KindDocument, ledger.KindScript
	for name, c := range map[string]struct {
		then func(h *history)
		want string
	}{
		"other origins have their own pace": {then: func(h *history) { h.outside(authz.AssetsNeeded, script, "https://cdn.example") }},
		"a later process tries a failing origin": {then: func(h *history) {
			h.failThrice()
			h.sender = "second"
			h.get(250, script, site+"/a.js", 200)
		}},
		"a later process waits out a long Retry-After": {then: func(h *history) {
			h.limited("120")
			h.sender = "second"
			h.get(120_000, script, site+"/a.js", 200)
		}},
		"the guard and authz-classify charge another budget": {then: func(h *history) {
			h.terms.MaxRequests = 3
			h.get(250, ledger.KindRobots, site+"/robots.txt", 200).SnapshotID = ""
			for range 3 {
				h.wait(250)
				h.send(ledger.KindAgent, site+"/")
			}
			h.get(250, script, site+"/a.js", 200)
		}},
		"a deleted snapshot is fetched again": {then: func(h *history) {
			clear(h.stored)
			h.get(2000, page, site+"/", 200)
		}},
		"a body is cut off at the budget": {then: func(h *history) { h.get(250, script, site+"/a.js", 200).Bytes = 20<<20 + 1 }},
		"a retry after Retry-After": {then: func(h *history) {
			h.get(250, script, site+"/a.js", 429)
			h.get(3000, script, site+"/a.js", 200)
		}},
		"a killed request is sent again": {then: func(h *history) {
			h.wait(250)
			h.send(script, site+"/a.js")
			h.get(250, script, site+"/b.js", 200)
			h.get(250, script, site+"/a.js", 200)
		}},
		"a new run has a new budget": {then: func(h *history) {
			h.get(2000, page, site+"/2", 200)
			h.get(2000, page, site+"/3", 200)
			h.run++
			h.get(2000, page, site+"/", 200)
		}},
		"an earlier run was on the user's own site": {then: func(h *history) {
			h.terms = ledger.Terms{OwnSite: true}
			h.get(0, page, site+"/private/", 200)
			h.send(ledger.KindData, site+"/api").Method = "POST"
		}},
		"robots.txt has changed since": {then: func(h *history) {
			h.get(2000, page, site+"/private/", 200)
			h.get(250, ledger.KindRobots, site+"/robots.txt", 200)
		}},
		"short pause":       {func(h *history) { h.get(200, script, site+"/a.js", 200) }, "200 ms after the request"},
		"short page pause":  {func(h *history) { h.get(1000, page, site+"/2", 200) }, "1000 ms after the page"},
		"disallowed":        {func(h *history) { h.get(250, script, site+"/private/a.js", 200) }, "robots.txt says"},
		"unclassified":      {func(h *history) { h.get(0, script, "https://cdn.example/a.js", 200) }, "never read"},
		"twice":             {func(h *history) { h.get(2000, page, site+"/", 200) }, "answered earlier"},
		"response only":     {func(h *history) { h.answer(ledger.Line{Method: "GET", URL: site + "/x"}, 200) }, "not its request"},
		"POST":              {func(h *history) { h.wait(250); h.send(ledger.KindData, site+"/api").Method = "POST" }, "only GET and HEAD"},
		"no terms recorded": {func(h *history) { h.send(script, site+"/a.js").Terms = nil }, "the pause is 250 ms"},
		"two in flight": {func(h *history) {
			h.wait(250)
			first := *h.send(script, site+"/a.js")
			h.get(250, script, site+"/b.js", 200)
			h.answer(first, 200)
		}, "still in flight"},
		"Retry-After cut short": {func(h *history) {
			h.get(250, script, site+"/a.js", 503)
			h.get(1000, script, site+"/a.js", 200)
		}, "asked us to wait"},
		"Retry-After as a date": {func(h *history) {
			h.limited(h.now.Add(30 * time.Second).Format(http.TimeFormat))
			h.get(20_000, script, site+"/a.js", 200)
		}, "asked us to wait"},
		"no Retry-After":     {func(h *history) { h.limited(""); h.get(10_000, script, site+"/b.js", 200) }, "left alone after a 429"},
		"long Retry-After":   {func(h *history) { h.limited("120"); h.get(120_000, script, site+"/a.js", 200) }, "left alone after a 429"},
		"a second retry":     {func(h *history) { h.limited("0"); h.limited("0"); h.limited("0") }, "left alone after a second 429"},
		"failing origin":     {func(h *history) { h.failThrice(); h.get(250, script, site+"/d.js", 200) }, "three failures"},
		"403 retried":        {func(h *history) { h.get(250, script, site+"/a.js", 403); h.get(250, script, site+"/a.js", 403) }, "answered earlier"},
		"tracker":            {func(h *history) { h.outside(authz.AssetsNeeded, script, "https://www.google-analytics.com") }, "is a tracker"},
		"same-origin":        {func(h *history) { h.outside(authz.AssetsSameOrigin, script, "https://cdn.example") }, "--assets same-origin"},
		"another site":       {func(h *history) { h.outside(authz.AssetsNeeded, page, "https://other.example") }, "outside the site"},
		"video":              {func(h *history) { h.get(250, ledger.KindMedia, site+"/a.mp4", 200) }, "media requests are never sent"},
		"expired":            {func(h *history) { h.get(26*3600_000, script, site+"/a.js", 200) }, "had expired"},
		"Crawl-delay":        {func(h *history) { h.evidence.Origins[0].Robots.CrawlDelay = 1 }, "the pause is 1000 ms"},
		"robots.txt unknown": {func(h *history) { h.evidence.Origins[0].RobotsStatus = authz.RobotsUnreachable }, "could not be read"},
		"terms of service": {func(h *history) {
			h.evidence.Overrides.OperatorPolicy = &authz.Policy{TermsOfService: "deny"}
			h.get(1000, script, site+"/a.js", 200)
		}, "terms of service"},
		"one body too long": {func(h *history) { h.get(250, script, site+"/a.js", 200).Bytes = 21 << 20 }, "may take 20971520 bytes"},
		"too many pages": {func(h *history) {
			for _, path := range []string{"/2", "/3", "/4"} {
				h.get(2000, page, site+path, 200)
			}
		}, "page 4 of a run that may fetch 3"},
		"too many requests": {func(h *history) {
			h.terms.MaxRequests = 2
			h.get(250, script, site+"/a.js", 200)
		}, "request 3 of a run that may send 2"},
		"too many bytes": {func(h *history) {
			h.get(250, script, site+"/a.js", 200).Bytes = 20 << 20
			h.get(250, script, site+"/b.js", 200)
		}, "bytes were already spent"},
	} {
		t.Run(name, func(t *testing.T) {
			target, _ := weburl.Absolute(site)
			e := authz.Issue(target, authz.Terms{}, time.Now())
			e.Learn(authz.Origin{Origin: site, CheckedAt: e.IssuedAt, RobotsStatus: authz.RobotsFetched, Robots: robots.Parse([]byte("User-agent: *\nDisallow: /private/"), e.UserAgent)})
			h := &history{now: e.IssuedAt, run: 1, terms: *e.LedgerTerms(site), sender: "first", evidence: e, stored: map[string]*snapshot.Response{}}
			h.get(0, ledger.KindRobots, site+"/robots.txt", 200)
			h.get(250, page, site+"/", 200)
			c.then(h)
			got := auditLoad(addLedger(nil, h.lines, e), h.stored)
			if c.want == "" && len(got) > 0 || c.want != "" && (len(got) != 1 || !strings.Contains(got[0], c.want)) {
				t.Errorf("got %q, want %q", got, c.want)
			}
		})
	}
}
