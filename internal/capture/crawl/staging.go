package crawl

import (
	"net/url"
	"strings"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
)

// A staging copy or a local build often links to its own pages by the public site's address.

// publicOrigin is the other origin at which a page says that it is published under the same path, or "".
func publicOrigin(root *html.Node, at *url.URL) string {
	folder := func(u *url.URL) string { return strings.TrimSuffix(strings.TrimSuffix(u.Path, "index.html"), "/") }
	for n := range root.Descendants() {
		address := ""
		if htmltree.Is(n, "link") && htmltree.Keyword(n, "rel") == "canonical" {
			address = htmltree.Attr(n, "href")
		} else if htmltree.Is(n, "meta") && htmltree.Keyword(n, "property") == "og:url" {
			address = htmltree.Attr(n, "content")
		}
		if u, err := weburl.Absolute(address); err == nil && weburl.Origin(u) != weburl.Origin(at) && folder(u) == folder(at) {
			return weburl.Origin(u)
		}
	}
	return ""
}

// discoverStaged looks on the user's own copy for the pages that it links to on the public site. A logged-in crawl does not guess so.
func (c *crawler) discoverStaged(a *arrival, isEntry bool) {
	if c.opts.Vault != nil || c.opts.Recorded || !c.gate.Evidence().Owns(weburl.Origin(a.url)) {
		return
	}
	if isEntry {
		c.publicOrigin = publicOrigin(a.doc.root, a.url)
	}
	for _, l := range a.doc.links {
		if c.publicOrigin != "" && weburl.Origin(l.url) == c.publicOrigin {
			staged := *l.url
			staged.Scheme, staged.Host = a.url.Scheme, a.url.Host
			c.discover(&staged, l.from, isEntry && l.nav)
		}
	}
}
