// Package wasmcache gives go-graphviz a cache folder of the user's own.
//
// While it initialises, that library compiles Graphviz and keeps the machine
// code in $TMPDIR/go-graphviz. In a shared /tmp it would run what another user
// left there, and panic on a folder that it may not read. It has no option for
// this, so TMPDIR points elsewhere until Restore. Go initialises packages in
// the order of their import paths as far as their imports allow: this one must
// import nothing that the library does not.
package wasmcache

import (
	"os"
	"path/filepath"
)

const variable = "TMPDIR"

var original, wasSet = os.LookupEnv(variable)

func init() { _ = os.Setenv(variable, folder()) }

// folder returns a writable folder, or a path under which none can be made:
// the library then compiles on every start.
func folder() string {
	cache, _ := os.UserCacheDir()
	if _, err := os.Stat(filepath.Dir(cache)); cache == "" || err != nil {
		cache = os.Getenv("ESB_CACHE_DIR")
	}
	dir := filepath.Join(cache, "extract-system-blueprint")
	if cache == "" || os.MkdirAll(dir, 0o700) != nil {
		return os.DevNull
	}
	probe, err := os.CreateTemp(dir, "probe")
	if err != nil {
		return os.DevNull
	}
	defer func() { _, _ = probe.Close(), os.Remove(probe.Name()) }()
	if _, err := probe.Write([]byte{0}); err != nil { // a full disk
		return os.DevNull
	}
	return dir
}

// Restore puts TMPDIR back. The package that imports go-graphviz calls it as it initialises.
func Restore() {
	if wasSet {
		_ = os.Setenv(variable, original)
	} else {
		_ = os.Unsetenv(variable)
	}
}
