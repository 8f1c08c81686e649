package emit

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/emit/chapter"
	"github.com/extract-system-blueprint/esb/internal/emit/designmd"
	"github.com/extract-system-blueprint/esb/internal/emit/har"
	"github.com/extract-system-blueprint/esb/internal/emit/report"
	"github.com/extract-system-blueprint/esb/internal/emit/screen"
	"github.com/extract-system-blueprint/esb/internal/emit/theme"
	"github.com/extract-system-blueprint/esb/internal/emit/tokens"
	"github.com/extract-system-blueprint/esb/internal/lang/langflag"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

func exists(elem ...string) bool {
	_, err := os.Stat(filepath.Join(elem...))
	return err == nil
}

// Prepare makes outDir ready for the documents of x, which was read from
// extractionPath. It refuses a folder where they would replace someone else's
// files. Into a folder other than the extraction's, it copies what facts rest
// on, so that the new folder can be checked and moved by itself.
func Prepare(x *blueprint.Extraction, extractionPath, outDir string) error {
	from := filepath.Dir(extractionPath)
	source, _ := os.Stat(from)
	if target, err := os.Stat(outDir); err == nil && os.SameFile(source, target) && exists(outDir, snapshot.Folder) {
		return KeepPrivate(x, outDir)
	}
	if err := refuseForeign(x, outDir); err != nil {
		return command.Hint(err, "name a new or empty folder with --out-dir")
	}
	if err := KeepPrivate(x, outDir); err != nil {
		return err
	}
	// A folder with a budget is one that a crawl keeps, and its records are its own.
	if !exists(from, snapshot.Folder) || exists(outDir, authz.BudgetFile) {
		return nil
	}
	for _, name := range []string{snapshot.Folder, blueprint.AnalysisFolder, coverage.File, ledger.File, authz.EvidenceFile} {
		if err := copyTree(from, outDir, name); err != nil {
			return err
		}
	}
	return x.Write(filepath.Join(outDir, blueprint.ExtractionFile))
}

// KeepPrivate closes a folder that shows a logged-in user's data. It refuses one that holds the user's other files.
func KeepPrivate(x *blueprint.Extraction, outDir string) error {
	if x.Site.Overrides.Login == "" {
		return nil
	}
	isOurs := exists(outDir, snapshot.Folder) || exists(outDir, blueprint.File)
	if files, _ := os.ReadDir(outDir); len(files) > 0 && !isOurs { // a folder that is not there holds nothing
		return command.Hint(fmt.Errorf("a logged-in user's data needs a folder of its own, and %s holds %s", outDir, files[0].Name()),
			"name a new or empty folder with --out-dir")
	}
	return textfile.KeepPrivate(outDir)
}

func refuseForeign(x *blueprint.Extraction, outDir string) error {
	for _, name := range []string{blueprint.File, blueprint.ExtractionFile} {
		var held struct {
			Site blueprint.Site `json:"site"`
		}
		if jsonfile.Read(filepath.Join(outDir, name), "", &held) != nil || held.Site.Origin == "" {
			continue
		}
		if held.Site.Origin != x.Site.Origin {
			return fmt.Errorf("%s holds the blueprint of %s, not of %s", outDir, held.Site.Origin, x.Site.Origin)
		}
		if name == blueprint.File || exists(outDir, snapshot.Folder) {
			return nil
		}
	}
	for _, name := range slices.Concat(chapter.Files, []string{report.File, blueprint.File, tokens.JSONFile, tokens.CSSFile, har.File, theme.File, designmd.File}) {
		if exists(outDir, name) {
			return fmt.Errorf("%s holds no blueprint, and its %s would be replaced", outDir, name)
		}
	}
	return nil
}

// copyTree copies a file or a folder, if it is there. An analysis file that the target has is kept.
func copyTree(from, to, name string) error {
	if !exists(from, name) {
		return nil
	}
	return fs.WalkDir(os.DirFS(from), name, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || name == blueprint.AnalysisFolder && exists(to, path) {
			return err
		}
		data, err := os.ReadFile(filepath.Join(from, path))
		if err != nil {
			return err
		}
		return screen.Update(filepath.Join(to, path), data)
	})
}

var declaredLanguage = regexp.MustCompile(`<html lang="([a-z]+)"`)

// LanguageOf is the language in which a folder's report is written.
func LanguageOf(outDir string) (language string, ok bool) {
	page, _ := os.ReadFile(filepath.Join(outDir, report.File)) // no report declares no language
	declared := declaredLanguage.FindSubmatch(page)
	if declared == nil {
		return "", false
	}
	language, err := langflag.Resolve(string(declared[1]))
	return language, err == nil
}
