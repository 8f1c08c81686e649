package authz

import (
	"cmp"
	"net/url"
	"slices"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/plainjson"
	"github.com/extract-system-blueprint/esb/internal/base/version"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/policy/pace"
	"github.com/extract-system-blueprint/esb/internal/policy/robots"
)

// Lifetime is how long evidence, and a robots.txt in it, holds.
const Lifetime = 24 * time.Hour

// Mode is how much of a site a run covers.
type Mode string

// The crawl modes.
const (
	Single   Mode = "single"
	FullSite Mode = "full_site"
)

// Assets says which origins a page may load from.
type Assets string

// The asset modes.
const (
	AssetsNeeded     Assets = "needed"
	AssetsSameOrigin Assets = "same-origin"
)

// How an origin's robots rules were come by.
const (
	RobotsFetched     = "fetched"
	RobotsAbsent      = "absent"
	RobotsUnreachable = "unreachable"
	RobotsFromFile    = "file"
)

// Evidence is the authorisation for one target: authz.json.
type Evidence struct {
	SchemaVersion string `json:"schema_version"`
	URL           string `json:"url"`
	Origin        string `json:"origin"`
	// Decision is the one on URL when the evidence was issued.
	Decision
	IssuedAt  time.Time `json:"issued_at"`
	ExpiresAt time.Time `json:"expires_at"`
	// UserAgent is the token that robots.txt groups are matched against.
	UserAgent    string    `json:"user_agent"`
	CrawlProfile Profile   `json:"crawl_profile"`
	Assets       Assets    `json:"assets" jsonschema:"enum=needed,enum=same-origin"`
	Overrides    Overrides `json:"overrides"`
	// SiteOrigins are the target's origin and those that the entry URL redirected to.
	SiteOrigins []string `json:"site_origins"`
	// Network is what the target's address turned out to be; only a private one may lead to private addresses.
	Network string `json:"network,omitzero" jsonschema:"enum=public,enum=private"`
	// Origins holds the robots rules of each origin that was classified.
	Origins []Origin `json:"origins"`
}

// Profile is a mode and the limits that hold for the site's own origins.
type Profile struct {
	Mode Mode `json:"mode" jsonschema:"enum=single,enum=full_site"`
	Limits
}

// Limits hold per origin and run. A zero maximum is no limit.
type Limits struct {
	MaxPages       int   `json:"max_pages" jsonschema:"minimum=0"`
	MaxRequests    int   `json:"max_requests" jsonschema:"minimum=0"`
	MaxBytes       int64 `json:"max_bytes" jsonschema:"minimum=0"`
	MinIntervalMS  int64 `json:"min_interval_ms" jsonschema:"minimum=0"`
	PageIntervalMS int64 `json:"page_interval_ms" jsonschema:"minimum=0"`
}

// Pauses returns the limits' two pauses.
func (l Limits) Pauses() pace.Pauses {
	return pace.Pauses{Request: time.Duration(l.MinIntervalMS) * time.Millisecond, Page: time.Duration(l.PageIntervalMS) * time.Millisecond}
}

// DefaultLimits are the load policy's own for a mode.
func DefaultLimits(mode Mode) Limits {
	if mode == FullSite {
		return Limits{MaxPages: 20, MaxRequests: 600, MaxBytes: 64 << 20, MinIntervalMS: 250, PageIntervalMS: 2000}
	}
	return Limits{MaxPages: 3, MaxRequests: 200, MaxBytes: 20 << 20, MinIntervalMS: 250, PageIntervalMS: 2000}
}

// Overrides records what the user changed about the load policy.
type Overrides struct {
	OwnSite        bool    `json:"own_site,omitzero"`
	OperatorPolicy *Policy `json:"operator_policy,omitzero"`
	MaxPages       int     `json:"max_pages,omitzero"`
	// RobotsFile is the name of the local file that stood in for the site's robots.txt.
	RobotsFile string `json:"robots_file,omitzero"`
	Send       bool   `json:"send,omitzero"`
	// Login is set where the visit was logged in, and so saw a user's data.
	Login LoginMethod `json:"login,omitzero" jsonschema:"enum=password,enum=storage-state,enum=recording"`
	// RecordedAt is set where the visit is one that the user recorded, and nothing was sent.
	RecordedAt time.Time `json:"recorded_at,omitzero"`
}

// LoginMethod is the way by which a visit was logged in.
type LoginMethod string

// The ways in.
const (
	ByPassword     LoginMethod = "password"
	ByStorageState LoginMethod = "storage-state"
	ByRecording    LoginMethod = "recording"
)

// Origin is what one origin's robots.txt said.
type Origin struct {
	Origin       string       `json:"origin"`
	CheckedAt    time.Time    `json:"checked_at"`
	RobotsStatus string       `json:"robots_status" jsonschema:"enum=fetched,enum=absent,enum=unreachable,enum=file"`
	Robots       robots.Rules `json:"robots"`
	// Cause and Detail say why robots.txt was unreachable; Cause is a reason code.
	Cause  string `json:"cause,omitzero"`
	Detail string `json:"detail,omitzero"`
}

// Terms is what the user asks for; zero values are the defaults.
type Terms struct {
	Mode      Mode
	Assets    Assets
	UserAgent string
	Overrides Overrides
}

// Issue starts the evidence for target. It holds no robots rules yet.
func Issue(target *url.URL, t Terms, now time.Time) *Evidence {
	now = now.UTC().Truncate(time.Second)
	mode := cmp.Or(t.Mode, Single)
	limits := DefaultLimits(mode)
	if t.Overrides.OwnSite {
		limits = Limits{}
	}
	limits = t.Overrides.OperatorPolicy.apply(limits)
	if t.Overrides.OwnSite && t.Overrides.MaxPages > 0 {
		limits.MaxPages = t.Overrides.MaxPages
	}
	limits.MaxPages = tighter(limits.MaxPages, t.Overrides.MaxPages)
	origin := weburl.Origin(target)
	e := &Evidence{
		SchemaVersion: plainjson.SchemaVersion,
		URL:           target.String(),
		Origin:        origin,
		IssuedAt:      now,
		ExpiresAt:     now.Add(Lifetime),
		UserAgent:     cmp.Or(t.UserAgent, version.Product),
		CrawlProfile:  Profile{mode, limits},
		Assets:        cmp.Or(t.Assets, AssetsNeeded),
		Overrides:     t.Overrides,
		SiteOrigins:   []string{origin},
	}
	e.Decision = e.Decide(target, now)
	return e
}

func tighter[T int | int64](a, b T) T {
	if a == 0 || b == 0 {
		return max(a, b)
	}
	return min(a, b)
}

// Tighten lowers the site's budget to that of other, where it is lower.
func (e *Evidence) Tighten(other Limits) {
	l := &e.CrawlProfile.Limits
	l.MaxPages, l.MaxRequests, l.MaxBytes = tighter(l.MaxPages, other.MaxPages), tighter(l.MaxRequests, other.MaxRequests), tighter(l.MaxBytes, other.MaxBytes)
}

// Inherit takes over from earlier evidence the robots rules that still hold,
// so that they are not fetched twice. The evidence then expires with them.
func (e *Evidence) Inherit(earlier *Evidence, now time.Time) {
	if earlier.UserAgent != e.UserAgent || !now.Before(earlier.ExpiresAt) {
		return
	}
	if slices.Contains(earlier.SiteOrigins, e.Origin) {
		e.Network = cmp.Or(e.Network, earlier.Network)
	}
	for _, o := range earlier.Origins {
		expires := o.CheckedAt.Add(Lifetime)
		fromSite := o.RobotsStatus == RobotsFetched || o.RobotsStatus == RobotsAbsent
		// Rules with under an hour left could expire in mid-run.
		if fromSite && e.Find(o.Origin) == nil && expires.Sub(now) > time.Hour {
			e.Learn(o)
			if expires.Before(e.ExpiresAt) {
				e.ExpiresAt = expires
			}
		}
	}
}

// Find returns what is known of an origin's robots.txt, or nil.
func (e *Evidence) Find(origin string) *Origin {
	if i := slices.IndexFunc(e.Origins, func(o Origin) bool { return o.Origin == origin }); i >= 0 {
		return &e.Origins[i]
	}
	return nil
}

// Learn records an origin's robots rules. Copies of the evidence are not affected.
func (e *Evidence) Learn(o Origin) {
	others := slices.DeleteFunc(slices.Clone(e.Origins), func(known Origin) bool { return known.Origin == o.Origin })
	e.Origins = slices.SortedFunc(slices.Values(append(others, o)), func(a, b Origin) int { return cmp.Compare(a.Origin, b.Origin) })
}

// InScope reports whether pages of origin belong to the site.
func (e *Evidence) InScope(origin string) bool {
	policy := e.Overrides.OperatorPolicy
	return slices.Contains(e.SiteOrigins, origin) || policy != nil && slices.Contains(policy.RelatedOrigins, origin)
}

// Owns reports whether --own-site covers origin. It never covers a third party.
func (e *Evidence) Owns(origin string) bool { return e.Overrides.OwnSite && e.InScope(origin) }

// LimitsFor returns the limits that hold for origin, Crawl-delay included.
func (e *Evidence) LimitsFor(origin string) Limits {
	limits := DefaultLimits(e.CrawlProfile.Mode)
	if e.InScope(origin) {
		limits = e.CrawlProfile.Limits
	}
	if known := e.Find(origin); known != nil && !e.Owns(origin) {
		delay := int64(known.Robots.CrawlDelay * 1000)
		limits.MinIntervalMS, limits.PageIntervalMS = max(limits.MinIntervalMS, delay), max(limits.PageIntervalMS, delay)
	}
	return limits
}

// LedgerTerms returns what a ledger line records of the rules for origin.
func (e *Evidence) LedgerTerms(origin string) *ledger.Terms {
	l := e.LimitsFor(origin)
	t := &ledger.Terms{
		MinIntervalMS: l.MinIntervalMS, PageIntervalMS: l.PageIntervalMS,
		MaxPages: l.MaxPages, MaxRequests: l.MaxRequests, MaxBytes: l.MaxBytes, OwnSite: e.Owns(origin),
	}
	if !e.InScope(origin) {
		t.Assets = string(e.Assets)
	}
	return t
}

// ReadEvidence reads an authz.json.
func ReadEvidence(path string) (*Evidence, error) {
	e := &Evidence{}
	if err := plainjson.Read(path, e); err != nil {
		return nil, err
	}
	// Editing one date does not make evidence last longer.
	if latest := e.IssuedAt.Add(Lifetime); latest.Before(e.ExpiresAt) {
		e.ExpiresAt = latest
	}
	return e, nil
}
