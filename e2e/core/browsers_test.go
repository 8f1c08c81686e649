package core_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

func TestEachInstalledBrowserIsTried(t *testing.T) {
	t.Parallel()
	s, tr, bin := harness.Serve(t, site{"/": page("Home", "")}), newTrial(t), t.TempDir()
	install := func(name, script string) {
		if err := os.WriteFile(filepath.Join(bin, name), []byte("#!/bin/sh\n"+script+"\n"), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	install("chromium-browser", "echo 'requires the chromium snap to be installed' >&2; exit 1")
	install("google-chrome", "echo 'libnss3.so: cannot open shared object file' >&2; exit 127")
	tr.Env = append(tr.Env, "ESB_BROWSER_BIN=", "PATH="+bin)
	tr.Must("authz-classify", "--url", s.URL, "--own-site")
	render := []string{"--url", s.URL, "--out-dir", "out"}
	wantFailure(t, tr.Run("browser-render", render...), 3, "chromium-browser did not start", "chromium snap", "google-chrome did not start", "libnss3.so")

	install("microsoft-edge", "export PATH='"+os.Getenv("PATH")+"'; exec '"+harness.Chromium(t)+"' \"$@\"")
	tr.Must("browser-render", render...)
}
