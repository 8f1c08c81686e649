package explore

import (
	"bytes"
	"cmp"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"sync"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/secret"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/recon/safemode"
)

// safeMode is the ledger's reason for a request that was held back.
const safeMode = "safe-mode"

// phase is what the tab is doing, which decides whether it may write.
type phase int

const (
	loading phase = iota
	loggingIn
	looking // a click or a search, which is not expected to change anything
	adding  // a click on a button that creates, which may POST
	writing
)

// monitor sees every request and answer. It is safe mode's last line: a button
// may say anything, but what it sends has to pass here.
type monitor struct {
	gate     *gate.Gate
	vault    *secret.Vault
	interact bool
	// named are the addresses that the user gave, which are not second-guessed.
	named map[string]bool

	mu       sync.Mutex
	phase    phase
	marker   string // what the current step typed
	entering bool   // the entry URL may still move to https or www.
	loggedIn bool
	log      exchanges
}

// exchanges are what one step sent and was told.
type exchanges struct {
	held   []call
	writes []call
	// mediaType is that of the last document.
	mediaType string
	dataCalls int
	// unauthorized is set by a data call that was answered with 401.
	unauthorized bool
	// declined is the question of a confirm().
	declined string
}

type call struct {
	method string
	url    *url.URL
	status int
	reason string
}

func newMonitor(g *gate.Gate, opts Options) *monitor {
	m := &monitor{gate: g, vault: opts.Vault, interact: opts.MaxActions > 0, entering: true, named: map[string]bool{weburl.Resource(opts.Target).String(): true}}
	if opts.Login != nil {
		m.named[weburl.Resource(opts.Login.URL).String()] = true
	}
	return m
}

// begin starts a step.
func (m *monitor) begin(p phase, marker string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.phase, m.marker, m.log = p, marker, exchanges{}
}

// enter records that the app has been reached, with a session or without.
func (m *monitor) enter(loggedIn bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.entering, m.loggedIn = false, loggedIn
}

func (m *monitor) exchanges() exchanges {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.log
}

var authenticates = regexp.MustCompile(`(?i)log[-_]?(in|on)\b|sign[-_]?in|\bo?auth(enticate)?\b|\bsessions?/?$|\btoken\b`)

func (m *monitor) carries(req *gate.Request) bool {
	return m.marker != "" && (bytes.Contains(req.Body, []byte(m.marker)) || strings.Contains(req.URL.RawQuery, m.marker))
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
	m.log.held = append(m.log.held, call{method: req.Method, url: req.URL, reason: reason})
	return new(authz.Denied(safeMode, "%s", reason))
}

func (m *monitor) objection(req *gate.Request) string {
	asset := req.Kind != ledger.KindData && !req.Kind.IsPage() && weburl.IsFile(req.URL)
	if req.Method == http.MethodGet && (asset || m.named[weburl.Resource(req.URL).String()]) || !m.gate.Evidence().InScope(weburl.Origin(req.URL)) {
		return "" // the gate judges other origins
	}
	if m.phase == writing && req.Hop && req.Method == http.MethodGet && !weburl.ChangesState(req.URL) {
		return "" // /orders/5/complete is where a submission ends
	}
	if reason := safemode.Request(req.Method, req.URL, req.Header, req.Body, m.loggedIn); reason != "" {
		return reason
	}
	switch {
	case m.phase == writing || !safemode.IsWrite(req.Method, req.URL, req.Body):
	case m.phase == loggingIn && (len(m.log.writes) == 0 || m.carries(req) || authenticates.MatchString(req.URL.Path)):
	case m.phase == adding && req.Method == http.MethodPost:
	case m.phase == looking || m.phase == adding:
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
	switch req.Kind {
	case ledger.KindDocument:
		m.log.mediaType = resp.MediaType()
	case ledger.KindData:
		m.log.dataCalls++
		m.log.unauthorized = m.log.unauthorized || resp.Status == http.StatusUnauthorized
	case ledger.KindBeacon:
		return
	}
	// Some old apps save through a GET form.
	if safemode.IsWrite(req.Method, req.URL, req.Body) || m.carries(req) && !req.Hop && (req.Method != http.MethodGet || req.Kind.IsPage()) {
		m.log.writes = append(m.log.writes, call{method: req.Method, url: req.URL, status: resp.Status})
	}
}

// confirm declines, as safe mode always does.
func (m *monitor) confirm(question string) bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.log.declined = cmp.Or(question, "?")
	return false
}

// accepted reports whether the server took any write.
func (e exchanges) accepted() bool {
	for _, w := range e.writes {
		if w.status < http.StatusBadRequest {
			return true
		}
	}
	return false
}

// refusedWith is the status of the last write if the server turned it down, else 0.
func (e exchanges) refusedWith() int {
	if n := len(e.writes); n > 0 && e.writes[n-1].status >= http.StatusBadRequest {
		return e.writes[n-1].status
	}
	return 0
}
