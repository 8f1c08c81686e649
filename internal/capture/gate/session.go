package gate

import (
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"sync"
	"sync/atomic"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/lang/lexicon"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// Secrets learns the passwords, cookie values and tokens that pass the gate. A secret.Vault is one.
type Secrets interface {
	AddRequest(u *url.URL, h http.Header, body []byte)
	AddResponse(h http.Header, body []byte)
	// WasCleaned reports whether secrets were taken out of a stored body.
	WasCleaned(body []byte) bool
}

func (g *Gate) learnFromRequest(req *Request) {
	if g.cfg.Secrets != nil {
		g.cfg.Secrets.AddRequest(req.URL, req.Header, req.Body)
	}
}

func (g *Gate) learnFromAnswer(resp *Response) {
	if g.cfg.Secrets == nil {
		return
	}
	var body []byte
	if resp.Kind.IsPage() || resp.Kind == ledger.KindData { // a library's source is full of the word token
		body = resp.Content
	}
	g.cfg.Secrets.AddResponse(resp.Secrets, nil)
	g.cfg.Secrets.AddResponse(resp.Header, body)
}

// lacksItsTokens reports whether a page that is being rendered needs what an earlier process kept out of the store.
func (g *Gate) lacksItsTokens(req *Request, stored *Response) bool {
	forBrowser := req.Header != nil && !req.StoredOnly && (req.Kind.IsPage() || req.Kind == ledger.KindData)
	return forBrowser && g.cfg.Secrets != nil && stored.CapturedAt.Before(g.opened) && g.cfg.Secrets.WasCleaned(stored.Content)
}

// Aside returns another handle on the gate, for logging in and for checking the
// login. It can go live by itself, and its pages cost requests but no page.
func (g *Gate) Aside() *Gate { return &Gate{shared: g.shared, aside: true} }

// Session is a login to one's own app.
type Session struct {
	Method authz.LoginMethod
	// Cookies are by the URL that each is for.
	Cookies map[*url.URL]*http.Cookie
	// Review may refuse a request to the app, from several goroutines.
	Review func(req *Request) *authz.Decision
	// Lost asks the app, through a handle from Aside, whether the session has
	// ended. The URL is of the last page that was open, or nil.
	Lost func(latest *url.URL) (bool, error)
}

type session struct {
	Session
	// offersLogout is set once a page's HTML has had a way to log out.
	offersLogout atomic.Bool
	latest       atomic.Pointer[url.URL]
	lost         atomic.Pointer[authz.Decision]

	checking sync.Mutex
	// heldAt is when the last check that passed began.
	heldAt time.Time
}

// BeginSession makes all later requests those of a logged-in user. An answer that
// looks like a visitor's makes the gate check the session, and once that is
// lost, nothing more is sent to the app.
func (g *Gate) BeginSession(s Session) error {
	for u, cookie := range s.Cookies {
		g.jar.SetCookies(u, []*http.Cookie{cookie})
	}
	g.session.Store(&session{Session: s})
	return g.amend(func(e *authz.Evidence) { e.Overrides.Login = s.Method })
}

// sessionFor returns the session if req goes to the app under it, and else nil.
func (g *Gate) sessionFor(req *Request) *session {
	if g.aside || !g.Evidence().InScope(weburl.Origin(req.URL)) {
		return nil
	}
	return g.session.Load()
}

func (g *Gate) reviewInSession(req *Request) authz.Decision {
	if s := g.sessionFor(req); s != nil {
		if against := s.Review(req); against != nil {
			return *against
		}
	}
	return authz.Decision{Verdict: authz.Allow}
}

func (g *Gate) lostSession(req *Request) *authz.Decision {
	if s := g.sessionFor(req); s != nil {
		return s.lost.Load()
	}
	return nil
}

var (
	logoutWords   = regexp.MustCompile(`(?i)` + lexicon.LogOut + `|` + lexicon.LogOutJa)
	passwordField = regexp.MustCompile(`(?i)<input\s[^>]*type=["']?password`)
)

// looksLoggedOut is a reason to check the session, and no proof: the account may only lack a right.
func (g *Gate) looksLoggedOut(req *Request, resp *Response) bool {
	s := g.sessionFor(req)
	switch {
	case s == nil:
		return false
	case resp.Status == http.StatusUnauthorized || resp.Status == http.StatusForbidden:
		return true
	case resp.Location() != "":
		next, err := weburl.Resolve(req.URL, resp.Location())
		return err == nil && weburl.IsLogin(next)
	case req.Kind != ledger.KindDocument || !resp.OK() || !resp.IsHTML(resp.Content):
		return false
	case logoutWords.Match(resp.Content):
		s.offersLogout.Store(true)
	case s.offersLogout.Load() || passwordField.Match(resp.Content):
		return true
	}
	s.latest.Store(req.URL)
	return false
}

// confirm passes on a request's outcome. A doubted answer is stored if the
// session still holds, and else refused, so that a resumed run asks for it again.
func (g *Gate) confirm(req *Request, resp *Response, err error) (*Response, error) {
	if err != nil || resp.doubtedSince.IsZero() || g.aside {
		return resp, err
	}
	if lost := g.session.Load().check(resp.doubtedSince); lost != nil {
		return nil, &authz.Refusal{Decision: *lost, URL: resp.URL}
	}
	record := *resp.Response // other goroutines read it
	return resp, g.cfg.Store.PutResponse(req.key(), &record)
}

// CheckSession returns nil if there is no session or it still holds, and else the refusal of further requests.
func (g *Gate) CheckSession() *authz.Decision {
	if s := g.session.Load(); s != nil {
		return s.check(time.Now())
	}
	return nil
}

// check asks the app, unless a check that began after since has answered.
func (s *session) check(since time.Time) *authz.Decision {
	s.checking.Lock()
	defer s.checking.Unlock()
	if s.heldAt.After(since) {
		return nil
	} else if lost := s.lost.Load(); lost != nil {
		return lost
	}
	began := time.Now()
	lost, err := s.Lost(s.latest.Load())
	if !lost && err == nil {
		s.heldAt = began
		return nil
	}
	detail := "the app ended the session"
	if err != nil {
		detail = fmt.Sprintf("the session could not be checked: %v", err)
	}
	s.lost.Store(new(authz.Denied(authz.SessionLost, "%s", detail)))
	return s.lost.Load()
}
