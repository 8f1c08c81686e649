package crawl

import (
	"slices"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

// isStale reports whether rendering again would now see more.
func (c *crawler) isStale(r *snapshot.Render) bool {
	askedForMore := c.opts.Outdated != nil && c.opts.Outdated(r)
	e := c.gate.Evidence()
	return askedForMore || hadPassingFailure(r) || slices.ContainsFunc(r.Requests, func(a snapshot.Attempt) bool {
		return mayNowBeAnswered(e, a) || c.mayFitNow(e, a)
	})
}

func hadPassingFailure(r *snapshot.Render) bool {
	return slices.ContainsFunc(r.Shortfalls, func(s snapshot.Shortfall) bool {
		return s.Reason == snapshot.RenderFailed || s.Reason == snapshot.ServerError
	})
}

// mayFitNow reports whether a file was too large for a smaller budget than this run's.
func (c *crawler) mayFitNow(e *authz.Evidence, a snapshot.Attempt) bool {
	if a.Refused == nil || a.Refused.Reason != authz.TooLarge {
		return false
	}
	stored, err := c.store.Get(a.URL)
	return err == nil && stored != nil && stored.MayFitNow(e)
}

// mayNowBeAnswered reports whether a request was refused for a reason that need not hold under e.
func mayNowBeAnswered(e *authz.Evidence, a snapshot.Attempt) bool {
	return a.Refused != nil && (authz.Passing(a.Refused.Reason) || otherOriginsNowAllowed(e, a) || siteNowOwned(e, a))
}

func otherOriginsNowAllowed(e *authz.Evidence, a snapshot.Attempt) bool {
	return a.Refused.Reason == authz.OtherOrigin && e.Assets == authz.AssetsNeeded && !a.Kind.IsPage()
}

func siteNowOwned(e *authz.Evidence, a snapshot.Attempt) bool {
	liftedForOwners := a.Refused.Reason == authz.RobotsDisallow || a.Refused.Reason == authz.MethodRefused
	u, err := weburl.Absolute(a.URL)
	return liftedForOwners && err == nil && e.Owns(weburl.Origin(u))
}
