package changes

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/finding"
)

// standing is what a visit knows of an address.
type standing int

const (
	unknown standing = iota
	leftOut          // it is no page, or may not be fetched
	absent           // the server said that there is no such page
	pending
	extracted
)

var notFound = regexp.MustCompile(`\b(404|410)\b`)

func (v *sight) standings() map[string]standing {
	all := map[string]standing{}
	for _, e := range v.Manifest.Excluded {
		if all[v.Place(e.URL)] = leftOut; e.Reason == coverage.HTTPError && notFound.MatchString(e.Detail) {
			all[v.Place(e.URL)] = absent
		}
	}
	for _, e := range v.Manifest.Pending {
		all[v.Place(e.URL)] = pending
	}
	for at := range v.pages {
		all[at] = extracted
	}
	return all
}

// pages calls a page removed only if the server says so, and added only if the earlier visit would have found it.
func (d *diff) pages() error {
	before, after := d.earlier.standings(), d.later.standings()
	linked, err := d.linkedFromSharedPages()
	if err != nil {
		return err
	}
	// Where links went that nobody followed, others came in their place: a choice of posts, or a token in the query.
	rotating, failures := map[string]bool{}, d.failures()
	for _, at := range slices.Sorted(maps.Keys(before)) {
		switch was, is := before[at], after[at]; {
		case was == extracted && is == absent:
			d.Changes = append(d.Changes, Change{Kind: finding.Page, Change: Removed, Name: blueprint.Mask(at)})
		case was == extracted && failures[at] != "":
			d.note(finding.Page, blueprint.Mask(at), "200", failures[at])
		case was == extracted && is != extracted, was == pending && is == unknown:
			d.skip(finding.Page, blueprint.Mask(at), onlyEarlier)
			rotating[folderOf(at)] = rotating[folderOf(at)] || is == unknown && (was == pending || strings.Contains(at, "?"))
		}
	}
	sawWholeSite := len(d.earlier.Manifest.Pending) == 0 && d.lookedAlike()
	for _, at := range slices.Sorted(maps.Keys(after)) {
		was, is := before[at], after[at]
		wouldHaveFound := (linked[at] || sawWholeSite) && !rotating[folderOf(at)]
		switch {
		case is < pending || was == extracted || was != unknown && is == pending:
		case was == absent, was == unknown && wouldHaveFound:
			d.addedPages[at] = true
			d.Changes = append(d.Changes, Change{Kind: finding.Page, Change: Added, Name: blueprint.Mask(at)})
		default:
			d.skip(finding.Page, blueprint.Mask(at), onlyLater)
		}
	}
	return nil
}

var errorStatus = regexp.MustCompile(`\b[45]\d\d\b`)

// failures says, by place, how the pages that the later visit asked for went wrong.
func (d *diff) failures() map[string]string {
	ofTheSite := []string{authz.RedirectLoop, authz.NetworkError, authz.Timeout, authz.OriginFailing, authz.Certificate}
	sameVisitor := d.earlier.Site.Overrides.Login == "" || d.later.Site.Overrides.Login != ""
	failures := map[string]string{}
	for _, e := range slices.Concat(d.later.Manifest.Excluded, d.later.Manifest.Pending) {
		switch at := d.later.Place(e.URL); {
		case e.Reason == coverage.HTTPError || e.Reason == snapshot.ServerError:
			failures[at] = cmp.Or(errorStatus.FindString(e.Detail), e.Reason)
		case slices.Contains(ofTheSite, e.Reason), e.Reason == coverage.NeedsLogin && sameVisitor:
			failures[at] = e.Reason
		case e.Reason == coverage.Redirects && strings.TrimSuffix(d.later.Place(e.Detail), "/") != strings.TrimSuffix(at, "/"):
			failures[at] = e.Reason + " " + blueprint.MaskURL(d.later.Place(e.Detail))
		}
	}
	return failures
}

// lookedAlike reports whether both visits had the same ways of finding pages.
func (d *diff) lookedAlike() bool {
	a, b := d.earlier, d.later
	sawBothEntries := b.pages[a.Place(a.Manifest.EntryURL)] != nil && a.pages[b.Place(b.Manifest.EntryURL)] != nil
	sameMeans := a.Manifest.CrawlMode == b.Manifest.CrawlMode && (len(a.renders) > 0) == (len(b.renders) > 0)
	return sawBothEntries && sameMeans
}

func folderOf(place string) string {
	if file, _, hasQuery := strings.Cut(place, "?"); hasQuery {
		return file + "?"
	}
	return path.Dir(strings.TrimSuffix(place, "/"))
}

// linkedFromSharedPages holds the places that the later visit found linked on pages that the earlier saw too.
func (d *diff) linkedFromSharedPages() (map[string]bool, error) {
	linked := map[string]bool{}
	for at, page := range d.later.pages {
		if d.earlier.pages[at] == nil {
			continue
		}
		links, err := d.later.staticLinks(page)
		if err != nil {
			return nil, d.later.Damaged(err)
		}
		if render := d.later.renders[at]; render != nil && d.earlier.sawAsFully(d.later, at) {
			for _, l := range render.Links {
				links = append(links, l.URL)
			}
		}
		for _, link := range links {
			linked[d.later.pageAt(page.URL, link)] = true
		}
	}
	return linked, nil
}

// pageAt is the place that a link on a page leads to, or "".
func (v *sight) pageAt(from, link string) string {
	base, err := weburl.Absolute(from)
	if err != nil {
		return ""
	}
	u, err := weburl.Resolve(base, link)
	if err != nil {
		return ""
	}
	return v.Place(weburl.Page(u).String())
}

func (v *sight) staticLinks(page *coverage.Page) (links []string, err error) {
	answer, err := v.Store.Response(page.SnapshotID)
	if err != nil || answer.Body == "" {
		return nil, err
	}
	body, err := v.Store.Body(answer.Body)
	if err != nil {
		return nil, err
	}
	if root, err := answer.ParseHTML(body); err == nil {
		for n := range root.Descendants() {
			if htmltree.Is(n, "a") {
				links = append(links, htmltree.Attr(n, "href"))
			}
		}
	}
	return links, nil
}

var securityHeaders = []string{
	"Strict-Transport-Security", "Content-Security-Policy", "Content-Security-Policy-Report-Only", "X-Frame-Options", "X-Content-Type-Options",
	"Referrer-Policy", "Permissions-Policy", "Cross-Origin-Opener-Policy", "Cross-Origin-Embedder-Policy", "Cross-Origin-Resource-Policy",
}

// perAnswer matches the parts of a policy that differ in each answer.
var perAnswer = regexp.MustCompile(`(?i)('nonce-)[^']*|(report-uri [^?;]*\?)[^;]*`)

func (d *diff) headers() error {
	for _, page := range d.earlier.Manifest.Extracted {
		other := d.later.pages[d.earlier.Place(page.URL)]
		if other == nil {
			continue
		}
		a, err := d.earlier.Store.Response(page.SnapshotID)
		if err != nil {
			return d.earlier.Damaged(err)
		}
		b, err := d.later.Store.Response(other.SnapshotID)
		if err != nil {
			return d.later.Damaged(err)
		}
		steady := func(values []string) string { return perAnswer.ReplaceAllString(strings.Join(values, ", "), "$1$2…") }
		for _, name := range securityHeaders {
			d.note(finding.Header, name, steady(a.Header.Values(name)), steady(b.Header.Values(name)))
		}
	}
	return nil
}
