package live

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/policy/thirdparty"
)

// latch keeps what is typed from leaving the browser, and opens for one request
// each time that a send button is pressed.
type latch struct {
	gate *gate.Gate

	mu         sync.Mutex
	typing     bool
	values     []string // those that show a request to carry the form
	open       bool
	action     string // the path that the form posts to
	confirming bool   // the server already has the values, so a request need not carry them
	passed     []Request
	held       []string
	questions  []string
}

// Request is a submission that was let through.
type Request struct {
	Method string `json:"method"`
	URL    string `json:"url"`
	// Status is that of the last hop, or 0 if no answer came.
	Status int `json:"status"`
}

// shut starts to hold back the values.
func (l *latch) shut(values []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.typing, l.values, l.open = true, values, false
}

func (l *latch) release(action string, confirming bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.open, l.action, l.confirming, l.held = true, action, confirming, nil
}

func (l *latch) close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.open = false
}

// result returns what the latch has let through and held back.
func (l *latch) result() (passed []Request, held []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.passed), slices.Clone(l.held)
}

func (l *latch) carries(req *gate.Request) bool {
	raw := req.URL.RawQuery + "&" + string(req.Body)
	decoded, _ := url.QueryUnescape(raw)
	return slices.ContainsFunc(l.values, func(value string) bool { return strings.Contains(raw, value) || strings.Contains(decoded, value) })
}

func (l *latch) review(req *gate.Request) *authz.Decision {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.typing {
		if req.Kind == ledger.KindDocument && req.Hop {
			_ = l.gate.Adopt(req.URL) // if it fails, the gate refuses the hop
		}
		return nil
	}
	if req.Send { // a redirect of the submission
		return nil
	}
	writes, carries := req.Method != http.MethodGet && req.Method != http.MethodHead, l.carries(req)
	navigates, atAction := req.Kind == ledger.KindDocument, req.URL.Path == l.action
	// A GET form in another encoding shows no value, and a confirmation may be a plain link.
	submitsByGET := l.open && navigates && (atAction && req.URL.RawQuery != "" || l.confirming && len(l.passed) > 0)
	service, known := thirdparty.Lookup(req.URL)
	switch {
	case !writes && !carries && !submitsByGET && (!navigates || l.open || len(l.passed) > 0):
		return nil
	case known && service.Tracks() && !navigates, req.Kind == ledger.KindBeacon && !carries:
		return new(authz.Denied(authz.Tracker, "what is typed into a form goes to no tracker"))
	case !l.open:
		l.held = append(l.held, req.Method+" "+withoutQuery(req.URL))
		return new(authz.Denied(authz.MethodRefused, "only one submission is let through, and only with --send"))
	case !carries && !navigates && !atAction && !l.confirming:
		// It is not the submission. The gate lets it through only to the user's own site.
		if !l.gate.Evidence().Owns(weburl.Origin(req.URL)) {
			l.held = append(l.held, req.Method+" "+withoutQuery(req.URL))
		}
		return nil
	}
	l.open, req.Send = false, true
	l.passed = append(l.passed, Request{Method: req.Method, URL: withoutQuery(req.URL)})
	return nil
}

func withoutQuery(u *url.URL) string { return u.Scheme + "://" + u.Host + u.EscapedPath() }

func (l *latch) observe(req *gate.Request, resp *gate.Response) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if req.Send {
		l.passed[len(l.passed)-1].Status = resp.Status
	}
}

// confirm says yes to 送信してよろしいですか, which the user has answered with --send.
func (l *latch) confirm(question string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.questions = append(l.questions, question)
	return l.open
}

// asked reports whether a dialog was a question, which says nothing of the outcome.
func (l *latch) asked(dialog string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Contains(l.questions, dialog)
}
