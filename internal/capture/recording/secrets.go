package recording

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/base64"
	"io"
	"maps"
	"mime"
	"mime/multipart"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
)

// session is what the recorded browser held, by origin. It stays in memory.
type session struct {
	cookies map[string]map[string]string
	tokens  map[string]string
	// loginAnswer is the JSON that came with the latest token.
	loginAnswer string
	// firstPage was shown before any password was typed.
	firstPage []byte
}

var (
	passwordName = regexp.MustCompile(`(?i)passw(or)?d|passphrase|passcode|(^|[\W_])(pass|pwd?|retype)\]?$|secret|パスワード`)
	// An app keeps the user's name in a cookie, and its pages are of little use without it.
	userName = regexp.MustCompile(`(?i)(^|[\W_])(user_?(name)?|login|e?mail)\]?$`)
	// The answer to a login holds the token, also where the writer has removed the headers that carry it.
	issuedToken = regexp.MustCompile(`(?i)"(?:access_?|auth_?|id_?)?(?:token|jwt)"\s*:\s*"([\w.~+/=|-]{8,})"`)
)

func (r *Recording) learnSecrets(e *entry, x *exchange, request http.Header, sent []byte, answer http.Header, body []byte) {
	v, origin := r.Vault, weburl.Origin(x.url)
	fields := fieldsOf(request.Get("Content-Type"), sent)
	isPassword := func(f field) bool {
		return passwordName.MatchString(f.Name) && !slices.Contains([]string{"on", "true", "false", "0", "1"}, f.Value)
	}
	for _, f := range fields {
		switch {
		case isPassword(f):
			r.addPassword(f.Value)
		case userName.MatchString(f.Name) && slices.ContainsFunc(fields, isPassword):
			v.Exempt(f.Value)
		default:
			v.AddField(f.Name, f.Value)
		}
	}
	scheme, credentials, _ := strings.Cut(request.Get("Authorization"), " ")
	if pair, err := base64.StdEncoding.DecodeString(credentials); err == nil && strings.EqualFold(scheme, "Basic") {
		_, password, _ := strings.Cut(string(pair), ":")
		r.addPassword(password)
	} else if credentials != "" {
		r.session.noteToken(credentials, x.referer, x.url)
	}
	if m := issuedToken.FindSubmatch(body); m != nil && x.method == http.MethodPost {
		r.session.noteToken(string(m[1]), x.referer, x.url)
		const longest = 64 << 10
		if len(body) <= longest && body[0] == '{' && jsonfile.Raw(body).IsValid() {
			r.session.loginAnswer = string(body)
		}
	}
	if x.kind.IsPage() && x.isHTML && r.session.firstPage == nil {
		r.session.firstPage = body
	}
	for _, c := range slices.Concat(e.Request.Cookies, e.Response.Cookies) {
		v.AddCookie(c.Name, c.Value)
	}
	v.AddRequest(x.url, request, sent)
	v.AddResponse(answer, body)
	for _, c := range (&http.Request{Header: request}).Cookies() {
		r.session.noteCookie(origin, c.Name, c.Value)
	}
}

var plainWord = regexp.MustCompile(`^[a-zA-Z]{1,10}$`)

// addPassword leaves one such as "admin" alone if it is a word of the site's own, since the gaps would spell it.
func (r *Recording) addPassword(password string) {
	if plainWord.MatchString(password) && bytes.Contains(r.session.firstPage, []byte(password)) {
		r.HasPlainPassword = true
	} else {
		r.Vault.Add(password)
	}
}

func (s *session) noteCookie(origin, name, value string) {
	if s.cookies == nil {
		s.cookies = map[string]map[string]string{}
	}
	if s.cookies[origin] == nil {
		s.cookies[origin] = map[string]string{}
	}
	s.cookies[origin][name] = value
}

// noteToken files a token under the origin of the page that held it.
func (s *session) noteToken(token string, page, called *url.URL) {
	if s.tokens == nil {
		s.tokens = map[string]string{}
	}
	if page == nil {
		page = called
	}
	s.tokens[weburl.Origin(page)] = token
}

// fieldsOf lists the short values of a form, or the strings of JSON, with their names.
func fieldsOf(contentType string, body []byte) (fields []field) {
	const longest = 1 << 10
	mediaType, params, _ := mime.ParseMediaType(contentType)
	var walk func(name string, value any)
	walk = func(name string, value any) {
		switch v := value.(type) {
		case string:
			fields = append(fields, field{name, v})
		case []any:
			for _, item := range v {
				walk(name, item)
			}
		case map[string]any:
			for _, key := range slices.Sorted(maps.Keys(v)) {
				walk(key, v[key])
			}
		}
	}
	var value any
	switch {
	case len(body) == 0:
	case mediaType == "multipart/form-data":
		parts := multipart.NewReader(bytes.NewReader(body), params["boundary"])
		for part, err := parts.NextPart(); err == nil; part, err = parts.NextPart() {
			text, _ := io.ReadAll(io.LimitReader(part, longest)) // a part that is cut still begins with its value
			fields = append(fields, field{part.FormName(), string(text)})
		}
	case jsonfile.Decode(body, "", &value) == nil:
		walk("", value)
	case mediaType == "application/x-www-form-urlencoded":
		form, _ := url.ParseQuery(string(body)) // the pairs that parse are enough
		for _, name := range slices.Sorted(maps.Keys(form)) {
			for _, text := range form[name] {
				fields = append(fields, field{name, text})
			}
		}
	}
	return fields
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
