package crawl

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/lang/lexicon"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// The limits of one page's HTML.
const (
	MaxHTMLBytes = 16 << 20
	maxForwards  = 3
)

// approach is how the walk came to a URL.
type approach int

const (
	asEntry approach = iota
	asLink
	asRetry // it failed in an earlier run
)

// arrival is a fetched page.
type arrival struct {
	url  *url.URL
	resp *gate.Response
	doc  *document
	// keptSince says why a refresh did not get the page again. It is empty for one that it got.
	keptSince string
}

func refuse(u *url.URL, reason, format string, args ...any) error {
	return &authz.Refusal{URL: u.String(), Decision: authz.Denied(reason, format, args...)}
}

// visit fetches u, if it may, and files it in one of the three lists.
func (c *crawler) visit(ctx context.Context, u *url.URL, how approach) error {
	if err := context.Cause(ctx); err != nil {
		return err
	}
	target := c.opts.Target != nil && *weburl.Page(c.opts.Target) == *u
	allowed := target || c.opts.Roam || c.opts.Recorded && how == asEntry
	online := allowed && (target || c.halted[weburl.Origin(u)] == nil)
	if how != asEntry {
		if c.excludeUnsafe(u) {
			return nil
		}
		if repeats, err := c.excludeRepeatedRoute(u); repeats || err != nil {
			return err
		}
	}
	if online && how == asLink {
		// Pages that failed before go last, or three of them would stop every run at the same place.
		if stored, err := c.store.Get(weburl.Resource(u).String()); err != nil {
			return err
		} else if stored != nil && stored.FailedForNow() {
			c.retries = append(c.retries, u)
			return nil
		}
	}
	a, err := c.fetch(ctx, u, how == asEntry, online)
	if err == nil && how != asEntry && weburl.IsHashRoute(a.url) {
		err = c.admitRoute(a, online)
	}
	if refusal, ok := gate.AsRefusal(err); ok {
		if target {
			c.result.Refusal = refusal
		}
		if a, err = c.olderArrival(u, refusal); a == nil {
			c.fileRefusal(u, refusal, how)
			return err
		}
		if haltsOrigin(refusal.Reason) {
			c.halted[weburl.Origin(u)] = refusal
		}
		allowed, target = false, false
	} else if err != nil {
		return err
	}
	p, err := c.extract(ctx, u, a, how == asEntry, allowed, target)
	if target && err == nil {
		c.result.Target = &p.Page
	}
	return err
}

// fetch follows u to a page, through redirects and refreshes.
func (c *crawler) fetch(ctx context.Context, u *url.URL, entry, online bool) (*arrival, error) {
	onHop := func(next *url.URL) error {
		switch {
		case weburl.IsLogin(next) && !weburl.IsLogin(u):
			return refuse(u, authz.NeedsLogin, "it redirects to the login page %s%s", weburl.Origin(next), next.Path)
		case lexicon.ChangesState(next):
			return refuse(u, coverage.ChangesState, "it redirects to %s, which would change something", next)
		case entry:
			if err := c.gate.Adopt(next); err != nil {
				return err
			}
		}
		if !c.gate.Evidence().InScope(weburl.Origin(next)) {
			return c.gate.Refuse(gate.Request{Method: http.MethodGet, URL: next, Kind: ledger.KindDocument},
				authz.Denied(authz.OtherOrigin, "%s redirects to %s, another site, which was not followed", u, next))
		}
		return nil
	}
	req := gate.Request{URL: u, Kind: ledger.KindDocument, StoredOnly: !online}
	for forwards := 0; ; forwards++ {
		resp, final, err := c.gate.Follow(ctx, req, onHop)
		if err != nil {
			return nil, err
		}
		if !online && !entry && resp.Kind != ledger.KindDocument {
			return nil, refuse(u, authz.NotStored, "it was seen only inside another page")
		}
		doc, err := read(u, final, resp)
		if err != nil {
			return nil, err
		}
		if doc.wall && !weburl.IsLogin(u) && !weburl.IsSignUp(u) && !c.opts.Recorded {
			return nil, refuse(u, authz.NeedsLogin, "it shows only a login form")
		}
		if doc.forward == nil || forwards == maxForwards || *weburl.Page(doc.forward) == *weburl.Page(final) {
			return &arrival{url: final, resp: resp, doc: doc}, nil
		}
		if err := onHop(doc.forward); err != nil {
			return nil, err
		}
		req.URL, req.Hop = doc.forward, true
	}
}

// read parses a response, or refuses it as no page.
func read(asked, final *url.URL, resp *gate.Response) (*document, error) {
	switch {
	case resp.Status == http.StatusUnauthorized || resp.Status == http.StatusForbidden:
		return nil, refuse(asked, authz.NeedsLogin, "%s", statusText(resp.Status))
	case resp.Status >= 500:
		return nil, refuse(asked, serverError, "%s", statusText(resp.Status))
	case !resp.OK():
		return nil, refuse(asked, coverage.HTTPError, "%s", statusText(resp.Status))
	case !resp.IsHTML(resp.Content):
		return nil, refuse(asked, authz.NotAPage, "it is %s, not a web page", resp.MediaType())
	case len(resp.Content) > MaxHTMLBytes:
		return nil, refuse(asked, authz.TooLarge, "its HTML is larger than the limit of %d MiB", MaxHTMLBytes>>20)
	}
	root, err := resp.ParseHTML(resp.Content)
	if err != nil {
		return nil, refuse(asked, snapshot.DOMTooLarge, "its HTML could not be parsed: %v", err)
	}
	doc := readDocument(root, final)
	doc.noteRefresh(final, resp.Header.Get("Refresh"))
	return doc, nil
}

const serverError = snapshot.ServerError

// admitRoute counts a hash route against the page budget. The gate cannot,
// since the server never hears of it.
func (c *crawler) admitRoute(a *arrival, online bool) error {
	stored, err := c.store.LatestRender(a.url.String())
	switch limit := c.gate.Evidence().CrawlProfile.MaxPages; {
	case c.showsOneThing(a.url):
		return refuse(a.url, coverage.CappedVariant, "the page showed the same for its first %d hash routes", maxListings)
	case stored != nil || err != nil:
		return err
	case !online:
		return refuse(a.url, authz.NotStored, "it has not been rendered yet")
	case c.opts.Render == nil || !c.opts.CanRender():
		return refuse(a.url, snapshot.BrowserUnavailable, "only a browser can show a hash route")
	case limit > 0 && c.newPages >= limit:
		return refuse(a.url, authz.BudgetSpent, "this run's %d pages are spent", limit)
	}
	c.newPages++
	return nil
}

// haltsOrigin reports whether a refusal holds for all further pages of its origin in this run.
func haltsOrigin(reason string) bool {
	return slices.Contains([]string{authz.BudgetSpent, authz.RateLimited, authz.OriginFailing, authz.EvidenceExpired, authz.RobotsUnknown, authz.SessionLost}, reason)
}

func (c *crawler) fileRefusal(u *url.URL, r *authz.Refusal, how approach) {
	entry := coverage.Entry{URL: u.String(), Reason: r.Reason, Detail: r.Detail}
	origin := weburl.Origin(u)
	switch reason := r.Reason; {
	case reason == authz.NotStored:
		entry = coverage.Entry{URL: u.String(), Reason: coverage.NotReached}
		if halt := c.halted[origin]; halt != nil {
			entry.Reason = halt.Reason
		} else if c.opts.Recorded {
			entry.Reason = coverage.NotVisited
		} else if c.gate.Evidence().CrawlProfile.Mode == authz.Single {
			entry.Reason = coverage.SingleMode
		}
		c.file(c.pending, entry)
	case haltsOrigin(reason):
		if c.halted[origin] == nil && (r.Reason != authz.BudgetSpent || how == asEntry) {
			c.miss(u, r.Reason, r.Detail, true)
		}
		c.halted[origin] = r
		c.file(c.pending, entry)
	case reason == snapshot.BrowserUnavailable:
		c.file(c.pending, entry)
	case slices.Contains([]string{authz.Timeout, authz.NetworkError, authz.Certificate, serverError}, reason):
		c.miss(u, r.Reason, r.Detail, true)
		if how == asRetry && r.Reason == serverError {
			c.file(c.excluded, entry) // it failed in two runs
		} else {
			c.file(c.pending, entry)
		}
	default:
		if how == asEntry || !slices.Contains([]string{authz.NotAPage, authz.OtherOrigin, authz.RobotsDisallow, coverage.CappedVariant}, r.Reason) {
			c.miss(u, r.Reason, r.Detail, r.Reason != coverage.HTTPError)
		}
		c.file(c.excluded, entry)
	}
}

// extract files a page that arrived, finds its links and, if it is a screen, has it rendered.
func (c *crawler) extract(ctx context.Context, asked *url.URL, a *arrival, entry, allowed, target bool) (*page, error) {
	u := weburl.Page(a.url)
	if *u != *asked {
		c.file(c.excluded, coverage.Entry{URL: asked.String(), Reason: coverage.Redirects, Detail: u.String()})
	}
	if p := c.extracted[u.String()]; p != nil {
		return p, nil
	}
	p := &page{url: u, Page: coverage.Page{URL: u.String(), Title: a.doc.title, SnapshotID: a.resp.ID}}
	if a.keptSince != "" {
		p.Older = &coverage.Older{CapturedAt: a.resp.CapturedAt, Why: a.keptSince}
	}
	c.pages, c.extracted[p.URL] = append(c.pages, p), p
	c.file(nil, coverage.Entry{URL: p.URL})
	c.frontier.visited(u)
	if a.resp.Fresh {
		c.newPages++
		c.tell(Fetched, u)
	}
	c.shunLinks(a.doc.root, a.url)
	c.listFiles(a.doc.root, a.url)
	for _, l := range a.doc.links {
		c.discover(l.url, l.from, entry && l.nav)
	}
	c.discoverStaged(a, entry)
	for _, l := range a.doc.longLinks {
		c.discoverTooLong(l)
	}

	stored, err := c.store.LatestRender(a.url.String())
	if err != nil {
		return nil, fmt.Errorf("the stored render of %s: %w", u, err)
	}
	earlier, err := c.store.WithOlder().LatestRender(a.url.String())
	if err != nil {
		return nil, fmt.Errorf("the stored render of %s: %w", u, err)
	}
	role := pageRole{
		leadsTemplate: len(c.group(p, a.doc).pages) == 1,
		madeByScripts: a.doc.shell || weburl.IsHashRoute(u),
		namedByUser:   c.isNamedScreen(entry, target),
		renderedOnce:  earlier != nil,
	}
	job := &renderJob{
		page: p, url: a.url, assets: a.doc.assets, elements: a.doc.elements, render: stored,
		online: allowed, kept: p.Older != nil, entry: entry, madeByScripts: role.madeByScripts,
	}
	role.mayReadQuery = c.mayReadQuery(ctx, a, job)
	if !role.isScreen() {
		if target { // a page that the user names gets its styles and scripts, screen or not
			_, err = c.fetchAssets(ctx, a.doc.assets, true)
		}
		return p, err
	}
	p.ScreenID = screenID(u)
	if role.madeByScripts {
		c.routes.show(u)
	}
	switch linksNeedRender := role.madeByScripts || len(a.doc.links) == 0; {
	case linksNeedRender:
		job.dueAtPage = len(c.pages)
	case entry:
		job.dueAtPage = len(c.pages) + pagesWhileEntryRenders
	default:
		job.dueAtPage = len(c.pages) + pagesWhileOtherRenders
	}
	c.queueRender(ctx, job)
	return p, nil
}

// pageRole holds the reasons for which a page is rendered.
type pageRole struct{ leadsTemplate, madeByScripts, namedByUser, renderedOnce, mayReadQuery bool }

func (r pageRole) isScreen() bool {
	return r.leadsTemplate || r.madeByScripts || r.namedByUser || r.renderedOnce || r.mayReadQuery
}

// mayReadQuery tells a page of the user's own site that has the same HTML as one with another query, so that only a script
// can tell them apart. That other page is then rendered too. It is false once the first few such pages have all shown the same.
func (c *crawler) mayReadQuery(ctx context.Context, a *arrival, job *renderJob) bool {
	if !c.gate.Evidence().Owns(weburl.Origin(a.url)) {
		return false
	}
	key := a.url.Path + " " + a.resp.Body
	first := c.firstWithBody[key]
	if first == nil {
		c.firstWithBody[key] = job
	}
	if first == nil || a.url.RawQuery == "" || c.showsOneThing(a.url) {
		return false
	}
	if first.page.ScreenID == "" {
		first.page.ScreenID, first.dueAtPage = screenID(first.page.url), len(c.pages)+pagesWhileOtherRenders
		c.queueRender(ctx, first)
	}
	return true
}

// showsOneThing reports whether a document's first few routes or queries all gave one DOM.
func (c *crawler) showsOneThing(u *url.URL) bool {
	shown := c.shownDOMs[u.Path]
	return len(shown) >= maxListings && len(slices.Compact(slices.Clone(shown))) == 1
}

// isNamedScreen reports whether the user asked for this very page to be shown.
func (c *crawler) isNamedScreen(entry, target bool) bool {
	singlePage := entry && c.gate.Evidence().CrawlProfile.Mode == authz.Single
	renderStep := target && !c.opts.Roam && c.opts.Render != nil
	return singlePage || renderStep
}
