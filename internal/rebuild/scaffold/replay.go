package scaffold

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"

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
	g, err := gate.Open(ctx, gate.Config{Evidence: *authz.Issue(entry, authz.Terms{}, time.Now()), Files: gate.FilesIn(s.replayDir), Store: s.store})
	if err != nil {
		return err
	}
	defer g.Close()
	b, err := browser.LaunchToCapture(ctx, path)
	if err != nil {
		return err
	}
	defer b.Close()
	recorder := render.NewRecorder(s.replayed)
	for i, old := range renders {
		if !lacksRules(old) {
			continue
		}
		u, err := weburl.Absolute(old.URL)
		if err != nil {
			return err
		}
		desktop := old.View(snapshot.Desktop)
		opts := render.Options{Desktop: browser.Size{Width: desktop.Width, Height: desktop.Height}, Screenshots: true, Replay: true}
		if renders[i], err = recorder.Take(ctx, b, g, u, opts); err != nil {
			return err
		}
		stores[i] = s.replayed
	}
	return nil
}
