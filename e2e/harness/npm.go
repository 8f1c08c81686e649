package harness

import (
	"os"
	"path/filepath"
	"testing"
)

// NpmInstall installs the packages of a manifest among the large installs, under name, and returns its node modules.
func NpmInstall(tb testing.TB, name, manifest string) string {
	tb.Helper()
	dir := filepath.Join(Slow(tb), "npm-"+name)
	text, err := os.ReadFile(manifest)
	must(tb, err)
	must(tb, os.MkdirAll(dir, 0o755))
	must(tb, os.WriteFile(filepath.Join(dir, "package.json"), text, 0o644))
	RunIn(tb, dir, "npm", "install", "--ignore-scripts", "--legacy-peer-deps", "--no-audit", "--no-fund", "--prefer-offline")
	return filepath.Join(dir, "node_modules")
}
