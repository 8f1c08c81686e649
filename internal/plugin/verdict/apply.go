package verdict

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/plainjson"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// Recommendations say what the user's own product should take from a blueprint.
type Recommendations struct {
	SchemaVersion string `json:"schema_version,omitzero"`
	// DraftHash, if given, must be the blueprint's.
	DraftHash       string           `json:"draft_hash,omitzero"`
	Recommendations []Recommendation `json:"recommendations" jsonschema:"minItems=1"`
}

// Recommendation is one piece of advice and the records that it rests on.
type Recommendation struct {
	ID           string               `json:"id,omitzero"`
	Kind         string               `json:"kind" jsonschema:"enum=adopt,enum=avoid,enum=differentiate"`
	Claim        string               `json:"claim" jsonschema:"minLength=1"`
	Rationale    string               `json:"rationale,omitzero"`
	EvidenceRefs []string             `json:"evidence_refs" jsonschema:"minItems=1"`
	Confidence   blueprint.Confidence `json:"confidence"`
}

// Applied is the summary of the check on recommendations.
type Applied struct {
	OK              bool     `json:"ok"`
	DraftHash       string   `json:"draft_hash,omitzero"`
	Receipt         string   `json:"receipt,omitzero"`
	Recommendations int      `json:"recommendations"`
	Problems        []string `json:"problems"`
}

func decodeRecommendations(data []byte) (*Recommendations, error) {
	r := &Recommendations{}
	return r, plainjson.DecodeTyped(data, r)
}

func (r *Recommendations) problems(index map[string]*blueprint.Record) (problems []string) {
	if len(r.Recommendations) == 0 {
		return []string{`"recommendations" is missing or empty`}
	}
	for i, rec := range r.Recommendations {
		require := func(ok bool, format string, args ...any) {
			if !ok {
				problems = append(problems, fmt.Sprintf("recommendation %d: ", i+1)+fmt.Sprintf(format, args...))
			}
		}
		require(slices.Contains([]string{"adopt", "avoid", "differentiate"}, tidy(rec.Kind)), "kind is %q; use adopt, avoid or differentiate", rec.Kind)
		require(tidy(rec.Claim) != "", "claim is missing")
		require(len(rec.EvidenceRefs) > 0, "evidence_refs is missing or empty; cite at least one record")
		for _, id := range rec.EvidenceRefs {
			require(index[strings.TrimSpace(id)] != nil, "the blueprint has no record %q", id)
		}
		require(slices.Contains([]string{blueprint.High, blueprint.Medium, blueprint.Low}, tidy(rec.Confidence.Level)), "confidence.level is %q; use high, medium or low", rec.Confidence.Level)
		require(tidy(rec.Confidence.Rationale) != "", "confidence.rationale is missing")
	}
	return problems
}

// CheckApply checks the recommendations at path against an approved blueprint.
// The error is a refusal of either file as a whole.
func CheckApply(path, blueprintPath string) (*Applied, error) {
	b, err := approved(blueprintPath)
	if err != nil {
		return nil, err
	}
	r, err := textfile.Parse(path, maxTypedBytes, decodeRecommendations)
	if err != nil {
		return nil, command.Hint(err, `write {"recommendations": [{"kind": "adopt", "claim": "...", "evidence_refs": ["ID"], "confidence": {"level": "low", "rationale": "..."}}]}`)
	}
	problems := r.problems(b.Index())
	if r.DraftHash != "" && tidy(r.DraftHash) != b.DraftHash {
		problems = append(problems, "draft_hash names another draft than "+b.DraftHash)
	}
	return &Applied{len(problems) == 0, b.DraftHash, ReceiptPath(b.DraftHash), len(r.Recommendations), problems}, nil
}

// approved returns the blueprint at path if it and its chapters, as they are
// now, passed an independent review.
func approved(path string) (*blueprint.Blueprint, error) {
	d, err := readDraft(path)
	if err != nil {
		return nil, command.Hint(err, "give --blueprint the blueprint.json of an output folder")
	}
	b, err := d.blueprint()
	if err != nil {
		return nil, command.Hint(err, "give --blueprint the blueprint.json of an output folder")
	}
	refuse := func(format string, args ...any) error {
		return command.Hint(fmt.Errorf(format, args...), "have an independent evaluator review it, and run blueprint-verdict --out-dir %s --findings FILE from this folder", command.Quote(filepath.Dir(path)))
	}
	if b.DraftHash != d.hash {
		return nil, command.Hint(fmt.Errorf("%s was changed after it was emitted, so no receipt holds for it", path), "put the change in analysis/*.json, run doc-emit, and have the new draft reviewed")
	}
	r, err := readReceipt(d.hash)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, refuse("this blueprint has no receipt: %s does not exist", ReceiptPath(d.hash))
	case err != nil:
		return nil, refuse("%w", err)
	case r.DraftHash != d.hash:
		return nil, refuse("%s is the receipt of another draft", ReceiptPath(d.hash))
	case r.Verdict == Fail:
		return nil, refuse("this blueprint's verdict is %s; %s says why", r.Verdict, ReceiptPath(d.hash))
	case !r.IndependentReview:
		return nil, refuse("this blueprint has had no independent review")
	}
	for _, name := range chapters {
		if d.chapters[name] == "" || d.chapters[name] != r.ChapterHashes[name] {
			return nil, refuse("%s was changed or removed after the PASS", name)
		}
	}
	return b, nil
}
