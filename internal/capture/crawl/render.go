package crawl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/extract-system-blueprint/esb/internal/base/contain"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

// ErrNoBrowser is what Options.Render returns when it cannot start a browser.
var ErrNoBrowser = errors.New("no browser is available")

// renderJob fetches one screen's styles and scripts, and renders it. Its fields
// belong to the queue until done is closed.
type renderJob struct {
	page          *page
	url           *url.URL
	assets        []asset
	elements      int
	online, entry bool
	madeByScripts bool
	// kept is true for a page that a refresh did not get again.
	kept bool
	// dueAtPage is the number of extracted pages at which its links join the walk.
	dueAtPage     int
	started, done chan struct{}

	fetched []fetchedAsset
	// render starts as the stored one, if there is any.
	render *snapshot.Render
}

type fetchedAsset struct {
	coverage.Asset
	detail string
}

func (c *crawler) queueRender(ctx context.Context, job *renderJob) {
	// A login is one visitor's, who opens one page at a time.
	alone := !c.gate.Evidence().Owns(weburl.Origin(job.url)) || c.opts.Vault != nil
	c.renders.add(job, alone, func() error { return c.runJob(ctx, job) })
}

func (c *crawler) runJob(ctx context.Context, job *renderJob) (err error) {
	if job.kept {
		job.fetched, err = c.olderAssets(job.assets)
		return err
	}
	if job.fetched, err = c.fetchAssets(ctx, job.assets, job.online); err != nil {
		return err
	}
	mayRender := job.online && c.opts.Render != nil
	upToDate := job.render != nil && !c.isStale(job.render)
	switch {
	case !mayRender || upToDate:
		return nil
	case job.elements > snapshot.MaxElements: // the browser would take long to find that out
		return c.giveUp(job, snapshot.DOMTooLarge, fmt.Sprintf("the page has %d elements, and is rendered up to %d", job.elements, snapshot.MaxElements))
	}
	var render *snapshot.Render
	if fault := contain.Panic(func() { render, err = c.opts.Render(ctx, job.url) }); fault != nil {
		return c.giveUp(job, snapshot.RenderFailed, "the toolkit failed on the page: "+fault.Error())
	}
	if errors.Is(err, ErrNoBrowser) {
		return nil
	}
	if job.render = render; err == nil {
		c.tell(Rendered, job.url)
	}
	return err
}

// giveUp stores a render with no views, which says why.
func (c *crawler) giveUp(job *renderJob, reason, detail string) error {
	job.render = &snapshot.Render{
		URL: job.url.String(), FinalURL: job.url.String(), CapturedAt: time.Now().UTC(),
		Shortfalls: []snapshot.Shortfall{{Reason: reason, Detail: detail}},
	}
	return c.store.PutRender(job.render)
}

func (c *crawler) fetchAssets(ctx context.Context, assets []asset, online bool) ([]fetchedAsset, error) {
	fetched := make([]fetchedAsset, len(assets))
	var group errgroup.Group
	group.SetLimit(32) // origins have their own pauses, so they are asked side by side
	for i, a := range assets {
		group.Go(func() error {
			f := &fetched[i]
			f.URL = weburl.Resource(a.url).String()
			resp, _, err := c.gate.Follow(ctx, gate.Request{URL: a.url, Kind: a.kind, StoredOnly: !online}, nil)
			switch refusal, refused := gate.AsRefusal(err); {
			case refused:
				f.Reason, f.detail = refusal.Reason, refusal.Detail
			case err != nil:
				return err
			case resp.OK():
				f.SnapshotID = resp.ID
			case resp.Status == http.StatusUnauthorized || resp.Status == http.StatusForbidden:
				f.Reason, f.detail = authz.NeedsLogin, statusText(resp.Status)
			default:
				f.Reason, f.detail = coverage.HTTPError, statusText(resp.Status)
			}
			return nil
		})
	}
	return fetched, group.Wait()
}

// mergeDueRenders adds to the walk the renders whose turn has come.
func (c *crawler) mergeDueRenders(ctx context.Context) error {
	for job := c.renders.takeDue(len(c.pages)); job != nil; job = c.renders.takeDue(len(c.pages)) {
		if err := c.mergeRender(ctx, job); err != nil {
			return err
		}
	}
	return nil
}

// mergeRender gives a finished job's assets and render to its page, and its links to the walk.
func (c *crawler) mergeRender(ctx context.Context, job *renderJob) error {
	if err := context.Cause(ctx); err != nil {
		return err
	}
	for _, a := range job.fetched {
		job.page.Assets = append(job.page.Assets, a.Asset)
		if u, err := weburl.Absolute(a.URL); err == nil && a.Reason != "" {
			c.miss(u, a.Reason, a.detail, a.Reason != coverage.HTTPError && a.Reason != authz.NotStored)
		}
	}
	if err := c.keepBetterRender(job); err != nil {
		return err
	}
	render := job.render
	if render == nil {
		c.misses = append(c.misses, coverage.Miss{URL: job.page.URL, Blocked: true, Method: "browser-render",
			Shortfall: snapshot.Shortfall{Reason: snapshot.BrowserUnavailable, Detail: "the page was not rendered in a browser"}})
		return nil
	}
	job.page.RenderID, job.page.Title = render.ID, cmp.Or(render.Title, job.page.Title)
	if (weburl.IsHashRoute(job.url) || job.url.RawQuery != "") && render.DOM != "" {
		shown := render.DOM
		if render.FinalURL != render.URL || slices.Contains(c.shownDOMs[job.url.Path], render.URL) { // an app that sends every route to its login may draw that a little differently each time
			shown = render.FinalURL
		}
		c.shownDOMs[job.url.Path] = append(c.shownDOMs[job.url.Path], shown)
	}
	if err := c.shunRenderedLinks(render, job.url); err != nil {
		return err
	}
	if job.madeByScripts {
		if err := c.routes.learnRecords(c.store, render); err != nil {
			return err
		}
	}
	for _, l := range append(slices.Clone(render.Links), snapshot.Link{URL: render.FinalURL}) {
		if u, err := weburl.Absolute(l.URL); err == nil {
			c.discover(u, Scripted, job.entry && l.Nav)
		} else if long, ok := asLongLink(job.url, l.URL); ok {
			c.discoverTooLong(long)
		}
	}
	return nil
}
