package pilot

import (
	"bytes"
	"cmp"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/safemode"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/secret"
	"github.com/extract-system-blueprint/esb/internal/lang/lexicon"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// SafeMode is the ledger's reason for a request that was held back.
const SafeMode = "safe-mode"

// Phase is what the tab is doing, which decides whether it may write.
type Phase int

// The phases.
const (
	Loading Phase = iota
	LoggingIn
	Looking // a click or a search, which is not expected to change anything
	Adding  // a click on a button that creates, which may POST
	Writing
)

// monitor sees every request and answer. It is safe mode's last line: a button
// may say anything, but what it sends has to pass here.
type monitor struct {
	gate     *gate.Gate
	vault    *secret.Vault
	interact bool
	named    map[string]bool

	mu       sync.Mutex
	phase    Phase
	marker   string // what the current step typed
	entering bool   // the entry URL may still move to https or www.
	loggedIn bool
	// refused are the paths that refused forms post to.
	refused map[string]bool
	form    sending
	log     Exchanges
}

// sending is the form that a step fills in.
type sending struct {
	destination string
	values      []string
	// filling lasts until its button is pressed.
	filling bool
}

// Exchanges are what one step sent and was told.
type Exchanges struct {
	// Held are the requests that safe mode kept back, and Writes those that went through and may have changed something.
	Held, Writes []Call
	// Carriers are those that held a value that the step typed, and Failed the data calls that got a server error.
	Carriers, Failed []Call
	// MediaType is that of the last document.
	MediaType string
	DataCalls int
	// Unauthorized is set by a data call that was answered with 401.
	Unauthorized bool
	// Declined is the question of a confirm().
	Declined string
}

// Call is one request, with its answer's status or the reason to hold it back.
type Call struct {
	Method string
	URL    *url.URL
	Status int
	Reason string
	// WhileFilling says that it went out before the form's button was pressed.
	WhileFilling bool
	// Answer is set for Writes.
	Answer *gate.Response
	// Body and ContentType are the request's, and may hold secrets.
	Body        []byte
	ContentType string
}

func newMonitor(g *gate.Gate, opts Options) *monitor {
	m := &monitor{gate: g, vault: opts.Vault, interact: opts.Interact, entering: true, named: map[string]bool{}, refused: map[string]bool{}}
	for _, u := range opts.Named {
		m.named[weburl.Resource(u).String()] = true
	}
	return m
}

// begin starts a step.
func (m *monitor) begin(p Phase, marker string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.phase, m.marker, m.form, m.log = p, marker, sending{}, Exchanges{}
}

func (m *monitor) typed() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.marker
}

// fill starts on a form, into which texts will be typed.
func (m *monitor) fill(f *operate.Form, texts []string) {
	const distinctive = 5 // a shorter value may be in any request
	m.mu.Lock()
	defer m.mu.Unlock()
	m.form = sending{destination: safemode.Destination(f), filling: true}
	for _, text := range texts {
		if len(text) >= distinctive {
			m.form.values = append(m.form.values, text, url.QueryEscape(text))
		}
	}
}

func (m *monitor) release() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.form.filling = false
}

func (m *monitor) forbid(f *operate.Form) {
	m.mu.Lock()
	defer m.mu.Unlock()
	// One that has fields may share its address with a form that creates.
	if path := safemode.Destination(f); f.Method == http.MethodPost && len(f.Editable()) == 0 {
		m.refused[path] = true
	}
}

// enter records that the app has been reached, with a session or without.
func (m *monitor) enter(loggedIn bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.entering, m.loggedIn = false, loggedIn
}

func (m *monitor) exchanges() Exchanges {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.log
}

var authenticates = regexp.MustCompile(`(?i)log[-_]?(in|on)\b|sign[-_]?in|\bo?auth(enticate)?\b|\bsessions?/?$|\btoken\b`)

func (m *monitor) carries(req *gate.Request) bool {
	return m.marker != "" && holds(req, m.marker)
}

func holds(req *gate.Request, text string) bool {
	return bytes.Contains(req.Body, []byte(text)) || strings.Contains(req.URL.RawQuery, text)
}

func (m *monitor) review(req *gate.Request) *authz.Decision {
	m.vault.AddHeader(req.Header)
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.entering && req.Hop && req.Kind == ledger.KindDocument {
		_ = m.gate.Adopt(req.URL) // if this cannot be recorded, the gate refuses the hop
	}
	reason := m.objection(req)
	if reason == "" {
		return nil
	}
	m.log.Held = append(m.log.Held, Call{Method: req.Method, URL: req.URL, Reason: reason})
	return new(authz.Denied(SafeMode, "%s", reason))
}

func (m *monitor) objection(req *gate.Request) string {
	asset := req.Kind != ledger.KindData && !req.Kind.IsPage() && weburl.IsFile(req.URL)
	if req.Method == http.MethodGet && (asset || m.named[weburl.Resource(req.URL).String()]) || !m.gate.Evidence().InScope(weburl.Origin(req.URL)) {
		return "" // the gate judges other origins
	}
	if m.phase == Writing && req.Hop && req.Method == http.MethodGet && !lexicon.ChangesState(req.URL) {
		return "" // /orders/5/complete is where a submission ends
	}
	if reason := safemode.Request(req.Method, req.URL, req.Header, req.Body, m.loggedIn); reason != "" {
		return reason
	}
	switch {
	case !safemode.IsWrite(req.Method, req.URL, req.Body):
	case (m.phase == Writing || m.phase == Adding) && m.refused[req.URL.Path] && req.URL.Path != m.form.destination && !m.carries(req):
		return "it goes where a form that was left alone posts to"
	case m.phase == Writing && m.form.filling && !m.carries(req):
		return "it was sent before the form's button was pressed"
	case m.phase == Writing:
	case m.phase == LoggingIn && (len(m.log.Writes) == 0 || m.carries(req) || authenticates.MatchString(req.URL.Path)):
	case m.phase == Adding && req.Method == http.MethodPost:
	case m.phase == Looking || m.phase == Adding:
		return "it may change data that this run did not create"
	case !m.interact:
		return "it may change data, which needs --own-site --interact"
	}
	return ""
}

func (m *monitor) observe(req *gate.Request, resp *gate.Response) {
	m.vault.AddHeader(resp.Secrets)
	if req.Kind.IsPage() || req.Kind == ledger.KindData {
		m.vault.AddBody(resp.Content)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	call := Call{Method: req.Method, URL: req.URL, Status: resp.Status, WhileFilling: m.form.filling}
	call.Body, call.ContentType = req.Body, req.Header.Get("Content-Type")
	switch req.Kind {
	case ledger.KindDocument:
		m.log.MediaType = resp.MediaType()
	case ledger.KindData:
		m.log.DataCalls++
		if resp.Status >= http.StatusInternalServerError {
			m.log.Failed = append(m.log.Failed, call)
		}
		m.log.Unauthorized = m.log.Unauthorized || resp.Status == http.StatusUnauthorized
	case ledger.KindBeacon:
		return
	}
	if (req.Kind.IsPage() || req.Kind == ledger.KindData) && slices.ContainsFunc(m.form.values, func(value string) bool { return holds(req, value) }) {
		m.log.Carriers = append(m.log.Carriers, call)
	}
	// Some old apps save through a GET form.
	if safemode.IsWrite(req.Method, req.URL, req.Body) || m.carries(req) && !req.Hop && (req.Method != http.MethodGet || req.Kind.IsPage()) {
		call.Answer = resp
		m.log.Writes = append(m.log.Writes, call)
	}
}

// confirm declines, as safe mode always does.
func (m *monitor) confirm(question string) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.log.Declined = cmp.Or(question, "?")
	return false
}

// Accepted reports whether the server took any write.
func (e Exchanges) Accepted() bool {
	for _, w := range e.Writes {
		if w.Status < http.StatusBadRequest {
			return true
		}
	}
	return false
}

// RefusedWith is the status of the last write if the server turned it down, else 0.
func (e Exchanges) RefusedWith() int {
	if n := len(e.Writes); n > 0 && e.Writes[n-1].Status >= http.StatusBadRequest {
		return e.Writes[n-1].Status
	}
	return 0
}
