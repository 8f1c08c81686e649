package harness

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Extract makes a blueprint with the given arguments, and returns its folder.
func Extract(tb testing.TB, args ...string) string {
	tb.Helper()
	Chromium(tb)
	shell := NewShell(tb)
	shell.Must("extract-blueprint", append(args, "--out-dir", "out", "--lang", "en")...)
	return shell.Path("out")
}

// RunIn runs a program that has to exit 0 in dir, and returns all its output.
func RunIn(tb testing.TB, dir, name string, args ...string) string {
	tb.Helper()
	cmd := exec.Command(name, args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if err != nil {
		tb.Fatalf("%s %q: %v\n%s", name, args, err, out)
	}
	return string(out)
}

// BuildProject runs a generated project's own build with the packages that the tests have installed.
// It serves the result from a plain file server, and returns that origin.
func BuildProject(tb testing.TB, dir string) string {
	tb.Helper()
	if err := os.Symlink(NodeModules(tb), filepath.Join(dir, "node_modules")); err != nil && !os.IsExist(err) {
		tb.Fatal(err)
	}
	RunIn(tb, dir, "npm", "run", "build", "--silent")
	return Serve(tb, Files(filepath.Join(dir, "dist"))).URL
}
