// Package recon maps an app for test planning: it explores the app behind the
// gate, and writes what was found with no secret in it.
package recon

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/login"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/secret"
	"github.com/extract-system-blueprint/esb/internal/capture/visit"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
	"github.com/extract-system-blueprint/esb/internal/recon/digest"
	"github.com/extract-system-blueprint/esb/internal/recon/explore"
	"github.com/extract-system-blueprint/esb/internal/recon/suite"
)

// summary is what the command prints.
type summary struct {
	Status        string `json:"status"`
	Markdown      string `json:"markdown,omitzero"`
	JSON          string `json:"json,omitzero"`
	Hash          string `json:"recon_hash,omitzero"`
	Pages         int    `json:"pages"`
	Elements      int    `json:"interactive_elements"`
	Forms         int    `json:"forms"`
	DynamicRoutes int    `json:"dynamic_routes"`
	Workflows     int    `json:"workflows"`
	Actions       int    `json:"actions"`
	Skipped       int    `json:"skipped"`
	Requests      int64  `json:"requests"`
	// TestFolder has a Playwright project with so many Tests, and none for the pages and workflows in Untested.
	TestFolder string   `json:"tests_dir,omitzero"`
	Tests      int      `json:"tests,omitzero"`
	Untested   []string `json:"untested,omitzero"`
	// Failing are the tests that are marked as fixme because a replay failed, and Unreplayed the workflows that had none.
	Failing    []string `json:"failing,omitzero"`
	Unreplayed []string `json:"unreplayed,omitzero"`
	// Created are the records for the user to clean up.
	Created []appmap.Record `json:"created_records"`
}

// Run is site-recon's action.
func Run(c *cli.Context) error {
	r, err := readFlags(c)
	if err != nil {
		return err
	}
	bin, err := browser.Find(c.String("browser-bin"))
	if err != nil {
		return err
	}
	r.vault = &secret.Vault{}
	r.Notef = func(format string, args ...any) { command.Notef(c, "%s", r.vault.Clean(fmt.Sprintf(format, args...))) }
	out, err := openFolder(c.String("out-dir"))
	if err != nil {
		return err
	}
	defer out.close()
	r.Picture = out.stage

	var requests atomic.Int64
	g, err := r.openGate(c, out.dir, func(ledger.Line) { requests.Add(1) })
	if err != nil {
		return err
	}
	defer g.Close()
	b, err := browser.Launch(c.Context, bin)
	if err != nil {
		return err
	}
	found := explore.Run(c.Context, b, g, r.vault, r.Options)
	b.Close()

	for _, line := range r.templates {
		found.Unvisited = append(found.Unvisited, appmap.Omission{Target: line, Reason: "this line of --routes needs a value in place of its parameter"})
	}
	m := digest.Map(found)
	m.SchemaVersion, m.GeneratedAt, m.Target = jsonfile.SchemaVersion, time.Now().Truncate(time.Second), r.Target.String()
	m.OwnSite, m.Interact = r.terms.Overrides.OwnSite, r.MaxActions > 0
	r.vault.Scrub(m)
	m.Tally()
	s := summary{
		Status: m.Status, Pages: len(m.Pages), Elements: m.Statistics.Elements, Forms: m.Statistics.Forms, DynamicRoutes: len(m.Workflow.Routes),
		Workflows: len(m.Workflow.Workflows), Actions: found.Actions, Skipped: len(m.Skipped), Requests: requests.Load(), Created: slices.Clone(m.Created),
	}
	for i := range s.Created {
		s.Created[i].Sent = nil // the map has them
	}
	// A run that saw nothing leaves an earlier map as it is.
	if len(m.Pages) > 0 {
		if err := out.publish(m); err != nil {
			return err
		}
		s.Hash, s.Markdown, s.JSON = m.Hash, filepath.Join(out.dir, appmap.MarkdownFile), filepath.Join(out.dir, appmap.JSONFile)
		if err := r.writeTests(m, &s); err != nil {
			return err
		}
	}
	if err := command.Summary(c, s); err != nil || found.Ending == nil {
		return err
	}
	hint, _ := errors.AsType[*command.Error](found.Ending)
	return &command.Error{Code: command.ExitFailed, Err: errors.New(m.StatusDetail), Next: r.vault.Clean(cmp.Or(hint, &command.Error{}).Next)}
}

// writeTests writes the Playwright project, if one was asked for. A run that stopped short leaves an earlier one as it is.
func (r *request) writeTests(m *appmap.Map, s *summary) error {
	if r.tests == "" {
		return nil
	}
	if m.Status != appmap.Complete {
		r.Notef("no tests were written, since the map is not complete")
		return nil
	}
	project, err := suite.Write(m, cmp.Or(r.Login, &login.Credentials{}).Username)
	if err != nil {
		return err
	}
	if err := project.Save(r.tests); err != nil {
		return command.Hint(fmt.Errorf("the map is written, but not the tests: %w", err), keepTests)
	}
	s.TestFolder, s.Tests, s.Untested = r.tests, project.Tests, project.Untested
	s.Failing, s.Unreplayed = project.Failing, project.Unreplayed
	r.Notef("wrote %d tests; run them in %s with: npm install && npm test", project.Tests, r.tests)
	return nil
}

// openGate starts a run with a budget of its own, since a map is always made whole.
func (r *request) openGate(c *cli.Context, dir string, sent func(ledger.Line)) (*gate.Gate, error) {
	files := gate.FilesIn(dir)
	evidence, err := visit.Issue(r.Target, r.terms, files.Evidence)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(files.Budget); err == nil {
		if _, err := authz.UpdateBudget(files.Budget, (*authz.Budget).NewRun); err != nil {
			return nil, err
		}
	}
	if most := evidence.CrawlProfile.MaxPages; most > 0 && most < r.MaxPages {
		r.MaxPages = most
		r.Notef("the load policy allows %d pages; for more of your own app, pass --own-site", most)
	}
	return visit.Open(c, r.Target, gate.Config{Evidence: *evidence, Files: files, Sent: sent, Redact: r.vault.Clean})
}
