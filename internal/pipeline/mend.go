package pipeline

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// mend clears away what a kill, a full disk or a bad copy left in the folder,
// which must be held alone. Snapshots are checked only for a new run, since
// fetching them again costs the site.
func (f *folder) mend(newRun bool, resumedFrom string, note func(string)) error {
	if err := f.sweep(); err != nil {
		return err
	}
	if torn, err := ledger.Mend(f.path(ledger.File)); err != nil {
		return err
	} else if torn {
		note("the ledger's last line was torn, and is dropped")
	}
	if recounted, err := f.recountBudget(resumedFrom); err != nil {
		return err
	} else if recounted {
		note(authz.BudgetFile + " was damaged, and is counted again from the ledger")
	}
	if !newRun {
		return nil
	}
	forgotten, err := f.store.Mend()
	if forgotten > 0 {
		note(fmt.Sprintf("snapshots that were cut, changed or missing are taken again: %d", forgotten))
	}
	return err
}

// halfWritten matches the temporary files of atomic writes: one of our names and a random number.
var halfWritten = regexp.MustCompile(`^([\w-]+\.(json|jsonl|md|html|css|har)\d{5,}|` +
	`(exports|screens/[^/]+|snapshots/re\w+)/[\w.-]+\.[a-z]+\d{3,}|snapshots/(bodies/[0-9a-f]{64}|(latest|older)/[0-9a-f]{48})\d+)$`)

// sweep removes what a killed process left half-written.
func (f *folder) sweep() error {
	return fs.WalkDir(os.DirFS(f.dir), ".", func(name string, d fs.DirEntry, err error) error {
		if err == nil && !d.IsDir() && halfWritten.MatchString(name) {
			return os.Remove(f.path(name))
		}
		return err
	})
}

// recountBudget replaces a budget that cannot be read by what the ledger says was spent.
func (f *folder) recountBudget(resumedFrom string) (recounted bool, _ error) {
	path := f.path(authz.BudgetFile)
	_, unreadable := authz.ReadBudget(path)
	if unreadable == nil {
		return false, nil
	}
	lines, err := ledger.Read(f.path(ledger.File))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return false, err
	}
	if len(lines) == 0 && errors.Is(unreadable, fs.ErrNotExist) {
		return false, nil // a first run
	}
	budget := authz.BudgetOf(lines)
	budget.ResumedFrom = resumedFrom // or the same evidence would begin a run once more
	return true, jsonfile.Write(path, budget)
}

// holdsOurRun reports whether dir has what only our own runs write.
func holdsOurRun(dir string) bool {
	_, store := os.Stat(filepath.Join(dir, snapshot.Folder, "latest"))
	_, log := os.Stat(filepath.Join(dir, ledger.File))
	return store == nil && log == nil
}

// recoverSite makes up for a cut site.json from the evidence beside it. It returns nil in a stranger's folder.
func recoverSite(dir string) *Site {
	e, err := authz.ReadEvidence(filepath.Join(dir, authz.EvidenceFile))
	if err != nil || !holdsOurRun(dir) || !isCut(filepath.Join(dir, siteFile)) {
		return nil
	}
	site := &Site{SchemaVersion: jsonfile.SchemaVersion, URL: e.URL, CrawlMode: e.CrawlProfile.Mode, Assets: e.Assets, Entries: []string{e.URL}}
	if e.Overrides.Login != "" {
		site.Account = savedSession
	}
	return site
}

// isCut tells a file that is no longer JSON from one that a later release wrote.
func isCut(path string) bool {
	var value jsonfile.Raw
	err := jsonfile.Read(path, "", &value)
	return err != nil && !errors.Is(err, fs.ErrNotExist)
}
