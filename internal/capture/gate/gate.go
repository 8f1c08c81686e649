// Package gate is the one place that opens a connection. Every request, the
// browser's too, is decided, paced, charged, written to the ledger and stored here.
package gate

import (
	"context"
	"errors"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/net/publicsuffix"
	"golang.org/x/sync/singleflight"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/policy/pace"
	"github.com/extract-system-blueprint/esb/internal/policy/thirdparty"
)

// Files are the three state files that a gate keeps up to date.
type Files struct{ Evidence, Budget, Ledger string }

// FilesIn returns the usual names in dir.
func FilesIn(dir string) Files {
	return Files{filepath.Join(dir, authz.EvidenceFile), filepath.Join(dir, authz.BudgetFile), filepath.Join(dir, ledger.File)}
}

// Config says what a gate may do and where it keeps its records.
type Config struct {
	Evidence authz.Evidence
	Files    Files
	// Store keeps the responses. Without one they are kept in memory only.
	Store *snapshot.Store
	// RetryFailed asks again for what an earlier process failed to get. Pages always are.
	RetryFailed bool
	// Notify, if set, is given advice for the user, such as why a run will be slow.
	Notify func(text string)
	// Sent, if set, is told of each request as it leaves.
	Sent func(ledger.Line)
	// Redact, if set, rewrites each URL before the ledger gets it.
	Redact func(url string) string
	// Secrets, if set, is shown every request and answer before anything of them is
	// written. Store must scrub with it; pages are still given what the server sent.
	Secrets Secrets
	// Recording, if set, answers every request, and nothing is sent.
	Recording Recording
	// Network replaces the machine's resolver and dialer in tests.
	Network Network
}

// Request is one hop; the gate follows no redirect unless asked to by Follow.
type Request struct {
	Method string // GET if empty
	URL    *url.URL
	Kind   ledger.Kind
	Header http.Header
	Body   []byte
	// Hop marks the later hops of a redirect, which cost a request but no page.
	Hop bool
	// Send marks the submission that --send allows, and the hops that follow it.
	Send bool
	// StoredOnly makes the gate answer from what it holds, or refuse as NotStored.
	StoredOnly bool
	// View is the view that asks.
	View View

	// variant is set where the URL's first answer was for other headers than this request's.
	variant string
	// cookieCheck marks a redirect that is asked for again, and afterFresh a hop whose redirect has just come.
	cookieCheck, afterFresh bool
	// renewsTokens marks a page that is asked for again because it was stored without its tokens.
	renewsTokens bool
}

func (r *Request) safe() bool { return r.Method == http.MethodGet || r.Method == http.MethodHead }

func (r *Request) key() string {
	return snapshot.Key(r.Method, strings.TrimSpace(r.URL.String()+" "+r.variant), r.Body)
}

// Response is a whole answer, of any status but the 429 and 503 that stop an origin.
type Response struct {
	*snapshot.Response
	// Content is the body, decompressed.
	Content []byte
	// Secrets are the cookie and token headers with their values, which live in memory only.
	Secrets http.Header
	// Fresh is true if this call sent the request.
	Fresh bool
	// MadeUpFor is set on an answer that only keeps a replayed page going. The request counts as refused, for this reason.
	MadeUpFor *authz.Refusal

	// tryAgain is set where the server asked for a short wait, after which the request is sent once more.
	tryAgain bool
	// doubtedSince is when an answer came that looks as if the session had ended. It is not stored until that is ruled out.
	doubtedSince time.Time
}

// Gate is safe for use by several goroutines.
type Gate struct {
	*shared
	live atomic.Bool
	// aside marks a handle from Aside.
	aside bool
}

// shared is what all the handles of one gate have in common.
type shared struct {
	cfg       Config
	run       context.Context // a request on the wire outlives the tab that asked for it, but not this
	opened    time.Time
	transport *http.Transport
	jar       http.CookieJar
	memory    memory
	session   atomic.Pointer[session]
	robots    singleflight.Group

	mu       sync.Mutex
	evidence authz.Evidence
	lanes    map[string]*lane
	refused  map[string]bool
	// unsaved is set while the evidence holds what its file does not.
	unsaved bool
}

// Open writes the evidence and the budget, and returns a gate that works until ctx ends.
func Open(ctx context.Context, cfg Config) (*Gate, error) {
	jar, err := cookiejar.New(&cookiejar.Options{PublicSuffixList: publicsuffix.List})
	if err != nil {
		return nil, err
	}
	g := &Gate{shared: &shared{
		cfg: cfg, run: ctx, opened: time.Now(), jar: jar, evidence: cfg.Evidence, lanes: map[string]*lane{}, refused: map[string]bool{},
	}}
	g.memory.rounds, g.memory.variants = map[string]cookieRound{}, map[string]int{}
	g.transport = g.newTransport()
	if note := pace.Confinement(); note != "" && cfg.Notify != nil {
		cfg.Notify(note)
	}
	if _, err := authz.UpdateBudget(cfg.Files.Budget, func(b *authz.Budget) { b.Limits = cfg.Evidence.CrawlProfile.Limits }); err != nil {
		return nil, err
	}
	return g, g.amend(func(*authz.Evidence) {})
}

// Close drops idle connections.
func (g *Gate) Close() { g.transport.CloseIdleConnections() }

// GoLive makes the gate fetch pages and data afresh from now on, and leaves
// cookies to the browser. Styles, scripts, fonts and images are still fetched once.
func (g *Gate) GoLive() { g.live.Store(true) }

// Live reports whether GoLive was called.
func (g *Gate) Live() bool { return g.live.Load() }

// Evidence returns the evidence with all that the gate has learnt so far.
func (g *Gate) Evidence() *authz.Evidence {
	g.mu.Lock()
	defer g.mu.Unlock()
	e := g.evidence
	return &e
}

// Budget returns what the run has spent.
func (g *Gate) Budget() (authz.Budget, error) { return authz.ReadBudget(g.cfg.Files.Budget) }

// AsRefusal tells a request's own failure from one, such as a full disk, that must end the run.
func AsRefusal(err error) (*authz.Refusal, bool) { return errors.AsType[*authz.Refusal](err) }

// Fetch answers one request, from the store if it can. The error is an
// *authz.Refusal if the request was not sent or got no whole answer; any other
// error means that the run cannot go on.
func (g *Gate) Fetch(ctx context.Context, req Request) (*Response, error) {
	req.URL = weburl.Resource(req.URL)
	if req.Method == "" {
		req.Method = http.MethodGet
	}
	if g.cfg.Recording != nil {
		return g.fromRecording(&req)
	}
	g.learnFromRequest(&req)
	if d := g.screen(&req); !d.Allowed() {
		return nil, g.Refuse(req, d)
	}
	if stored, _, err := g.recall(&req); stored != nil || err != nil {
		return outcome(g.confirm(&req, stored, err))
	}
	if req.Kind != ledger.KindRobots && !req.Send {
		d, err := g.decide(ctx, req.URL, req.StoredOnly)
		if err != nil {
			return nil, err
		}
		if !d.Allowed() {
			return nil, g.Refuse(req, d)
		}
	}
	if req.StoredOnly {
		return nil, g.Refuse(req, notStored)
	}
	resp, err := g.dispatch(ctx, &req)
	return outcome(g.confirm(&req, resp, err))
}

var notStored = authz.Denied(authz.NotStored, "it has not been fetched yet")

// outcome turns a recorded failure into its error.
func outcome(r *Response, err error) (*Response, error) {
	if err != nil {
		return nil, err
	}
	if r.Failure != nil {
		return nil, &authz.Refusal{URL: r.URL, Decision: authz.Denied(r.Failure.Reason, "%s", r.Failure.Detail)}
	}
	return r, nil
}

// screen applies the rules that need no robots.txt.
func (g *Gate) screen(req *Request) authz.Decision {
	e, origin := g.Evidence(), weburl.Origin(req.URL)
	service, known := thirdparty.Lookup(req.URL)
	foreign := !e.InScope(origin)
	switch {
	case req.Send && e.Overrides.Send && !e.Overrides.OperatorPolicy.Forbids():
	case req.Send:
		return authz.Denied(authz.MethodRefused, "a submission needs --send, and terms of service that allow it")
	case foreign && known && service.Tracks():
		return authz.Denied(authz.Tracker, "%s (%s) is never contacted", service.Name, service.Purpose)
	case !req.safe() && !e.Owns(origin) && g.cfg.Recording == nil:
		return authz.Denied(authz.MethodRefused, "only GET and HEAD are sent")
	case req.Kind == ledger.KindStream:
		return authz.Denied(authz.OpenStream, "a connection that stays open would hold the origin's one slot")
	case req.Kind == ledger.KindPrefetch || req.Kind == ledger.KindMedia || (req.Kind == ledger.KindBeacon || req.Kind == ledger.KindFile) && !e.Owns(origin):
		return authz.Denied(authz.NotNeeded, "%s requests are not needed to show the page", req.Kind)
	case foreign && req.Kind == ledger.KindDocument:
		return authz.Denied(authz.OtherOrigin, "%s is not part of the site", origin)
	case foreign && e.Assets == authz.AssetsSameOrigin && (req.Kind != ledger.KindRobots || !sameSite(e, req.URL)):
		return authz.Denied(authz.OtherOrigin, "--assets same-origin leaves %s alone", origin)
	}
	return g.reviewInSession(req)
}

// Refuse writes a refusal to the ledger, once, and returns it as an error.
func (g *Gate) Refuse(req Request, d authz.Decision) error {
	target := weburl.Resource(req.URL).String()
	key := req.Method + " " + target + " " + d.Reason
	g.mu.Lock()
	known := g.refused[key]
	g.refused[key] = true
	g.mu.Unlock()
	if !known && d.Reason != authz.NotStored && g.cfg.Recording == nil {
		if err := g.log(ledger.Line{Event: ledger.Refused, Method: req.Method, URL: target, Kind: req.Kind, Reason: d.Reason, Detail: d.Detail}); err != nil {
			return err
		}
	}
	return &authz.Refusal{Decision: d, URL: target}
}

func (g *Gate) log(line ledger.Line) error {
	if g.cfg.Redact != nil {
		line.URL, line.Detail = g.cfg.Redact(line.URL), g.cfg.Redact(line.Detail)
	}
	err := ledger.Append(g.cfg.Files.Ledger, line)
	if err == nil && line.Event == ledger.Request && g.cfg.Sent != nil {
		g.cfg.Sent(line)
	}
	return err
}

func (g *Gate) notify(text string) {
	if g.cfg.Notify != nil {
		g.cfg.Notify(text)
	}
}
