// Package cachedir finds a folder for what outlives a process and belongs to no output folder.
package cachedir

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/extract-system-blueprint/esb/internal/base/version"
)

// Named is the folder in ESB_CACHE_DIR, or "".
func Named() string { return os.Getenv("ESB_CACHE_DIR") }

// User is our folder in the user's cache, or "" if they have none.
func User() string {
	cache, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return filepath.Join(cache, version.Product)
}

// Temporary is a folder of the user's own among the temporary files. It serves
// where User is read-only, as it is in Claude Code's Bash sandbox.
func Temporary() (string, error) {
	dir := filepath.Join(os.TempDir(), fmt.Sprintf("%s-%d", version.Product, os.Getuid()))
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	// In a shared /tmp, someone else may have made it first.
	if info, err := os.Lstat(dir); err != nil || !info.IsDir() || !isPrivate(info) {
		return "", fmt.Errorf("%s is not a private folder of this user's", dir)
	}
	return dir, nil
}

// Prepare creates dir, and proves by writing that it takes files.
func Prepare(dir string) error {
	if dir == "" {
		return errors.New("the user has no cache folder")
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return err
	}
	probe, err := os.CreateTemp(dir, "probe")
	if err != nil {
		return err
	}
	_, err = probe.Write([]byte{0}) // it fails on a full disk
	return errors.Join(err, probe.Close(), os.Remove(probe.Name()))
}
