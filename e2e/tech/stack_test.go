// Package tech_test holds the technology rules to real libraries, builds, servers and sites.
package tech_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

type technology struct{ Name, Version string }

// identified runs extract-blueprint and returns what blueprint.json names.
func identified(t *testing.T, url string, flags ...string) []technology {
	t.Helper()
	if !slices.Contains(flags, "--no-browser") {
		harness.Chromium(t)
	}
	sh := harness.NewShell(t)
	sh.Must("extract-blueprint", append([]string{url, "--own-site", "--assets", "same-origin", "--out-dir", "out"}, flags...)...)
	var blueprint struct {
		TechStack struct{ Identified []technology } `json:"tech_stack"`
	}
	readJSON(t, sh.Path("out", "blueprint.json"), &blueprint)
	return blueprint.TechStack.Identified
}

// expect compares the whole stack, so a false name fails as a missing one does.
// Each of want is "Name" or "Name@version". Without a version, any or none passes.
func expect(t *testing.T, got []technology, want ...string) {
	t.Helper()
	var names []string
	for _, found := range got {
		if slices.Contains(want, found.Name) || found.Version == "" {
			names = append(names, found.Name)
		} else {
			names = append(names, found.Name+"@"+found.Version)
		}
	}
	slices.Sort(names)
	if diff := cmp.Diff(slices.Sorted(slices.Values(want)), names); diff != "" {
		t.Errorf("technologies (-want +got):\n%s", diff)
	}
}

func readJSON(t *testing.T, path string, v any) {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	check(t, json.Unmarshal(data, v))
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// project unpacks testdata/NAME.txtar into a temporary folder, with a link to the node modules if any are given.
func project(t *testing.T, name, modules string) string {
	t.Helper()
	dir := t.TempDir()
	archive, err := txtar.ParseFile(filepath.Join("testdata", name+".txtar"))
	check(t, err)
	check(t, txtar.Write(archive, dir))
	if modules != "" {
		check(t, os.Symlink(modules, filepath.Join(dir, "node_modules")))
	}
	return dir
}

func run(t *testing.T, dir, program string, args ...string) string {
	t.Helper()
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "NEXT_TELEMETRY_DISABLED=1", "NUXT_TELEMETRY_DISABLED=1", "ASTRO_TELEMETRY_DISABLED=1", "CI=true")
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", program, args, err, out)
	}
	return string(out)
}

// installed replaces the package of each "Name@package" with its installed version.
func installed(t *testing.T, modules string, want ...string) []string {
	t.Helper()
	want = slices.Clone(want)
	for i, w := range want {
		if name, pkg, ok := strings.Cut(w, "@"); ok {
			var manifest struct{ Version string }
			readJSON(t, filepath.Join(modules, pkg, "package.json"), &manifest)
			want[i] = name + "@" + manifest.Version
		}
	}
	return want
}

func serve(t *testing.T, dir string) string { return harness.Serve(t, harness.Files(dir)).URL + "/" }

// built makes a project's production build with Vite and serves it.
func built(t *testing.T, name, modules string) string {
	t.Helper()
	dir := project(t, name, modules)
	run(t, dir, filepath.Join(modules, ".bin", "vite"), "build", "--configLoader", "native")
	return serve(t, filepath.Join(dir, "dist"))
}
