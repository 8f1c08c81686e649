// Package wasmcache points TMPDIR at a private cache folder while go-graphviz initialises.
//
// That library compiles Graphviz in its init, and keeps the machine code in
// $TMPDIR/go-graphviz. In a shared /tmp it would run what another user left
// there, and it has no option for this. Go initialises packages in the order of
// their import paths as far as their imports allow, so this one comes first only
// while it needs no standard package that the library does not. Package graphviz tests that.
package wasmcache

import (
	"os"

	"github.com/extract-system-blueprint/esb/internal/base/cachedir"
)

const variable = "TMPDIR"

var original, wasSet = os.LookupEnv(variable)

func init() { _ = os.Setenv(variable, folder()) }

// folder returns a writable folder, or a path under which none can be made:
// the library then compiles on every start.
func folder() string {
	for _, dir := range []string{cachedir.User(), cachedir.Named()} {
		if cachedir.Prepare(dir) == nil {
			return dir
		}
	}
	if dir, err := cachedir.Temporary(); err == nil && cachedir.Prepare(dir) == nil {
		return dir
	}
	return os.DevNull
}

// Restore puts TMPDIR back, before any program of ours has begun.
func Restore() {
	if wasSet {
		_ = os.Setenv(variable, original)
	} else {
		_ = os.Unsetenv(variable)
	}
}
