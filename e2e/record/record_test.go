// Package record_test records the sample sites that the golden tests read.
package record_test

import (
	"archive/zip"
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/base/sample"
)

// captured are the parts of an output folder that the documents are made from.
var captured = []string{"snapshots", "site.json", "authz.json", "budget.json", "request-ledger.jsonl", "site-coverage-manifest.json", "extraction.json"}

func TestRecord(t *testing.T) {
	if os.Getenv("ESB_RECORD_SAMPLES") != "1" {
		t.Skip("make samples runs it")
	}
	for _, site := range sample.Sites(t) {
		t.Run(string(site), func(t *testing.T) {
			proxy, sh := harness.Serve(t, site.Handler(t)), harness.NewShell(t)
			sh.Env = append(sh.Env, "HTTP_PROXY="+proxy.URL, "NO_PROXY=", "no_proxy=")
			sh.Must("extract-blueprint", append([]string{site.URL(), "--out-dir", "out", "--assets", "same-origin"}, site.Flags(t)...)...)
			if err := pack(sh.Path("out"), site.Recording()); err != nil {
				t.Fatal(err)
			}
		})
	}
}

func pack(outDir, file string) error {
	entries, err := os.ReadDir(outDir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if !slices.Contains(captured, entry.Name()) {
			if err := os.RemoveAll(filepath.Join(outDir, entry.Name())); err != nil {
				return err
			}
		}
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	if err := archive.AddFS(os.DirFS(outDir)); err != nil {
		return err
	}
	if err := archive.Close(); err != nil {
		return err
	}
	return os.WriteFile(file, packed.Bytes(), 0o644)
}
