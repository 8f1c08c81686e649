package harness

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// Missing ends a test that lacks a tool: a skip at a desk, a failure in CI.
func Missing(tb testing.TB, what string) {
	tb.Helper()
	if os.Getenv("CI") != "" {
		tb.Fatalf("%s is missing; make test installs it", what)
	}
	tb.Skipf("%s is missing; make test installs it", what)
}

// Chromium returns the path of the browser.
func Chromium(tb testing.TB) string {
	tb.Helper()
	for _, name := range []string{os.Getenv("ESB_BROWSER_BIN"), "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Missing(tb, "Chromium")
	return ""
}

// NodeModules returns the folder that holds the npm test oracles.
func NodeModules(tb testing.TB) string {
	tb.Helper()
	dir := filepath.Join(Root(), "e2e", "node_modules")
	if _, err := os.Stat(dir); err != nil {
		Missing(tb, "e2e/node_modules")
	}
	return dir
}

// Shared returns the path of outside data kept beside the checkout, and skips
// the test where there is none.
func Shared(tb testing.TB, elem ...string) string {
	tb.Helper()
	path := filepath.Join(append([]string{Root(), "..", "shared"}, elem...)...)
	if _, err := os.Stat(path); err != nil {
		tb.Skipf("outside data is absent: %v", err)
	}
	return path
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	if len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM [ARGS...]")
	}
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit code %d, want %s", got, args[0])
	}
}
