package scaffold

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/textfile"
)

// byProducts are what installing, building and version control leave in a project.
var byProducts = []string{"node_modules", "dist", "package-lock.json", ".git", ".DS_Store"}

// Write puts the project into a folder that is new, empty, or holds just this project.
func (p *Project) Write(dir string) error {
	if err := p.refuseOthers(dir); err != nil {
		return command.Hint(err, "name a new or empty folder with --out-dir")
	}
	for _, name := range slices.Sorted(maps.Keys(p.Files)) {
		if err := textfile.Write(filepath.Join(dir, filepath.FromSlash(name)), p.Files[name]); err != nil {
			return err
		}
	}
	return nil
}

func (p *Project) refuseOthers(dir string) error {
	if info, err := os.Stat(dir); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err == nil && !info.IsDir() {
		return fmt.Errorf("%s is no folder", dir)
	}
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
		case p.Files[name] == nil:
			return fmt.Errorf("%s holds other files, such as %s", dir, name)
		}
		if held, err := os.ReadFile(filepath.Join(dir, name)); err != nil || !bytes.Equal(held, p.Files[name]) {
			return fmt.Errorf("%s holds another %s, which would be lost", dir, name)
		}
		return nil
	})
}
