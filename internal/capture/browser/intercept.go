package browser

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

var kinds = map[network.ResourceType]ledger.Kind{
	network.ResourceTypeDocument:           ledger.KindFrame,
	network.ResourceTypeStylesheet:         ledger.KindStylesheet,
	network.ResourceTypeScript:             ledger.KindScript,
	network.ResourceTypeImage:              ledger.KindImage,
	network.ResourceTypeFont:               ledger.KindFont,
	network.ResourceTypeXHR:                ledger.KindData,
	network.ResourceTypeFetch:              ledger.KindData,
	network.ResourceTypeMedia:              ledger.KindMedia,
	network.ResourceTypeTextTrack:          ledger.KindMedia,
	network.ResourceTypePrefetch:           ledger.KindPrefetch,
	network.ResourceTypeManifest:           ledger.KindPrefetch,
	network.ResourceTypeEventSource:        ledger.KindStream,
	network.ResourceTypePing:               ledger.KindBeacon,
	network.ResourceTypeCSPViolationReport: ledger.KindBeacon,
}

func (t *Tab) kindOf(e *fetch.EventRequestPaused, h http.Header) ledger.Kind {
	purpose := h.Get("Sec-Purpose") + h.Get("Purpose") + h.Get("X-Sec-Purpose")
	switch kind, known := kinds[e.ResourceType]; {
	// A service worker's first act is to download the whole app.
	case strings.Contains(purpose, "prefetch") || h.Get("Next-Router-Prefetch") != "" || h.Get("Service-Worker") != "":
		return ledger.KindPrefetch
	case h.Get("Accept") == "text/event-stream":
		return ledger.KindStream
	case kind == ledger.KindFrame && e.FrameID == t.frame:
		return ledger.KindDocument
	case known:
		return kind
	}
	return ledger.KindOther
}

func requestOf(r *network.Request) (req gate.Request, err error) {
	req = gate.Request{Method: r.Method, Header: headerOf(r.Headers)}
	for _, part := range r.PostDataEntries {
		req.Body = append(req.Body, part.Bytes...)
	}
	req.URL, err = weburl.Absolute(r.URL)
	return req, err
}

func headerOf(headers network.Headers) http.Header {
	h := http.Header{}
	for name, value := range headers {
		h.Set(name, fmt.Sprint(value))
	}
	return h
}

// intercept takes a paused request, in the order of arrival, and answers it in the background.
func (t *Tab) intercept(e *fetch.EventRequestPaused) {
	b := t.browser
	req, err := requestOf(e.Request)
	req.Kind, req.Hop = t.kindOf(e, req.Header), e.RedirectedRequestID != ""
	req.View = gate.View{Phone: t.opts.Mobile, Dark: t.opts.Dark}
	if length := len(e.Request.URL); length > weburl.MaxLength {
		t.currentTraffic().FallShort(snapshot.URLTooLong, "the page asked for a URL of %d bytes, and one is sent up to %d", length, weburl.MaxLength)
	}
	// The tab's icon is the browser's wish, not the page's.
	if icon := req.Kind == ledger.KindOther && strings.HasPrefix(req.Header.Get("Accept"), "image/"); icon || err != nil {
		b.answering.Go(func() { b.fail(e.RequestID, network.ErrorReasonBlockedByClient) })
		return
	}
	if req.Method == http.MethodOptions && req.Header.Get("Access-Control-Request-Method") != "" {
		b.answering.Go(func() { b.fulfil(preflight(e.RequestID, req.Header)) })
		return
	}
	times := t.begin(identity(&req))
	b.answering.Go(func() {
		defer t.end()
		asked := time.Now()
		resp, err := t.answer(e, &req, times)
		if err == nil {
			t.noteDelay(&req, resp, asked)
		}
		refusal, refused := gate.AsRefusal(err)
		t.mu.Lock()
		if req.Kind == ledger.KindDocument {
			t.document = Document{Count: t.document.Count + 1, Method: req.Method, URL: req.URL.String(), Refusal: refusal}
			if err == nil {
				t.document.Status = resp.Status
			}
		}
		if err != nil && !refused && t.ctx.Err() == nil {
			t.fatal = err
			t.abort(err)
		}
		t.mu.Unlock()
		switch {
		case err == nil:
			b.fulfil(fulfilment(e.RequestID, &req, resp))
		case req.Kind.IsPage():
			b.fail(e.RequestID, network.ErrorReasonAborted) // unlike a failure, this leaves the page in place
		case req.Kind == ledger.KindData && t.isSealed():
			time.AfterFunc(t.heldFor(), func() { b.fail(e.RequestID, network.ErrorReasonBlockedByClient) })
		default:
			b.fail(e.RequestID, network.ErrorReasonBlockedByClient)
		}
	})
}

func (t *Tab) answer(e *fetch.EventRequestPaused, req *gate.Request, times int) (*gate.Response, error) {
	t.mu.Lock()
	if t.sealed {
		t.mu.Unlock()
		return t.answerSealed(req)
	}
	traffic := t.traffic
	req.Send, req.StoredOnly = t.sends[string(e.RedirectedRequestID)], t.frozen
	t.mu.Unlock()

	var against *authz.Decision
	if req.Kind == ledger.KindFrame {
		against = t.judgeFrame(e.FrameID, req.URL)
	}
	if against == nil && t.opts.Review != nil {
		against = t.opts.Review(req)
	}
	if t.replaying.Load() {
		return t.replay(req, against)
	}
	if req.Send {
		t.mu.Lock()
		t.sends[string(e.RequestID)] = true
		t.mu.Unlock()
	} else if against == nil {
		against = traffic.admit(req, times, t.gate.Live())
	}
	var resp *gate.Response
	var err error
	if against != nil {
		err = t.gate.Refuse(*req, *against)
	} else {
		resp, err = t.fetchInTurn(req)
	}
	traffic.record(t.opts.View, req, resp, err)
	if err == nil && t.opts.Observe != nil {
		t.opts.Observe(req, resp)
	}
	return resp, err
}

// judgeFrame refuses a popup, and another origin's frame that nobody can see.
func (t *Tab) judgeFrame(frame cdp.FrameID, u *url.URL) *authz.Decision {
	ctx, cancel := context.WithTimeout(t.ctx, t.opts.Timeout)
	defer cancel()
	owner, err := chromedp.Call(ctx, dom.GetFrameOwner, dom.GetFrameOwnerParams{FrameID: frame})
	if err != nil {
		return new(authz.Denied(authz.NotNeeded, "another window is not part of the page"))
	}
	if t.gate.Evidence().InScope(weburl.Origin(u)) {
		return nil
	}
	box, err := chromedp.Call(ctx, dom.GetBoxModel, dom.GetBoxModelParams{BackendNodeID: owner.BackendNodeID})
	const speck = 5 // a 1 x 1 frame with its default border
	if err != nil || box.Model.Width <= speck || box.Model.Height <= speck {
		return new(authz.Denied(authz.NotNeeded, "a hidden frame of another origin is not needed to show the page"))
	}
	return nil
}

// noteStream records a WebSocket or WebTransport, which Chromium cannot open.
func (t *Tab) noteStream(address string) {
	u, err := url.Parse(address)
	if err != nil || t.isSealed() {
		return
	}
	u.User = nil
	req := gate.Request{Method: http.MethodGet, URL: u, Kind: ledger.KindStream}
	against := authz.Denied(authz.OpenStream, "a connection that stays open would hold the origin's one slot")
	if t.replaying.Load() {
		_, _ = t.replay(&req, &against) // it only notes the refusal
		return
	}
	err = t.gate.Refuse(req, against)
	t.currentTraffic().record(t.opts.View, &req, nil, err)
}

// preflight says yes for the server: the request that follows meets the gate anyway.
func preflight(id fetch.RequestID, h http.Header) fetch.FulfillRequestParams {
	return fetch.FulfillRequestParams{RequestID: id, ResponseCode: http.StatusNoContent, ResponseHeaders: []*fetch.HeaderEntry{
		{Name: "Access-Control-Allow-Origin", Value: h.Get("Origin")},
		{Name: "Access-Control-Allow-Credentials", Value: "true"},
		{Name: "Access-Control-Allow-Methods", Value: h.Get("Access-Control-Request-Method")},
		{Name: "Access-Control-Allow-Headers", Value: h.Get("Access-Control-Request-Headers")},
	}}
}

// The body is already decoded, and the rest would only make Chromium try other ways out.
var withheldHeaders = []string{"Content-Encoding", "Content-Length", "Transfer-Encoding", "Set-Cookie", "Alt-Svc", "Strict-Transport-Security", "Nel", "Report-To"}

func fulfilment(id fetch.RequestID, req *gate.Request, resp *gate.Response) fetch.FulfillRequestParams {
	header := resp.Header.Clone()
	if header == nil {
		header = http.Header{}
	}
	for _, name := range withheldHeaders {
		header.Del(name)
	}
	for name, values := range resp.Secrets {
		header[name] = values
	}
	// An asset may have been fetched before the browser asked, with no Origin to answer.
	asset := slices.Contains([]ledger.Kind{ledger.KindScript, ledger.KindStylesheet, ledger.KindFont, ledger.KindImage}, req.Kind)
	if origin := req.Header.Get("Origin"); origin != "" && asset && !resp.Fresh {
		header.Set("Access-Control-Allow-Origin", origin)
		header.Set("Access-Control-Allow-Credentials", "true")
	}
	params := fetch.FulfillRequestParams{RequestID: id, ResponseCode: int64(resp.Status), ResponsePhrase: "-", Body: resp.Content}
	if phrase := http.StatusText(resp.Status); phrase != "" {
		params.ResponsePhrase = phrase
	}
	for name, values := range header {
		for _, value := range values {
			params.ResponseHeaders = append(params.ResponseHeaders, &fetch.HeaderEntry{Name: name, Value: value})
		}
	}
	return params
}

func shortfall(refusal *authz.Refusal) *snapshot.Shortfall {
	return &snapshot.Shortfall{Reason: refusal.Reason, Detail: refusal.Detail}
}
