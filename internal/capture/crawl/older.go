package crawl

import (
	"net/url"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// A refresh never leaves a folder with less. Where a page fails for now, or the run ends
// before it, the crawl goes on from the page as it was, and marks it as older.
// A page that the site has removed, closed or barred is dropped.

// olderAnswer follows u through the stored redirects to an answer that succeeded, or returns nil.
func (c *crawler) olderAnswer(u *url.URL) (*gate.Response, *url.URL, error) {
	const maxHops = 10
	store := c.store.WithOlder()
	for range maxHops {
		stored, err := store.Get(weburl.Resource(u).String())
		if stored == nil || err != nil {
			return nil, nil, err
		}
		if stored.OK() {
			body, err := store.Body(stored.Body)
			return &gate.Response{Response: stored, Content: body}, u, err
		}
		next, _ := weburl.Resolve(u, stored.Location()) // an address that cannot be read leads nowhere
		if stored.Location() == "" || next == nil {
			break
		}
		if next.Fragment == "" {
			next.Fragment, next.RawFragment = u.Fragment, u.RawFragment
		}
		u = next
	}
	return nil, nil, nil
}

// olderArrival returns the page as it was before a refresh that could not get it again, or nil.
func (c *crawler) olderArrival(u *url.URL, why *authz.Refusal) (*arrival, error) {
	mayPass := authz.Passing(why.Reason) || why.Reason == serverError || why.Reason == snapshot.BrowserUnavailable
	if !mayPass || c.opts.Recorded {
		return nil, nil
	}
	resp, final, err := c.olderAnswer(u)
	if resp == nil || err != nil || resp.Kind != ledger.KindDocument {
		return nil, err
	}
	if weburl.IsHashRoute(final) { // all its routes share the document
		if render, err := c.store.WithOlder().LatestRender(final.String()); render == nil {
			return nil, err
		}
	}
	doc, unreadable := read(u, final, resp)
	if isPage := unreadable == nil && doc.forward == nil && (!doc.wall || weburl.IsLogin(u)); !isPage {
		return nil, nil
	}
	return &arrival{url: final, resp: resp, doc: doc, keptSince: why.Detail}, nil
}

// olderAssets are the stylesheets and scripts of a page that is kept as it was.
func (c *crawler) olderAssets(assets []asset) (kept []fetchedAsset, _ error) {
	for _, a := range assets {
		resp, _, err := c.olderAnswer(a.url)
		if err != nil {
			return nil, err
		}
		if resp != nil {
			kept = append(kept, fetchedAsset{Asset: coverage.Asset{URL: weburl.Resource(a.url).String(), SnapshotID: resp.ID}})
		}
	}
	return kept, nil
}

// keepBetterRender gives a job its page's older render, where this run has none or a damaged one.
func (c *crawler) keepBetterRender(job *renderJob) error {
	best, err := c.store.WithOlder().LatestRender(job.url.String())
	if best == nil || err != nil || job.render != nil && job.render.ID == best.ID {
		return err
	}
	if job.page.Older == nil {
		why := "the page was not rendered again"
		if job.render != nil {
			why = "its new render lacks styles, scripts or data"
		}
		job.page.Older = &coverage.Older{CapturedAt: best.CapturedAt, Why: why}
	}
	job.render = best
	return nil
}
