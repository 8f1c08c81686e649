package audit

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/plainjson"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/schemas"
)

// maxAnalysisBytes is some hundred times what an agent writes.
const maxAnalysisBytes = 16 << 20

// parseAnalysis reads a file that an agent or a person typed. Each record is
// decoded by itself, so that a fault names it.
func parseAnalysis(data []byte, file string) (_ *blueprint.Analysis, faults Faults) {
	refuse := func(format string, args ...any) (*blueprint.Analysis, Faults) {
		faults.add(file, "", format, args...)
		return nil, faults
	}
	var typed struct {
		blueprint.Analysis
		Records []jsonfile.Raw `json:"records"`
	}
	if err := plainjson.DecodeTyped(data, &typed); err != nil {
		return refuse("%v", err)
	}
	if typed.Records == nil {
		return refuse(`"records" is missing; write [] if there are none`)
	}
	a := &typed.Analysis
	for i, raw := range typed.Records {
		r, problems := parseRecord(raw)
		if r.ID == "" {
			r.ID, problems = fmt.Sprintf("records[%d]", i), []string{"it has no id"}
		}
		for _, problem := range problems {
			faults.add(file, r.ID, "%s", problem)
		}
		r.AddedBy = file
		a.Records = append(a.Records, r)
	}
	if faults != nil {
		return a, faults
	}
	if err := validate("analysis", a); err != nil {
		return refuse("%v", err)
	}
	return a, nil
}

func parseRecord(raw jsonfile.Raw) (r blueprint.Record, problems []string) {
	if err := plainjson.DecodeTyped(raw, &r); err != nil {
		var keys map[string]any
		_ = jsonfile.Decode(raw, "", &keys) // without an id, the record is named by its place
		for _, key := range slices.Sorted(maps.Keys(keys)) {
			if id, ok := keys[key].(string); ok && strings.EqualFold(key, "id") {
				r.ID = id
			}
		}
		return r, []string{strings.Replace(err.Error(), "time.Time", "a time such as 2026-01-02T03:04:05Z", 1)}
	}
	tidy := func(word string) string { return strings.ToLower(strings.TrimSpace(word)) }
	r.Kind, r.Section, r.Method, r.ObservationStatus = blueprint.Kind(tidy(string(r.Kind))), tidy(r.Section), tidy(r.Method), tidy(r.ObservationStatus)
	if r.Confidence != nil {
		r.Confidence.Level = tidy(r.Confidence.Level)
	}
	r.Value, r.SourceURL = observe.MaskValue(r.Value), blueprint.MaskURL(r.SourceURL)
	r.Claim, r.ClaimJA, r.CapturedAt = blueprint.Mask(strings.TrimSpace(r.Claim)), blueprint.Mask(strings.TrimSpace(r.ClaimJA)), r.CapturedAt.UTC()
	if problems = kindProblems(&r); problems == nil {
		if err := validate("fact-inference-confidence", r); err != nil {
			problems = []string{err.Error()}
		}
	}
	return r, problems
}

func validate(schema string, v any) error {
	data, err := jsonfile.Compact(v)
	if err != nil {
		return err
	}
	return schemas.Validate(schema, data)
}
