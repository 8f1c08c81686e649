// Package weburl gives each URL one spelling, so that a link, a browser request
// and a ledger line that mean the same resource compare equal.
package weburl

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/idna"
	"golang.org/x/text/width"
)

// MaxLength is the longest URL that is followed, in bytes.
const MaxLength = 8 << 10

// ErrNotHTTP marks a URL whose scheme is neither http nor https.
var ErrNotHTTP = errors.New("only http and https URLs can be fetched")

// hasScheme tells "mailto:x" from "localhost:3000".
var hasScheme = lazily(`^[a-zA-Z][a-zA-Z0-9+.-]*:($|[^0-9]|[0-9]+[^0-9/?#])`)

// Parse reads a URL as a person types it: a bare host means https.
func Parse(typed string) (*url.URL, error) {
	text := strings.TrimSpace(strings.TrimPrefix(typed, "\ufeff")) // xargs hands on a list's BOM
	if narrow := width.Narrow.String(text); !strings.Contains(text, "/") && !strings.Contains(text, ".") {
		text = narrow // typed with a Japanese input method left on
	}
	if !hasScheme().MatchString(text) {
		text = "https://" + strings.TrimPrefix(text, "//")
	}
	if u, err := url.Parse(text); err == nil && u.User != nil {
		return nil, errors.New("the URL holds a user name or password, which is never sent or stored; leave it out")
	}
	u, err := Resolve(&url.URL{}, text)
	if err != nil {
		return nil, fmt.Errorf("%q: %w", typed, err)
	}
	return u, nil
}

// Resolve reads ref against base as a browser would, and returns the canonical
// form: lower-case ASCII host, no default port, no credentials, no dot segments.
// The fragment is kept.
func Resolve(base *url.URL, ref string) (*url.URL, error) {
	if len(ref) > MaxLength {
		return nil, fmt.Errorf("the URL is longer than %d bytes", MaxLength)
	}
	parsed, err := url.Parse(tidy(ref))
	if err != nil {
		return nil, errors.Unwrap(err)
	}
	u := base.ResolveReference(parsed)
	if u.Scheme != "http" && u.Scheme != "https" {
		return nil, ErrNotHTTP
	}
	host := strings.ToLower(u.Hostname())
	if strings.ContainsFunc(host, func(r rune) bool { return r > 127 }) {
		if host, err = idna.Lookup.ToASCII(host); err != nil {
			return nil, err
		}
	}
	if host == "" {
		return nil, errors.New("the URL has no host")
	}
	port := u.Port()
	if port == "80" && u.Scheme == "http" || port == "443" && u.Scheme == "https" {
		port = ""
	}
	u.Host = strings.TrimSuffix(net.JoinHostPort(host, port), ":")
	u.User = nil
	if u.Path == "" {
		u.Path = "/"
	}
	u.Fragment, u.RawFragment = parsed.Fragment, parsed.RawFragment
	u.RawQuery = escapeQuery(u.RawQuery)
	return u, nil
}

// Absolute is Resolve for a URL that needs no base.
func Absolute(raw string) (*url.URL, error) { return Resolve(&url.URL{}, raw) }

// tidy forgives what browsers forgive and net/url does not.
func tidy(ref string) string {
	ref = strings.TrimFunc(ref, func(r rune) bool { return r <= ' ' })
	if !strings.ContainsAny(ref, "\t\r\n\\%") {
		return ref
	}
	var b strings.Builder
	part := byte('/')
	for i := range len(ref) {
		c := ref[i]
		if c == '#' || c == '?' && part == '/' {
			part = c
		}
		switch {
		case c == '\t' || c == '\r' || c == '\n':
		case c == '\\' && part == '/':
			b.WriteByte('/')
		case c == '%' && part != '?' && (i+2 >= len(ref) || !isHex(ref[i+1]) || !isHex(ref[i+2])):
			b.WriteString("%25")
		default:
			b.WriteByte(c)
		}
	}
	return b.String()
}

func isHex(c byte) bool { return strings.IndexByte("0123456789abcdefABCDEF", c) >= 0 }

// escapeQuery applies the URL standard's special-query percent-encode set.
func escapeQuery(query string) string {
	var b strings.Builder
	for i := range len(query) {
		if c := query[i]; c <= ' ' || c > '~' || strings.IndexByte(`"'<>`, c) >= 0 {
			fmt.Fprintf(&b, "%%%02X", c)
		} else {
			b.WriteByte(c)
		}
	}
	return b.String()
}

// Origin is the scheme, host and port of a canonical URL.
func Origin(u *url.URL) string { return u.Scheme + "://" + u.Host }

// Resource is the URL that goes to the server: u without its fragment.
func Resource(u *url.URL) *url.URL {
	r := *u
	r.Fragment, r.RawFragment = "", ""
	return &r
}

// Page is the URL that names a page: u without tracking parameters, a session
// id in the path, or a fragment that is no route.
func Page(u *url.URL) *url.URL {
	p := *u
	if !IsHashRoute(u) {
		p = *Resource(u)
	}
	if i := strings.Index(strings.ToLower(p.Path), ";jsessionid="); i >= 0 {
		p.Path, p.RawPath = p.Path[:i], ""
	}
	p.ForceQuery = false
	if p.RawQuery != "" {
		p.RawQuery = strings.Join(slices.DeleteFunc(strings.Split(p.RawQuery, "&"), isTracking), "&")
	}
	return &p
}

// IsHashRoute reports whether the fragment is a client-side route such as #/a
// or #!a. The bare #/ is the page itself.
func IsHashRoute(u *url.URL) bool {
	return strings.Trim(u.Fragment, "!/") != "" && (u.Fragment[0] == '/' || u.Fragment[0] == '!')
}

var trackingParameters = strings.Fields(`gclid gbraid wbraid dclid gad_source gad_campaignid fbclid yclid msclkid twclid ttclid
	igshid ldtag_cl srsltid mc_cid mc_eid mkt_tok _ga _gl _hsenc _hsmi __hstc __hssc __hsfp a8 phpsessid jsessionid`)

func isTracking(pair string) bool {
	name, _, _ := strings.Cut(strings.ToLower(pair), "=")
	return name == "" || strings.HasPrefix(name, "utm_") || slices.Contains(trackingParameters, name)
}

// SameSite reports whether a and b differ at most in scheme and a leading
// "www.", as the entry URL's redirects may.
func SameSite(a, b *url.URL) bool {
	return strings.TrimPrefix(a.Host, "www.") == strings.TrimPrefix(b.Host, "www.")
}
