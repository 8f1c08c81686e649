package crawl

import (
	"bytes"
	"cmp"
	"net/url"
	"strings"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/safemode"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/secret"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

// A link does more for a logged-in user than for a visitor, so a logged-in crawl
// also judges it by its words and its markup, as site-recon's safe mode does.

// shunLinks notes the links of a page that would change something.
func (c *crawler) shunLinks(root *html.Node, at *url.URL) {
	if c.opts.Vault == nil {
		return
	}
	base := weburl.Base(root, at)
	for _, n := range htmltree.All(root, "a", "area") {
		u, err := weburl.Resolve(base, htmltree.Attr(n, "href"))
		if err != nil || *weburl.Page(u) == *weburl.Page(at) { // href="#" acts through a script
			continue
		}
		name := cmp.Or(htmltree.Text(n, 200), htmltree.Attr(n, "aria-label"), htmltree.Attr(n, "title"))
		if why := safemode.Link(&operate.Control{Name: name, URL: u.String(), Hints: hintsOf(n)}); why != "" {
			c.shunned[weburl.Page(u).String()] = why
		}
	}
}

// hintsOf is the markup of a link and of its icon.
func hintsOf(link *html.Node) string {
	var hints []string
	for _, a := range link.Attr {
		if a.Key != "href" {
			hints = append(hints, a.Key+"="+a.Val)
		}
	}
	for _, icon := range htmltree.All(link, "i", "svg", "img") {
		hints = append(hints, htmltree.Attr(icon, "class"), htmltree.Attr(icon, "alt"))
	}
	return strings.Join(hints, " ")
}

func (c *crawler) shunRenderedLinks(render *snapshot.Render, at *url.URL) error {
	if c.opts.Vault == nil || render.DOM == "" {
		return nil
	}
	dom, err := c.store.Body(render.DOM)
	if err != nil {
		return err
	}
	if root, err := html.Parse(bytes.NewReader(dom)); err == nil { // too deep a page leaves the addresses to judge by
		c.shunLinks(root, at)
	}
	return nil
}

// excludeUnsafe files u as excluded if a logged-in visit of it might change something.
func (c *crawler) excludeUnsafe(u *url.URL) bool {
	if c.opts.Vault == nil {
		return false
	}
	address := u.String()
	why := cmp.Or(c.shunned[address], safemode.URL(u))
	if strings.Contains(c.opts.Vault.CleanKnown(address), secret.Mask) {
		why = "it carries a token, as a link that acts does"
	}
	if why != "" {
		c.file(c.excluded, coverage.Entry{URL: address, Reason: coverage.ChangesState, Detail: why})
	}
	return why != ""
}
