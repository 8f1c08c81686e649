package recording

import (
	"bytes"
	"cmp"
	"context"
	_ "embed"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// session is what the recorded browser held. It stays in memory.
type session struct {
	// cookies and tokens are by the origin of the page that held them.
	cookies map[string]map[string]string
	tokens  map[string]string
	// loginAnswer is the JSON that came with the latest token.
	loginAnswer string
	// firstPage was shown before any password was typed.
	firstPage []byte
	// standIns has, for each token and cookie, what the replayed pages get in its place. Only a JWT differs.
	standIns map[string]string
	// withStandIns puts them into a text.
	withStandIns *strings.Replacer
}

func newSession() session {
	return session{cookies: map[string]map[string]string{}, tokens: map[string]string{}, standIns: map[string]string{}}
}

var (
	// The answer to a login holds the token, also where the writer has removed the headers that carry it.
	issuedToken = regexp.MustCompile(`(?i)"(?:access_?|auth_?|id_?)?(?:token|jwt)"\s*:\s*"([\w.~+/=|-]{8,})"`)
	// sentToken is an Authorization header: a token with a scheme such as Bearer, or with none.
	sentToken = regexp.MustCompile(`^(?:(\w+) +)?(\S{8,})$`)
)

// tokenOf returns the token that a request's Authorization header carries, or "".
func tokenOf(request http.Header) string {
	m := sentToken.FindStringSubmatch(request.Get("Authorization"))
	if m == nil || strings.EqualFold(m[1], "Basic") || m[2] == "undefined" {
		return ""
	}
	return m[2]
}

// note learns the cookies and tokens of an exchange.
func (s *session) note(x *exchange, request http.Header, sendsPassword bool, answer []byte) {
	holder := weburl.Origin(cmp.Or(x.referer, x.url))
	if x.token = tokenOf(request); x.token != "" {
		s.tokens[holder] = s.keep(x.token)
	}
	if m := issuedToken.FindSubmatch(answer); m != nil && x.method == http.MethodPost {
		s.tokens[holder], x.isLogin = s.keep(string(m[1])), sendsPassword
		const longest = 64 << 10
		if len(answer) <= longest && answer[0] == '{' && jsonfile.Raw(answer).IsValid() {
			s.loginAnswer = string(answer)
		}
	}
	origin := weburl.Origin(x.url)
	for _, c := range (&http.Request{Header: request}).Cookies() {
		if s.cookies[origin] == nil {
			s.cookies[origin] = map[string]string{}
		}
		s.cookies[origin][c.Name] = s.keep(c.Value)
	}
}

// keep returns the stand-in for a token or a cookie's value.
func (s *session) keep(value string) string {
	if _, known := s.standIns[value]; !known {
		s.standIns[value] = standInFor(value, time.Now())
	}
	return s.standIns[value]
}

// settleSession follows the first reading, when all tokens are known.
func (r *Recording) settleSession() {
	var pairs []string
	for token, standIn := range r.session.standIns {
		if standIn != token {
			pairs = append(pairs, token, standIn)
			r.Vault.Add(standIn) // its claims may be personal, and a page may print it
		}
	}
	r.session.withStandIns = strings.NewReplacer(pairs...)
	r.session.loginAnswer = r.session.withStandIns.Replace(r.session.loginAnswer)
	r.markLoggedIn()
}

// markLoggedIn finds the calls that were made with a user's token.
func (r *Recording) markLoggedIn() {
	// What the login itself carries is the app's own key, which every visitor sends.
	appKey := ""
	login := slices.IndexFunc(r.inTime, func(x *exchange) bool { return x.isLogin })
	if login >= 0 {
		appKey = r.inTime[login].token
	}
	// Chrome's sanitised export has no Authorization header at all.
	isSanitised := !slices.ContainsFunc(r.inTime, func(x *exchange) bool { return x.token != "" })
	for i, x := range r.inTime {
		followsLogin := login >= 0 && i > login && x.kind == ledger.KindData
		x.loggedIn = x.token != "" && x.token != appKey || isSanitised && followsLogin
	}
}

// renewalAddress is that of a call for a new token: /auth-refresh, /token/renew, /token?grant_type=refresh_token.
var renewalAddress = regexp.MustCompile(`(?i)(auth|token|session|jwt).*(refresh|renew)|(refresh|renew).?(token|session)`)

// renewal answers a call that renews the session as the login was answered, or returns nil.
// Many apps renew a stored token when they start, which a visit that began with the login never shows.
func (r *Recording) renewal(req *gate.Request, lack *authz.Refusal) *gate.Response {
	token := r.session.tokens[weburl.Origin(r.Site)]
	carriesToken := token != "" && (tokenOf(req.Header) == token || bytes.Contains(req.Body, []byte(token)))
	if !carriesToken || r.session.loginAnswer == "" || !renewalAddress.MatchString(req.URL.RequestURI()) {
		return nil
	}
	header := http.Header{
		"Content-Type":                     {"application/json"},
		"Access-Control-Allow-Origin":      {weburl.Origin(r.Site)},
		"Access-Control-Allow-Credentials": {"true"},
	}
	resp := &snapshot.Response{Method: req.Method, URL: req.URL.String(), Kind: req.Kind, CapturedAt: r.At, Status: http.StatusOK, Header: header}
	return &gate.Response{Response: resp, Content: []byte(r.session.loginAnswer), MadeUpFor: lack}
}

//go:embed js/token.js
var tokenJS string

// Restore gives a tab what the recording shows of the browser's state, since a page's
// own scripts look for the login there before they ask the server.
func (r *Recording) Restore(tab *browser.Tab) error {
	origin := weburl.Origin(r.Site)
	err := tab.Do(func(ctx context.Context) error {
		for name, value := range r.session.cookies[origin] {
			// One that Chromium rejects is one that no script could have read.
			_, _ = chromedp.Call(ctx, network.SetCookies, network.SetCookiesParams{Cookies: []*network.CookieParam{{Name: name, Value: value, URL: origin, Path: "/"}}})
		}
		return nil
	})
	token := r.session.tokens[origin]
	if err != nil || token == "" {
		return err
	}
	return tab.BeforeEachPage(tokenJS, origin, token, r.session.loginAnswer)
}
