package pipeline

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path/filepath"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/visit"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

// Issued names the files that authz-classify wrote.
type Issued struct {
	Evidence string
	// Budget, if empty, is the one beside the evidence, where there is one.
	Budget string
}

// read returns the evidence, if it allows target, and what began the issued budget's run.
func (i Issued) read(target *url.URL, outDir string) (_ *authz.Evidence, resumedFrom string, _ error) {
	issue := "run authz-classify --url " + command.Quote(target.String())
	e, err := authz.ReadEvidence(i.Evidence)
	if err != nil {
		return nil, "", command.Hint(fmt.Errorf("no usable evidence: %w", err), "%s, and name its evidence with --authz-evidence", issue)
	}
	path := i.Budget
	if path == "" {
		path = filepath.Join(filepath.Dir(i.Evidence), authz.BudgetFile)
	}
	budget, err := authz.ReadBudget(path)
	if err != nil && (i.Budget != "" || !errors.Is(err, fs.ErrNotExist)) {
		return nil, "", command.Hint(fmt.Errorf("no usable budget: %w", err), "%s, and name its budget with --request-budget", issue)
	}
	e.Tighten(budget.Limits)

	// An earlier step may have followed the entry's redirect, and read other origins' robots.txt.
	if earlier, err := authz.ReadEvidence(filepath.Join(outDir, authz.EvidenceFile)); err == nil && earlier.Origin == e.Origin {
		e.Inherit(earlier, time.Now())
		e.SiteOrigins = earlier.SiteOrigins
	}
	if origin := weburl.Origin(target); !e.InScope(origin) {
		return nil, "", command.Hint(fmt.Errorf("%s is for %s and does not cover %s (%s)", i.Evidence, e.Origin, origin, authz.OtherOrigin), "%s", issue)
	}
	// A related origin that is not classified yet is left to the gate.
	if d := e.Decide(target, time.Now()); !d.Allowed() && d.Reason != authz.OtherOrigin {
		return nil, "", visit.Explain(&authz.Refusal{Decision: d, URL: target.String()}, e)
	}
	return e, budget.ResumedFrom, nil
}

// beginOnce starts a new run for a cause, unless the present run began for it.
func beginOnce(budgetFile, cause string) error {
	_, err := authz.UpdateBudget(budgetFile, func(b *authz.Budget) {
		if cause != "" && cause != b.ResumedFrom {
			b.NewRun()
			b.ResumedFrom = cause
		}
	})
	return err
}
