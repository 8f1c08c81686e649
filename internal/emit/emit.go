// Package emit writes everything that a reader gets from an extraction: the
// blueprint, its chapters, the report, the tokens and the screens' folders.
// It works offline, and the same input gives the same bytes.
package emit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/extract-system-blueprint/esb/internal/analyze/audit"
	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/emit/chapter"
	"github.com/extract-system-blueprint/esb/internal/emit/diagram"
	"github.com/extract-system-blueprint/esb/internal/emit/har"
	"github.com/extract-system-blueprint/esb/internal/emit/report"
	"github.com/extract-system-blueprint/esb/internal/emit/screen"
	"github.com/extract-system-blueprint/esb/internal/emit/tokens"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// Options say where to write, and for whom.
type Options struct {
	// OutDir also holds the snapshots, and analysis/*.json if there is any.
	OutDir string
	// LedgerPath is by default the ledger in OutDir, which may be absent.
	LedgerPath string
	// Lang is what langflag.Resolve returned.
	Lang string
}

// Result says what was written.
type Result struct {
	Report        string   `json:"report"`
	Blueprint     string   `json:"blueprint"`
	DraftHash     string   `json:"draft_hash"`
	Lang          string   `json:"lang"`
	Screens       int      `json:"screens"`
	Facts         int      `json:"facts"`
	Inferences    int      `json:"inferences"`
	Gaps          int      `json:"gaps"`
	AnalysisFiles []string `json:"analysis_files"`
}

// Warm prepares the diagram renderer and the report's templates in the background.
func Warm() {
	go func() {
		diagram.Warm()
		report.Warm()
	}()
}

// Write merges the agents' analysis into x and writes the documents. If the
// analysis is refused, the error is audit.Faults and no file has changed.
func Write(ctx context.Context, x *blueprint.Extraction, o Options) (*Result, error) {
	l := cmp.Or(lang.Lang(o.Lang), lang.English)
	notice := l.T("notice.reference-only")
	lines, err := ledger.Read(cmp.Or(o.LedgerPath, filepath.Join(o.OutDir, ledger.File)))
	var visit chapter.Visit
	if err == nil {
		visit = chapter.Measure(lines)
	} else if o.LedgerPath != "" || !errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the request ledger: %w", err)
	}
	bp, err := audit.Merge(x, o.OutDir)
	if err != nil {
		return nil, err
	}

	// The pictures go first, so that no document names one that is not there.
	const maxPicturesInMemory = 4
	work, workCtx := errgroup.WithContext(ctx)
	work.SetLimit(min(runtime.GOMAXPROCS(0), maxPicturesInMemory) + 1)
	var book *chapter.Book
	var files map[string][]byte
	work.Go(func() (err error) {
		book = chapter.New(bp, visit, l)
		files, err = documents(workCtx, book, lines, notice, o.OutDir)
		return err
	})
	for i := range bp.Screens {
		work.Go(func() error {
			if err := workCtx.Err(); err != nil {
				return err
			}
			return screen.Write(o.OutDir, &bp.Screens[i], notice)
		})
		work.Go(func() error { return screen.WriteTree(o.OutDir, &bp.Screens[i], l, notice) })
	}
	if err := work.Wait(); errors.Is(err, fs.ErrNotExist) {
		return nil, command.Hint(err, "give as --out-dir the folder that holds snapshots/, or mend it with extract-blueprint --resume")
	} else if err != nil {
		return nil, err
	}
	var writes errgroup.Group
	for _, name := range slices.Sorted(maps.Keys(files)) {
		writes.Go(func() error {
			if files[name] == nil { // an earlier visit may have written it
				return os.RemoveAll(filepath.Join(o.OutDir, name))
			}
			return screen.Update(filepath.Join(o.OutDir, name), files[name])
		})
	}
	if err := errors.Join(writes.Wait(), screen.Prune(o.OutDir, bp.Screens)); err != nil {
		return nil, err
	}
	return &Result{
		Report: filepath.Join(o.OutDir, report.File), Blueprint: filepath.Join(o.OutDir, blueprint.File),
		DraftHash: bp.DraftHash, Lang: string(l), Screens: len(bp.Screens), AnalysisFiles: bp.AnalysisFiles,
		Facts: book.Tally(blueprint.Fact), Inferences: book.Tally(blueprint.Inference), Gaps: book.Tally(blueprint.Gap),
	}, nil
}

// documents returns every file but the screens', by its path in the folder.
func documents(ctx context.Context, book *chapter.Book, lines []ledger.Line, notice, outDir string) (map[string][]byte, error) {
	files := map[string][]byte{tokens.CSSFile: tokens.CSS(book.DesignTokens, notice)}
	for place, name := range chapter.Files {
		files[name] = book.Markdown(place)
	}
	if err := errors.Join(addDesignExports(files, book, notice), addAPIExports(files, book)); err != nil {
		return nil, err
	}
	var errs [4]error
	files[blueprint.File], errs[0] = jsonfile.Marshal(book.Blueprint)
	files[tokens.JSONFile], errs[1] = tokens.JSON(book.DesignTokens, notice)
	files[har.File], errs[2] = jsonfile.Marshal(har.Build(lines, snapshot.Open(outDir), notice, blueprint.Mask))
	files[report.File], errs[3] = report.HTML(ctx, book, outDir, files)
	return files, errors.Join(errs[:]...)
}
