package tech

import (
	"net/url"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// FromResponse derives signals from the headers and cookie names of the site's
// own responses, and from the scripts and stylesheets that are not a third
// party's widget. It leaves HTML to FromDocument. body may be nil unless NeedsBody(r).
func FromResponse(site *url.URL, r *snapshot.Response, body []byte) []Signal {
	at, err := url.Parse(r.URL)
	if err != nil {
		return nil
	}
	c := newCollector()
	if isOwn(site, at) {
		for name, values := range r.Header {
			for _, value := range values {
				c.header(strings.ToLower(name), value)
			}
		}
	}
	if NeedsBody(r) && isBuildingBlock(site, at) {
		c.code(codeKind(r), string(body))
	}
	return c.sorted()
}

// NeedsBody reports whether r is a script or a stylesheet.
func NeedsBody(r *snapshot.Response) bool { return r.OK() && codeKind(r) != "" }

func codeKind(r *snapshot.Response) Kind {
	switch mediaType := r.MediaType(); {
	case mediaType == "text/html": // a server's fallback page for a missing file
		return ""
	case r.Kind == ledger.KindStylesheet || mediaType == "text/css":
		return Style
	case r.Kind == ledger.KindScript || strings.HasSuffix(mediaType, "javascript"):
		return Script
	default:
		return ""
	}
}

func (c *collector) header(name, value string) {
	if name == "set-cookie" {
		cookie, _, _ := strings.Cut(value, "=")
		c.offer(Signal{Kind: Cookie, Key: oneLine(cookie)})
		return
	}
	s := Signal{Kind: Header, Key: name, Value: oneLine(value)}
	if statedCategories[name] != "" {
		c.add(s)
		return
	}
	// Only the matched part is kept: the rest is often an id that differs on every response.
	for m := range rules().matches(Header, s.subject()) {
		length := min(len(s.Value), max(0, len(m.text)-len(name+": ")))
		c.add(Signal{Kind: Header, Key: name, Value: s.Value[:length]})
	}
}
