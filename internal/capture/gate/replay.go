package gate

import (
	"cmp"
	"net/http"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// Replay answers a request from what the gate holds. It sends nothing and
// leaves no line in the ledger. The error is as for Fetch.
func (g *Gate) Replay(req Request) (*Response, error) {
	req.URL, req.Method = weburl.Resource(req.URL), cmp.Or(req.Method, http.MethodGet)
	req.StoredOnly, req.Send = true, false
	if g.cfg.Recording != nil {
		return g.fromRecording(&req)
	}
	// A video may be stored as a file, but no page played it while it was captured.
	if req.Kind != ledger.KindMedia {
		if stored, _, err := g.recall(&req); stored != nil || err != nil {
			return outcome(stored, err)
		}
	}
	d := g.screen(&req)
	if d.Allowed() {
		d = notStored
	}
	return nil, &authz.Refusal{Decision: d, URL: req.URL.String()}
}

// WouldSend reports whether Fetch may go to the server for req, as far as the store and the rules without robots.txt tell.
func (g *Gate) WouldSend(req Request) bool {
	req.URL, req.Method = weburl.Resource(req.URL), cmp.Or(req.Method, http.MethodGet)
	if g.cfg.Recording != nil || !g.screen(&req).Allowed() {
		return false
	}
	held, err := g.lookUp(&req)
	return err == nil && (held == nil || held.FailedForNow())
}
