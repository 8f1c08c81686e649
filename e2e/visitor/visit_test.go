// Package visitor_test uses generated projects as their visitors and their staff would.
package visitor_test

import (
	"bytes"
	"encoding/json"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// move is a site and the project that was made from it.
type move struct {
	// original and origin serve the site and, once it is built, the project.
	original, origin string
	blueprint, dir   string
}

// generate captures the site at original+entry, and writes its project with the site's own content.
func generate(tb testing.TB, original, entry string, args ...string) *move {
	tb.Helper()
	shell := harness.NewShell(tb)
	m := &move{original: original, dir: shell.Path("app")}
	m.blueprint = harness.Extract(tb, append([]string{original + entry, "--own-site", "--assets", "same-origin"}, args...)...)
	shell.Must("blueprint-scaffold", m.blueprint, "--out-dir", m.dir, "--content", "original", "--lang", "en")
	return m
}

func (m *move) build(tb testing.TB) *move {
	tb.Helper()
	m.origin = harness.BuildProject(tb, m.dir)
	return m
}

// visit runs those checks of testdata/SUITE.mjs whose names match the pattern, and reports each as a subtest.
func (m *move) visit(t *testing.T, suite, pattern string, env ...string) {
	t.Helper()
	var stderr bytes.Buffer
	cmd := exec.Command("node", "testdata/visit.mjs", harness.NodeModules(t), harness.Chromium(t), suite, m.origin, m.original, pattern)
	cmd.Env, cmd.Stderr = append(os.Environ(), env...), &stderr
	out, err := cmd.Output()
	if err != nil || len(out) == 0 {
		t.Fatalf("the checks of %s did not run: %v\n%s", suite, err, &stderr)
	}
	for line := range bytes.Lines(out) {
		var result struct{ Name, Fault string }
		check(t, json.Unmarshal(line, &result))
		t.Run(result.Name, func(t *testing.T) {
			if result.Fault != "" {
				t.Error(result.Fault)
			}
		})
	}
}

// serve serves a folder of testdata, with npm's packages under /lib/.
func serve(t *testing.T, name, modules string) string {
	mux := http.NewServeMux()
	mux.Handle("/", harness.Files(filepath.Join("testdata", name)))
	mux.Handle("/lib/", http.StripPrefix("/lib", harness.Files(modules)))
	return harness.Serve(t, mux).URL
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
