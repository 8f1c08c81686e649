// Package output writes the folder of a comparison: compare.json and compare.html.
package output

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/source"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/views"
)

// The names in a comparison's folder.
const (
	reportFile = "compare.html"
	resultFile = "compare.json"
)

// Job is what both forms of a comparison are given.
type Job struct {
	Blueprint  *source.Source
	OutDir     string
	Lang       lang.Lang
	BrowserBin string
	// Notify is given progress and advice for the user.
	Notify func(text string)
}

// DefaultOutDir is comparisons/NAME, for the blueprint in a folder NAME.
func DefaultOutDir(s *source.Source) string {
	dir, _ := filepath.Abs(s.Dir) // without a working folder nothing can be written anyway
	return filepath.Join("comparisons", filepath.Base(dir))
}

var ourPicture = regexp.MustCompile(`^(desktop|mobile|dark|\d+px)-(expected|got)\.png\d*$`)

// ClaimOutDir makes the folder, less the pictures of an earlier comparison. A
// blueprint's own is refused: its ledger and budget are about its site alone.
// The folder is private if the blueprint, or as loggedIn says the other side, shows what only a logged-in user may see.
func (j Job) ClaimOutDir(loggedIn bool) error {
	for _, name := range []string{blueprint.File, blueprint.ExtractionFile, "recon-data.json"} {
		if _, err := os.Stat(filepath.Join(j.OutDir, name)); err == nil {
			return command.Hint(fmt.Errorf("%s holds the records of another visit", j.OutDir), "give the comparison a folder of its own with --out-dir")
		}
	}
	if err := os.MkdirAll(j.OutDir, 0o755); err != nil {
		return command.Hint(err, "choose an --out-dir that you may write to")
	}
	if loggedIn || j.Blueprint.Site.Overrides.Login != "" {
		if err := textfile.KeepPrivate(j.OutDir); err != nil {
			return err
		}
	}
	err := filepath.WalkDir(filepath.Join(j.OutDir, views.PicturesFolder), func(path string, d fs.DirEntry, err error) error {
		if err == nil && ourPicture.MatchString(d.Name()) {
			return os.Remove(path)
		}
		return err
	})
	// An earlier score must not pass for this run's, should it fail.
	for _, err := range []error{err, os.Remove(j.ReportPath()), os.Remove(filepath.Join(j.OutDir, resultFile))} {
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// ReportPath is that of compare.html.
func (j Job) ReportPath() string { return filepath.Join(j.OutDir, reportFile) }

// Write saves the result and its page.
func (j Job) Write(result any, p *Page) error {
	html, err := j.render(p)
	if err != nil {
		return err
	}
	return errors.Join(textfile.Write(j.ReportPath(), html), jsonfile.Write(filepath.Join(j.OutDir, resultFile), result))
}
