// Package browser drives a headless Chromium that cannot reach the network:
// each of its requests is paused and answered by the gate. It knows tabs, and nothing
// of what a page means: package stage makes one ready, and package render records it.
package browser

import (
	"context"
	"strconv"
	"strings"
	"sync"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"

	"github.com/extract-system-blueprint/esb/internal/capture/gate"
)

// Browser is one Chromium process. Several of its tabs may be open at once.
type Browser struct {
	// Product is the browser's name and version.
	Product string
	// Prepare, if set, is given each new tab before its first page, to hand it a session.
	Prepare func(*Tab) error

	ctx       context.Context
	userAgent string
	paintsAll bool // see LaunchToCapture
	stop      func()
	owners    owners
	answering sync.WaitGroup
}

// flags are added to chromedp's own. It passes --no-sandbox itself, and only as root.
var flags = map[string]any{
	// Fetch interception misses WebSocket, WebTransport, preconnect, speculation
	// rules, WebRTC and Chromium's own calls. These three close them.
	"host-resolver-rules":       "MAP * ~NOTFOUND",
	"no-proxy-server":           true,
	"webrtc-ip-handling-policy": "disable_non_proxied_udp",

	"disable-features": strings.Join([]string{
		// Frames stay in the page's process, so that one DOM snapshot holds them all.
		"IsolateOrigins", "site-per-process", "IsolateSandboxedIframes",
		// The gate alone judges addresses and schemes.
		"LocalNetworkAccessChecks", "HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable",
		"WebRtcHideLocalIpsWithMdns", "Prerender2", "BackForwardCache", "Translate", "MediaRouter", "OptimizationHints",
		"AutofillServerCommunication", "PaintHolding", "SpareRendererForSitePerProcess",
		// Each window would render the address bar's popups, which takes as long as a page.
		"WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "InitialWebUI", "PreloadTopChromeWebUI",
	}, ","),
	"disable-site-isolation-trials": true,
	"disable-popup-blocking":        false,
	"block-new-web-contents":        true,
	"disable-component-update":      true,
	"disable-quic":                  true,
	"disable-gpu":                   true,
	// Without this, a large picture with decoding="async" is often blank in a screenshot.
	"disable-checker-imaging": true,
}

// withMouse are Blink's settings for one. Headless has none, so (hover: hover) would be false.
const withMouse = "primaryHoverType=2,availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4"

func start(ctx context.Context, path string, paintsAll bool) (*Browser, error) {
	scratch, err := newScratch()
	if err != nil {
		return nil, err
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.Env("TMPDIR="+scratch.dir), chromedp.UserDataDir(scratch.profile()))
	for name, value := range flags {
		options = append(options, chromedp.Flag(name, value))
	}
	options = append(options, chromedp.Flag("blink-settings", withMouse+",mainFrameClipsContent="+strconv.FormatBool(!paintsAll)))
	quiet := func(string, ...any) {}
	ctx, stopAllocator := chromedp.NewExecAllocator(ctx, options...)
	ctx, stopBrowser := chromedp.NewContext(ctx, chromedp.WithErrorf(quiet), chromedp.WithLogf(quiet))
	b := &Browser{ctx: ctx, paintsAll: paintsAll}
	b.stop = sync.OnceFunc(func() {
		stopBrowser()
		stopAllocator()
		b.answering.Wait()
		scratch.remove()
	})
	if err := b.intercept(); err != nil {
		b.Close()
		return nil, err
	}
	return b, nil
}

// intercept enables Fetch on the browser's session, since a page's session
// misses popups and workers.
func (b *Browser) intercept() error {
	about, err := chromedp.CallBrowser(b.ctx, cdpbrowser.GetVersion, cdp.Empty{})
	if err != nil {
		return err
	}
	// Scripts that sniff the browser keep working; the server is told gate.UserAgent alone.
	b.Product, b.userAgent = about.Product, gate.UserAgent+" "+strings.Replace(about.UserAgent, "HeadlessChrome", "Chrome", 1)
	paused := chromedp.BrowserEvents(b.ctx, fetch.RequestPaused)
	b.answering.Go(func() {
		for event, err := range paused {
			if err != nil {
				return
			}
			b.route(&event)
		}
	})
	_, err = chromedp.CallBrowser(b.ctx, fetch.Enable, fetch.EnableParams{})
	return err
}

// Alive reports whether the process still runs.
func (b *Browser) Alive() bool { return b.ctx.Err() == nil }

// Close ends the process, waits for requests on the wire, and removes the profile.
func (b *Browser) Close() { b.stop() }

// fail and fulfil ignore errors: the page may have dropped the request meanwhile.
func (b *Browser) fail(id fetch.RequestID, reason network.ErrorReason) {
	_, _ = chromedp.CallBrowser(b.ctx, fetch.FailRequest, fetch.FailRequestParams{RequestID: id, ErrorReason: reason})
}

func (b *Browser) fulfil(params fetch.FulfillRequestParams) {
	if _, err := chromedp.CallBrowser(b.ctx, fetch.FulfillRequest, params); err != nil {
		b.fail(params.RequestID, network.ErrorReasonFailed) // an answer that Chromium rejects must not hang the page
	}
}
