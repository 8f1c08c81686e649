package gate

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/policy/robots"
)

// Classify decides on the target URL, fetching its robots.txt if the evidence
// lacks it, and records the decision in the evidence.
func (g *Gate) Classify(ctx context.Context, target *url.URL) (authz.Decision, error) {
	d, err := g.decide(ctx, target, false)
	if err != nil {
		return d, err
	}
	g.announceDelay(weburl.Origin(target))
	return d, g.amend(func(e *authz.Evidence) { e.URL, e.Decision = target.String(), d })
}

func (g *Gate) decide(ctx context.Context, u *url.URL, offline bool) (authz.Decision, error) {
	if d := g.Evidence().Decide(u, time.Now()); d.Reason != authz.OtherOrigin {
		return d, nil
	}
	if offline {
		return notStored, nil
	}
	origin := weburl.Origin(u)
	learnt := g.robots.DoChan(origin, func() (any, error) { return nil, g.learn(origin) })
	select {
	case <-ctx.Done():
		return authz.Decision{}, context.Cause(ctx)
	case result := <-learnt:
		return g.Evidence().Decide(u, time.Now()), result.Err
	}
}

// learn fetches an origin's robots.txt. Several requests may be waiting for it,
// so it runs under the gate's context and not under one of theirs.
func (g *Gate) learn(origin string) error {
	if g.Evidence().Find(origin) != nil {
		return nil
	}
	u, err := weburl.Absolute(origin + "/robots.txt")
	if err != nil {
		return err
	}
	known := authz.Origin{Origin: origin, CheckedAt: time.Now().UTC().Truncate(time.Second), RobotsStatus: authz.RobotsUnreachable}
	resp, final, err := g.Follow(g.run, Request{URL: u, Kind: ledger.KindRobots}, nil)
	refusal, refused := AsRefusal(err)
	switch {
	case refused:
		known.Cause, known.Detail = refusal.Reason, refusal.Detail
	case err != nil:
		return err
	case resp.OK():
		known.RobotsStatus, known.Robots = authz.RobotsFetched, robots.Parse(textfile.Decode(resp.Content), g.Evidence().UserAgent)
	case resp.Status/100 == 4:
		known.RobotsStatus = authz.RobotsAbsent
	default:
		known.Cause, known.Detail = authz.OriginFailing, fmt.Sprintf("the server answered %d %s", resp.Status, http.StatusText(resp.Status))
	}
	err = g.amend(func(e *authz.Evidence) {
		e.Learn(known)
		if final.Path == u.Path && e.Find(weburl.Origin(final)) == nil {
			// The same file serves the origin that the entry URL will redirect to.
			known.Origin = weburl.Origin(final)
			e.Learn(known)
		}
	})
	if origin != g.Evidence().Origin {
		g.announceDelay(origin)
	}
	return err
}

func (g *Gate) announceDelay(origin string) {
	e := g.Evidence()
	known, limits := e.Find(origin), e.LimitsFor(origin)
	if known == nil || e.Owns(origin) || int64(known.Robots.CrawlDelay*1000) <= authz.DefaultLimits(authz.Single).MinIntervalMS {
		return
	}
	pause := limits.Pauses().Request
	g.notify(fmt.Sprintf("%s sets a Crawl-delay, so requests are %v apart: 30 of them take %v, and the whole budget of %d may take %v",
		origin, pause, 30*pause, limits.MaxRequests, time.Duration(limits.MaxRequests)*pause))
}

// amend changes the evidence and writes it, keeping what another process on the
// same folder has learnt meanwhile.
func (g *Gate) amend(change func(*authz.Evidence)) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	return authz.Locked(g.cfg.Files.Evidence, func() error {
		e := &g.evidence
		if other, err := authz.ReadEvidence(g.cfg.Files.Evidence); err == nil && other.Origin == e.Origin {
			for _, o := range other.Origins {
				if e.Find(o.Origin) == nil && o.RobotsStatus != authz.RobotsFromFile && o.CheckedAt.After(g.opened) {
					e.Learn(o)
				}
			}
		}
		change(e)
		g.unsaved = false
		return jsonfile.Write(g.cfg.Files.Evidence, e)
	})
}

// saveEvidence writes what was learnt while a request was on its way.
func (g *Gate) saveEvidence() error {
	g.mu.Lock()
	unsaved := g.unsaved
	g.mu.Unlock()
	if !unsaved {
		return nil
	}
	return g.amend(func(*authz.Evidence) {})
}

func sameSite(e *authz.Evidence, u *url.URL) bool {
	target, err := weburl.Absolute(e.Origin)
	return err == nil && weburl.SameSite(target, u)
}

// Adopt makes u's origin part of the site if it differs from the target's only
// in scheme or "www.". It is for the entry URL's redirects.
func (g *Gate) Adopt(u *url.URL) error {
	origin := weburl.Origin(u)
	if e := g.Evidence(); e.InScope(origin) || !sameSite(e, u) {
		return nil
	}
	return g.amend(func(e *authz.Evidence) { e.SiteOrigins = append(slices.Clone(e.SiteOrigins), origin) })
}

// maxHops is above what RFC 9309 asks for and what real sites use.
const maxHops = 10

// Follow is Fetch through redirects, each hop judged on its own. It also returns
// the last URL that it reached or was refused. Before each later hop it calls
// onHop, if set, whose error ends the chain.
func (g *Gate) Follow(ctx context.Context, req Request, onHop func(*url.URL) error) (*Response, *url.URL, error) {
	// A URL may rightly come round again once the site has set a cookie.
	state := func(u *url.URL) string { return weburl.Resource(u).String() + " " + g.cookiesFor(u) }
	start := weburl.Resource(req.URL).String()
	var seen []string
	for {
		seen = append(seen, state(req.URL))
		resp, err := g.Fetch(ctx, req)
		if err != nil || resp.Location() == "" {
			return resp, req.URL, err
		}
		next, err := weburl.Resolve(req.URL, resp.Location())
		if err != nil {
			return nil, req.URL, &authz.Refusal{URL: resp.URL, Decision: authz.Denied(authz.OtherOrigin, "it redirects to %q: %v", resp.Location(), err)}
		}
		if next.Fragment == "" {
			next.Fragment, next.RawFragment = req.URL.Fragment, req.URL.RawFragment
		}
		if len(seen) > maxHops || slices.Contains(seen, state(next)) {
			return nil, req.URL, &authz.Refusal{URL: start, Decision: authz.Denied(authz.RedirectLoop, "its redirects loop, or go on past %d hops", maxHops)}
		}
		req.URL, req.Hop, req.afterFresh = next, true, resp.Fresh
		if onHop != nil {
			if err := onHop(next); err != nil {
				return nil, next, err
			}
		}
	}
}
