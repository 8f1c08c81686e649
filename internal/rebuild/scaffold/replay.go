package scaffold

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/render"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

func lacksRules(r *snapshot.Render) bool { return r != nil && r.View(snapshot.Desktop).Sheets == nil }

// replayOlder renders again the pages that were stored before the rules were recorded. Their
// snapshots answer every request, so nothing is sent, and the blueprint's folder stays as it is.
func (s *source) replayOlder(ctx context.Context, browserBin string, renders []*snapshot.Render, stores []*snapshot.Store) (err error) {
	first := slices.IndexFunc(renders, lacksRules)
	if first < 0 {
		return nil
	}
	path, err := browser.Find(browserBin)
	if err != nil {
		return command.Hint(fmt.Errorf("this blueprint is of an older format, and needs a browser to be read once more: %w", err), "install Chrome or Chromium, or name it with --browser-bin")
	}
	if s.replayDir, err = os.MkdirTemp("", "blueprint-scaffold-"); err != nil {
		return err
	}
	s.replayed = snapshot.Open(s.replayDir)
	entry, err := weburl.Absolute(renders[first].URL)
	if err != nil {
		return err
	}
	r := &replayer{old: s.store, replayed: s.replayed, recorder: render.NewRecorder(s.replayed)}
	r.config = gate.Config{Evidence: *authz.Issue(entry, authz.Terms{}, time.Now()), Files: gate.FilesIn(s.replayDir), Store: s.store}
	if r.gate, err = gate.Open(ctx, r.config); err != nil {
		return err
	}
	defer r.gate.Close()
	if r.browser, err = browser.LaunchToCapture(ctx, path); err != nil {
		return err
	}
	defer r.browser.Close()
	for i, old := range renders {
		if !lacksRules(old) {
			continue
		}
		if renders[i], err = r.renderAgain(ctx, old); err != nil {
			return err
		}
		stores[i] = s.replayed
	}
	return nil
}

// replayer renders the pages of the store old into the store replayed.
type replayer struct {
	old, replayed *snapshot.Store
	config        gate.Config
	gate          *gate.Gate
	browser       *browser.Browser
	recorder      *render.Recorder
	// wasShutOut is true once the scripts of a page have shown something else.
	wasShutOut bool
}

// renderAgain runs the page's scripts, so that its menus open. A folder holds no session, so they may
// show a login in its place. The DOM that was stored is then rendered without them.
func (r *replayer) renderAgain(ctx context.Context, old *snapshot.Render) (*snapshot.Render, error) {
	u, err := weburl.Absolute(old.URL)
	if err != nil {
		return nil, err
	}
	desktop := old.View(snapshot.Desktop)
	opts := render.Options{Desktop: browser.Size{Width: desktop.Width, Height: desktop.Height}, Screenshots: true, Replay: true}
	if old.DOM == "" {
		return r.recorder.Take(ctx, r.browser, r.gate, u, opts)
	}
	tries := []render.Options{opts}
	if r.wasShutOut { // the next is likely to be too, which a glance shows in a fraction of the time
		glance := render.Options{Desktop: opts.Desktop, Replay: true, DesktopOnly: true, NoTree: true}
		tries = []render.Options{glance, opts}
	}
	var again *snapshot.Render
	for _, try := range tries {
		if again, err = r.recorder.Take(ctx, r.browser, r.gate, u, try); err != nil {
			return nil, err
		}
		if same, err := r.showsSamePage(old, again); err != nil {
			return nil, err
		} else if !same {
			r.wasShutOut = true
			return r.renderStored(ctx, old, u, opts)
		}
	}
	return again, nil
}

// renderStored renders the DOM that old holds, at its address u.
func (r *replayer) renderStored(ctx context.Context, old *snapshot.Render, u *url.URL, opts render.Options) (_ *snapshot.Render, err error) {
	page := &storedPage{url: u, gate: r.gate}
	if page.html, err = storedDOM(r.old, old); err != nil {
		return nil, err
	}
	config := r.config
	config.Recording = page
	g, err := gate.Open(ctx, config)
	if err != nil {
		return nil, err
	}
	defer g.Close()
	again, err := r.recorder.Take(ctx, r.browser, g, u, opts)
	if err != nil {
		return nil, err
	}
	again.FinalURL, again.Requests = old.FinalURL, old.Requests // with no scripts, it made no calls
	return again, nil
}

// showsSamePage reports whether a replay ended at the old route, with at least three quarters of the old texts.
func (r *replayer) showsSamePage(old, again *snapshot.Render) (bool, error) {
	if again.View(snapshot.Desktop) == nil || routeOf(again.FinalURL) != routeOf(old.FinalURL) {
		return false, nil
	}
	before, err := shownTexts(r.old, old)
	if err != nil {
		return false, err
	}
	after, err := shownTexts(r.replayed, again)
	kept := 0
	for text := range before {
		if after[text] {
			kept++
		}
	}
	return 4*kept >= 3*len(before), err
}

// routeOf leaves out the queries, where scripts may put a time: /app?t=1#/books?page=2 gives /app#/books.
func routeOf(address string) string {
	u, err := weburl.Absolute(address)
	if err != nil {
		return address
	}
	route, _, _ := strings.Cut(weburl.Page(u).Fragment, "?")
	return u.Path + "#" + route
}

// shownTexts returns the texts of a render's desktop view, less their digits, since dates and clocks move on.
func shownTexts(store *snapshot.Store, r *snapshot.Render) (map[string]bool, error) {
	layout, err := store.Layout(r.View(snapshot.Desktop).Layout)
	if err != nil {
		return nil, err
	}
	texts := map[string]bool{}
	for _, n := range layout.Nodes {
		words := strings.FieldsFunc(n.Text, func(c rune) bool { return !unicode.IsLetter(c) })
		if n.Tag == snapshot.TagText && n.Box != nil && len(words) > 0 {
			texts[strings.Join(words, " ")] = true
		}
	}
	return texts, nil
}
