package content

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
)

// link returns the project's address for where a page links to.
func (c *Content) link(page *dom.Page, href string) string {
	u, err := page.URL.Parse(href)
	if strings.HasPrefix(href, "#") && !weburl.IsHashRoute(cmp.Or(u, &url.URL{})) {
		return "#" + c.id(href[1:])
	} else if err != nil {
		return "#"
	}
	if local := c.fromPublicHost(u); local != nil {
		u = local
	}
	isOutside, isFile := u.Host == "" || weburl.Origin(u) != c.Origin, weburl.IsFile(u) && c.Routes.paths[keyOf(u)] == ""
	switch {
	case !c.Original && (isOutside || isFile):
		return "#"
	case isOutside:
		return href
	case isFile:
		return c.file(href)
	}
	r, fragment := c.Routes, ""
	if u.Fragment != "" && !weburl.IsHashRoute(u) {
		fragment = "#" + c.id(u.Fragment)
	}
	route := r.paths[keyOf(u)]
	if bare := *u; route == "" && u.RawQuery != "" {
		// A filter or a sort order shows the same page here.
		if bare.RawQuery = ""; c.Original || (plainFilter.MatchString(u.RawQuery) && naming.IsCommon(u.RawQuery)) {
			fragment = "?" + u.RawQuery + fragment
		}
		u, route = &bare, r.paths[keyOf(&bare)]
	}
	if route == "" {
		if route = c.newPath(u); c.Missing[weburl.Page(u).String()] {
			r.Broken = append(r.Broken, route)
		} else if len(r.Stubs) < MaxStubs {
			r.Stubs = append(r.Stubs, route)
			delete(r.Redirects, route) // a front page that was not captured is no other page
		}
	}
	return strings.ReplaceAll(route, " ", "%20") + fragment
}

// fromPublicHost is the captured page that a link to the site's public host means, or nil. A staging copy has such links.
func (c *Content) fromPublicHost(u *url.URL) *url.URL {
	local, err := url.Parse(c.Origin + u.RequestURI())
	if err != nil || u.Host == "" || weburl.Origin(u) != c.Facts.Origin || c.Routes.paths[keyOf(local)] == "" {
		return nil
	}
	local.Fragment = u.Fragment
	return local
}

func (c *Content) addLinks(page *dom.Page, n *dom.Node) {
	for _, name := range []string{"href", "action", "formaction", "cite"} {
		if address, has := n.Lookup(name); has && !c.Original && name != "href" {
			n.Remove(name)
		} else if has && (name == "href" || strings.EqualFold(n.Attr("method"), "get") || !n.Has("method")) {
			n.Set(name, c.link(page, address))
		} else if has {
			n.Set(name, strings.TrimPrefix(address, c.Origin))
		}
	}
	if n.Attr("href") == "#" {
		n.Remove("target", "rel", "download")
	}
}

// shortenOwnLinks takes the path out of a link such as "Skip to content", which on each page leads into that page. All then have the same link.
func shortenOwnLinks(site *dom.Site) {
	type kind struct{ fragment, words, mark string }
	links, paths, leaving := map[kind][]*dom.Node{}, map[kind][]string{}, map[kind]int{}
	for _, page := range site.Pages {
		for n := range page.Body().All() {
			route, fragment, _ := strings.Cut(n.Attr("href"), "#")
			if !n.Is("a") || !strings.HasPrefix(route, "/") {
				continue
			}
			k := kind{fragment, n.Words(), cmp.Or(n.Marks...)}
			if route == page.Path {
				links[k], paths[k] = append(links[k], n), append(paths[k], route)
			} else {
				leaving[k]++
			}
		}
	}
	for k, all := range links {
		if isOnSeveralPages := len(slices.Compact(paths[k])) > 1; isOnSeveralPages && leaving[k]*2 < len(all) {
			for _, n := range all {
				n.Set("href", "#"+k.fragment)
			}
		}
	}
}
