package explore

import (
	"net/http"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/pilot"
	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
	"github.com/extract-system-blueprint/esb/internal/recon/locate"
)

// holds reports whether a scene bears out a proof.
func holds(p appmap.Proof, s *pilot.Scene) bool {
	var found []*operate.Control
	if p.Parsed != nil {
		found = locate.Resolve(s.Screen, p.Parsed)
	}
	switch p.Kind {
	case appmap.Answered:
		method, address, _ := strings.Cut(p.Value, " ")
		return slices.ContainsFunc(slices.Concat(s.Carriers, s.Writes), func(c pilot.Call) bool {
			return c.Method == method && appmap.At(c.URL, address) && c.Status < http.StatusBadRequest
		})
	case appmap.AtURL:
		return appmap.At(s.Address, p.Value)
	case appmap.Titled:
		return s.Title == p.Value
	case appmap.TitleHas:
		return strings.Contains(s.Title, p.Value)
	case appmap.Visible:
		return len(found) == 1 && found[0].Boxed
	case appmap.Gone:
		return len(found) == 0
	case appmap.Says:
		return strings.Contains(s.Text, p.Value)
	case appmap.Holds:
	}
	return p.Parsed == nil || (len(found) == 1 && strings.TrimSuffix(found[0].Value, "\n") == p.Value)
}
