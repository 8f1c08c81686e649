package authz

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/textfile"
)

// The names of the state folder and of the files in it or in an output folder.
const (
	StateFolder  = ".esb-authz"
	EvidenceFile = "authz.json"
	BudgetFile   = "budget.json"
	endedFile    = "run-ended"
)

// StateDir is the state folder of a project: ESB_AUTHZ_DIR, or .esb-authz in it.
func StateDir(project string) string {
	dir := cmp.Or(os.Getenv("ESB_AUTHZ_DIR"), StateFolder)
	if filepath.IsAbs(dir) {
		return dir
	}
	return filepath.Join(project, dir)
}

// EndRun marks the run in a state folder as over, which puts the guard to rest.
func EndRun(stateDir string, now time.Time) error {
	return textfile.Write(filepath.Join(stateDir, endedFile), []byte(now.UTC().Format(time.RFC3339)+"\n"))
}

// Ended reports whether EndRun was called since the last BeginRun.
func Ended(stateDir string) bool {
	_, err := os.Stat(filepath.Join(stateDir, endedFile))
	return err == nil
}

// BeginRun removes the mark of EndRun.
func BeginRun(stateDir string) error {
	if err := os.Remove(filepath.Join(stateDir, endedFile)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
