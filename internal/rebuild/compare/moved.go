package compare

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/rebuild/scaffold"
)

// Move says that the pages at and below the path From are at and below To in the rebuild.
type Move struct{ From, To string }

// moved returns where the user says that an address is in the rebuild, or nil. The longest From counts.
func moved(address *url.URL, moves []Move) (to *url.URL) {
	place, longest := plainPlace(address), -1
	for _, move := range moves {
		from := strings.TrimSuffix(move.From, "/")
		rest, isBelow := strings.CutPrefix(place, from)
		endsSegment := rest == "" || strings.ContainsAny(rest[:1], "/?#")
		if !isBelow || !endsSegment || len(from) <= longest {
			continue
		}
		target := move.To
		if strings.HasPrefix(rest, "/") {
			target = strings.TrimSuffix(target, "/")
		}
		if u, err := weburl.Absolute(weburl.Origin(address) + target + rest); err == nil {
			to, longest = u, len(from)
		}
	}
	return to
}

// plainPlace is an address without its origin, with its path unescaped as a user types it.
func plainPlace(u *url.URL) string {
	tail := url.URL{RawQuery: u.RawQuery, Fragment: u.Fragment}
	return strings.NewReplacer("%", "%25", "?", "%3F", "#", "%23").Replace(u.Path) + tail.String()
}

// followPlaceholderPath gives a page that the rebuild lacks the path at which blueprint-scaffold
// puts it, such as /sample-1 for /ferns, if the rebuild has a page there. A move keeps its paths, so it gets no such help.
func (s *scoring) followPlaceholderPath(p *page) {
	if s.SameWords || p.isMoved || !s.isNotFound(p.address) {
		return
	}
	if s.placeholderPaths == nil {
		paths, err := scaffold.PlaceholderPaths(s.ctx, s.Blueprint.Dir, s.BrowserBin)
		if s.placeholderPaths = paths; err != nil {
			s.placeholderPaths = map[string]string{} // no scaffold can have been made of this blueprint
		}
	}
	path, route, _ := strings.Cut(s.placeholderPaths[p.URL], "#")
	renamed := &url.URL{Scheme: p.address.Scheme, Host: p.address.Host, Path: path, Fragment: route}
	if renamed.Path != "" && !s.isNotFound(renamed) {
		p.address = renamed
	}
}

// isNotFound costs no request of its own, since the gate keeps the answer for the visit that follows.
func (s *scoring) isNotFound(address *url.URL) bool {
	answer, _, err := s.gate.Follow(s.ctx, gate.Request{URL: address, Kind: ledger.KindDocument}, s.gate.Adopt)
	return err == nil && answer.Status == http.StatusNotFound
}
