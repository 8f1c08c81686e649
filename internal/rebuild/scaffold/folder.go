package scaffold

import (
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
)

// byProducts are what installing, building and version control leave in a project.
var byProducts = []string{"node_modules", "dist", "package-lock.json", ".git", ".DS_Store", ".react-router", ".next", "next-env.d.ts", "data", lockFile}

// lockFile stands in a folder while a scaffold is written into it.
const lockFile = ".scaffold.lock"

// Write puts the project into a folder that is new, empty, or holds just this project or a part of it.
func (p *Project) Write(dir string) error {
	const hint = "name a new or empty folder with --out-dir"
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return command.Hint(fmt.Errorf("%s is no folder: %w", dir, err), hint)
	}
	lock := flock.New(filepath.Join(dir, lockFile))
	if locked, err := lock.TryLock(); err != nil || !locked {
		return command.Hint(cmp.Or(err, fmt.Errorf("another scaffold is being written into %s", dir)), hint)
	}
	defer os.Remove(lock.Path())
	defer lock.Close()
	if err := p.refuseOthers(dir); err != nil {
		return command.Hint(err, hint)
	}
	names := slices.Sorted(maps.Keys(p.Files))
	return inParallel(len(names), func(i int) error {
		return textfile.Write(filepath.Join(dir, filepath.FromSlash(names[i])), p.Files[names[i]])
	})
}

// isLeftover tells the temporary file of a write that was killed. It has one of the project's names, then
// random figures, and holds the start of that file.
func (p *Project) isLeftover(dir, name string) bool {
	held, err := os.ReadFile(filepath.Join(dir, name))
	for stem := name; err == nil && strings.TrimRight(stem, "0123456789") != stem; {
		stem = stem[:len(stem)-1]
		if whole, isOurs := p.Files[stem]; isOurs && len(name)-len(stem) > 3 && bytes.HasPrefix(whole, held) {
			return true
		}
	}
	return false
}

func (p *Project) refuseOthers(dir string) error {
	_, err := os.Stat(filepath.Join(dir, "package.json"))
	isProject := err == nil
	return fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		isByProduct := slices.Contains(byProducts, name) && (isProject || name[0] == '.')
		switch {
		case err != nil:
			return err
		case isByProduct && entry.IsDir():
			return fs.SkipDir
		case isByProduct || entry.IsDir():
			return nil
		case p.Files[name] == nil && p.isLeftover(dir, name):
			return os.Remove(filepath.Join(dir, name))
		case p.Files[name] == nil:
			return fmt.Errorf("%s holds other files, such as %s", dir, name)
		}
		if held, err := os.ReadFile(filepath.Join(dir, name)); err != nil || !bytes.Equal(held, p.Files[name]) {
			return fmt.Errorf("%s holds another %s, which would be lost", dir, name)
		}
		return nil
	})
}
