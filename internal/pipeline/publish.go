package pipeline

import (
	"context"

	"github.com/extract-system-blueprint/esb/internal/coverage"
	"github.com/extract-system-blueprint/esb/internal/jsonfile"
)

const extractionFile = "extraction.json"

func warm() {}

func (f *folder) analyse(survey *coverage.Survey) (any, error) {
	return nil, jsonfile.Write(f.path(coverage.File), survey.Manifest)
}

func (f *folder) publish(_ context.Context, survey *coverage.Survey, _ string, _ *Extracted) error {
	_, err := f.analyse(survey)
	return err
}
