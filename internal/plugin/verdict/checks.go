package verdict

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/extract-system-blueprint/esb/internal/analyze/audit"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/plugin/mermaid"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

// jsonFiles leaves out the evidence, the ledger, the snapshots and the analysis,
// which their own checks hold to a schema.
var jsonFiles = []struct {
	pattern, schema string
	optional        bool
}{
	{blueprint.File, "system-blueprint", false},
	{blueprint.ExtractionFile, "extraction", false},
	{coverage.File, "site-coverage-manifest", false},
	{"design-tokens.json", "design-tokens", false},
	{"network.har", "network-har", false},
	{"screens/*/layout.json", "screen-layout", true},
	{authz.BudgetFile, "request-budget", true},
}

func (j Job) checkSchemas() (problems []string, _ error) {
	for _, file := range jsonFiles {
		names, err := fs.Glob(os.DirFS(j.OutDir), file.pattern)
		if err != nil {
			return problems, err
		}
		if len(names) == 0 && !file.optional {
			problems = append(problems, file.pattern+" is missing")
		}
		for _, name := range names {
			if err := jsonfile.Read(filepath.Join(j.OutDir, name), file.schema, new(jsonfile.Raw)); err != nil {
				problems = append(problems, err.Error())
			}
		}
	}
	return problems, nil
}

// checkDraft requires the blueprint to be what doc-emit would write now.
func (j Job) checkDraft(d *draft) (problems []string, _ error) {
	for _, name := range chapters {
		if d.chapters[name] == "" {
			problems = append(problems, name+" is missing; run doc-emit")
		}
	}
	if d.claimed() != d.hash {
		return append(problems, blueprint.File+" was changed after it was emitted; put the change in analysis/*.json and run doc-emit"), nil
	}
	if !d.described {
		problems = append(problems, "the chapters do not name this draft_hash, so they describe another draft; run doc-emit")
	}
	x, err := blueprint.ReadExtraction(filepath.Join(j.OutDir, blueprint.ExtractionFile))
	if err != nil {
		return problems, err
	}
	merged, err := audit.Merge(x, j.OutDir)
	if faults, ok := errors.AsType[audit.Faults](err); ok {
		return append(problems, describe(faults)...), nil
	}
	if err == nil && merged.DraftHash != d.hash {
		problems = append(problems, blueprint.File+" is not what extraction.json and analysis/ now give; run doc-emit")
	}
	return problems, err
}

// checkFacts also tells the receipt which facts it could not re-check.
func (j Job) checkFacts(r *Receipt) ([]string, error) {
	result, err := audit.CheckFacts(j.OutDir)
	r.NotRechecked = result.Notes(j.OutDir)
	return describe(result.Faults), err
}

func (j Job) checkScreens() ([]string, error) {
	result, err := audit.CheckScreens(j.OutDir)
	return describe(result.Faults), err
}

func describe(faults audit.Faults) (problems []string) {
	for _, fault := range faults {
		problems = append(problems, fault.Error())
	}
	return problems
}

func (j Job) checkDiagrams() (problems []string, _ error) {
	report, err := mermaid.CheckDocs(j.OutDir)
	for _, problem := range report.Errors {
		problems = append(problems, problem.String())
	}
	return problems, err
}
