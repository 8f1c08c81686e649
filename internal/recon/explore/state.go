package explore

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/operate"
)

// State is a session as Playwright's storageState saves it.
type State struct {
	Cookies []struct {
		Name     string  `json:"name"`
		Value    string  `json:"value"`
		URL      string  `json:"url"`
		Domain   string  `json:"domain"`
		Path     string  `json:"path"`
		Expires  float64 `json:"expires"`
		HTTPOnly bool    `json:"httpOnly"`
		Secure   bool    `json:"secure"`
		SameSite string  `json:"sameSite"`
	} `json:"cookies"`
	Origins []operate.Storage `json:"origins"`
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
	items := len(s.Cookies)
	for _, o := range s.Origins {
		items += len(o.Items)
	}
	if items == 0 {
		return nil, errors.New("it holds no cookie and no localStorage item")
	}
	for _, c := range s.Cookies {
		if c.Name == "" || c.Domain == "" && c.URL == "" {
			return nil, errors.New("a cookie lacks its name or its domain")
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

// restore gives the tab the saved session.
func (x *explorer) restore() error {
	var cookies []*network.CookieParam
	for _, c := range x.State.Cookies {
		x.Vault.AddNamed(c.Name, c.Value)
		cookie := &network.CookieParam{Name: c.Name, Value: c.Value, URL: c.URL, Domain: c.Domain, Path: c.Path, HTTPOnly: c.HTTPOnly, Secure: c.Secure, SameSite: network.CookieSameSite(c.SameSite)}
		if c.Expires > 0 {
			cookie.Expires = cdp.TimeSinceEpoch(c.Expires)
		}
		cookies = append(cookies, cookie)
	}
	for _, o := range x.State.Origins {
		for _, item := range o.Items {
			x.Vault.AddStored(item.Name, item.Value)
		}
	}
	if len(cookies) > 0 {
		if err := x.tab.Do(func(ctx context.Context) error {
			_, err := chromedp.Call(ctx, network.SetCookies, network.SetCookiesParams{Cookies: cookies})
			return err
		}); err != nil {
			return loginFailed("save the storage state again", "the browser rejects its cookies: %v", err)
		}
	}
	return operate.Preload(x.tab, x.State.Origins)
}
