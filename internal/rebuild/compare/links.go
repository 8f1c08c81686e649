package compare

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/safemode"
	"github.com/extract-system-blueprint/esb/internal/lang/lexicon"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/content"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/finding"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/looks"
)

// lesserGravity is that of a broken picture, a script error, or a broken link outside the navigation.
const lesserGravity = 0.25

// reference is an address inside the rebuild, as one page names it.
type reference struct {
	content.Link
	kind ledger.Kind
	from *page
}

// linksPart gives an equal share to each address that the pages name, and to each rendered page's scripts.
func (s *scoring) linksPart() (found []finding.Finding, err error) {
	known, checks := s.originalAddresses(), 0
	for _, r := range s.references() {
		standing := known.standing(r)
		// An answer that would change nothing is not worth a request of a budget.
		if standing == broken || standing == unseen && !r.InNavigation && !s.Terms.Overrides.OwnSite {
			continue
		}
		got, err := s.try(r)
		refusal, refused := gate.AsRefusal(err)
		switch {
		case refused && standing == unseen:
			s.skip(finding.Link, r.path(), finding.NeitherSeen)
		case refused:
			s.skip(finding.Link, r.path(), refusal.Reason)
		case err != nil:
			return nil, err
		case got != "" && standing == unseen && r.InNavigation:
			s.skip(finding.Link, r.path(), finding.NavigationUnseen)
		case got != "" && standing == unseen:
			s.skip(finding.Link, r.path(), finding.OriginalUnseen)
		case got != "":
			found, checks = append(found, s.brokenLink(r, got)), checks+1
		default:
			checks++
		}
	}
	for _, p := range s.pages {
		if p.fault != nil {
			found, checks = append(found, p.blame(finding.Links, 0)), checks+1
			continue
		}
		faults := slices.Concat(scriptErrors(p), lostAnchors(p))
		found, checks = append(found, faults...), checks+max(1, len(faults))
	}
	for i := range found {
		found[i].Cost = 100 / float64(checks)
	}
	return found, nil
}

func (r *reference) path() string { return blueprint.MaskURL(r.URL.RequestURI()) }

// references lists each address once, those of the navigation first. Captured pages have a part of their own.
func (s *scoring) references() (all []reference) {
	for _, p := range s.pages {
		if p.fault != nil || p.rebuilt == nil {
			continue
		}
		for _, l := range slices.Concat(p.rebuilt.Links, p.openedLinks) {
			kind := ledger.KindDocument
			if l.Picture {
				kind = ledger.KindImage
			}
			all = append(all, reference{l, kind, p})
		}
		for _, a := range p.requests {
			isFile := slices.Contains([]ledger.Kind{ledger.KindImage, ledger.KindScript, ledger.KindStylesheet, ledger.KindFont}, a.Kind)
			if u, err := weburl.Absolute(a.URL); err == nil && isFile && a.SnapshotID != "" {
				all = append(all, reference{content.Link{URL: u, Picture: a.Kind == ledger.KindImage}, a.Kind, p})
			}
		}
	}
	rank := func(r reference) int { return slices.Index([]bool{r.InNavigation, true}, true) }
	slices.SortStableFunc(all, func(a, b reference) int { return cmp.Compare(rank(a), rank(b)) })
	seen, evidence := map[string]bool{}, s.gate.Evidence()
	for _, p := range s.pages {
		seen[weburl.Resource(p.address).String()] = true
	}
	return slices.DeleteFunc(all, func(r reference) bool {
		address := weburl.Resource(r.URL).String()
		again := seen[address]
		seen[address] = true
		return again || !evidence.InScope(weburl.Origin(r.URL)) || s.changesState(r.Link)
	})
}

// changesState reports whether following a link might log out, delete or buy. For a logged-in user its words count too.
func (s *scoring) changesState(l content.Link) bool {
	if l.Picture || weburl.IsFile(l.URL) && l.URL.RawQuery == "" {
		return false
	}
	return l.Acts || lexicon.ChangesState(l.URL) || s.Access.Given() && safemode.Link(&operate.Control{Name: l.Words, URL: l.URL.String()}) != ""
}

var errLeadsOn = errors.New("the link redirects to where it is not followed")

// try asks for an address, and returns what is wrong with the answer, or "". A refusal that is no fault of the rebuild's is an error.
func (s *scoring) try(r reference) (got string, err error) {
	req := gate.Request{URL: r.URL, Kind: r.kind}
	if r.kind == ledger.KindDocument && weburl.IsFile(r.URL) { // a download may be large
		req.Method, req.Kind = http.MethodHead, ledger.KindOther
	}
	answer, _, err := s.gate.Follow(s.ctx, req, func(next *url.URL) error {
		if !s.gate.Evidence().InScope(weburl.Origin(next)) || s.changesState(content.Link{URL: next}) {
			return errLeadsOn
		}
		return nil
	})
	refusal, refused := gate.AsRefusal(err)
	switch {
	case errors.Is(err, errLeadsOn):
		return "", nil
	case refused && isFailure(refusal.Reason):
		return refusal.Reason, nil
	case err != nil:
		return "", err
	case req.Method == http.MethodHead && (answer.Status == http.StatusMethodNotAllowed || answer.Status == http.StatusNotImplemented):
		return "", nil
	case answer.Status >= 400:
		return fmt.Sprint(answer.Status), nil
	case r.kind != ledger.KindDocument && answer.MediaType() == "text/html": // a single-page app's server answers any path so
		return "text/html", nil
	}
	return "", nil
}

func (s *scoring) brokenLink(r reference, got string) finding.Finding {
	f := finding.Finding{Place: r.from.place, Part: finding.Links, Gravity: lesserGravity}
	f.Fault = looks.Fault{Cause: "link " + r.path(), Property: "file", Label: path.Base(r.URL.Path), Selector: ":root", Expected: r.path(), Got: got}
	switch {
	case r.kind == ledger.KindDocument:
		f.Property, f.Label, f.Selector = "link", "<a> "+looks.Quote(r.Words), selectorBy("a", "href", r.Href)
	case r.Href != "":
		f.Label, f.Selector = "<img> "+looks.Quote(cmp.Or(r.Words, f.Label)), selectorBy("img", "src", r.Href)
	}
	if r.InNavigation {
		f.Gravity = 1
	}
	return f
}

func selectorBy(tag, attribute, value string) string {
	return tag + "[" + attribute + `="` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(blueprint.MaskURL(value)) + `"]`
}

// lostAnchors finds the links to a place on the page itself that is not there, unless the original lacks it too.
func lostAnchors(p *page) (found []finding.Finding) {
	if p.rebuilt == nil {
		return nil
	}
	leadsNowhere := func(page *content.Page, l content.Link) bool {
		return strings.HasPrefix(l.Href, "#") && !weburl.IsHashRoute(l.URL) && !page.Anchors[l.URL.Fragment] && !slices.Contains([]string{"#", "#top", "#/", "#!"}, l.Href)
	}
	seen := map[string]bool{}
	for _, l := range p.original.Links {
		seen[l.Href] = seen[l.Href] || leadsNowhere(p.original, l)
	}
	for _, l := range p.rebuilt.Links {
		if leadsNowhere(p.rebuilt, l) && !seen[l.Href] {
			seen[l.Href] = true
			f := finding.Finding{Place: p.place, Part: finding.Links, Gravity: lesserGravity}
			if l.InNavigation {
				f.Gravity = 1
			}
			f.Fault = looks.Fault{
				Cause: "anchor " + l.Href, Property: "anchor", Label: "<a> " + looks.Quote(l.Words), Selector: selectorBy("a", "href", l.Href),
				Expected: blueprint.Mask(l.Href), Got: "none",
			}
			found = append(found, f)
		}
	}
	return found
}

// varying matches what differs between two reports of one error: origins and numbers.
var varying = regexp.MustCompile(`https?://[^/\s]+|\d+`)

// scriptErrors finds the uncaught errors that the original's replay does not have.
func scriptErrors(p *page) (found []finding.Finding) {
	seen := map[string]bool{}
	if p.replayed != nil {
		for _, message := range p.replayed.Errors {
			seen[varying.ReplaceAllString(message, "")] = true
		}
	}
	for _, message := range p.errors {
		if key := varying.ReplaceAllString(message, ""); !seen[key] {
			seen[key] = true
			fault := looks.Fault{Cause: "error " + key, Property: "script-error", Label: p.place.Path, Selector: ":root", Expected: "none", Got: blueprint.Mask(message)}
			found = append(found, finding.Finding{Fault: fault, Place: p.place, Part: finding.Links, Gravity: lesserGravity})
		}
	}
	return found
}
