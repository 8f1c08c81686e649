package textfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// KeepPrivate creates dir if need be, closes it to other users, and makes git ignore all that it holds.
// Windows has no such permission: there the folder keeps that of its parent.
func KeepPrivate(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	if err := os.Chmod(dir, 0o700); err != nil {
		return err
	}
	path := filepath.Join(dir, ".gitignore")
	rules, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if slices.Contains(strings.Fields(string(rules)), "*") {
		return nil
	}
	if len(rules) > 0 {
		rules = append(rules, '\n')
	}
	return Write(path, append(rules, "# This folder shows what only a logged-in user may see.\n*\n"...))
}
