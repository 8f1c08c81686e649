// Package compare scores a rebuild against the blueprint of its site. The parts of the score have a
// file or a package each. Package changes compares two blueprints.
package compare

import (
	"context"
	"fmt"
	"net/url"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/login"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/camera"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/controls"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/finding"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/looks"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/output"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/views"
)

// DefaultWidths are those at which the looks are compared besides the blueprint's own.
var DefaultWidths = []int{768, 1100, 1920}

// Options say where the rebuild is, and what to ask of it.
type Options struct {
	// Either URL or Folder is set. A folder is served on loopback, as the user's own site.
	URL    *url.URL
	Folder string
	Terms  authz.Terms
	Access login.Access
	Parts  []finding.Part
	Widths []int
	// SameWords makes the words count.
	SameWords bool
	// Moves say which pages have other paths in the rebuild.
	Moves []Move
}

func (o *Options) asks(parts ...finding.Part) bool {
	return slices.ContainsFunc(parts, func(p finding.Part) bool { return slices.Contains(o.Parts, p) })
}

// Scored is how a rebuild compares with a blueprint.
type Scored struct {
	SchemaVersion string `json:"schema_version"`
	// URL is the rebuild's. For a Folder it is where that was served.
	URL    string `json:"url"`
	Folder string `json:"folder,omitzero"`
	// Score is never above a part that counts.
	Score float64 `json:"score"`
	// Parts holds the score of each part that was asked for. Words counts only with SameWords.
	Parts     map[finding.Part]float64 `json:"parts"`
	SameWords bool                     `json:"same_words"`
	// Differences are worst first. MoreDifferences counts the causes that its last entries only sum up.
	Differences     []*finding.Difference `json:"differences"`
	MoreDifferences int                   `json:"more_differences,omitzero"`
	Screens         []views.Screen        `json:"screens"`
	Controls        []controls.Result     `json:"controls"`
	Pages           []PageResult          `json:"pages"`
	NotCompared     []finding.NotCompared `json:"not_compared"`
	Report          string                `json:"report"`
}

// Unproven says why the score must not pass a limit, however high it is: something that may be wrong could not be compared.
func (s *Scored) Unproven() error {
	harmless := []string{finding.NoScreenshot, finding.NotReplayed, finding.NothingShown, finding.OriginalUnseen, finding.NeitherSeen}
	var unvisited, doubtful []string
	for _, skipped := range s.NotCompared {
		if skipped.Reason == finding.NavigationUnseen {
			doubtful = append(doubtful, skipped.Name)
		} else if !slices.Contains(harmless, skipped.Reason) {
			unvisited = append(unvisited, skipped.Name)
		}
	}
	switch {
	case len(unvisited) > 0:
		return command.Hint(fmt.Errorf("the load policy left out %d of the pages and links, such as %s", len(unvisited), unvisited[0]),
			"if the site is yours, pass --own-site and no --max-pages")
	case len(doubtful) > 0:
		return command.Hint(fmt.Errorf("the navigation has broken links (%d, such as %s), and the blueprint never followed them in the original", len(doubtful), doubtful[0]),
			"add those pages; or, to learn whether the original has them, run extract-blueprint --crawl-mode full_site")
	}
	return nil
}

// scoring is the work on one rebuild.
type scoring struct {
	output.Job
	Options
	ctx    context.Context
	camera *camera.Camera
	gate   *gate.Gate
	result *Scored
	// pages are the blueprint's, screens first, less those that the load policy refused.
	pages []*page
	// hidden are the texts that screens have and do not show, such as those of closed menus.
	hidden []string
	// pressed holds the controls that have been tried, since screens share many.
	pressed map[string]bool
	// placeholderPaths is read when the first page is not found. See followPlaceholderPath.
	placeholderPaths map[string]string
	// clean takes a login's secrets out of a text.
	clean func(string) string
}

// Score compares a rebuild with the job's blueprint, and writes the report.
func Score(ctx context.Context, j output.Job, opts Options) (_ *Scored, err error) {
	s := &scoring{Job: j, Options: opts, ctx: ctx, pressed: map[string]bool{}, clean: func(text string) string { return text }}
	s.result = &Scored{SchemaVersion: jsonfile.SchemaVersion, Folder: opts.Folder, SameWords: opts.SameWords, Report: j.ReportPath()}
	if err := s.listPages(); err != nil {
		return nil, err
	}
	if len(s.screens()) == 0 && s.asks(finding.Looks, finding.Controls) {
		return nil, command.Hint(fmt.Errorf("%s has no screenshot to compare with", j.Blueprint.Dir), "run extract-blueprint again, with a browser")
	}
	if err := j.ClaimOutDir(opts.Access.Given()); err != nil {
		return nil, err
	}
	if s.camera, err = camera.New(ctx, j.BrowserBin); err != nil {
		return nil, err
	}
	defer s.camera.Close()
	s.camera.Expect(opts.Widths, s.screens())
	leave, err := s.enter()
	if err != nil {
		return nil, err
	}
	defer leave()
	findings, err := s.examine()
	if err != nil {
		return nil, err
	}
	r := s.result
	r.Score, r.Parts, findings = total(findings, opts)
	for i := range findings {
		f := &findings[i]
		f.Label, f.Expected, f.Got = s.clean(f.Label), s.clean(f.Expected), s.clean(f.Got)
	}
	r.Differences, r.MoreDifferences = finding.Group(findings, j.Lang)
	return r, j.Write(r, &output.Page{
		Score: &output.Score{Total: r.Score, Parts: r.Parts, SameWords: r.SameWords}, Against: s.against(),
		Screens: r.Screens, Findings: findings, Differences: r.Differences, NotCompared: r.NotCompared,
	})
}

// examine visits the rebuild, and returns what the parts find. Those of the pages come first: a wrong page explains the rest.
func (s *scoring) examine() ([]finding.Finding, error) {
	if err := s.visitPages(); err != nil {
		return nil, err
	}
	if s.asks(finding.Pages, finding.Words) {
		if err := s.identifyPages(); err != nil {
			return nil, err
		}
	}
	var links []finding.Finding
	if s.asks(finding.Links) {
		var err error
		if links, err = s.linksPart(); err != nil {
			return nil, err
		}
	}
	return slices.Concat(s.pagesPart(), s.controlsPart(), links, s.looksPart(), s.wordsPart()), nil
}

func (s *scoring) skip(kind finding.Kind, name, reason string) {
	if skipped := (finding.NotCompared{Kind: kind, Name: s.clean(name), Reason: reason}); !slices.Contains(s.result.NotCompared, skipped) {
		s.result.NotCompared = append(s.result.NotCompared, skipped)
	}
}

// Measure compares two stored views of any width. Each must have a screenshot.
func Measure(originals *snapshot.Store, original *snapshot.View, rebuilds *snapshot.Store, rebuild *snapshot.View) (looks.Measures, error) {
	a, b, err := views.LoadBoth(originals, original, rebuilds, rebuild)
	if err != nil {
		return looks.Measures{}, err
	}
	return looks.Compare(a, b, looks.Options{}).Measures, nil
}
