package render

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/capture/stage"
	"github.com/extract-system-blueprint/esb/internal/capture/timing"
	"github.com/extract-system-blueprint/esb/internal/lang/lexicon"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

const (
	// maxNavigations is how often a page's own script may send the tab elsewhere.
	maxNavigations = 2
	// maxLoads allows for a load that fetches the scripts, one that gets far enough
	// to ask for the data, one for the pictures in that data, and a clean one.
	maxLoads = 4
)

//go:embed js/vitals.js
var vitalsJS string

// load is the page in a new tab, for one view. Each view loads afresh,
// because pages decide on width and theme while they load.
type load struct {
	*capture
	plan   plan
	tab    *browser.Tab
	isLast bool // it is kept even if it waits

	navigations atomic.Int32
	arrived     atomic.Bool // after which the page may not leave

	appearance stage.Appearance // as the page arrived
	vitals     *snapshot.Vitals
	theme      *snapshot.ThemeSwitch
	page       *stage.Page
}

// take records a view from a load that did not have to wait. The gate's pauses
// are ours: they make a page's calls time out. A load that waited has filled the store for the next.
func (c *capture) take(p plan) *taken {
	var excused map[string]bool
	hasStalled := false
	for number := 1; ; number++ {
		l := &load{capture: c, plan: p, isLast: number == maxLoads}
		t := &taken{name: p.name}
		t.err = l.inNewTab(excused, func() error { return l.fill(t) })
		// Once in a few hundred pictures, Chromium never delivers one of a page that is well.
		if errors.Is(t.err, errPictureStalled) && !hasStalled && !l.isLast {
			hasStalled = true
		} else if !errors.Is(t.err, errWaited) {
			return t
		}
		excused = l.tab.Delayed().Endpoints
	}
}

// errWaited ends a load that is not kept.
var errWaited = errors.New("the load waited for the network")

var errPictureStalled = fmt.Errorf("no screenshot came: %w", browser.ErrTimeout)

// fill takes the view of the loaded page.
func (l *load) fill(t *taken) error {
	spoilt := l.plan.spoilsVitals(l.tab.Delayed())
	if spoilt && l.plan.unpaced && !l.isLast {
		return errWaited // the next load can afford to wait for what scrolling brings in
	}
	err := l.prepare()
	if errors.Is(err, stage.ErrNoDarkTheme) {
		t.shortfalls = slices.DeleteFunc(l.tab.Shortfalls(), func(s snapshot.Shortfall) bool { return s.Reason != snapshot.ThemeNotShown })
		return nil
	} else if err != nil {
		return err
	}
	if spoilt || l.plan.spoilsView(l.tab.Delayed()) {
		if !l.isLast {
			return errWaited
		}
		l.tab.FallShort(snapshot.StillBusy, "the %s page asked for new files in each of %d loads, so its picture may show the effect of waiting", l.plan.name, maxLoads)
	}
	t.view, err = l.record()
	t.shortfalls, t.missing = l.tab.Shortfalls(), l.tab.Missing()
	return err
}

// phase starts the timer of one of the view's phases.
func (l *load) phase(name string) (stop func()) { return timing.Start(l.plan.name, name) }

// inNewTab loads the page and calls use. See browser.TabOptions for excused.
func (l *load) inNewTab(excused map[string]bool, use func() error) (err error) {
	stop := l.phase("open")
	l.tab, err = l.browser.Open(l.gate, browser.TabOptions{
		Size: l.plan.size, Mobile: l.plan.phone, Dark: l.plan.dark, Timeout: l.opts.Timeout, Replay: l.opts.Replay, Review: l.review,
		Steady: true, View: l.plan.name, Traffic: l.traffic, Excused: excused,
	})
	stop()
	if err != nil {
		return err
	}
	defer func() {
		defer l.phase("close")()
		l.tab.Close()
	}()
	defer context.AfterFunc(l.ctx, func() { l.tab.Abort(context.Cause(l.ctx)) })()
	if err = l.navigate(); err == nil {
		err = use()
	}
	if fatal := l.tab.Fatal(); fatal != nil {
		return fatalError{fatal}
	}
	return err
}

func (l *load) navigate() error {
	defer l.phase("load")()
	if l.plan.tree {
		if err := l.tab.BeforeEachPage(librariesJS); err != nil {
			return err
		}
	}
	return l.tab.Navigate(l.url)
}

// review keeps the page's scripts from leading the tab away.
func (l *load) review(req *gate.Request) *authz.Decision {
	if req.Kind != ledger.KindDocument || req.Hop {
		return nil
	}
	earlier := l.navigations.Add(1) - 1
	if earlier > maxNavigations || l.arrived.Load() || (earlier > 0 && lexicon.ChangesState(req.URL)) {
		return new(authz.Denied(authz.NotNeeded, "the page's script tried to leave the page"))
	}
	return nil
}

// prepare leaves the page as a visitor would see it after reading to its end. In
// a dark tab the error is stage.ErrNoDarkTheme if the page stays as it is in a light one.
func (l *load) prepare() (err error) {
	if err := l.arrive(); err != nil {
		return err
	}
	// Another view may begin once it would not wait for the same files.
	if l.plan.leads && l.plan.unpaced {
		l.first.set(&l.appearance)
	}
	if l.plan.dark {
		light := l.light.get()
		stop := l.phase("theme")
		l.theme, err = stage.Darken(l.tab, light, l.appearance)
		if stop(); err != nil {
			return err
		}
	}
	defer l.phase("lay-open")()
	if l.page, err = stage.LayOpen(l.tab); err == nil && l.plan.leads {
		l.first.set(&l.appearance)
	}
	return err
}

func (l *load) arrive() (err error) {
	defer l.phase("arrive")()
	if l.plan.vitals { // before we move anything
		if l.vitals, err = browser.Eval[*snapshot.Vitals](l.tab, vitalsJS, l.plan.name); err != nil {
			return err
		}
	}
	l.appearance, err = stage.AwaitContent(l.tab)
	l.arrived.Store(true)
	return err
}
