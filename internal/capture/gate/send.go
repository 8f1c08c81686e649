package gate

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptrace"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/andybalholm/brotli"

	"github.com/extract-system-blueprint/esb/internal/base/version"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// UserAgent is how every request introduces itself.
const UserAgent = version.Product + "/" + version.Number + " (a study of how the site is built; obeys robots.txt)"

// The limits of one response.
const (
	MaxBodyBytes = 64 << 20 // on the wire, and again after decompression
	// A request may be silent for this long, and take patience times as long in all.
	pageSilence  = 30 * time.Second
	assetSilence = 10 * time.Second
	patience     = 3
)

// A request is the same whichever view asks, so headers that tell views apart,
// or that would get less than the whole body, are not passed on.
var droppedHeaders = []string{
	"Accept-Encoding", "Connection", "Content-Length", "Host", "If-Modified-Since", "If-None-Match", "If-Range", "Range",
	"Sec-Ch-Ua", "Sec-Ch-Ua-Mobile", "Sec-Ch-Ua-Platform",
}

func fault(reason, format string, args ...any) error {
	return &authz.Refusal{Decision: authz.Denied(reason, format, args...)}
}

// send puts one request on the wire and reads at most allowance bytes of the
// answer, or any number if allowance is negative.
func (g *Gate) send(req *Request, allowance int64) *Response {
	start := time.Now()
	resp := &Response{Fresh: true, Response: &snapshot.Response{Method: req.Method, URL: req.URL.String(), Kind: req.Kind, CapturedAt: start.UTC()}}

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
		err = readBody(resp, answer, allowance, func() { watchdog.Reset(silence) })
		_ = answer.Body.Close()
	}
	resp.DurationMS = milliseconds(time.Since(start))
	if err != nil {
		resp.Content, resp.Failure = nil, g.explain(cmp.Or(context.Cause(ctx), err))
	}
	resp.Size = int64(len(resp.Content))
	return resp
}

func milliseconds(d time.Duration) float64 { return float64(d.Microseconds()/100) / 10 }

func (g *Gate) roundTrip(ctx context.Context, req *Request) (*http.Response, error) {
	out, err := http.NewRequestWithContext(ctx, req.Method, req.URL.String(), bytes.NewReader(req.Body))
	if err != nil {
		return nil, err
	}
	for name, values := range req.Header {
		if !slices.Contains(droppedHeaders, name) {
			out.Header[name] = values
		}
	}
	out.Header.Set("User-Agent", UserAgent)
	out.Header.Set("Accept-Encoding", "gzip, br")
	if out.Header.Get("Accept") == "" {
		out.Header.Set("Accept", "*/*")
		if req.Kind.IsPage() {
			out.Header.Set("Accept", "text/html,application/xhtml+xml,*/*;q=0.8")
		}
	}
	if !g.Live() && out.Header.Get("Cookie") == "" {
		for _, cookie := range g.jar.Cookies(req.URL) {
			out.AddCookie(cookie)
		}
	}
	if out, err = g.route(out); err != nil {
		return nil, err
	}
	return g.transport.RoundTrip(out)
}

// describe records an answer's head, less the values of its cookies and tokens.
func (g *Gate) describe(resp *Response, req *Request, answer *http.Response) {
	resp.Status, resp.Protocol, resp.Header = answer.StatusCode, answer.Proto, answer.Header.Clone()
	resp.Secrets = http.Header{}
	g.jar.SetCookies(req.URL, answer.Cookies())
	for i, cookie := range answer.Header["Set-Cookie"] {
		pair, attributes, hasAttributes := strings.Cut(cookie, ";")
		name := pair[:strings.Index(pair, "=")+1]
		if hasAttributes {
			name += ";" + attributes
		}
		resp.Header["Set-Cookie"][i] = name
		resp.Secrets.Add("Set-Cookie", cookie)
	}
	for name := range resp.Header {
		if lower := strings.ToLower(name); strings.HasSuffix(lower, "-token") || strings.HasSuffix(lower, "csrftoken") || lower == "authorization" {
			resp.Header[name], resp.Secrets[name] = []string{""}, answer.Header[name]
		}
	}
	if state := answer.TLS; state != nil && len(state.PeerCertificates) > 0 {
		leaf := state.PeerCertificates[0]
		resp.TLS = &snapshot.TLS{Version: tls.VersionName(state.Version), Cipher: tls.CipherSuiteName(state.CipherSuite), Issuer: leaf.Issuer.String(), NotAfter: leaf.NotAfter}
	}
}

// unwanted refuses, from the head alone, a body that would only burden the site.
func unwanted(resp *Response) error {
	switch mediaType := resp.MediaType(); {
	case !resp.OK():
	case mediaType == "text/event-stream" || mediaType == "multipart/x-mixed-replace":
		return fault(authz.OpenStream, "it is a stream that does not end (%s)", mediaType)
	case resp.Kind.IsPage() && mediaType != "" && !slices.ContainsFunc([]string{"text/", "image/", "xml", "json", "javascript"}, func(s string) bool { return strings.Contains(mediaType, s) }):
		return fault(authz.NotAPage, "it is %s, not a web page", mediaType)
	case strings.HasPrefix(mediaType, "video/") || strings.HasPrefix(mediaType, "audio/"):
		return fault(authz.NotNeeded, "%s is not needed to show the page", mediaType)
	}
	return nil
}

func readBody(resp *Response, answer *http.Response, allowance int64, alive func()) error {
	if err := unwanted(resp); err != nil || resp.Method == http.MethodHead {
		return err
	}
	tooLarge := fault(authz.TooLarge, "the body is larger than the limit of %d MiB", MaxBodyBytes>>20)
	wire := &meter{Reader: answer.Body, limit: MaxBodyBytes, over: tooLarge, alive: alive}
	if allowance >= 0 && allowance < wire.limit && answer.ContentLength <= wire.limit {
		wire.limit, wire.over = allowance, fault(authz.BudgetSpent, "the body is larger than the %d bytes left in this run's budget", allowance)
	}
	if answer.ContentLength > wire.limit {
		return wire.over
	}
	raw, err := io.ReadAll(wire)
	resp.WireSize = wire.n
	if err != nil || len(raw) == 0 {
		return err
	}
	var plain io.Reader
	switch strings.ToLower(answer.Header.Get("Content-Encoding")) {
	case "gzip", "x-gzip":
		if plain, err = gzip.NewReader(bytes.NewReader(raw)); err != nil {
			return err
		}
	case "br":
		plain = brotli.NewReader(bytes.NewReader(raw))
	default:
		resp.Content = raw
		return nil
	}
	resp.Content, err = io.ReadAll(&meter{Reader: plain, limit: MaxBodyBytes, over: tooLarge, alive: alive})
	return err
}

// meter counts what passes and fails past a limit.
type meter struct {
	io.Reader
	n, limit int64
	over     error
	alive    func()
}

func (m *meter) Read(p []byte) (int, error) {
	n, err := m.Reader.Read(p[:min(int64(len(p)), m.limit-m.n+1)])
	m.alive()
	if m.n += int64(n); m.n > m.limit {
		return n, m.over
	}
	return n, err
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
		return &snapshot.Shortfall{Reason: authz.NetworkError, Detail: "the server does not speak TLS; try http:// in place of https://"}
	}
	return &snapshot.Shortfall{Reason: authz.NetworkError, Detail: err.Error()}
}
