package anchor

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/rogpeppe/go-internal/robustio"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
)

// DefaultLog is the extraction's log, from the repository's root.
const DefaultLog = folder + "/run-extract-blueprint" + logSuffix

const (
	folder         = "eval-log"
	goalFile       = "goal-spec.json"
	logSuffix      = "-intermediate.jsonl"
	progressSuffix = "-progress.json"
	startHint      = "to begin a new loop and keep this one in the archive, run validate-anchor --start --goal TEXT"
)

// GoalSpec is goal-spec.json: the one goal of all logs in its folder.
type GoalSpec struct {
	SchemaVersion string `json:"schema_version"`
	OriginalGoal  string `json:"original_goal" jsonschema:"minLength=1"`
	GoalHash      string `json:"original_goal_hash" jsonschema:"pattern=^[0-9a-f]{64}$"`
}

// Locate takes a path in eval-log from the root of the repository that holds
// project, or from project itself outside one. Any other path stays as it is.
func Locate(path, project string) string {
	if first, _, _ := strings.Cut(filepath.ToSlash(filepath.Clean(path)), "/"); first != folder {
		return path
	}
	project, _ = filepath.Abs(project)
	for dir := project; ; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			return filepath.Join(dir, path)
		}
		if dir == filepath.Dir(dir) {
			return filepath.Join(project, path)
		}
	}
}

func skill(log string) string {
	return strings.TrimSuffix(strings.TrimSuffix(filepath.Base(log), logSuffix), ".jsonl")
}

func beside(log, name string) string { return filepath.Join(filepath.Dir(log), name) }
func progressFile(log string) string { return beside(log, skill(log)+progressSuffix) }

// sharedGoal returns "" where none is set.
func sharedGoal(log string) (string, error) {
	var spec GoalSpec
	path := beside(log, goalFile)
	err := jsonfile.Read(path, "goal-spec", &spec)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	if err == nil && spec.GoalHash != Hash(spec.OriginalGoal) {
		err = fmt.Errorf("%s: original_goal_hash is not the SHA-256 of original_goal", path)
	}
	return spec.OriginalGoal, err
}

// goalFor returns the goal that a log is bound to, or "" if there is none yet.
func goalFor(log string, lines []Line) (string, error) {
	shared, err := sharedGoal(log)
	if err != nil || len(lines) == 0 {
		return shared, err
	}
	if goal := lines[0].OriginalGoal; shared != "" && shared != goal && strings.HasSuffix(log, logSuffix) {
		return "", fmt.Errorf("%s: the first line's original_goal is not the one in %s, %q", log, goalFile, shared)
	}
	return lines[0].OriginalGoal, nil
}

func writeGoal(log, goal string) error {
	return jsonfile.Write(beside(log, goalFile), GoalSpec{jsonfile.SchemaVersion, goal, Hash(goal)})
}

func lock(log string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(log), 0o755); err != nil {
		return nil, err
	}
	l := flock.New(beside(log, ".lock"))
	return func() { _ = l.Unlock() }, l.Lock()
}

// Start moves the log to the archive, so that the next round is the first. A
// goal replaces the shared one, and takes every log of the old one along.
func Start(log, goal string, now time.Time) (*Status, error) {
	unlock, err := lock(log)
	if err != nil {
		return nil, err
	}
	defer unlock()

	old := []string{log, progressFile(log)}
	if goal == "" {
		if goal, err = sharedGoal(log); err == nil && goal == "" {
			err = fmt.Errorf("%s does not exist", beside(log, goalFile))
		}
		if err != nil {
			return nil, command.Hint(err, "name the goal with --goal TEXT")
		}
	} else {
		entries, err := os.ReadDir(filepath.Dir(log))
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if strings.HasSuffix(entry.Name(), logSuffix) {
				other := beside(log, entry.Name())
				old = append(old, other, progressFile(other))
			}
		}
		old = append(old, beside(log, goalFile))
	}
	s := status(log, goal, nil)
	if s.Archived, err = archive(old, beside(log, "archive"), now); err != nil {
		return nil, err
	}
	return s, writeGoal(log, goal)
}

// archive moves those of files that exist to a new folder in parent, and names it.
func archive(files []string, parent string, now time.Time) (dir string, err error) {
	for _, file := range files {
		if _, err := os.Stat(file); errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if dir == "" {
			if err := os.MkdirAll(parent, 0o755); err != nil {
				return "", err
			}
			if dir, err = os.MkdirTemp(parent, now.UTC().Format("20060102T150405Z-")); err != nil {
				return "", err
			}
		}
		if err := robustio.Rename(file, filepath.Join(dir, filepath.Base(file))); err != nil {
			return "", err
		}
	}
	return dir, nil
}
