package crawl

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/lang/lexicon"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

// How many variants of one page are in scope.
const (
	maxListings    = 3    // pages of a pagination, a calendar or a hash route with an id
	maxOwnListings = 200  // pages of a pagination or an archive on the user's own site, which a move needs whole
	maxQueries     = 5    // other queries on one path
	maxIdentifiers = 1000 // queries that name a record, as ?p=123 does
	maxPathDepth   = 12
)

var (
	listingPath = regexp.MustCompile(`(?i)(/paged?/\d+|/(19|20)\d\d[/-]\d\d?([/-]\d\d?)?|/calendar/.*\d.*)(/|\.html?)?$`)
	// Only the link tells whether page2.html is the rest of a list or a page of its own.
	numberedPage = regexp.MustCompile(`(?i)/page[_-]?\d+(/|\.html?)?$`)
	pagerText    = regexp.MustCompile(`(?i)^[^\pL\d]*(\d+|(next|prev|previous|older|newer|last|more)\b.{0,10}|(次|前|最後|もっと).{0,6})?[^\pL\d]*$`)
	recordKey    = regexp.MustCompile(`(?i)^(p|no|slug|title|name|article|post|item|product|entry|cat|category|view|route|r|mode|act|action|lang|.*id|.*_(no|code))$`)
)

// Source is how a URL came to be known.
type Source int

// The sources.
const (
	Linked Source = iota
	// Paged is a link such as "2" or "next".
	Paged
	// Listed is a finite list, such as a sitemap, which no trap can be in.
	Listed
	// Scripted is a link that only the rendered page has.
	Scripted
)

// Scope sorts a site's URLs into those worth a visit and the rest. It counts
// variants, so give it each URL once.
type Scope struct{ variants map[string]int }

// Exclusion returns why u, as weburl.Page spells it, is out of scope, or nil.
func (s *Scope) Exclusion(e *authz.Evidence, u *url.URL, from Source) *coverage.Entry {
	entry := &coverage.Entry{URL: u.String()}
	switch d := e.Decide(u, time.Time{}); {
	case !e.InScope(weburl.Origin(u)):
		entry.Reason = authz.OtherOrigin
	case d.Reason == authz.RobotsDisallow:
		entry.Reason, entry.Detail = d.Reason, d.Detail
	case lexicon.ChangesState(u):
		entry.Reason = coverage.ChangesState
	case weburl.IsFile(u):
		entry.Reason = coverage.NotAPage
	case from == Scripted && holdsMissingValue(u):
		entry.Reason, entry.Detail = coverage.NotAPage, "a script built the link from a value that it did not have"
	case from != Listed && s.capped(u, from, e.Owns(weburl.Origin(u))):
		entry.Reason = coverage.CappedVariant
	default:
		return nil
	}
	return entry
}

func (s *Scope) capped(u *url.URL, from Source, isOwn bool) bool {
	if s.variants == nil {
		s.variants = map[string]int{}
	}
	over := func(family string, limit int) bool {
		s.variants[u.Host+family]++
		return s.variants[u.Host+family] > limit
	}
	segments := strings.Split(strings.Trim(u.Path, "/"), "/")
	switch {
	case len(segments) > maxPathDepth || repeats(segments):
		return true
	case weburl.IsHashRoute(u):
		return over(weburl.Pattern(u), maxListings)
	case listingPath.MatchString(u.Path), from == Paged && numberedPage.MatchString(u.Path):
		limit := maxListings
		if isOwn && !strings.Contains(strings.ToLower(u.Path), "calendar") {
			limit = maxOwnListings
		}
		return over(digits.ReplaceAllString(u.Path, "0"), limit)
	case u.RawQuery == "":
		return false
	case namesRecord(u.RawQuery):
		return over(u.Path+"?id", maxIdentifiers)
	}
	return over(u.Path+"?", maxQueries)
}

// repeats spots a relative link that leads into itself: /a/b/a/b/a/b.
func repeats(segments []string) bool {
	count := map[string]int{}
	return slices.ContainsFunc(segments, func(segment string) bool {
		count[segment]++
		return count[segment] > 2 && weburl.Placeholder(segment) == ""
	})
}

func namesRecord(query string) bool {
	pairs := strings.Split(query, "&")
	var keys []string
	for _, pair := range pairs {
		key, value, _ := strings.Cut(pair, "=")
		named := key == "page" && weburl.Placeholder(value) == "" // ?page=about, but not ?page=2
		if !named && !recordKey.MatchString(key) || slices.Contains(keys, key) || strings.EqualFold(key, "sid") {
			return false
		}
		keys = append(keys, key)
	}
	return len(pairs) <= 3
}
