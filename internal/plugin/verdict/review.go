package verdict

import (
	"errors"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/plainjson"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
	"github.com/extract-system-blueprint/esb/schemas"
)

const maxTypedBytes = 16 << 20

// Review is what an evaluator found in one draft: the file that --findings names.
type Review struct {
	SchemaVersion string `json:"schema_version,omitzero"`
	// DraftHash keeps a review of an earlier draft from approving this one.
	DraftHash string    `json:"draft_hash" jsonschema:"pattern=^[0-9a-f]{64}$"`
	Reviewer  string    `json:"reviewer,omitzero"`
	Findings  []Finding `json:"findings"`
}

// Finding is one objection. Any but a minor one fails the blueprint.
type Finding struct {
	Severity  string   `json:"severity" jsonschema:"enum=blocker,enum=major,enum=minor"`
	Summary   string   `json:"summary" jsonschema:"minLength=1"`
	Where     string   `json:"where,omitzero"`
	RecordIDs []string `json:"record_ids,omitzero"`
	Fix       string   `json:"fix,omitzero"`
}

func (f Finding) fails() bool { return f.Severity != "minor" }

// ReadReview reads a review from a file, or from stdin for "-".
func ReadReview(path string) (*Review, error) {
	return textfile.Parse(path, maxTypedBytes, ParseReview)
}

// ParseReview reads a review as an agent or a person typed it.
func ParseReview(data []byte) (*Review, error) {
	r := &Review{}
	if err := plainjson.DecodeTyped(data, r); err != nil {
		return nil, err
	}
	if r.Findings == nil {
		return nil, errors.New(`"findings" is missing; write [] if there are none`)
	}
	if r.DraftHash = tidy(r.DraftHash); r.DraftHash == "" {
		return nil, errors.New(`"draft_hash" is missing; copy it from the blueprint.json that was reviewed`)
	}
	for i := range r.Findings {
		f := &r.Findings[i]
		f.Severity, f.Summary = tidy(f.Severity), strings.TrimSpace(f.Summary)
	}
	return r, validate("review-findings", r)
}

func tidy(word string) string { return strings.ToLower(strings.TrimSpace(word)) }

func validate(schema string, v any) error {
	data, err := jsonfile.Compact(v)
	if err != nil {
		return err
	}
	return schemas.Validate(schema, data)
}
