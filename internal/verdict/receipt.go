// Package verdict judges a blueprint, records the judgement in a receipt, and
// lets only a blueprint that passed be the ground for recommendations.
package verdict

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/extract-system-blueprint/esb/internal/blueprint"
	"github.com/extract-system-blueprint/esb/internal/emit/chapter"
	"github.com/extract-system-blueprint/esb/internal/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/snapshot"
	"github.com/extract-system-blueprint/esb/internal/textfile"
)

// The verdicts.
const (
	Pass = "PASS"
	Fail = "FAIL"
)

// Receipt is the verdict on one state of a blueprint and its chapters.
type Receipt struct {
	SchemaVersion string `json:"schema_version"`
	Verdict       string `json:"verdict" jsonschema:"enum=PASS,enum=FAIL"`
	// DraftHash is recomputed, whatever blueprint.json says of itself.
	DraftHash     string            `json:"draft_hash" jsonschema:"pattern=^[0-9a-f]{64}$"`
	ChapterHashes map[string]string `json:"chapter_hashes"`
	IssuedAt      time.Time         `json:"issued_at"`
	// IndependentReview says whether an evaluator's findings took part.
	IndependentReview bool      `json:"independent_review"`
	Reviewer          string    `json:"reviewer,omitzero"`
	Checks            []Check   `json:"checks"`
	Findings          []Finding `json:"findings"`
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

// ReadReceipt reads the receipt for a draft.
func ReadReceipt(draftHash string) (*Receipt, error) {
	r := &Receipt{}
	return r, jsonfile.Read(ReceiptPath(draftHash), "verdict-receipt", r)
}

// Write replaces the receipt for r's draft.
func (r *Receipt) Write() error { return jsonfile.Write(ReceiptPath(r.DraftHash), r) }

// draft is a blueprint and its chapters as they are now.
type draft struct {
	json []byte
	hash string
	// chapters holds the hash of each one that exists.
	chapters map[string]string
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
	for _, name := range chapter.Files {
		text, err := textfile.Read(filepath.Join(filepath.Dir(path), name), jsonfile.MaxBytes)
		if err == nil {
			d.chapters[name] = snapshot.Hash(text)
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
