package browser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/inspector"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"

	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

// DefaultTimeout bounds one step in a tab. Time spent waiting for the gate does not count.
const DefaultTimeout = 30 * time.Second

// Size is a viewport in CSS pixels.
type Size struct{ Width, Height int }

// The default viewports.
var (
	DesktopSize = Size{1440, 900}
	MobileSize  = Size{390, 844}
)

// TabOptions set up a tab; the zero value is a light desktop.
type TabOptions struct {
	Size    Size
	Mobile  bool
	Dark    bool
	Timeout time.Duration
	// Review, if set, sees each request before the gate does, from several
	// goroutines. It may set Send, or refuse by returning a Decision. A request of
	// KindDocument is a navigation of the tab itself.
	Review func(req *gate.Request) *authz.Decision
	// Observe, if set, sees each answer before the page does, from several goroutines.
	Observe func(req *gate.Request, resp *gate.Response)
	// Confirm, if set, answers the page's confirm(), which is otherwise declined.
	Confirm func(message string) bool
	// Replay makes the gate answer from its store alone: nothing is sent, and
	// nothing reaches the ledger. Tab.Missing lists what the store lacked.
	Replay bool
	// Steady makes the page hold still: no carousel turns, and chance is seeded.
	Steady bool

	// Traffic, if set, is shared by the tabs that show one page, and lists this one's requests under View.
	Traffic *Traffic
	View    string
	// Excused are the data paths that Delayed gave for the load before. A page that waits for
	// them again puts a new value into each call, so no further load would find them stored.
	Excused map[string]bool
}

// Tab is a page with cookies and storage of its own, which end with it.
type Tab struct {
	browser *Browser
	gate    *gate.Gate
	opts    TabOptions
	ctx     context.Context
	abort   context.CancelCauseFunc
	close   func()
	frame   cdp.FrameID
	profile cdp.BrowserContextID
	// replaying starts as TabOptions.Replay, and never turns false.
	replaying atomic.Bool

	mu         sync.Mutex
	traffic    *Traffic
	pending    int           // requests that the gate has not answered
	idle       chan struct{} // closed when pending falls to zero
	activity   int           // grows with each new request, and each answer that comes late
	delay      delay
	missing    []snapshot.Attempt
	shortfalls []snapshot.Shortfall
	sealed     bool      // the page is being pressed for its tree
	heldUntil  time.Time // when the calls of a sealed page stop waiting
	unsent     []string  // what it has asked for in vain since
	frozen     bool
	images     imageQueue
	transit    transit
	asked      map[string]int  // how often each request was made since the last Navigate
	sends      map[string]bool // ids of submissions, whose redirects belong to them
	document   Document
	dialogs    []string
	routes     []string
	fatal      error
}

// Document is the outcome of the tab's latest navigation.
type Document struct {
	// Count is how many navigations the tab has attempted, redirect hops included.
	Count  int
	Method string
	URL    string
	Status int
	// Refusal is set if the gate did not let it through; the tab then still shows the page before.
	Refusal *authz.Refusal
}

// Open returns a new tab whose requests g answers.
func (b *Browser) Open(g *gate.Gate, opts TabOptions) (*Tab, error) {
	opts.Size, opts.Timeout = cmp.Or(opts.Size, DesktopSize), cmp.Or(opts.Timeout, DefaultTimeout)
	t := &Tab{browser: b, gate: g, opts: opts, traffic: cmp.Or(opts.Traffic, NewTraffic()), transit: newTransit(), asked: map[string]int{}, sends: map[string]bool{}}
	t.replaying.Store(opts.Replay)
	t.delay = delay{endpoints: map[string]bool{}}
	ctx, closeTab := chromedp.NewContext(b.ctx, chromedp.WithNewBrowserContext(), chromedp.WithRuntimeDisabled())
	t.ctx, t.abort = context.WithCancelCause(ctx)
	t.close = closeTab
	err := t.prepare(ctx)
	if err == nil && b.Prepare != nil {
		err = b.Prepare(t)
	}
	if err != nil {
		t.Close()
		return nil, err
	}
	b.owners.add(t)
	return t, nil
}

func (t *Tab) prepare(ctx context.Context) error {
	if err := chromedp.Listen(ctx, t.onEvent); err != nil {
		return err
	}
	c := chromedp.FromContext(ctx)
	t.frame, t.profile = cdp.FrameID(c.Target.TargetID), c.BrowserContextID
	scheme := "light"
	if t.opts.Dark {
		scheme = "dark"
	}
	_, err := chromedp.CallBrowser(ctx, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "deny", BrowserContextID: c.BrowserContextID})
	if err == nil && t.opts.Steady {
		err = inject(ctx, "", steadyJS)
	}
	return errors.Join(err,
		t.resize(ctx, t.opts.Size),
		do(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}}),
		inject(ctx, "", watchJS, t.opts.Steady),
		inject(ctx, "", restJS),
		do(ctx, emulation.SetUserAgentOverride, t.browser.introduction(t.opts.Mobile)),
		inject(ctx, worldName, holdJS, false),
		t.enableTouch(ctx))
}

func (t *Tab) enableTouch(ctx context.Context) error {
	if !t.opts.Mobile {
		return nil // turning touch off would also turn the emulated mouse off
	}
	return do(ctx, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true})
}

func do[P, R any](ctx context.Context, cmd cdp.Command[P, R], params P) error {
	_, err := chromedp.Call(ctx, cmd, params)
	return err
}

// Size is the size of the window that the tab was opened with.
func (t *Tab) Size() Size { return t.opts.Size }

// IsPhone reports whether the tab was opened as a phone's.
func (t *Tab) IsPhone() bool { return t.opts.Mobile }

// Resize gives the window another size.
func (t *Tab) Resize(size Size) error {
	return t.Do(func(ctx context.Context) error { return t.resize(ctx, size) })
}

func (t *Tab) resize(ctx context.Context, size Size) error {
	return do(ctx, emulation.SetDeviceMetricsOverride, emulation.SetDeviceMetricsOverrideParams{
		Width: int64(size.Width), Height: int64(size.Height), DeviceScaleFactor: 1, Mobile: t.opts.Mobile,
	})
}

// onEvent runs in chromedp's read loop, so it must not wait for the browser.
func (t *Tab) onEvent(event any) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.transit.note(event) {
		t.activity++
	}
	switch e := event.(type) {
	case *page.EventJavascriptDialogOpening:
		if len(t.dialogs) < maxListed {
			t.dialogs = append(t.dialogs, e.Message)
		}
		go func() {
			// Leaving a page is our own wish.
			accept := e.Type == page.DialogTypeBeforeunload || e.Type == page.DialogTypeConfirm && t.opts.Confirm != nil && t.opts.Confirm(e.Message)
			_ = do(t.ctx, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{Accept: accept})
		}()
	case *page.EventFrameAttached:
		t.browser.owners.claim(e.FrameID, t)
	case *page.EventNavigatedWithinDocument:
		if e.FrameID == t.frame && len(t.routes) < maxListed {
			t.routes = append(t.routes, e.URL)
		}
	case *network.EventWebSocketCreated:
		go t.noteStream(e.URL)
	case *network.EventWebTransportCreated:
		go t.noteStream(e.URL)
	case *inspector.EventTargetCrashed:
		t.abort(errCrashed)
	}
}

const maxListed = 100

var errCrashed = errors.New("the page crashed its browser tab")

// ErrTimeout ends a step that ran past the tab's timeout.
var ErrTimeout = errors.New("the page did not respond in time")

// Close ends the tab and drops its cookies.
func (t *Tab) Close() {
	t.abort(nil)
	t.close()
	t.browser.owners.remove(t)
}

// Abort fails the step that is running, and all later ones, with cause.
func (t *Tab) Abort(cause error) { t.abort(cause) }

// Do runs step with a chromedp context for this tab, under the tab's timeout.
func (t *Tab) Do(step func(ctx context.Context) error) error {
	ctx, cancel := context.WithCancelCause(t.ctx)
	defer cancel(nil)
	go func() {
		const tick = 100 * time.Millisecond
		ticker := time.NewTicker(tick)
		defer ticker.Stop()
		for spent := time.Duration(0); spent < t.opts.Timeout; {
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
			}
			if pending, _ := t.load(); pending == 0 {
				spent += tick
			}
		}
		cancel(ErrTimeout)
	}()
	err := step(ctx)
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	return cmp.Or(t.Fatal(), err)
}

func (t *Tab) load() (pending, activity int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.pending, t.activity
}

// Fatal returns the error, such as a full disk, with which the gate can no longer work.
func (t *Tab) Fatal() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.fatal
}

// NewPage starts the limits of one page afresh, for a change of page that loads no document.
func (t *Tab) NewPage() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.document.Refusal = nil
	clear(t.asked)
	t.shortfalls = nil
	if t.opts.Traffic == nil {
		t.traffic = NewTraffic()
	}
}

// Navigate loads u and lets it settle. If the gate refuses u or a redirect from
// it, the error is that *authz.Refusal.
func (t *Tab) Navigate(u *url.URL) error {
	t.NewPage()
	err := t.Do(func(ctx context.Context) error {
		result, err := chromedp.Call(ctx, page.Navigate, page.NavigateParams{URL: u.String()})
		switch doc := t.Document(); {
		case err != nil || result.ErrorText == "":
			return err
		case doc.Refusal != nil:
			return doc.Refusal
		case doc.Status >= 400:
			return nil // Chromium shows its own page for an error with no body
		}
		return errors.New(result.ErrorText)
	})
	if err != nil {
		return err
	}
	return t.Settle()
}

// Document describes the tab's latest navigation.
func (t *Tab) Document() Document {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.document
}

// Dialogs returns, and forgets, the messages of the alerts and confirms that were dismissed.
func (t *Tab) Dialogs() []string {
	t.mu.Lock()
	defer t.mu.Unlock()
	dialogs := t.dialogs
	t.dialogs = nil
	return dialogs
}

// Routes returns the URLs that the page's router declares, and those that it has pushed to the history.
func (t *Tab) Routes() (routes []string, err error) {
	routes, err = EvalInPage[[]string](t, routesJS)
	t.mu.Lock()
	defer t.mu.Unlock()
	return append(routes, t.routes...), err
}

// Attempts returns the requests since the last Navigate, each once.
func (t *Tab) Attempts() []snapshot.Attempt { return t.currentTraffic().Attempts() }

func (t *Tab) currentTraffic() *Traffic {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.traffic
}

// FallShort notes what this load lacks.
func (t *Tab) FallShort(reason, format string, args ...any) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.shortfalls = append(t.shortfalls, snapshot.Shortfall{Reason: reason, Detail: fmt.Sprintf(format, args...)})
}

// Shortfalls returns what the page lacks since the last Navigate.
func (t *Tab) Shortfalls() []snapshot.Shortfall {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.shortfalls)
}
