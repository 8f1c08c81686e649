// Package audit holds a blueprint to its promises, offline: every fact follows
// from stored bytes, every inference rests on facts, and nothing unseen is passed over.
package audit

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// Fault is one thing that is wrong, and where.
type Fault struct {
	// File is relative to the output folder.
	File string `json:"file"`
	// Record is a record's or a screen's id, or a place such as backend[2].
	Record  string `json:"record,omitzero"`
	Problem string `json:"problem"`
}

func (f Fault) Error() string {
	if f.Record == "" {
		return f.File + ": " + f.Problem
	}
	return f.File + ": " + f.Record + ": " + f.Problem
}

// Faults is the error of a refusal.
type Faults []Fault

func (faults Faults) Error() string {
	lines := make([]string, len(faults))
	for i, f := range faults {
		lines[i] = f.Error()
	}
	return strings.Join(lines, "\n")
}

func (faults *Faults) add(file, record, format string, args ...any) {
	*faults = append(*faults, Fault{file, record, fmt.Sprintf(format, args...)})
}

// Result is the outcome of a check. It passed if there are no faults.
type Result struct {
	// Checked counts the screens, or the facts that are not Outdated.
	Checked int    `json:"checked"`
	Faults  Faults `json:"faults"`
	// Outdated are facts of an older release that today's methods derive
	// differently. Only their snapshots were verified.
	Outdated Faults `json:"outdated,omitzero"`
	// WithoutTree counts the rendered screens that have no page tree, as those of an older release.
	WithoutTree int `json:"without_tree,omitzero"`
}

// Notes says which facts of the folder are outdated, and what to do about them.
func (r *Result) Notes(outDir string) (notes []string) {
	derived := map[string]bool{}
	for _, f := range r.Outdated {
		if f.File == blueprint.File || f.File == blueprint.ExtractionFile {
			derived[f.Record] = true
		} else {
			notes = append(notes, f.Error()+"; state it anew in that file, or cite another fact there")
		}
	}
	if len(derived) > 0 {
		notes = append(notes, fmt.Sprintf("facts derived by an older release, and so not re-checked: %d; to derive them again, offline: doc-emit --out-dir %s --upgrade",
			len(derived), command.Quote(outDir)))
	}
	return notes
}

// read reads an extraction or a blueprint, and returns its bytes too. It skips
// the schema, which is slow on a large site: the checks name what is wrong.
func read(outDir, name string) (*blueprint.Blueprint, []byte, error) {
	path := filepath.Join(outDir, name)
	data, err := textfile.Read(path, jsonfile.MaxBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, command.Hint(err, "give as --out-dir the folder that extract-blueprint wrote, or write the documents with --extraction")
	} else if err != nil {
		return nil, nil, err
	}
	b := &blueprint.Blueprint{}
	if err := jsonfile.Decode(data, "", b); err != nil {
		return nil, nil, fmt.Errorf("%s: %w", path, err)
	}
	if b.Site.URL == "" {
		return nil, nil, fmt.Errorf("%s names no site, so it is not this toolkit's file", path)
	}
	return b, data, nil
}
