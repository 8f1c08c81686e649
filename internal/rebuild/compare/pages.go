package compare

import (
	"net/url"
	"regexp"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/content"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/finding"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/looks"
)

// The properties of a page that is not there as itself.
const (
	propertyStatus   = "status"
	propertyRedirect = "redirect"
	propertyLogin    = "login"
	propertyRender   = "render"
	propertyAnother  = "another-page"
	propertyContent  = "content"
)

// PageResult is what became of one captured page.
type PageResult struct {
	Path   string `json:"path"`
	Status int    `json:"status,omitzero"`
	// Fault is the property of its difference, and Got what was found. Both are absent for a page that is itself.
	Fault string `json:"fault,omitzero"`
	Got   string `json:"got,omitzero"`
}

// fail notes why the page is not there. The first reason stands.
func (p *page) fail(property, expected, got string) {
	if p.fault == nil {
		p.fault = &looks.Fault{Cause: property + " " + got, Property: property, Label: p.place.Path, Expected: expected, Got: got, Selector: ":root"}
	}
}

// checkArrival fails a page whose visit ended at another address than its original's did.
func (p *page) checkArrival(final *url.URL) {
	allowed := []string{p.address.String()}
	if p.isScreen() {
		allowed = append(allowed, p.screen.Render.FinalURL)
	}
	if p.replayed != nil {
		allowed = append(allowed, p.replayed.URL.String())
	}
	for _, address := range allowed {
		if u, err := weburl.Absolute(address); err == nil && route(u) == route(final) {
			return
		}
	}
	got := blueprint.MaskURL(strings.TrimPrefix(final.String(), weburl.Origin(final)))
	switch {
	case weburl.IsLogin(final):
		withoutQuery, _, _ := strings.Cut(got, "?") // it names the page, and all pages have one cause
		p.fail(propertyLogin, p.place.Path, withoutQuery)
	case p.address.RawQuery == "": // a static host cannot keep ?p=123, so that may move to a path
		p.fail(propertyRedirect, p.place.Path, got)
	}
}

var indexFile = regexp.MustCompile(`(/index)?\.html?$|/$`)

// route is the same for the spellings between which hosts redirect: /a, /a/, /a.html and /a/index.html.
func route(u *url.URL) string {
	path := indexFile.ReplaceAllString(strings.TrimSuffix(u.Path, "/"), "")
	if weburl.IsHashRoute(u) {
		fragment, _, _ := strings.Cut(u.Fragment, "?")
		return path + "#" + fragment
	}
	return path
}

// isSameAs tells two addresses of one page in the original: /a/ and /a/index.html, or two routes that an app sends to its login.
func (p *page) isSameAs(other *page) bool {
	if p.isScreen() && other.isScreen() && p.screen.Render.FinalURL == other.screen.Render.FinalURL {
		return true
	}
	return strings.TrimSuffix(p.address.String(), "index.html") == strings.TrimSuffix(other.address.String(), "index.html")
}

// identifyPages fails each page that shows something else. One whose HTML leaves a doubt is rendered first.
func (s *scoring) identifyPages() error {
	for i := range s.mistakes() {
		if p := s.pages[i]; !p.rendered {
			s.Notify("rendering " + p.place.Path)
			if err := s.render(p); err != nil {
				return err
			}
		}
	}
	for i, mistake := range s.mistakes() {
		p := s.pages[i]
		switch {
		case mistake.Shows >= 0 && p.isSameAs(s.pages[mistake.Shows]):
		case mistake.Shows >= 0:
			p.fail(propertyAnother, p.place.Path, s.pages[mistake.Shows].place.Path)
		case mistake.Empty:
			p.fail(propertyContent, looks.Quote(p.Title), "next to no text")
		default:
			p.fail(propertyContent, looks.Quote(p.Title), looks.Quote(p.rebuilt.Head["title"]))
		}
	}
	return nil
}

func (s *scoring) mistakes() map[int]content.Mistake {
	originals, rebuilds := make([]*content.Page, len(s.pages)), make([]*content.Page, len(s.pages))
	for i, p := range s.pages {
		if originals[i] = p.original; p.fault == nil {
			rebuilds[i] = p.rebuilt
		}
	}
	return content.Mistakes(originals, rebuilds, s.hidden)
}

// pagesPart gives each page an equal share. One that is not there as itself loses it, and is grave.
func (s *scoring) pagesPart() (found []finding.Finding) {
	for _, p := range s.pages {
		result := PageResult{Path: p.place.Path, Status: p.status}
		if p.fault != nil {
			result.Fault, result.Got = p.fault.Property, s.clean(p.fault.Got)
			f := p.blame(finding.Pages, 100/float64(len(s.pages)))
			f.Gravity = 1
			found = append(found, f)
		}
		s.result.Pages = append(s.result.Pages, result)
	}
	return found
}

// blame gives points of a part to the page's fault.
func (p *page) blame(part finding.Part, cost float64) finding.Finding {
	f := finding.Finding{Fault: *p.fault, Place: p.place, Part: part}
	f.Cost = cost
	return f
}
