package compare

import (
	"net/url"
	"path"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/content"
)

// standing is what the blueprint knows of an address that the rebuild names. The best comes first.
type standing int

const (
	// due is an address that must answer: it did in the original, or it is the rebuild's own.
	due standing = iota
	// unseen is one that the original names too, and that the blueprint never asked for.
	unseen
	// broken is one that failed in the original.
	broken
)

// addresses are those that the original's pages name.
type addresses struct {
	store *snapshot.Store
	// byPath is by path and query, and brokenFiles by name, since a rebuild moves its files.
	byPath      map[string]*url.URL
	brokenFiles map[string]bool
	// spellings has the ways in which the pages write one route, such as /a/ and /a/index.html.
	spellings map[string][]*url.URL
}

func (s *scoring) originalAddresses() *addresses {
	known := &addresses{store: s.Blueprint.Store, byPath: map[string]*url.URL{}, brokenFiles: map[string]bool{}, spellings: map[string][]*url.URL{}}
	for _, p := range s.pages {
		links := slices.Concat(p.original.Links, p.originalLinks)
		if p.replayed != nil {
			links = append(links, p.replayed.Links...)
		}
		for _, l := range links {
			known.add(l.URL, p.URL)
		}
		for _, u := range p.original.Sizes {
			known.add(u, p.URL)
		}
		for _, a := range p.originalRequests {
			if u, err := weburl.Absolute(a.URL); err == nil {
				known.add(u, p.URL)
			}
		}
	}
	return known
}

// add takes an address that the page at from names, if it is inside the site.
func (known *addresses) add(u *url.URL, from string) {
	site, err := weburl.Absolute(from)
	if err != nil || !weburl.SameSite(site, u) || known.byPath[u.RequestURI()] != nil {
		return
	}
	known.byPath[u.RequestURI()] = u
	known.spellings[routeWithQuery(u)] = append(known.spellings[routeWithQuery(u)], u)
	if weburl.IsFile(u) && known.outcome(u) == broken {
		known.brokenFiles[path.Base(u.Path)] = true
	}
}

func (known *addresses) standing(r reference) standing {
	if u := known.byPath[r.URL.RequestURI()]; u != nil {
		return known.outcome(u)
	}
	if known.brokenFiles[path.Base(r.URL.Path)] {
		return broken
	}
	// The page may stand at another path, from which the same link leads elsewhere.
	for _, l := range r.from.original.Links {
		if isSameLink(l, r.Link) {
			return known.outcome(l.URL)
		}
	}
	// A link that the rebuild spells otherwise has to work as well as the best of the original's spellings.
	var outcomes []standing
	for _, u := range known.spellings[routeWithQuery(r.URL)] {
		outcomes = append(outcomes, known.outcome(u))
	}
	if len(outcomes) > 0 {
		return slices.Min(outcomes)
	}
	return due
}

func routeWithQuery(u *url.URL) string { return route(u) + "?" + u.RawQuery }

func isSameLink(a, b content.Link) bool { return a.Href == b.Href && a.Picture == b.Picture }

// outcome follows the stored answers to an address.
func (known *addresses) outcome(u *url.URL) standing {
	const maxHops = 10
	for range maxHops {
		answer, err := known.store.Get(weburl.Resource(u).String())
		switch {
		case answer == nil || err != nil:
			return unseen
		case answer.OK() && weburl.IsFile(u) && answer.MediaType() == "text/html":
			return broken
		case answer.OK():
			return due
		case answer.Location() == "":
			return broken
		}
		if u, err = weburl.Resolve(u, answer.Location()); err != nil {
			return broken
		}
	}
	return broken
}
