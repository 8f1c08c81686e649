package gate

import (
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

// Recording stands in for the network. Its error is an *authz.Refusal for a request that it has no answer to.
type Recording interface {
	Answer(req *Request) (*Response, error)
}

// Screen applies the rules that need no robots.txt, and so sorts a recorded request as a live one would be.
func (g *Gate) Screen(req Request) authz.Decision { return g.screen(&req) }

// fromRecording is Fetch and Replay for a gate with a Recording. It sends nothing and leaves no line in the ledger.
func (g *Gate) fromRecording(req *Request) (*Response, error) {
	d := g.screen(req)
	if d.Allowed() {
		resp, err := g.cfg.Recording.Answer(req)
		if _, refused := AsRefusal(err); !refused || !req.StoredOnly {
			return resp, err
		}
		d = notStored
	}
	return nil, &authz.Refusal{Decision: d, URL: req.URL.String()}
}
