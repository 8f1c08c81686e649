// Package analysis_test holds facts, inferences and their checks to real runs.
package analysis_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// folder is a shell with a blueprint in out/.
type folder struct {
	*harness.Shell
	*blueprint.Blueprint
	tb testing.TB
}

// extract runs the pipeline, and both checks on what it wrote.
func extract(tb testing.TB, url string, flags ...string) folder {
	tb.Helper()
	if !slices.Contains(flags, "--no-browser") {
		harness.Chromium(tb)
	}
	f := folder{Shell: harness.NewShell(tb), tb: tb}
	f.Must("extract-blueprint", append([]string{url, "--own-site", "--assets", "same-origin", "--out-dir", "out"}, flags...)...)
	f.Must("doc-emit", "--out-dir", "out", "--check-facts", "--check-screens")
	return f.reread()
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func (f folder) reread() folder {
	b, err := harness.ReadBlueprint(f.Path("out", blueprint.File))
	check(f.tb, err)
	f.Blueprint = b
	return f
}

// copy gives a test a folder of its own to change.
func (f folder) copy(t *testing.T) folder {
	c := folder{Shell: harness.NewShell(t), tb: t}
	check(t, os.CopyFS(c.Path("out"), os.DirFS(f.Path("out"))))
	return c.reread()
}

func (f folder) read(name string) string {
	data, err := os.ReadFile(f.Path("out", name))
	check(f.tb, err)
	return string(data)
}

func (f folder) write(name, content string) {
	check(f.tb, os.MkdirAll(filepath.Dir(f.Path("out", name)), 0o755))
	check(f.tb, os.WriteFile(f.Path("out", name), []byte(content), 0o644))
}

// fails runs doc-emit, which must exit 1 and say each of want.
func (f folder) fails(args string, want ...string) {
	f.tb.Helper()
	r := f.Run("doc-emit", append(strings.Fields(args), "--out-dir", "out")...)
	if r.Code != 1 || slices.ContainsFunc(want, func(s string) bool { return !strings.Contains(r.Stderr, s) }) {
		f.tb.Errorf("doc-emit %s: exit %d, want 1 and %q:\n%s", args, r.Code, want, r.Stderr)
	}
}

func (f folder) fact(method string) blueprint.Record {
	i := slices.IndexFunc(f.Records, func(r blueprint.Record) bool { return r.Method == method })
	if i < 0 {
		f.tb.Fatalf("no fact has the method %s", method)
	}
	return f.Records[i]
}

// roles gives a theme's colours by role, without an opaque one's alpha.
func (f folder) roles(theme string) map[string]string {
	roles := map[string]string{}
	for _, c := range f.DesignTokens.Palette {
		if c.Theme == theme && c.Role != blueprint.NoRole {
			roles[c.Role] = strings.TrimSuffix(c.CanonicalHex8, "ff")
		}
	}
	return roles
}

// model is the data model, a line for each entity and relation.
func (f folder) model() (lines []string) {
	for _, e := range f.DataModel.Entities {
		line := fmt.Sprint(e.Name, e.Sources)
		for _, field := range e.Fields {
			line += " " + strings.TrimSuffix(field.Name+":"+field.Type+":"+field.Key, ":")
		}
		lines = append(lines, line)
	}
	for _, r := range f.DataModel.Relations {
		lines = append(lines, fmt.Sprintf("%s.%s %s %s", r.From, r.Field, r.Cardinality, r.To))
	}
	return lines
}

// findings gives the value and the status of each, by key.
func findings(lists ...[]blueprint.Finding) map[string]string {
	byKey := map[string]string{}
	for _, f := range slices.Concat(lists...) {
		byKey[f.Key] = strings.TrimSpace(f.Status + " " + f.Value)
	}
	return byKey
}

func each[T any](items []T, name func(T) string) (names []string) {
	for _, item := range items {
		names = append(names, name(item))
	}
	return names
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func among(t *testing.T, what string, got []string, want ...string) {
	t.Helper()
	for _, item := range want {
		if !slices.Contains(got, item) {
			t.Errorf("%s: %q is not among %q", what, item, got)
		}
	}
}

func holds(t *testing.T, what string, got, want map[string]string) {
	t.Helper()
	for key, value := range want {
		if got[key] != value {
			t.Errorf("%s: %s is %q, want %q", what, key, got[key], value)
		}
	}
}
