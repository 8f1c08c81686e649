package recording

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"path/filepath"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// maxUnscrubbed bounds the bodies that are held in memory with their secrets.
const maxUnscrubbed = 64 << 20

// Store puts the answers that g lets in into store, which must scrub with the recording's Vault.
func (r *Recording) Store(ctx context.Context, g *gate.Gate, store *snapshot.Store) error {
	r.answers = answers{store: store, forPages: map[string]*exchange{}, forOthers: map[string]*exchange{}}
	next, held := 0, 0
	err := readFile(ctx, r.path, func(e *entry) error {
		if next++; next > len(r.inFile) {
			return errors.New(r.path + " changed while it was read")
		}
		x := r.inFile[next-1]
		if x == nil || !r.admits(g, x) {
			return nil
		}
		body, _ := e.responseBody(filepath.Dir(r.path))
		if err := r.put(e, x, body); err != nil {
			return err
		}
		// The headers of 200,000 answers would fill the memory, so most are read back from the store.
		switch {
		case x.stored.Body != snapshot.Hash(body) && held+len(body) <= maxUnscrubbed:
			// A body with its secrets needs the header with them: both may name a Content-Security-Policy's nonce.
			x.unscrubbed, held = []byte(r.session.withStandIns.Replace(string(body))), held+len(body)
		case x.location == "": // a redirect needs its real address, which the store may have masked
			x.stored.Header = nil
		}
		return nil
	})
	for _, x := range r.inTime {
		if x.stored != nil {
			r.add(x)
		}
	}
	if err != nil {
		return err
	}
	return r.markLatest()
}

// admits sorts an exchange as the gate would on a live visit. What was done on another site is left out altogether.
func (r *Recording) admits(g *gate.Gate, x *exchange) bool {
	onOtherSite := x.kind == ledger.KindDocument || (x.page != nil && !r.isOnSite(x.page))
	if onOtherSite && !r.isOnSite(x.url) {
		return false
	}
	switch d := g.Screen(gate.Request{Method: x.method, URL: x.url, Kind: x.kind}); {
	case !d.Allowed():
		x.refused = &snapshot.Shortfall{Reason: d.Reason, Detail: d.Detail}
	case x.status == 0:
		x.refused = &snapshot.Shortfall{Reason: authz.NetworkError, Detail: "it got no answer in the recording"}
	default:
		return x.status != http.StatusPartialContent
	}
	return false
}

func (r *Recording) put(e *entry, x *exchange, body []byte) (err error) {
	header, _ := gate.WithoutSecrets(e.responseHeader(body))
	resp := &snapshot.Response{
		Method: x.method, URL: x.url.String(), Kind: x.kind, CapturedAt: x.at, Status: x.status, Protocol: e.protocol(), Header: header,
		Size: int64(len(body)), WireSize: int64(max(0, e.Response.TransferSize)), TTFBMS: max(0, e.Timings.Wait), DurationMS: max(0, e.Time),
		LoggedIn: x.loggedIn,
	}
	if resp.Body, err = r.store.PutBody(body); err != nil {
		return err
	}
	x.stored = resp
	// It gets no key yet. A key is a hash of the request, and that of a login would let its password be guessed.
	return r.store.PutResponse("", resp)
}

// markLatest makes each answer that is replayed the store's own for its URL, as a live visit leaves it.
func (r *Recording) markLatest() error {
	for _, x := range r.inTime {
		isReplayed := r.forPages[x.keys.exact] == x || r.forPages[x.keys.exact] == nil && r.forOthers[x.keys.exact] == x
		if isReplayed && x.method == http.MethodGet && x.lacking == "" {
			if err := r.store.MakeLatest(snapshot.Key(x.method, r.Vault.CleanKnown(x.url.String()), nil), x.stored.ID); err != nil {
				return err
			}
		}
	}
	return nil
}

// Calls returns the recorded calls, forms' submissions too, by the page that made them as weburl.Page spells it.
// Those whose page is not known are under "".
func (r *Recording) Calls() map[string][]snapshot.Attempt {
	calls := map[string][]snapshot.Attempt{}
	for _, x := range r.inTime {
		a := snapshot.Attempt{Method: x.method, URL: x.url.String(), Kind: x.kind, ContentType: x.bodyType, BodyShape: x.bodyShape, Refused: x.refused}
		if x.kind.IsPage() && x.method != http.MethodGet {
			a.Kind = ledger.KindData
		}
		if x.stored != nil {
			a.SnapshotID = x.stored.ID
		}
		isCall := a.Kind == ledger.KindData || a.Kind == ledger.KindStream || a.Kind == ledger.KindBeacon
		if isCall && (x.stored != nil || x.refused != nil) {
			calls[pageKey(x.page)] = append(calls[pageKey(x.page)], a)
		}
	}
	return calls
}

func pageKey(page *url.URL) string {
	if page == nil {
		return ""
	}
	return weburl.Page(page).String()
}

// Bodiless says, by address, why the recording never has the whole answer to a call that succeeded.
func (r *Recording) Bodiless() map[string]string {
	addresses := map[string]string{}
	for _, x := range r.inTime {
		if x.kind == ledger.KindData && x.lacking != "" && x.succeeded() && r.forOthers[x.keys.exact] == x {
			addresses[x.url.String()] = x.lacking
		}
	}
	return addresses
}
