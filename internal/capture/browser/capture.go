package browser

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

const (
	// MaxAccessible is below snapshot.MaxElements, since Chromium takes about a second for each 5,000.
	MaxAccessible = 15_000
	// maxNavigations is how often a page's own script may send the tab elsewhere.
	maxNavigations = 2
)

// CaptureOptions say how a page is rendered.
type CaptureOptions struct {
	Desktop     Size
	Timeout     time.Duration
	Screenshots bool
	// Probe is a JavaScript expression for the page's own world, whose result becomes the render's Globals.
	Probe string
}

// capture is the rendering of one page in its views.
type capture struct {
	browser *Browser
	gate    *gate.Gate
	store   *snapshot.Store
	opts    CaptureOptions
	url     *url.URL
	traffic *traffic
	render  snapshot.Render
	light   [2]string
}

// fatalError is a failure of ours, such as a full disk, and not of the page.
type fatalError struct{ error }

func (e fatalError) Unwrap() error { return e.error }

// Capture renders u on a desktop, on a phone and, if it has one, in its dark
// theme, and stores the result. Whatever the page does becomes a shortfall; an
// error means that the run cannot go on.
func (b *Browser) Capture(ctx context.Context, g *gate.Gate, store *snapshot.Store, u *url.URL, opts CaptureOptions) (*snapshot.Render, error) {
	c := &capture{browser: b, gate: g, store: store, opts: opts, url: u, traffic: newTraffic()}
	c.render = snapshot.Render{URL: u.String(), FinalURL: u.String(), CapturedAt: time.Now().UTC(), Browser: b.Product}
	if !opts.Screenshots {
		c.traffic.fallShort(snapshot.ScreenshotSkipped, "screenshots were not asked for")
	}
	for _, name := range []string{snapshot.Desktop, snapshot.Mobile, snapshot.Dark} {
		if _, mentionsDark := c.traffic.summary(); name == snapshot.Dark && !mentionsDark {
			break
		}
		err := c.view(name)
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if fatal, ok := errors.AsType[fatalError](err); ok {
			return nil, fatal.error
		}
		if err != nil {
			c.traffic.fallShort(reasonOf(err), "the %s view could not be taken: %v", name, err)
			break // another view would only fail as slowly
		}
	}
	c.render.Requests = c.traffic.list()
	c.render.Shortfalls, _ = c.traffic.summary()
	return &c.render, store.PutRender(&c.render)
}

var errTooLarge = errors.New("the page has too many elements")

func reasonOf(err error) string {
	if refusal, ok := gate.AsRefusal(err); ok {
		return refusal.Reason
	}
	switch {
	case errors.Is(err, ErrTimeout):
		return snapshot.PageTimeout
	case errors.Is(err, errTooLarge):
		return snapshot.DOMTooLarge
	}
	return snapshot.RenderFailed
}

// visit loads the page in a new tab and hands it to use. Each view loads afresh,
// because pages decide on width and theme while they load.
func (c *capture) visit(view string, use func(*Tab) error) error {
	var navigations atomic.Int32
	opts := TabOptions{Size: c.opts.Desktop, Dark: view == snapshot.Dark, Timeout: c.opts.Timeout, view: view, traffic: c.traffic}
	if view == snapshot.Mobile {
		opts.Size, opts.Mobile = MobileSize, true
	}
	opts.Review = func(req *gate.Request) *authz.Decision {
		if req.Kind != ledger.KindDocument || req.Hop {
			return nil
		}
		if n := navigations.Add(1) - 1; n > maxNavigations || n > 0 && weburl.ChangesState(req.URL) {
			return new(authz.Denied(authz.NotNeeded, "the page's script tried to leave the page"))
		}
		return nil
	}
	tab, err := c.browser.Open(c.gate, opts)
	if err != nil {
		return err
	}
	defer tab.Close()
	if err = tab.Navigate(c.url); err == nil {
		err = use(tab)
	}
	if fatal := tab.Fatal(); fatal != nil {
		return fatalError{fatal}
	}
	return err
}

func (c *capture) view(name string) error {
	err := c.visit(name, func(tab *Tab) error {
		if name == snapshot.Mobile {
			if err := c.takeVitals(tab); err != nil {
				return err
			}
		}
		return c.takeView(tab, name)
	})
	if err == nil && name == snapshot.Mobile && c.render.Vitals == nil {
		return c.visit(name, c.takeVitals) // everything is stored by now
	}
	return err
}

// takeVitals reads LCP and CLS, unless the load waited for the gate and so measured our own pauses.
func (c *capture) takeVitals(tab *Tab) (err error) {
	tab.mu.Lock()
	waited := tab.fresh > 0
	tab.mu.Unlock()
	if !waited {
		c.render.Vitals, err = Eval[*snapshot.Vitals](tab, vitalsJS, tab.opts.view)
	}
	return err
}

// contents is what js/collect.js reports.
type contents struct {
	URL              string            `json:"url"`
	Title            string            `json:"title"`
	HTML             string            `json:"html"`
	CSS              string            `json:"css"`
	Links            []snapshot.Link   `json:"links"`
	CookieNames      []string          `json:"cookieNames"`
	StorageKeys      []string          `json:"storageKeys"`
	CustomProperties map[string]string `json:"customProperties"`
}

func (c *capture) takeView(tab *Tab, name string) error {
	desktop := name == snapshot.Desktop
	size, overlays, err := c.prepare(tab)
	if err != nil {
		return err
	}
	tab.freeze()
	flat, err := tab.flatten()
	if err != nil {
		return err
	}
	var colours [2]string
	colours[0], colours[1] = look(&flat.layout)
	if name == snapshot.Dark && colours == c.light {
		return nil
	}
	page, err := Eval[contents](tab, collectJS, desktop)
	if err != nil {
		return err
	}
	view := snapshot.View{Name: name, Width: tab.opts.Size.Width, Height: tab.opts.Size.Height, PageWidth: size.Width, PageHeight: size.Height, CustomProperties: page.CustomProperties}
	if c.opts.Screenshots {
		if view.Screenshot, err = c.takePicture(tab, name, size); err != nil {
			return err
		}
	}
	if desktop {
		c.light, c.render.Overlays = colours, overlays
		if err := c.takeDetails(tab, flat, &page, size); err != nil {
			return err
		}
	}
	if view.Layout, err = c.store.PutLayout(&flat.layout); err != nil {
		return fatalError{err}
	}
	c.render.Views = append(c.render.Views, view)
	return nil
}

// prepare leaves the page as a visitor would see it after reading to its end.
func (c *capture) prepare(tab *Tab) (size extent, overlays []snapshot.Overlay, err error) {
	if size, err = tab.measure(); err != nil {
		return size, nil, err
	} else if size.Elements > snapshot.MaxElements {
		return size, nil, errTooLarge
	}
	if overlays, err = tab.HideConsent(); err != nil {
		return size, nil, err
	}
	if err = tab.reveal(); err != nil {
		return size, nil, err
	}
	late, err := tab.HideConsent() // some wait for the first scroll
	if err != nil {
		return size, nil, err
	}
	size, err = tab.measure()
	return size, append(overlays, late...), err
}

func (c *capture) takePicture(tab *Tab, view string, size extent) (string, error) {
	if size.Height > MaxPictureHeight || size.Width > MaxPictureWidth {
		c.traffic.fallShort(snapshot.ScreenshotCut, "the %s page is %d x %d px, and its screenshot stops at %d x %d px",
			view, size.Width, size.Height, min(size.Width, MaxPictureWidth), min(size.Height, MaxPictureHeight))
	}
	if size.Hidden > 0 {
		c.traffic.fallShort(snapshot.InnerScroll, "%d px of a scrolling area are not in the %s screenshot", size.Hidden, view)
	}
	png, err := tab.picture(size)
	if err != nil {
		return "", err
	}
	return c.put(png)
}

func (c *capture) put(data []byte) (string, error) {
	hash, err := c.store.PutBody(data)
	if err != nil {
		return "", fatalError{err}
	}
	return hash, nil
}

// takeDetails records what is read in the desktop view only.
func (c *capture) takeDetails(tab *Tab, flat *flattener, page *contents, size extent) (err error) {
	r := &c.render
	r.FinalURL, r.Title, r.Links = cmp.Or(page.URL, r.URL), page.Title, page.Links
	r.CookieNames, r.StorageKeys = page.CookieNames, page.StorageKeys
	routes, err := tab.Routes()
	if err != nil {
		c.traffic.fallShort(reasonOf(err), "the page's client-side routes could not be read: %v", err)
	}
	for _, route := range routes {
		r.Links = append(r.Links, snapshot.Link{URL: route})
	}
	if r.DOM, err = c.put([]byte(page.HTML)); err != nil {
		return err
	}
	if r.InlineCSS, err = c.put([]byte(page.CSS)); err != nil {
		return err
	}
	// The view is worth keeping even if the page breaks one of these.
	if err := tab.Do(func(ctx context.Context) error { return evaluate(ctx, mainWorld, c.opts.Probe, &r.Globals) }); err != nil {
		c.traffic.fallShort(reasonOf(err), "the page's globals could not be read: %v", err)
	}
	if r.States, err = tab.states(flat); err != nil {
		c.traffic.fallShort(reasonOf(err), "hover and focus styles could not be read: %v", err)
	}
	if size.Elements > MaxAccessible {
		c.traffic.fallShort(snapshot.NoAccessibility, "the page has %d elements, and roles and names are computed up to %d", size.Elements, MaxAccessible)
	} else if err := tab.addRoles(flat); err != nil {
		c.traffic.fallShort(snapshot.NoAccessibility, "roles and names could not be read: %v", err)
	}
	return nil
}
