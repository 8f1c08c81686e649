package browser

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/lang/lexicon"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

const (
	// maxNavigations is how often a page's own script may send the tab elsewhere.
	maxNavigations = 2
	// negligibleDelay is less than one pause of the default policy, and than any timeout that a page would set.
	negligibleDelay = 200 * time.Millisecond
	// usualDelay is what any visitor's load may wait for the network.
	usualDelay = time.Second
	// maxLoads allows for a load that fetches the scripts, one that gets far enough
	// to ask for the data, one for the pictures in that data, and a clean one.
	maxLoads = 4
)

// tabOptions set a tab up for the named view of the page.
func (c *capture) tabOptions(view string) TabOptions {
	opts := TabOptions{Size: c.opts.Desktop, Dark: view == snapshot.Dark, Timeout: c.opts.Timeout, Replay: c.opts.Replay, view: view, traffic: c.traffic}
	if view == snapshot.Mobile {
		opts.Size, opts.Mobile = MobileSize, true
	}
	var navigations atomic.Int32
	staying := &atomic.Bool{}
	opts.staying = staying
	opts.Review = func(req *gate.Request) *authz.Decision {
		if req.Kind != ledger.KindDocument || req.Hop {
			return nil
		}
		if n := navigations.Add(1) - 1; n > maxNavigations || staying.Load() || (n > 0 && lexicon.ChangesState(req.URL)) {
			return new(authz.Denied(authz.NotNeeded, "the page's script tried to leave the page"))
		}
		return nil
	}
	return opts
}

// visit loads the page in a new tab and hands it to use. Each view loads afresh,
// because pages decide on width and theme while they load.
func (c *capture) visit(opts TabOptions, use func(*Tab) error) error {
	tab, err := c.browser.Open(c.gate, opts)
	if err != nil {
		return err
	}
	defer tab.Close()
	defer context.AfterFunc(c.ctx, func() { tab.abort(context.Cause(c.ctx)) })()
	if err = tab.Navigate(c.url); err == nil {
		err = use(tab)
	}
	if fatal := tab.Fatal(); fatal != nil {
		return fatalError{fatal}
	}
	return err
}

// tolerance is how long a view's load may wait and still be kept. With no pauses, the
// first load waits only as a visitor's would. The phone's load also gives the vitals.
func (c *capture) tolerance(view string) time.Duration {
	if c.unpaced() && view != snapshot.Mobile {
		return usualDelay
	}
	return negligibleDelay
}
