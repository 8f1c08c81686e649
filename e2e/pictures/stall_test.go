package pictures_test

import (
	"net/url"
	"testing"
	"time"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/render"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

func TestAViewWhoseScreenshotStallsIsTakenAgain(t *testing.T) {
	harness.Slow(t)
	x := extract(t, page(hero+"<input autofocus>"), "--own-site")
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	u, err := url.Parse(x.Screens[0].URL)
	check(err)
	store := snapshot.Open(x.shell.Path("out"))
	g, err := gate.Open(t.Context(), gate.Config{Evidence: *authz.Issue(u, authz.Terms{}, time.Now()), Files: gate.FilesIn(t.TempDir()), Store: store})
	check(err)
	defer g.Close()
	b, err := browser.LaunchToCapture(t.Context(), harness.Chromium(t))
	check(err)
	defer b.Close()

	// The first tab hangs when its caret is hidden, which is done for the screenshot.
	const hang = `(() => new MutationObserver(() => { for (;;); }).observe(document, { subtree: true, attributeFilter: ["data-esb-still"] }))`
	tabs := 0
	b.Prepare = func(tab *browser.Tab) (err error) {
		tabs++
		if tabs == 1 {
			err = tab.BeforeEachPage(hang)
		}
		return err
	}
	opts := render.Options{Screenshots: true, Replay: true, DesktopOnly: true, Timeout: 10 * time.Second}
	taken, err := render.NewRecorder(store).Take(t.Context(), b, g, u, opts)
	check(err)
	if tabs != 2 || len(taken.Shortfalls) > 0 || len(taken.Views) != 1 {
		t.Errorf("%d tabs gave %d views, and %v", tabs, len(taken.Views), taken.Shortfalls)
	}
}
