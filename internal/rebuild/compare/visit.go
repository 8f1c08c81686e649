package compare

import (
	"fmt"
	"net/url"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/capture/visit"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/camera"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/content"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/controls"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/finding"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/looks"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/source"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/views"
)

// page is one of the blueprint's pages, and what became of it in the rebuild.
type page struct {
	*coverage.Page
	// screen has no Render unless the page has a screenshot.
	screen source.Screen
	place  finding.Place
	// address is in the rebuild. isMoved is true if the user said where.
	address *url.URL
	isMoved bool
	status  int
	// fault says why the page is not there as itself. It is nil if it is.
	fault *looks.Fault

	original, rebuilt *content.Page
	// rendered is true once rebuilt is what a browser made of the page. requests and errors are of those loads.
	rendered bool
	requests []snapshot.Attempt
	errors   []string
	// replayed is the original in a second load, if there was one.
	replayed *camera.Reading
	// originalRequests are those of the recorded visit and of the replays.
	originalRequests []snapshot.Attempt

	looks    *views.Screen
	controls []controls.Result
	// openedLinks are those that the rebuild's controls showed, and originalLinks those that the original's did.
	openedLinks, originalLinks []content.Link
}

func (p *page) isScreen() bool { return p.screen.Render != nil }

// listPages finds the pages that the parts ask about, screens first.
func (s *scoring) listPages() error {
	screens, err := s.Blueprint.Rendered()
	if err != nil {
		return err
	}
	byID := map[string]source.Screen{}
	for _, screen := range screens {
		if byID[screen.ID] = screen; screen.Render == nil && s.asks(finding.Looks) {
			s.skip(finding.Screen, screen.ID, finding.NoScreenshot)
		}
	}
	var others []*page
	for i := range s.Blueprint.Manifest.Extracted {
		p := &page{Page: &s.Blueprint.Manifest.Extracted[i]}
		p.screen, p.place = byID[p.ScreenID], finding.Place{ScreenID: p.ScreenID, Path: blueprint.MaskURL(s.Blueprint.Place(p.URL))}
		if p.address, err = weburl.Absolute(p.URL); err != nil {
			return s.Blueprint.Damaged(err)
		}
		if p.isScreen() {
			s.pages = append(s.pages, p)
		} else if s.readsPages() {
			others = append(others, p)
		}
	}
	if s.pages = append(s.pages, others...); len(s.Blueprint.Manifest.Extracted) == 0 {
		return s.Blueprint.Damaged(fmt.Errorf("%s lists no page", coverage.File))
	}
	return nil
}

func (s *scoring) screens() (screens []source.Screen) {
	for _, p := range s.pages {
		if p.isScreen() {
			screens = append(screens, p.screen)
		}
	}
	return screens
}

func (s *scoring) readsPages() bool { return s.asks(finding.Pages, finding.Links, finding.Words) }

// visitPages fetches each page, and looks at each screen. It drops the pages that the load policy refuses.
func (s *scoring) visitPages() error {
	var visited []*page
	var firstRefusal error
	for i, p := range s.pages {
		if p.isScreen() {
			s.Notify(fmt.Sprintf("page %d of %d: %s", i+1, len(s.pages), p.place.Path))
		}
		s.followPlaceholderPath(p)
		err := s.fetch(p)
		refusal, refused := gate.AsRefusal(err)
		switch {
		case refused && isUnreachable(refusal.Reason) && len(visited) == 0, err != nil && !refused:
			return visit.Explain(err, s.gate.Evidence())
		case refused && !isFailure(refusal.Reason):
			s.skip(finding.Page, p.place.Path, refusal.Reason)
			if firstRefusal == nil {
				firstRefusal = err
			}
			continue
		case refused:
			p.fail(propertyStatus, "200", refusal.Reason)
		}
		if err := s.inspect(p); err != nil {
			return err
		}
		visited = append(visited, p)
	}
	if s.pages = visited; len(visited) == 0 {
		return visit.Explain(firstRefusal, s.gate.Evidence())
	}
	return nil
}

func isUnreachable(reason string) bool {
	return slices.Contains([]string{authz.NetworkError, authz.Timeout, authz.Certificate, authz.RobotsUnknown}, reason)
}

// isFailure tells a refusal that is the rebuild's fault from one of the load policy's.
func isFailure(reason string) bool {
	return isUnreachable(reason) || slices.Contains([]string{authz.RedirectLoop, authz.OtherOrigin, authz.OriginFailing, authz.UnknownEncoding}, reason)
}

// fetch asks the rebuild for a page, and notes an error or a redirect.
func (s *scoring) fetch(p *page) error {
	answer, final, err := s.gate.Follow(s.ctx, gate.Request{URL: p.address, Kind: ledger.KindDocument}, s.gate.Adopt)
	if err != nil {
		return err
	}
	p.status = answer.Status
	p.checkArrival(final)
	if p.fault == nil && answer.Status >= 400 {
		p.fail(propertyStatus, "200", fmt.Sprint(answer.Status))
	}
	if root, err := answer.ParseHTML(answer.Content); err == nil && s.readsPages() {
		p.rebuilt = content.Read(root, final)
	}
	return nil
}

// inspect reads the original, and gives a screen to the browser.
func (s *scoring) inspect(p *page) (err error) {
	if s.readsPages() {
		if err := s.readOriginal(p); err != nil {
			return err
		}
	}
	if !p.isScreen() {
		return nil
	}
	p.originalRequests = slices.Clone(p.screen.Render.Requests)
	if s.asks(finding.Looks) {
		if err := s.compareLooks(p); err != nil {
			return err
		}
	}
	if p.fault != nil || !s.readsPages() && !s.asks(finding.Controls) {
		return nil
	}
	return s.render(p)
}

func (s *scoring) readOriginal(p *page) (err error) {
	if !p.isScreen() || p.screen.Render.DOM == "" {
		p.original, err = s.Blueprint.Served(p.Page)
		return err
	}
	var hidden []string
	p.original, hidden, err = s.Blueprint.Seen(p.screen.Render)
	s.hidden = append(s.hidden, content.Without(hidden, s.hidden)...)
	return err
}

func (s *scoring) subject(p *page) camera.Subject {
	return camera.Subject{URL: p.address, Gate: s.gate}
}
