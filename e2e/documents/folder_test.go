// Package documents_test checks what a reader gets, through the real binaries, a
// real Chromium and the npm packages that will read our files.
package documents_test

import (
	"encoding/json"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// folder is an output folder, named "out" in its shell.
type folder struct {
	*harness.Shell
	tb testing.TB
}

// extract runs the whole pipeline on a site of the test's own.
func extract(tb testing.TB, site http.Handler, flags ...string) folder {
	tb.Helper()
	return extractURL(tb, harness.Serve(tb, site).URL+"/", flags...)
}

func extractURL(tb testing.TB, url string, flags ...string) folder {
	tb.Helper()
	f := folder{harness.NewShell(tb), tb}
	f.Must("extract-blueprint", append([]string{url, "--own-site", "--assets", "same-origin", "--out-dir", "out"}, flags...)...)
	return f
}

func (f folder) emit(flags ...string) harness.Result {
	f.tb.Helper()
	return f.Must("doc-emit", append([]string{"--extraction", "out/extraction.json", "--out-dir", "out"}, flags...)...)
}

func (f folder) read(name string) string {
	f.tb.Helper()
	data, err := os.ReadFile(f.Path("out", name))
	if err != nil {
		f.tb.Fatal(err)
	}
	return string(data)
}

// files returns the content of every file below dir, by path.
func files(tb testing.TB, dir string) map[string]string {
	tb.Helper()
	all := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, path))
		all[path] = string(data)
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
	return all
}

// node runs a script of testdata, and decodes what it prints into out.
func node(tb testing.TB, out any, script string, args ...string) {
	tb.Helper()
	harness.NodeModules(tb)
	cmd := exec.Command("node", append([]string{filepath.Join("testdata", script)}, args...)...)
	cmd.Stderr = os.Stderr
	printed, err := cmd.Output()
	if err == nil {
		err = json.Unmarshal(printed, out)
	}
	if err != nil {
		tb.Fatalf("%s: %v\n%s", script, err, printed)
	}
}
