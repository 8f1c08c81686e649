package gate

import (
	"net/http"
	"sync"

	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// maxMemory bounds the bodies that a gate without a store holds on to.
const maxMemory = 256 << 20

// memory holds what must not reach the disk: cookie values, and all responses
// of a gate that has no store.
type memory struct {
	responses sync.Map // key -> *Response
	secrets   sync.Map // key -> http.Header

	mu   sync.Mutex
	size int
}

// fetchedAfresh reports whether a live session asks for this again each time.
func (g *Gate) fetchedAfresh(req *Request) bool {
	return req.Send || g.Live() && (req.Kind.IsPage() || req.Kind == ledger.KindData || !req.safe())
}

// recall returns the answer that the gate already holds. Where it holds only an
// earlier process's failure, it says that sending is a retry.
func (g *Gate) recall(req *Request) (_ *Response, retry bool, _ error) {
	if g.fetchedAfresh(req) {
		return nil, false, nil
	}
	key := req.key()
	if g.cfg.Store == nil {
		if held, ok := g.memory.responses.Load(key); ok {
			return held.(*Response), false, nil
		}
		return nil, false, nil
	}
	stored, err := g.cfg.Store.Latest(key)
	if stored == nil || err != nil {
		return nil, false, err
	}
	if stored.CapturedAt.Before(g.opened) && !req.StoredOnly {
		retry = stored.FailedForNow() && (g.cfg.RetryFailed || req.Kind == ledger.KindDocument)
		// How long robots.txt holds is the evidence's business, not the store's.
		if retry || req.Kind == ledger.KindRobots {
			return nil, stored.FailedForNow(), nil
		}
	}
	resp := &Response{Response: stored}
	if secrets, ok := g.memory.secrets.Load(key); ok {
		resp.Secrets = secrets.(http.Header)
	}
	if stored.Body != "" {
		resp.Content, err = g.cfg.Store.Body(stored.Body)
	}
	return resp, false, err
}

func (g *Gate) remember(req *Request, resp *Response) (err error) {
	if g.fetchedAfresh(req) {
		return nil
	}
	key := req.key()
	if g.cfg.Store == nil {
		g.memory.mu.Lock()
		defer g.memory.mu.Unlock()
		if g.memory.size += len(resp.Content); g.memory.size <= maxMemory {
			held := *resp
			held.Fresh = false
			g.memory.responses.Store(key, &held)
		}
		return nil
	}
	if len(resp.Secrets) > 0 {
		g.memory.secrets.Store(key, resp.Secrets)
	}
	if resp.Failure == nil {
		if resp.Body, err = g.cfg.Store.PutBody(resp.Content); err != nil {
			return err
		}
	}
	return g.cfg.Store.PutResponse(key, resp.Response)
}
