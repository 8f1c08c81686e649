package crawl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

// Screens are rendered in the background, during the pauses between pages. A
// render's links join the walk a fixed number of pages later, not whenever it
// ends, so that every run walks in the same order.
const (
	lagOfEntry = 4
	lagOfPage  = 12
)

// ErrNoBrowser is what Options.Render returns when it cannot start a browser.
var ErrNoBrowser = errors.New("no browser is available")

// studio renders one screen after another.
type studio struct {
	sittings []*sitting // booked and not yet collected
	last     chan struct{}
	abort    context.CancelCauseFunc
}

func (s *studio) wait() {
	if s.last != nil {
		<-s.last
	}
}

// sitting is one screen's assets and render. Its fields belong to the studio until done is closed.
type sitting struct {
	page          *page
	url           *url.URL
	assets        []asset
	elements      int
	online, entry bool
	due           int
	done          chan struct{}

	fetched []fetchedAsset
	render  *snapshot.Render
}

type fetchedAsset struct {
	coverage.Asset
	detail string
}

func (c *crawler) book(ctx context.Context, s *sitting) {
	before := c.studio.last
	s.done = make(chan struct{})
	c.studio.sittings, c.studio.last = append(c.studio.sittings, s), s.done
	go func() {
		defer close(s.done)
		if before != nil {
			<-before
		}
		if err := c.sit(ctx, s); err != nil {
			c.studio.abort(err)
		}
	}()
}

func (c *crawler) sit(ctx context.Context, s *sitting) (err error) {
	if s.fetched, err = c.fetchAssets(ctx, s.assets, s.online); err != nil {
		return err
	}
	if !s.online || c.opts.Render == nil || s.render != nil && !c.stale(s.render) {
		return nil
	}
	if s.elements > snapshot.MaxElements { // the browser would take long to find that out
		s.render = &snapshot.Render{URL: s.url.String(), FinalURL: s.url.String(), CapturedAt: time.Now().UTC(), Shortfalls: []snapshot.Shortfall{
			{Reason: snapshot.DOMTooLarge, Detail: fmt.Sprintf("the page has %d elements, and is rendered up to %d", s.elements, snapshot.MaxElements)},
		}}
		return c.store.PutRender(s.render)
	}
	render, err := c.opts.Render(ctx, s.url)
	if errors.Is(err, ErrNoBrowser) {
		return nil
	}
	s.render = render
	return err
}

// stale reports whether rendering again would now see more.
func (c *crawler) stale(r *snapshot.Render) bool {
	if c.opts.Outdated != nil && c.opts.Outdated(r) || slices.ContainsFunc(r.Shortfalls, func(s snapshot.Shortfall) bool { return s.Reason == snapshot.RenderFailed }) {
		return true
	}
	e := c.gate.Evidence()
	return slices.ContainsFunc(r.Requests, func(a snapshot.Attempt) bool {
		if a.Refused == nil {
			return false
		}
		u, err := weburl.Absolute(a.URL)
		reason := a.Refused.Reason
		return authz.Passing(reason) ||
			reason == authz.OtherOrigin && e.Assets == authz.AssetsNeeded && !a.Kind.IsPage() ||
			(reason == authz.RobotsDisallow || reason == authz.MethodRefused) && err == nil && e.Owns(weburl.Origin(u))
	})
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
			case resp.Status == 401 || resp.Status == 403:
				f.Reason, f.detail = authz.NeedsLogin, statusText(resp.Status)
			default:
				f.Reason, f.detail = coverage.HTTPError, statusText(resp.Status)
			}
			return nil
		})
	}
	return fetched, group.Wait()
}

// collect takes in the sittings that are due or, if idle, the oldest one.
func (c *crawler) collect(ctx context.Context, idle bool) error {
	for {
		i := slices.IndexFunc(c.studio.sittings, func(s *sitting) bool { return idle || s.due <= len(c.pages) })
		if i < 0 {
			return nil
		}
		s := c.studio.sittings[i]
		c.studio.sittings, idle = slices.Delete(c.studio.sittings, i, i+1), false
		<-s.done
		if err := context.Cause(ctx); err != nil {
			return err
		}
		c.takeIn(s)
	}
}

func (c *crawler) takeIn(s *sitting) {
	for _, a := range s.fetched {
		s.page.Assets = append(s.page.Assets, a.Asset)
		if u, err := weburl.Absolute(a.URL); err == nil && a.Reason != "" {
			c.miss(u, a.Reason, a.detail, a.Reason != coverage.HTTPError && a.Reason != authz.NotStored)
		}
	}
	if s.render == nil {
		c.misses = append(c.misses, coverage.Miss{URL: s.page.URL, Blocked: true, Method: "browser-render",
			Shortfall: snapshot.Shortfall{Reason: snapshot.BrowserUnavailable, Detail: "the page was not rendered in a browser"}})
		return
	}
	s.page.RenderID, s.page.Title = s.render.ID, cmp.Or(s.render.Title, s.page.Title)
	if document := weburl.Resource(s.url).String(); weburl.IsHashRoute(s.url) && s.render.DOM != "" {
		c.routeDOMs[document] = append(c.routeDOMs[document], s.render.DOM)
	}
	for _, l := range append(slices.Clone(s.render.Links), snapshot.Link{URL: s.render.FinalURL}) {
		if u, err := weburl.Absolute(l.URL); err == nil {
			c.discover(u, Linked, s.entry && l.Nav)
		}
	}
}
