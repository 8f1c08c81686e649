package authz

import (
	"fmt"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/plainjson"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
)

const maxPolicyBytes = 1 << 20

// Policy is the file that --operator-policy names.
type Policy struct {
	SchemaVersion string `json:"schema_version,omitzero"`
	// RelatedOrigins are crawled as part of the site, each under its own robots.txt.
	RelatedOrigins []string `json:"related_origins,omitzero"`
	// TermsOfService is the operator's reading of the site's terms.
	TermsOfService string        `json:"terms_of_service,omitzero" jsonschema:"enum=allow,enum=deny"`
	Note           string        `json:"note,omitzero"`
	Limits         *PolicyLimits `json:"limits,omitzero"`
}

// PolicyLimits replace the mode's limits for the site's own origins.
type PolicyLimits struct {
	MaxPages       *int   `json:"max_pages,omitzero" jsonschema:"minimum=1"`
	MaxRequests    *int   `json:"max_requests,omitzero" jsonschema:"minimum=1"`
	MaxBytes       *int64 `json:"max_bytes,omitzero" jsonschema:"minimum=1"`
	MinIntervalMS  *int64 `json:"min_interval_ms,omitzero" jsonschema:"minimum=0,maximum=86400000"`
	PageIntervalMS *int64 `json:"page_interval_ms,omitzero" jsonschema:"minimum=0,maximum=86400000"`
}

// ReadPolicy reads an operator policy as a person typed it.
func ReadPolicy(path string) (*Policy, error) {
	return textfile.Parse(path, maxPolicyBytes, parsePolicy)
}

func parsePolicy(data []byte) (*Policy, error) {
	p := &Policy{}
	if err := plainjson.DecodeTyped(data, p); err != nil {
		return nil, err
	}
	p.TermsOfService = strings.ToLower(strings.TrimSpace(p.TermsOfService))
	for i, origin := range p.RelatedOrigins {
		u, err := weburl.Parse(origin)
		if err != nil {
			return nil, fmt.Errorf("related_origins: %w", err)
		}
		if u.Path != "/" || strings.Contains(u.Host, "*") {
			return nil, fmt.Errorf("related_origins: %q is not an origin; give one scheme and host, with no path or wildcard", origin)
		}
		p.RelatedOrigins[i] = weburl.Origin(u)
	}
	tidy, err := plainjson.Compact(p)
	if err != nil {
		return nil, err
	}
	return p, plainjson.DecodeChecked(tidy, &Policy{})
}

// Forbids reports whether the operator decided against fetching. p may be nil.
func (p *Policy) Forbids() bool { return p != nil && p.TermsOfService == string(Deny) }

func (p *Policy) apply(l Limits) Limits {
	if p != nil && p.Limits != nil {
		replace(&l.MaxPages, p.Limits.MaxPages)
		replace(&l.MaxRequests, p.Limits.MaxRequests)
		replace(&l.MaxBytes, p.Limits.MaxBytes)
		replace(&l.MinIntervalMS, p.Limits.MinIntervalMS)
		replace(&l.PageIntervalMS, p.Limits.PageIntervalMS)
	}
	return l
}

func replace[T any](value, given *T) {
	if given != nil {
		*value = *given
	}
}
