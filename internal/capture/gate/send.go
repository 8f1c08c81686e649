package gate

import (
	"bytes"
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptrace"
	"strings"
	"sync/atomic"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// A request may be silent for this long, and take patience times as long in all.
const (
	pageSilence  = 30 * time.Second
	assetSilence = 10 * time.Second
	patience     = 3
)

func fault(reason, format string, args ...any) error {
	return &authz.Refusal{Decision: authz.Denied(reason, format, args...)}
}

// send puts one request on the wire and reads as much of the answer as the budget allows.
func (g *Gate) send(req *Request, budget allowance) *Response {
	start := time.Now()
	resp := &Response{Fresh: true, Response: &snapshot.Response{Method: req.Method, URL: req.URL.String(), Kind: req.Kind, Variant: req.variant, CapturedAt: start.UTC()}}

	silence := assetSilence
	if rank(req.Kind) <= rank(ledger.KindSitemap) || !req.safe() {
		silence = pageSilence
	}
	ctx, abort := context.WithCancelCause(g.run)
	defer abort(nil)
	ctx, stop := context.WithTimeoutCause(ctx, patience*silence, fault(authz.Timeout, "the answer had not ended after %v", patience*silence))
	defer stop()
	watchdog := time.AfterFunc(silence, func() { abort(fault(authz.Timeout, "the server was silent for %v", silence)) })
	defer watchdog.Stop()

	// The transport silently sends again when a reused connection dies. The
	// server may have seen the first try, and the ledger would be one short.
	var written atomic.Bool
	ctx = httptrace.WithClientTrace(ctx, &httptrace.ClientTrace{
		WroteHeaders: func() { written.Store(true) },
		TLSHandshakeDone: func(_ tls.ConnectionState, err error) {
			if err != nil {
				abort(handshakeError{err})
			}
		},
		GetConn: func(string) {
			if written.Load() {
				abort(fault(authz.NetworkError, "the server closed the connection without an answer"))
			}
		},
	})

	answer, err := g.roundTrip(ctx, req)
	if err == nil {
		resp.TTFBMS = milliseconds(time.Since(start))
		g.describe(resp, req, answer)
		err = readBody(resp, answer, budget, func() { watchdog.Reset(silence) })
		_ = answer.Body.Close()
	}
	resp.DurationMS = milliseconds(time.Since(start))
	if err != nil {
		resp.Content, resp.Failure = nil, g.explain(cmp.Or(context.Cause(ctx), err))
	}
	g.learnFromAnswer(resp)
	resp.Size = int64(len(resp.Content))
	return resp
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()/100) / 10 }

func (g *Gate) roundTrip(ctx context.Context, req *Request) (*http.Response, error) {
	out, err := http.NewRequestWithContext(ctx, req.Method, req.URL.String(), bytes.NewReader(req.Body))
	if err != nil {
		return nil, err
	}
	out.Header = req.header()
	if req.Kind == ledger.KindStylesheet && !g.Evidence().InScope(weburl.Origin(req.URL)) {
		out.Header.Set("User-Agent", out.UserAgent()+engine)
	}
	if !g.Live() || g.session.Load() != nil {
		g.addCookies(out)
	}
	if out, err = g.route(out); err != nil {
		return nil, err
	}
	return g.transport.RoundTrip(out)
}

// describe records an answer's head, less the values of its cookies and tokens.
func (g *Gate) describe(resp *Response, req *Request, answer *http.Response) {
	resp.Status, resp.Protocol = answer.StatusCode, answer.Proto
	resp.Header, resp.Secrets = WithoutSecrets(answer.Header)
	resp.Variant = cmp.Or(req.variant, req.variantOf(resp.Response))
	g.jar.SetCookies(req.URL, answer.Cookies())
	if state := answer.TLS; state != nil && len(state.PeerCertificates) > 0 {
		leaf := state.PeerCertificates[0]
		resp.TLS = &snapshot.TLS{Version: tls.VersionName(state.Version), Cipher: tls.CipherSuiteName(state.CipherSuite), Issuer: leaf.Issuer.String(), NotAfter: leaf.NotAfter}
	}
}

// HandshakeFailed opens the detail of a network error that came from a server which is up.
const HandshakeFailed = "the TLS handshake failed"

type handshakeError struct{ error }

func (e handshakeError) Error() string { return HandshakeFailed + ": " + e.error.Error() }
func (e handshakeError) Unwrap() error { return e.error }

// WithoutSecrets splits an answer's header into what may be stored, and the cookies and tokens with their values.
func WithoutSecrets(sent http.Header) (kept, secrets http.Header) {
	kept, secrets = sent.Clone(), http.Header{}
	for i, cookie := range sent["Set-Cookie"] {
		pair, attributes, hasAttributes := strings.Cut(cookie, ";")
		name := pair[:strings.Index(pair, "=")+1]
		if hasAttributes {
			name += ";" + attributes
		}
		kept["Set-Cookie"][i] = name
		secrets.Add("Set-Cookie", cookie)
	}
	for name := range kept {
		if lower := strings.ToLower(name); strings.HasSuffix(lower, "-token") || strings.HasSuffix(lower, "csrftoken") || lower == "authorization" {
			kept[name], secrets[name] = []string{""}, sent[name]
		}
	}
	return kept, secrets
}

func (g *Gate) explain(err error) *snapshot.Shortfall {
	if g.run.Err() != nil {
		return &snapshot.Shortfall{Reason: authz.Interrupted, Detail: "the run was interrupted"}
	}
	if refusal, ok := AsRefusal(err); ok {
		return &snapshot.Shortfall{Reason: refusal.Reason, Detail: refusal.Detail}
	}
	if bad, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return &snapshot.Shortfall{Reason: authz.Certificate, Detail: fmt.Sprintf("the TLS certificate is not valid: %v", bad.Err)}
	}
	if _, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		return &snapshot.Shortfall{Reason: authz.NetworkError, Detail: HandshakeFailed + ": the server does not speak TLS; try http:// in place of https://"}
	}
	return &snapshot.Shortfall{Reason: authz.NetworkError, Detail: err.Error()}
}
