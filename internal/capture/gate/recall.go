package gate

import (
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// maxMemory bounds the bodies that a gate holds on to.
const maxMemory = 256 << 20

// memory holds what must not reach the disk: cookie values, and all responses
// of a gate that has no store.
type memory struct {
	responses sync.Map // key -> *Response
	secrets   sync.Map // key -> http.Header

	mu     sync.Mutex
	size   int
	rounds map[string]cookieRound // by key
	// variants counts a URL's further answers.
	variants map[string]int
}

func (m *memory) hold(key string, resp *Response) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.size += len(resp.Content); m.size <= maxMemory {
		held := *resp
		held.Fresh = false
		m.responses.Store(key, &held)
	}
}

func (m *memory) round(key string) cookieRound {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.rounds[key]
}

// noteSent counts a request that is about to leave with these cookies.
func (m *memory) noteSent(req *Request, cookies string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	round := cookieRound{cookies, m.rounds[req.key()].repeats}
	if req.cookieCheck {
		round.repeats++
	}
	m.rounds[req.key()] = round
	if req.variant != "" {
		m.variants[req.URL.String()]++
	}
}

// maxVariants stops a script that gives a header of Vary a new value in each call.
const maxVariants = 12

func (m *memory) hasEnoughVariants(req *Request) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return req.variant != "" && m.variants[req.URL.String()] >= maxVariants
}

// fetchedAfresh reports whether a live session asks for this again each time.
func (g *Gate) fetchedAfresh(req *Request) bool {
	changes := req.Kind.IsPage() || req.Kind == ledger.KindData || !req.safe()
	return req.Send || g.Live() && changes
}

// recall returns the answer that the gate already holds. Where it holds only an
// earlier process's failure, it says that sending is a retry.
func (g *Gate) recall(req *Request) (_ *Response, retry bool, _ error) {
	if g.fetchedAfresh(req) {
		return nil, false, nil
	}
	resp, err := g.lookUp(req)
	if resp == nil || err != nil {
		return nil, false, err
	}
	if req.cookieCheck = g.waitsForCookie(req, resp.Response); req.cookieCheck {
		return nil, false, nil
	}
	if resp.CapturedAt.Before(g.opened) && !req.StoredOnly && g.isWorthAskingAgain(req, resp.Response) {
		return nil, resp.Failure != nil || resp.FailedForNow(), nil
	}
	if resp.Kind.IsPage() && resp.OK() && resp.MediaType() == "text/html" && req.refusesHTML() {
		return nil, false, g.refuseQuietlyIfStored(req, authz.Denied(authz.Repeated,
			"a script asked for %s as %s, but it was fetched as a page, and no Vary header says that it differs", req.URL.Path, req.preferredType()))
	}
	if resp.Content == nil && resp.Body != "" {
		resp.Content, err = g.cfg.Store.Body(resp.Body)
	}
	if req.renewsTokens = err == nil && g.lacksItsTokens(req, resp); req.renewsTokens {
		return nil, false, nil
	}
	return resp, false, err
}

// refuseQuietlyIfStored keeps a replay's refusal out of the ledger.
func (g *Gate) refuseQuietlyIfStored(req *Request, d authz.Decision) error {
	if req.StoredOnly {
		return &authz.Refusal{Decision: d, URL: req.URL.String()}
	}
	return g.Refuse(*req, d)
}

// isWorthAskingAgain judges an earlier process's answer.
func (g *Gate) isWorthAskingAgain(req *Request, stored *snapshot.Response) bool {
	switch {
	case req.Kind == ledger.KindRobots: // how long it holds is the evidence's business, not the store's
		return true
	case g.cfg.RetryFailed || req.Kind == ledger.KindDocument:
		return stored.FailedForNow() || stored.MayFitNow(g.Evidence())
	}
	return false
}

// lookUp finds the answer to req, or nil, and notes in req which variant that is.
// The body of a stored answer is not read yet.
func (g *Gate) lookUp(req *Request) (*Response, error) {
	req.variant = ""
	first, err := g.held(req.key())
	if first == nil || err != nil {
		return nil, err
	}
	wanted := req.variantOf(first.Response)
	if wanted == storedVariant(first.Response) {
		return first, nil
	}
	if req.variant = wanted; wanted == "" {
		req.variant = plainVariant
	}
	variant, err := g.held(req.key())
	if variant == nil && err == nil && req.StoredOnly && first.Kind.IsPage() == req.Kind.IsPage() {
		return first, nil // the nearest that there is
	}
	return variant, err
}

// plainVariant names the answer to a request with none of the headers, where another was stored first.
const plainVariant = "plain"

func (g *Gate) held(key string) (*Response, error) {
	if held, ok := g.memory.responses.Load(key); ok {
		own := *held.(*Response)
		return &own, nil
	}
	if g.cfg.Store == nil {
		return nil, nil
	}
	stored, err := g.cfg.Store.Latest(key)
	if stored == nil || err != nil {
		return nil, err
	}
	resp := &Response{Response: stored}
	if secrets, ok := g.memory.secrets.Load(key); ok {
		resp.Secrets = secrets.(http.Header)
	}
	return resp, nil
}

func (g *Gate) remember(req *Request, resp *Response) (err error) {
	if g.fetchedAfresh(req) {
		return nil
	}
	key := req.key()
	if g.cfg.Store == nil {
		g.memory.hold(key, resp)
		return nil
	}
	g.memory.secrets.Store(key, resp.Secrets)
	if g.looksLoggedOut(req, resp) {
		resp.doubtedSince = time.Now()
		key = snapshot.Key("DOUBTED", key, nil)
	}
	if resp.Failure == nil {
		if resp.Body, err = g.cfg.Store.PutBody(resp.Content); err != nil {
			return err
		}
	}
	err = g.cfg.Store.PutResponse(key, resp.Response)
	// The page needs its real tokens, which the store has not kept.
	mayBeScrubbed := g.cfg.Secrets != nil && (resp.Location() != "" || resp.Body != snapshot.Hash(resp.Content))
	if mayBeScrubbed || !resp.doubtedSince.IsZero() {
		g.memory.hold(req.key(), resp)
	}
	return err
}

// repeatReason says, for the ledger, why a URL that was answered is asked for again.
func (g *Gate) repeatReason(req *Request) string {
	if req.renewsTokens {
		return strings.TrimSpace("new session " + strconv.FormatInt(g.opened.Unix(), 36) + " " + req.variant)
	}
	if req.cookieCheck {
		return strings.TrimSpace(fmt.Sprintf("cookie check %d %s", g.memory.round(req.key()).repeats+1, req.variant))
	}
	return req.variant
}
