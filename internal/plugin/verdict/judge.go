package verdict

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// maxProblems keeps one fault with many effects from drowning the others.
const maxProblems = 50

// Job names what is to be judged.
type Job struct {
	OutDir string
	// StateDir is where authz-classify and the guard log. It may be absent.
	StateDir string
	// Ledgers hold requests for OutDir that were logged outside it.
	Ledgers []string
	// Review is nil where no evaluator takes part.
	Review *Review
}

// Judge runs every check and writes the receipt. An error means that there is no verdict.
func (j Job) Judge(now time.Time) (*Receipt, error) {
	d, err := readDraft(filepath.Join(j.OutDir, blueprint.File))
	if err != nil {
		return nil, command.Hint(err, "give --out-dir the folder that extract-blueprint or doc-emit wrote")
	}
	r := &Receipt{SchemaVersion: jsonfile.SchemaVersion, Verdict: Pass, DraftHash: d.hash, ChapterHashes: d.chapters, IssuedAt: now.UTC().Truncate(time.Second)}
	switch earlier, err := readReceipt(d.hash); {
	case j.Review != nil && j.Review.DraftHash != d.hash:
		return nil, command.Hint(fmt.Errorf("the findings are for draft %s, and the folder holds %s", j.Review.DraftHash, d.hash), "have the present draft reviewed; if blueprint.json was edited, run doc-emit first")
	case j.Review != nil:
		r.IndependentReview, r.Reviewer, r.Findings = true, j.Review.Reviewer, j.Review.Findings
	case err == nil && earlier.DraftHash == d.hash && maps.Equal(earlier.ChapterHashes, d.chapters):
		// Running the checks again neither loses an approval nor washes out an objection.
		r.IndependentReview, r.Reviewer, r.Findings = earlier.IndependentReview, earlier.Reviewer, earlier.Findings
	}
	r.Checks = j.runChecks(d, r)
	if slices.ContainsFunc(r.Checks, func(c Check) bool { return !c.OK }) || slices.ContainsFunc(r.Findings, Finding.fails) {
		r.Verdict = Fail
	} else if !r.IndependentReview {
		r.Verdict = Unreviewed
	}
	return r, jsonfile.Write(ReceiptPath(d.hash), r)
}

func (j Job) runChecks(d *draft, r *Receipt) []Check {
	all := []struct {
		name string
		run  func() ([]string, error)
	}{
		{"schemas", j.checkSchemas},
		{"draft", func() ([]string, error) { return j.checkDraft(d) }},
		{"facts", func() ([]string, error) { return j.checkFacts(r) }},
		{"screens", j.checkScreens},
		{"pages", func() ([]string, error) { return checkPages(d) }},
		{"diagrams", j.checkDiagrams},
		{"load-policy", j.checkLoad},
	}
	checks := make([]Check, len(all))
	var running sync.WaitGroup
	for i, check := range all {
		running.Go(func() {
			problems, err := check.run()
			if more := len(problems) - maxProblems; more > 0 {
				problems = append(problems[:maxProblems], fmt.Sprintf("and %d more", more))
			}
			// A check that cannot run has not passed.
			if err != nil {
				problems = append(problems, err.Error())
			}
			checks[i] = Check{check.name, len(problems) == 0, problems}
		})
	}
	running.Wait()
	return checks
}
