package pipeline

import (
	"cmp"
	"context"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/crawl"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/render"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// Step adds one page to an output folder, under evidence that was already issued.
type Step struct {
	Target *url.URL
	OutDir string
	Issued Issued
	// Ledger replaces the one in OutDir.
	Ledger string
	Notify func(text string)
}

// Stepped is the summary of fetch-snapshot and browser-render.
type Stepped struct {
	coverage.Page
	Counts
	Extraction     string `json:"extraction"`
	DiscoveredURLs string `json:"discovered_urls,omitzero"`
	// Screenshots holds a path for each view.
	Screenshots map[string]string    `json:"screenshots,omitzero"`
	Shortfalls  []snapshot.Shortfall `json:"shortfalls,omitzero"`
}

// Fetch stores the page with the stylesheets and scripts that it names. Given a
// path, it also reads the sitemaps and lists there every URL that is known.
func (s Step) Fetch(ctx context.Context, discoveredOut string) (*Stepped, error) {
	summary, manifest, err := s.run(ctx, crawl.Options{Sitemaps: discoveredOut != ""}, nil)
	if err != nil || discoveredOut == "" {
		return summary, err
	}
	summary.DiscoveredURLs = discoveredOut
	return summary, jsonfile.Write(discoveredOut, discoveredIn(manifest))
}

// Render stores what the browser at bin sees of the page.
func (s Step) Render(ctx context.Context, bin string, opts render.Options) (*Stepped, error) {
	r := startRenderer(ctx, bin, opts)
	defer r.close()
	if err := r.failure(); err != nil {
		return nil, err
	}
	summary, _, err := s.run(ctx, crawl.Options{}, r)
	if err = cmp.Or(err, r.failure()); err != nil {
		return nil, err
	}
	store := snapshot.Open(s.OutDir)
	stored, err := store.Render(summary.RenderID)
	if err != nil {
		return nil, err
	}
	summary.Shortfalls, summary.Screenshots = stored.Shortfalls, map[string]string{}
	for _, view := range stored.Views {
		if view.Screenshot == "" {
			continue
		}
		png, err := store.Body(view.Screenshot)
		if err != nil {
			return nil, err
		}
		summary.Screenshots[view.Name] = filepath.Join(s.OutDir, "screens", summary.ScreenID, view.Name+".png")
		if err := textfile.Write(summary.Screenshots[view.Name], png); err != nil {
			return nil, err
		}
	}
	return summary, nil
}

func (s Step) run(ctx context.Context, opts crawl.Options, r *renderer) (*Stepped, *coverage.Manifest, error) {
	e, resumedFrom, err := s.Issued.read(s.Target, s.OutDir)
	if err != nil {
		return nil, nil, err
	}
	if err := refuseVisitor(s.OutDir); err != nil {
		return nil, nil, err
	}
	f, err := claim(s.OutDir, e, false)
	if err != nil {
		return nil, nil, err
	}
	ses := &session{folder: f, target: s.Target}
	defer ses.close()
	files := gate.FilesIn(s.OutDir)
	files.Ledger = cmp.Or(s.Ledger, files.Ledger)
	if err := cmp.Or(os.MkdirAll(filepath.Dir(files.Ledger), 0o755), beginOnce(files.Budget, resumedFrom)); err != nil {
		return nil, nil, err
	}
	before := f.published()
	if err := ses.open(ctx, gate.Config{Evidence: *e, Files: files, Notify: s.Notify}); err != nil {
		return nil, nil, err
	}
	result, err := ses.walk(ctx, opts, r)
	if err != nil {
		return nil, nil, err
	}

	turn := flock.New(f.path(".extraction.lock"))
	if err := turn.Lock(); err != nil {
		return nil, nil, err
	}
	defer func() { _ = turn.Unlock() }()
	if !f.published().Equal(before) {
		// Another step has added to the folder. Walking again takes its work in, from the store.
		if ses.entries, err = f.update(func(*Site) {}); err != nil {
			return nil, nil, err
		}
		if result, err = ses.walk(ctx, opts, r); err != nil {
			return nil, nil, err
		}
	}
	if _, err := ses.analyse(&result.Survey); err != nil {
		return nil, nil, err
	}
	if result.Refusal != nil {
		return nil, nil, ses.refused(result.Refusal)
	}
	manifest := &result.Survey.Manifest
	return &Stepped{Page: *result.Target, Counts: ses.counts(manifest), Extraction: f.path(blueprint.ExtractionFile)}, manifest, nil
}

// published is when the folder's manifest was last written.
func (f *folder) published() time.Time {
	if info, err := os.Stat(f.path(coverage.File)); err == nil {
		return info.ModTime()
	}
	return time.Time{}
}
