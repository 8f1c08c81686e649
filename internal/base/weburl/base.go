package weburl

import (
	"net/url"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
)

// Base is the URL that the links of a page served from at are relative to.
func Base(root *html.Node, at *url.URL) *url.URL {
	for n := range root.Descendants() {
		if htmltree.Is(n, "base") && htmltree.Has(n, "href") {
			if base, err := Resolve(at, htmltree.Attr(n, "href")); err == nil {
				return base
			}
			break
		}
	}
	return at
}
