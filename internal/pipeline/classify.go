package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path/filepath"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/capture/visit"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/robots"
)

// Classification asks whether a URL may be fetched, and how much.
type Classification struct {
	Target *url.URL
	Terms  authz.Terms
	Out    Issued
	// RobotsFile stands in for the site's robots.txt.
	RobotsFile string
	// DiscoveredURLs are sorted into scope. Manifest is an earlier run's, which a new run carries on from.
	DiscoveredURLs, Manifest string
	Notify                   func(text string)
}

// Classified is the summary of authz-classify.
type Classified struct {
	authz.Decision
	URL          string        `json:"url"`
	CrawlProfile authz.Profile `json:"crawl_profile"`
	ExpiresAt    time.Time     `json:"expires_at"`
	Evidence     string        `json:"evidence"`
	Budget       string        `json:"budget"`
	*Scoped
}

// Classify issues evidence and a budget. A decision other than allow comes with
// both a summary and an error.
func Classify(ctx context.Context, c Classification) (*Classified, error) {
	e, err := visit.Issue(c.Target, c.Terms, c.Out.Evidence)
	if err != nil {
		return nil, err
	}
	if err := c.useRobotsFile(e); err != nil {
		return nil, err
	}
	discovered, err := readDiscovered(c.DiscoveredURLs, c.Target)
	if err != nil {
		return nil, err
	}
	manifest, err := c.begin()
	if err != nil {
		return nil, err
	}
	files := gate.FilesIn(filepath.Dir(c.Out.Evidence))
	files.Evidence, files.Budget = c.Out.Evidence, c.Out.Budget
	g, err := gate.Open(ctx, gate.Config{Evidence: *e, Files: files, Notify: c.Notify})
	if err != nil {
		return nil, err
	}
	defer g.Close()
	d, err := g.Classify(ctx, c.Target)
	if err != nil {
		return nil, err
	}
	e = g.Evidence()
	summary := &Classified{Decision: d, URL: e.URL, CrawlProfile: e.CrawlProfile, ExpiresAt: e.ExpiresAt, Evidence: files.Evidence, Budget: files.Budget}
	if !d.Allowed() {
		return summary, visit.Explain(&authz.Refusal{Decision: d, URL: e.URL}, e)
	}
	if c.DiscoveredURLs != "" || c.Manifest != "" {
		summary.Scoped = scope(e, discovered, manifest)
	}
	return summary, nil
}

func (c *Classification) useRobotsFile(e *authz.Evidence) error {
	if c.RobotsFile == "" {
		return nil
	}
	text, err := textfile.Read(c.RobotsFile, gate.MaxBodyBytes)
	if err != nil {
		return command.Hint(err, "give --robots-file a saved robots.txt")
	}
	if !robots.IsUTF8(text) {
		return command.Hint(fmt.Errorf("%s is not UTF-8 text, so its rules would match other paths", c.RobotsFile), "save it as UTF-8, not as Shift_JIS or ANSI")
	}
	e.Overrides.RobotsFile = filepath.Base(c.RobotsFile)
	e.Learn(authz.Origin{Origin: e.Origin, CheckedAt: e.IssuedAt, RobotsStatus: authz.RobotsFromFile, Robots: robots.Parse(text, e.UserAgent)})
	return nil
}

// begin starts a new run where the last one was ended, or where the manifest
// has changed since the last start. Repeating a command thus refills nothing.
func (c *Classification) begin() (m coverage.Manifest, err error) {
	cause, dir := "", filepath.Dir(c.Out.Evidence)
	if authz.Ended(dir) {
		cause = time.Now().UTC().Format(time.RFC3339Nano)
	}
	if c.Manifest != "" {
		switch err := jsonfile.Read(c.Manifest, "site-coverage-manifest", &m); {
		case errors.Is(err, fs.ErrNotExist):
			c.Notify(fmt.Sprintf("there is no manifest at %s yet, so this is a first run", c.Manifest))
		case err != nil:
			return m, command.Hint(err, "give --coverage-manifest-in the %s of an output folder", coverage.File)
		default:
			canonical, err := jsonfile.Canonical(m)
			if err != nil {
				return m, err
			}
			cause = snapshot.Hash(canonical)
		}
	}
	if err := beginOnce(c.Out.Budget, cause); err != nil {
		return m, err
	}
	return m, authz.BeginRun(dir)
}
