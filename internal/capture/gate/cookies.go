package gate

import (
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

// maxCookieRounds is how often one process asks again for a redirect that waits for a cookie.
const maxCookieRounds = 2

// addCookies adds those that the site set and the browser, whose tabs start empty, may not have met.
// In a session the jar's value wins, since a tab starts with the cookies as they were at the login.
func (g *Gate) addCookies(out *http.Request) {
	var pairs []string
	if given := out.Header.Get("Cookie"); given != "" {
		pairs = strings.Split(given, "; ")
	}
	given, inSession := len(pairs), g.session.Load() != nil
	replaced := map[string]bool{}
	for _, cookie := range g.jar.Cookies(out.URL) {
		i := slices.IndexFunc(pairs[:given], func(pair string) bool { return cookieName(pair) == cookie.Name })
		switch {
		case i < 0:
			pairs = append(pairs, cookiePair(cookie))
		case inSession && !replaced[cookie.Name]:
			pairs[i], replaced[cookie.Name] = cookiePair(cookie), true
		}
	}
	if len(pairs) > 0 {
		out.Header.Set("Cookie", strings.Join(pairs, "; "))
	}
}

func cookieName(pair string) string {
	if name, _, named := strings.Cut(pair, "="); named {
		return name
	}
	return ""
}

// cookiePair writes a cookie as a browser does. AddCookie would drop the quotes of a value in JSON, and a cookie with no name.
func cookiePair(c *http.Cookie) string {
	value := c.Value
	if c.Quoted {
		value = `"` + value + `"`
	}
	return strings.TrimPrefix(c.Name+"="+value, "=")
}

// cookiesFor changes whenever the site has set a cookie for u.
func (g *Gate) cookiesFor(u *url.URL) string {
	var pairs []string
	for _, cookie := range g.jar.Cookies(u) {
		pairs = append(pairs, cookie.Name+"="+cookie.Value)
	}
	slices.Sort(pairs)
	return strings.Join(pairs, "; ")
}

// cookieRound is how a redirect was last asked for.
type cookieRound struct {
	cookies string
	repeats int
}

// waitsForCookie reports whether a stored redirect is a step of a site's cookie
// check, and must be asked for again: / leads to /start, which sets a cookie and leads back.
func (g *Gate) waitsForCookie(req *Request, stored *snapshot.Response) bool {
	if !req.Hop || req.StoredOnly || !req.safe() || stored.Location() == "" {
		return false
	}
	last := g.memory.round(req.key())
	// A cookie's value ends with the process that was given it.
	lostItsCookie := stored.CapturedAt.Before(g.opened) && stored.Header.Get("Set-Cookie") != ""
	hasNewCookie := g.cookiesFor(req.URL) != last.cookies && last.repeats < maxCookieRounds
	switch {
	case lostItsCookie && req.afterFresh:
		return true
	case lostItsCookie || hasNewCookie:
		return g.leadsBack(req, stored)
	}
	return false
}

// leadsBack reports whether the stored redirects lead from req's URL to itself.
func (g *Gate) leadsBack(req *Request, stored *snapshot.Response) bool {
	hop := *req
	for range maxHops {
		next, err := weburl.Resolve(hop.URL, stored.Location())
		if err != nil {
			return false
		}
		if hop.URL = weburl.Resource(next); *hop.URL == *req.URL {
			return true
		}
		answer, err := g.lookUp(&hop)
		if err != nil || answer == nil || answer.Location() == "" {
			return false
		}
		stored = answer.Response
	}
	return false
}
