package login

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/secret"
)

// State is a session as Playwright's storageState saves it.
type State struct {
	Cookies []Cookie          `json:"cookies"`
	Origins []operate.Storage `json:"origins"`
}

// Cookie has a URL, or a domain and a path. Its name is empty if the server sent only a value.
type Cookie struct {
	Name     string  `json:"name"`
	Value    string  `json:"value"`
	URL      string  `json:"url"`
	Domain   string  `json:"domain"`
	Path     string  `json:"path"`
	Expires  float64 `json:"expires"`
	HTTPOnly bool    `json:"httpOnly"`
	Secure   bool    `json:"secure"`
	SameSite string  `json:"sameSite"`
}

// ParseState reads a storage state. Its errors quote nothing of it.
func ParseState(data []byte) (*State, error) {
	var s State
	if err := jsonfile.Decode(data, "", &s); err != nil {
		if line, _, ok := strings.Cut(err.Error(), ": not valid JSON"); ok {
			return nil, errors.New(line + ": not valid JSON")
		}
		return nil, errors.New(`it is not an object with "cookies" and "origins" as Playwright writes them`)
	}
	// A cookie with neither a name nor a value is never sent, and Chromium refuses to set it.
	s.Cookies = slices.DeleteFunc(s.Cookies, func(c Cookie) bool { return c.Name == "" && c.Value == "" })
	items := len(s.Cookies)
	for _, o := range s.Origins {
		items += len(o.Items)
	}
	if items == 0 {
		return nil, errors.New("it holds no cookie and no localStorage item")
	}
	for _, c := range s.Cookies {
		if c.Domain == "" && c.URL == "" {
			return nil, errors.New("a cookie lacks its domain")
		}
	}
	return &s, nil
}

// Covers reports whether the state holds anything that a browser would give to u's host.
func (s *State) Covers(u *url.URL) bool {
	for _, c := range s.Cookies {
		if domain := strings.ToLower(strings.TrimPrefix(c.Domain, ".")); c.URL != "" || strings.HasSuffix("."+u.Hostname(), "."+domain) || domain == "www."+u.Hostname() {
			return true
		}
	}
	return slices.ContainsFunc(s.Origins, func(o operate.Storage) bool {
		saved, err := weburl.Absolute(o.Origin)
		return err == nil && weburl.SameSite(saved, u)
	})
}

// Protect tells the vault of the state's cookies and tokens.
func (s *State) Protect(vault *secret.Vault) {
	for _, c := range s.Cookies {
		vault.AddCookie(c.Name, c.Value)
	}
	for _, o := range s.Origins {
		for _, item := range slices.Concat(o.Items, o.SessionItems) {
			vault.AddStored(item.Name, item.Value)
		}
	}
}

// HTTPCookies returns the cookies, each by a URL that it is for.
func (s *State) HTTPCookies() map[*url.URL]*http.Cookie {
	cookies := map[*url.URL]*http.Cookie{}
	for _, c := range s.Cookies {
		cookie := &http.Cookie{Name: c.Name, Value: c.Value, Path: c.Path, Secure: c.Secure}
		if c.Expires > 0 {
			cookie.Expires = time.Unix(int64(c.Expires), 0)
		}
		host, forSubdomains := strings.CutPrefix(c.Domain, ".")
		if forSubdomains {
			cookie.Domain = host
		}
		if u, err := weburl.Absolute(cmp.Or(c.URL, "https://"+host)); err == nil {
			cookies[u] = cookie
		}
	}
	return cookies
}

// Restore gives a tab the session, before its first page.
func (s *State) Restore(tab *browser.Tab) error {
	var cookies []*network.CookieParam
	for _, c := range s.Cookies {
		cookie := &network.CookieParam{Name: c.Name, Value: c.Value, URL: c.URL, Domain: c.Domain, Path: c.Path, HTTPOnly: c.HTTPOnly, Secure: c.Secure, SameSite: network.CookieSameSite(c.SameSite)}
		if !c.Secure && cookie.SameSite == network.CookieSameSiteNone {
			cookie.SameSite = "" // Firefox and WebKit save this for a cookie that says nothing, and Chromium would drop it
		}
		if c.Expires > 0 {
			cookie.Expires = cdp.TimeSinceEpoch(c.Expires)
		}
		cookies = append(cookies, cookie)
	}
	if len(cookies) > 0 {
		if err := tab.Do(func(ctx context.Context) error {
			_, err := chromedp.Call(ctx, network.SetCookies, network.SetCookiesParams{Cookies: cookies})
			return err
		}); err != nil {
			return failed("save the storage state again", "the browser rejects its cookies: %v", err)
		}
	}
	return operate.Preload(tab, s.Origins)
}

// Save returns a tab's cookies, and the storage of the page that it shows.
func Save(tab *browser.Tab) (*State, error) {
	stored, err := operate.Stored(tab)
	if err != nil {
		return nil, err
	}
	s := &State{Origins: []operate.Storage{stored}}
	return s, tab.Do(func(ctx context.Context) error {
		jar, err := chromedp.CallBrowser(ctx, storage.GetCookies, storage.GetCookiesParams{BrowserContextID: chromedp.FromContext(ctx).BrowserContextID})
		for _, c := range jar.Cookies {
			s.Cookies = append(s.Cookies, Cookie{Name: c.Name, Value: c.Value, Domain: c.Domain, Path: c.Path, Expires: c.Expires, HTTPOnly: c.HTTPOnly, Secure: c.Secure, SameSite: string(c.SameSite)})
		}
		return err
	})
}
