// Package authz decides whether a URL may be fetched, and how much. It works
// offline from stored evidence, so that the gate and the guard agree.
package authz

import (
	"fmt"
	"net/url"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
)

// Verdict is the outcome of a Decision. Only Allow lets a request leave.
type Verdict string

// The verdicts.
const (
	Allow   Verdict = "allow"
	Deny    Verdict = "deny"
	Unknown Verdict = "unknown"
)

// The reasons, as the ledger, the manifest and gaps spell them.
const (
	RobotsAllow     = "robots-allow"
	OwnSite         = "own-site"
	RobotsDisallow  = "robots-disallow"
	RobotsUnknown   = "robots-unknown"
	TermsOfService  = "terms-of-service"
	EvidenceExpired = "evidence-expired"
	OtherOrigin     = "other-origin"
	Tracker         = "tracker"
	PrivateAddress  = "private-address"
	MethodRefused   = "method-not-allowed"
	NotNeeded       = "not-needed" // a prefetch, media, a popup, a hidden frame of another origin
	OpenStream      = "open-stream"
	Repeated        = "repeated-request"
	BudgetSpent     = "budget-spent"
	RateLimited     = "rate-limited"
	OriginFailing   = "origin-failing"
	RedirectLoop    = "redirect-loop"
	TooLarge        = "too-large"
	UnknownEncoding = "unknown-encoding"
	NotAPage        = "not-a-page"
	Interrupted     = "interrupted"
	NeedsLogin      = "needs-login"
	SessionLost     = "session-lost"
	NotRecorded     = "not-recorded"
	Timeout         = "timeout"
	Certificate     = "certificate-error"
	NetworkError    = "network-error"
	NotStored       = "not-stored" // asked of a gate that is offline
)

// Decision is a verdict with its reason.
type Decision struct {
	Verdict Verdict `json:"decision" jsonschema:"enum=allow,enum=deny,enum=unknown"`
	Reason  string  `json:"reason"`
	Detail  string  `json:"detail"`
}

// Allowed reports whether the request may leave.
func (d Decision) Allowed() bool { return d.Verdict == Allow }

// Denied builds a Decision against a request.
func Denied(reason, format string, args ...any) Decision {
	return Decision{Deny, reason, fmt.Sprintf(format, args...)}
}

// Refusal is the error for a request that was not sent, or got no whole answer.
type Refusal struct {
	Decision
	URL string
}

func (r *Refusal) Error() string { return fmt.Sprintf("%s: %s (%s)", r.URL, r.Detail, r.Reason) }

// Passing reports whether a refusal for that reason may not hold in a later run.
func Passing(reason string) bool {
	switch reason {
	case RobotsUnknown, EvidenceExpired, BudgetSpent, RateLimited, OriginFailing, Timeout, Certificate, NetworkError, NotStored, SessionLost:
		return true
	}
	return false
}

// Decide judges a GET of the canonical URL u. An origin that the evidence does
// not hold is denied as OtherOrigin.
func (e *Evidence) Decide(u *url.URL, now time.Time) Decision {
	origin := weburl.Origin(u)
	known := e.Find(origin)
	switch {
	case !now.Before(e.ExpiresAt):
		return Denied(EvidenceExpired, "the evidence expired at %s", e.ExpiresAt.Format(time.RFC3339))
	case e.Overrides.OperatorPolicy.Forbids():
		return Denied(TermsOfService, "the operator policy says that the terms of service forbid this")
	case e.Owns(origin):
		return Decision{Allow, OwnSite, "the user declared the site their own"}
	case known == nil:
		return Denied(OtherOrigin, "the evidence is for %s and does not cover %s", e.Origin, origin)
	case known.RobotsStatus == RobotsUnreachable:
		return Decision{Unknown, RobotsUnknown, "robots.txt could not be read: " + known.Detail}
	}
	if ok, rule := known.Robots.Allows(u); !ok {
		return Denied(RobotsDisallow, "robots.txt says %s", rule)
	}
	detail := "robots.txt allows it"
	switch known.RobotsStatus {
	case RobotsAbsent:
		detail = "the site has no robots.txt"
	case RobotsFromFile:
		detail = "the local robots file allows it; the site was not asked"
	}
	return Decision{Allow, RobotsAllow, detail}
}
