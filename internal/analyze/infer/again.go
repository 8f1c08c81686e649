package infer

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

// Again derives the extraction of a folder anew, with today's methods. It writes nothing.
func Again(outDir string) (*blueprint.Extraction, error) {
	survey, err := StoredSurvey(outDir)
	if err != nil {
		return nil, err
	}
	earlier, err := blueprint.ReadExtraction(filepath.Join(outDir, blueprint.ExtractionFile))
	if err != nil {
		return nil, err
	}
	survey.Misses = missesOf(earlier, &survey.Manifest)
	x, err := Extract(snapshot.Open(outDir), survey)
	if err == nil {
		x.Site.Demo = earlier.Site.Demo
	}
	return x, err
}

// StoredSurvey reads what a folder keeps of its last crawl: all but the misses.
func StoredSurvey(outDir string) (*coverage.Survey, error) {
	survey := &coverage.Survey{}
	if err := jsonfile.Read(filepath.Join(outDir, coverage.File), "site-coverage-manifest", &survey.Manifest); err != nil {
		return nil, err
	}
	evidence, err := authz.ReadEvidence(filepath.Join(outDir, authz.EvidenceFile))
	if err != nil {
		return nil, err
	}
	survey.Evidence = *evidence
	// A folder that doc-emit copied has no budget.
	if survey.Budget, err = authz.ReadBudget(filepath.Join(outDir, authz.BudgetFile)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	return survey, nil
}

// missesOf reads a crawl's misses back from the gaps that missGaps made of them.
func missesOf(x *blueprint.Extraction, m *coverage.Manifest) (misses []coverage.Miss) {
	entries := map[string]coverage.Entry{}
	for _, e := range slices.Concat(m.Pending, m.Excluded) {
		entries[blueprint.MaskURL(e.URL)] = e
	}
	for _, r := range x.Records {
		if r.Kind != blueprint.Gap || r.ID != recordID("gap", r.ObservationStatus+"."+r.Reason) {
			continue
		}
		urls := r.URLs
		if len(urls) == 0 {
			urls = []string{r.SourceURL}
		}
		for _, address := range urls {
			miss := coverage.Miss{URL: address, Shortfall: snapshot.Shortfall{Reason: r.Reason}, Blocked: r.ObservationStatus == blueprint.Blocked, Method: r.AttemptedMethod}
			if e, listed := entries[address]; listed {
				miss.URL, miss.Detail = e.URL, e.Detail
			}
			misses = append(misses, miss)
		}
	}
	return misses
}
