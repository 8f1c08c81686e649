package verdict

import (
	"fmt"
	"net/url"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/policy/thirdparty"
)

// longestQueue is how long a request that was allowed may still wait for its turn.
const longestQueue = time.Hour

// forbidden says why a request should not have left at any pace, or "".
func (t *traffic) forbidden(e *event, u *url.URL) string {
	evidence, known := e.evidence, t.rules(e)
	// IssuedAt is cut to the second, which an earlier run may have shared.
	current := !e.At.Before(evidence.IssuedAt.Add(time.Second))
	// These rules are on what a page loads; the guard goes by the evidence alone.
	foreign := e.Terms.Assets != "" && e.Kind != ledger.KindAgent
	service, listed := thirdparty.Lookup(u)
	switch {
	case e.Terms.Send:
	case current && evidence.Overrides.OperatorPolicy.Forbids():
		return "the operator policy says that the terms of service forbid it"
	case e.At.After(evidence.ExpiresAt.Add(longestQueue)):
		return "the evidence had expired at " + evidence.ExpiresAt.Format(time.RFC3339)
	case e.Terms.OwnSite:
	case !e.safe():
		return "only GET and HEAD may be sent"
	case e.Kind == ledger.KindRobots:
	case foreign && e.Terms.Assets == string(authz.AssetsSameOrigin):
		return "--assets same-origin leaves its origin alone"
	case foreign && e.Kind == ledger.KindDocument:
		return "it is a page outside the site"
	case foreign && listed && service.Tracks():
		return service.Name + " is a tracker, and is never contacted"
	case e.Kind == ledger.KindPrefetch || e.Kind == ledger.KindMedia || e.Kind == ledger.KindStream || e.Kind == ledger.KindBeacon:
		return fmt.Sprintf("%s requests are never sent", e.Kind)
	case !e.At.Before(evidence.IssuedAt) && t.unclassified(e, u):
		return "its origin's robots.txt was never read"
	case known == nil:
	case known.RobotsStatus == authz.RobotsUnreachable:
		return "its origin's robots.txt could not be read, which denies"
	default:
		if ok, rule := known.Robots.Allows(u); !ok {
			return fmt.Sprintf("robots.txt says %s", rule)
		}
	}
	return ""
}

// rules returns the robots rules that a request was sent under, or nil if it
// needed none, or left under earlier ones than the evidence keeps.
func (t *traffic) rules(e *event) *authz.Origin {
	known := e.evidence.Find(t.origin)
	if known == nil || e.Terms.OwnSite || e.Terms.Send || e.Kind == ledger.KindRobots ||
		e.At.Before(known.CheckedAt) || e.At.Before(t.rulesAsked[e.evidence]) {
		return nil
	}
	return known
}

// unclassified leaves out the site's own origins: authz-classify may have read
// their robots.txt for evidence that has been replaced since.
func (t *traffic) unclassified(e *event, u *url.URL) bool {
	target, err := weburl.Absolute(e.evidence.Origin)
	return !covers(e.evidence, t.origin) && len(t.rulesAsked) == 0 && (err != nil || !weburl.SameSite(target, u))
}

func covers(e *authz.Evidence, origin string) bool { return e.InScope(origin) || e.Find(origin) != nil }
