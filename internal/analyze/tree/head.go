package tree

import (
	"bytes"
	"net/url"
	"regexp"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/lang/lexicon"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

var (
	// plumbing is the meta elements that speak of the old stack or hold its tokens, and not of the page.
	plumbing = regexp.MustCompile(`(?i)^(viewport|generator|next-|docusaurus|docsearch|astro-|shopify-|turbo|framer-|in-context-|msapplication-config)|` + lexicon.Token)
	// describing is the link elements that load nothing into the page.
	describing = regexp.MustCompile(`(^| )(canonical|icon|apple-touch-icon(-precomposed)?|author|license|me)( |$)`)
)

func (b *builder) readHead(store *snapshot.Store, r *snapshot.Render) error {
	at, err := url.Parse(r.FinalURL)
	if r.DOM == "" || err != nil {
		return err
	}
	data, err := store.Body(r.DOM)
	if err != nil {
		return err
	}
	if root, err := html.Parse(bytes.NewReader(data)); err == nil { // one that is nested too deep to parse has no head for us
		b.Head = Head(root, at)
	}
	return nil
}

// Head returns what a document says about itself, with absolute addresses.
func Head(root *html.Node, at *url.URL) (tags []pagetree.HeadTag) {
	base := weburl.Base(root, at)
	for n := range root.Descendants() {
		name := htmltree.Attr(n, "name") + htmltree.Attr(n, "property")
		isTranslation := htmltree.Keyword(n, "rel") == "alternate" && htmltree.Has(n, "hreflang")
		switch {
		case htmltree.Is(n, "meta") && name != "" && !plumbing.MatchString(name):
			tags = append(tags, pagetree.HeadTag{Tag: "meta", Attrs: attrsOf(n, "name", "property", "content", "media")})
		case htmltree.Is(n, "link") && (isTranslation || describing.MatchString(htmltree.Keyword(n, "rel"))):
			if address, err := base.Parse(htmltree.Attr(n, "href")); err == nil {
				attrs := attrsOf(n, "rel", "type", "sizes", "hreflang", "media")
				attrs["href"] = address.String()
				tags = append(tags, pagetree.HeadTag{Tag: "link", Attrs: attrs})
			}
		case htmltree.Is(n, "script") && htmltree.Keyword(n, "type") == "application/ld+json" && n.FirstChild != nil:
			tags = append(tags, pagetree.HeadTag{Tag: "script", Text: n.FirstChild.Data})
		}
	}
	return tags
}

func attrsOf(n *html.Node, names ...string) map[string]string {
	attrs := map[string]string{}
	for _, name := range names {
		if value, ok := htmltree.Lookup(n, name); ok {
			attrs[name] = value
		}
	}
	return attrs
}
