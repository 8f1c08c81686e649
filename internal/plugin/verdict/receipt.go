// Package verdict judges a blueprint, records the judgement in a receipt, and
// lets only a blueprint that passed be the ground for recommendations.
package verdict

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// The verdicts.
const (
	Pass       = "PASS"       // the checks passed, and an independent review has no objection
	Unreviewed = "UNREVIEWED" // the checks passed, and nobody has reviewed the draft
	Fail       = "FAIL"
)

// chapters are named here too because the packages that write them are slow to start.
var chapters = []string{
	"00-overview.md", "01-frontend-facts.md", "02-backend-inference.md", "03-uiux-rationale.md",
	"04-nonfunctional-compliance.md", "05-site-coverage.md", "06-essence.md",
}

// Receipt is the verdict on one state of a blueprint and its chapters.
type Receipt struct {
	SchemaVersion string `json:"schema_version"`
	Verdict       string `json:"verdict" jsonschema:"enum=PASS,enum=UNREVIEWED,enum=FAIL"`
	// DraftHash is recomputed, whatever blueprint.json says of itself.
	DraftHash     string            `json:"draft_hash" jsonschema:"pattern=^[0-9a-f]{64}$"`
	ChapterHashes map[string]string `json:"chapter_hashes"`
	IssuedAt      time.Time         `json:"issued_at"`
	// IndependentReview says whether an evaluator's findings took part.
	IndependentReview bool      `json:"independent_review"`
	Reviewer          string    `json:"reviewer,omitzero"`
	Checks            []Check   `json:"checks"`
	Findings          []Finding `json:"findings"`
	// NotRechecked says which facts of an older release the verdict does not vouch for.
	NotRechecked []string `json:"not_rechecked,omitzero"`
}

// Check is the outcome of one mechanical check.
type Check struct {
	Name     string   `json:"name"`
	OK       bool     `json:"ok"`
	Problems []string `json:"problems"`
}

// ReceiptPath is where the receipt for a draft lies.
func ReceiptPath(draftHash string) string {
	return filepath.Join(cmp.Or(os.Getenv("ESB_VERDICT_DIR"), ".esb-verdict"), draftHash+".json")
}

func readReceipt(draftHash string) (*Receipt, error) {
	r := &Receipt{}
	return r, jsonfile.Read(ReceiptPath(draftHash), "verdict-receipt", r)
}

// draft is a blueprint and its chapters as they are now.
type draft struct {
	json []byte
	hash string
	// chapters holds the hash of each one that exists.
	chapters map[string]string
	// described is whether a chapter names hash, as the overview of this draft does.
	described bool
}

// readDraft hashes text without its BOM and CRs, which a checkout or an editor
// may add without changing a word.
func readDraft(path string) (*draft, error) {
	data, err := textfile.Read(path, jsonfile.MaxBytes)
	if err != nil {
		return nil, err
	}
	d := &draft{json: data, chapters: map[string]string{}}
	if d.hash, err = blueprint.DraftHash(data); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for _, name := range chapters {
		text, err := textfile.Read(filepath.Join(filepath.Dir(path), name), jsonfile.MaxBytes)
		if err == nil {
			d.chapters[name], d.described = snapshot.Hash(text), d.described || bytes.Contains(text, []byte(d.hash))
		} else if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return d, nil
}

func (d *draft) blueprint() (*blueprint.Blueprint, error) {
	b := &blueprint.Blueprint{}
	if err := jsonfile.Decode(d.json, "system-blueprint", b); err != nil {
		return nil, fmt.Errorf("%s: %w", blueprint.File, err)
	}
	return b, nil
}

// claimed is the hash that blueprint.json gives for itself, or "".
func (d *draft) claimed() string {
	var head struct {
		DraftHash string `json:"draft_hash"`
	}
	_ = jsonfile.Decode(d.json, "", &head) // a value of another type is no hash
	return head.DraftHash
}
