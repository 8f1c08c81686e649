package visitor_test

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// install installs the packages of testdata/NAME.json, and returns their folder.
func install(tb testing.TB, name string) string {
	tb.Helper()
	dir := filepath.Join(harness.Slow(tb), "npm-visitor-"+name)
	manifest, err := os.ReadFile(filepath.Join("testdata", name+".json"))
	check(tb, err)
	check(tb, os.MkdirAll(dir, 0o755))
	check(tb, os.WriteFile(filepath.Join(dir, "package.json"), manifest, 0o644))
	harness.RunIn(tb, dir, "npm", "install", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline")
	return filepath.Join(dir, "node_modules")
}

func TestRealSlidersMove(t *testing.T) {
	generate(t, serve(t, "sliders", install(t, "libraries")), "/").build(t).visit(t, "sliders", "")
}

func TestRealChartsFollowAnEditOfTheirData(t *testing.T) {
	m := generate(t, serve(t, "charts", install(t, "libraries")), "/")
	check(t, filepath.WalkDir(filepath.Join(m.dir, "src"), func(file string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		source, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		return os.WriteFile(file, bytes.ReplaceAll(source, []byte("[120, 240, 480]"), []byte("[120, 240, 60]")), 0o644)
	}))
	m.build(t).visit(t, "charts", "/(bar|line|pie|records)$|dark theme")
}
