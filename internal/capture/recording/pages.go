package recording

import (
	"cmp"
	"html"
	"net/http"
	"net/url"
	"regexp"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/policy/thirdparty"
)

var (
	wholeDocument = regexp.MustCompile(`(?i)<(!doctype|html)\b`)
	frameSource   = regexp.MustCompile(`<(?:i?frame|I?FRAME)\s[^>]*?(?i:src)=["']?([^"'\s>]+)`)
)

func (r *Recording) noteFrames(at *url.URL, body []byte) {
	for _, m := range frameSource.FindAllSubmatch(body, -1) {
		if u, err := weburl.Resolve(at, html.UnescapeString(string(m[1]))); err == nil {
			r.framed[weburl.Resource(u).String()] = true
		}
	}
}

// findFrames tells frames from pages where the request did not say.
func (r *Recording) findFrames() {
	topFrames := map[string]string{}
	for i, x := range r.inTime {
		if x.kind != ledger.KindDocument {
			continue
		}
		topFrames[x.tab] = cmp.Or(topFrames[x.tab], x.frame)
		if x.frame != topFrames[x.tab] || i > 0 && x.frame == "" && r.framed[x.url.String()] {
			x.kind = ledger.KindFrame
		}
	}
}

func (x *exchange) succeeded() bool { return x.status/100 == 2 || x.status == http.StatusNotModified }

// showsPage reports whether the browser went to the address and showed it.
func (x *exchange) showsPage() bool {
	return x.kind == ledger.KindDocument && x.succeeded() && (x.isHTML || x.status == http.StatusNotModified)
}

func isTracker(u *url.URL) bool {
	service, known := thirdparty.Lookup(u)
	return known && service.Tracks()
}

// findSite returns the site's first page, or its root, or nil.
func (r *Recording) findSite(target *url.URL) *url.URL {
	firstPageOn := func(site *url.URL) *url.URL {
		if i := slices.IndexFunc(r.inTime, func(x *exchange) bool { return x.showsPage() && weburl.SameSite(site, x.url) }); i >= 0 {
			return r.inTime[i].url
		}
		return nil
	}
	if target != nil {
		isCall := func(x *exchange) bool {
			return x.kind == ledger.KindData && (weburl.SameSite(target, x.url) || x.referer != nil && weburl.SameSite(target, x.referer))
		}
		if page := firstPageOn(target); page != nil || !slices.ContainsFunc(r.inTime, isCall) {
			return page
		}
		return rootOf(target)
	}
	// Where the first address led to another origin's login and back, it is the site all the same.
	for _, x := range r.inTime {
		if x.kind == ledger.KindDocument {
			if page := firstPageOn(x.url); page != nil {
				return page
			}
		}
	}
	for _, x := range r.inTime {
		if x.kind == ledger.KindData && !isTracker(x.url) {
			return rootOf(cmp.Or(x.referer, x.url))
		}
	}
	return nil
}

func rootOf(u *url.URL) *url.URL { return &url.URL{Scheme: u.Scheme, Host: u.Host, Path: "/"} }

func (r *Recording) isOnSite(u *url.URL) bool { return u != nil && weburl.SameSite(r.Site, u) }

// placeOnPages finds the page of each request. Where a script has changed the
// address without a load, only the Referer of the site's own calls shows it.
func (r *Recording) placeOnPages() {
	files := map[string]bool{}
	for _, x := range r.inTime {
		if x.kind == ledger.KindFrame || x.kind == ledger.KindScript { // these make calls of their own
			files[x.url.String()] = true
		}
	}
	var latest *url.URL
	inTab := map[string]*url.URL{}
	for _, x := range r.inTime {
		x.page = cmp.Or(inTab[x.tab], latest)
		switch {
		case x.showsPage():
			inTab[x.tab], latest = x.url, x.url
		case x.kind == ledger.KindData && r.isOnSite(x.url) && r.isOnSite(x.referer) && !files[x.referer.String()]:
			// A policy may cut the Referer down to the origin.
			if x.page == nil || x.referer.RequestURI() != "/" {
				x.page = x.referer
			}
		case x.referer != nil && x.page == nil:
			x.page = x.referer
		}
	}
}

// MaxPages is how many of a recording's pages become screens.
const MaxPages = 500

// Pages returns the site's recorded pages in the order of the visit, but target first, if it is one, and the
// pages for logging in last. It must follow Store.
func (r *Recording) Pages(target *url.URL) (pages []*url.URL) {
	seen := map[string]bool{}
	add := func(u *url.URL) {
		// Two links that differ only in their token are stored as one.
		if key := r.Vault.CleanKnown(weburl.Page(u).String()); r.isOnSite(u) && !seen[key] {
			seen[key], pages = true, append(pages, u)
		}
	}
	for _, x := range r.inTime {
		switch {
		case x.showsPage():
			if add(x.url); x.stored != nil && x.lacking == "" && r.isOnSite(x.url) {
				r.standIn(x.url, x) // a page that a form led to
				r.shell = x
			}
		case x.kind == ledger.KindData && x.method == http.MethodGet && x.isWhole && x.succeeded() && x.stored != nil:
			r.standIn(x.url, x) // Turbo and its kind fetch whole pages
			add(x.url)
		case x.kind == ledger.KindData && r.shell != nil && r.isOnSite(x.page):
			r.standIn(x.page, r.shell) // a route of the page's own router
			add(x.page)
		}
	}
	rank := func(u *url.URL) int {
		switch {
		case target != nil && target.Path != "/" && *weburl.Page(u) == *weburl.Page(target):
			return 0
		case weburl.IsLogin(u):
			return 2
		}
		return 1
	}
	slices.SortStableFunc(pages, func(a, b *url.URL) int { return rank(a) - rank(b) })
	return pages
}
