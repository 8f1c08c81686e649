// Package recon_test runs site-recon against apps that keep a record of what was done to them.
package recon_test

import (
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
)

const outDir = ".work/monkey-test"

// outcome is one run and the map that it left, if any.
type outcome struct {
	harness.Result
	appmap.Map
	markdown string
	shell    *harness.Shell
	tb       testing.TB
}

func recon(tb testing.TB, sh *harness.Shell, wantCode int, args ...string) *outcome {
	tb.Helper()
	harness.Chromium(tb)
	o := &outcome{Result: sh.Run("site-recon", append(args, "--assets", "same-origin")...), shell: sh, tb: tb}
	if o.Code != wantCode {
		tb.Fatalf("exit %d, want %d\n%s%s", o.Code, wantCode, o.Stdout, o.Stderr)
	}
	if data, err := os.ReadFile(sh.Path(outDir, appmap.MarkdownFile)); err == nil {
		o.markdown = string(data)
		if err := jsonfile.Read(sh.Path(outDir, appmap.JSONFile), "recon-data", &o.Map); err != nil {
			tb.Fatal(err)
		}
		tb.Cleanup(func() {
			if _, rest, _ := strings.Cut(o.markdown, "## App Context"); tb.Failed() {
				tb.Log(o.Stderr, rest)
			}
		})
	}
	return o
}

func withPassword(tb testing.TB, password string) *harness.Shell {
	sh := harness.NewShell(tb)
	sh.Env = append(sh.Env, "ESB_PASSWORD="+password)
	return sh
}

func (o *outcome) paths() (paths []string) {
	for _, p := range o.Pages {
		paths = append(paths, p.Path)
	}
	return paths
}

func (o *outcome) wantPatterns(patterns ...string) {
	o.tb.Helper()
	for _, pattern := range patterns {
		if !slices.ContainsFunc(o.Workflow.Routes, func(r appmap.Route) bool { return r.Pattern == pattern }) {
			o.tb.Errorf("the pattern %s is missing", pattern)
		}
	}
}

// wantListed takes pairs of a part of the target and a part of the reason.
func (o *outcome) wantListed(list []appmap.Omission, pairs ...string) {
	o.tb.Helper()
	for pair := range slices.Chunk(pairs, 2) {
		if !slices.ContainsFunc(list, func(s appmap.Omission) bool {
			return strings.Contains(s.Target, pair[0]) && strings.Contains(s.Reason, pair[1])
		}) {
			o.tb.Errorf("%q is not listed with the reason %q", pair[0], pair[1])
		}
	}
}

func (o *outcome) wantText(parts ...string) {
	o.tb.Helper()
	for _, part := range parts {
		if !strings.Contains(o.markdown+o.Stderr, part) {
			o.tb.Errorf("the output lacks %q", part)
		}
	}
}

func (o *outcome) wantNoTrace(secrets ...string) {
	o.tb.Helper()
	check := func(where, text string) {
		for _, secret := range secrets {
			if strings.Contains(text, secret) {
				o.tb.Errorf("%s holds the secret %q", where, secret)
			}
		}
	}
	check("stdout or stderr", o.Stdout+o.Stderr)
	err := filepath.WalkDir(o.shell.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || entry.Name() == "state.json" {
			return err
		}
		data, err := os.ReadFile(path)
		check(path, string(data))
		return err
	})
	if err != nil {
		o.tb.Fatal(err)
	}
}

func writes(s *harness.Server) (sent []string) {
	for _, hit := range s.Hits() {
		if hit.Method != http.MethodGet {
			sent = append(sent, hit.Method+" "+hit.URI)
		}
	}
	return sent
}

func TestAMistakeOnTheCommandLineSendsNothing(t *testing.T) {
	t.Parallel()
	server, sh := harness.Serve(t, http.NotFoundHandler()), withPassword(t, "")
	for name, text := range map[string]string{
		"broken.json": "{\"cookies\": [\n{\"name\": \"sid\", \"value\": hunter2222}]}",
		"empty.json":  `{"cookies": [], "origins": []}`,
		"other.json":  `{"cookies": [{"name": "sid", "value": "hunter2222", "domain": "app.test"}]}`,
		"routes.txt":  "Routes to test\n/settings\nmailto:nobody\n",
	} {
		if err := os.WriteFile(sh.Path(name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for args, want := range map[string]string{
		"again":                                      "give one URL",
		"--interact":                                 "--interact needs --own-site",
		"--login-url /login --username a":            "--login-url needs --own-site",
		"--storage-state empty.json":                 "--storage-state needs --own-site",
		"--own-site --max-actions 3":                 "needs --interact",
		"--exclude /":                                "covers the URL to start from",
		"--include admin":                            `--include "admin" is no path`,
		"--max-pages 0":                              "1 or more",
		"--own-site --login-url /login":              "--username is required",
		"--own-site --login-url /login --username a": "ESB_PASSWORD is not set",
		"--own-site --username a --storage-state empty.json": "either",
		"--own-site --storage-state broken.json":             "line 2: not valid JSON",
		"--own-site --storage-state empty.json":              "no cookie",
		"--own-site --storage-state other.json":              "holds nothing for 127.0.0.1",
		"--routes routes.txt":                                `routes.txt:3: "mailto:nobody" is no path`,
	} {
		r := sh.Run("site-recon", append([]string{server.URL}, strings.Fields(args)...)...)
		if r.Code != 2 || !strings.Contains(r.Stderr, want) || strings.Contains(r.Stderr, "hunter") {
			t.Errorf("%s: exit %d, %s", args, r.Code, r.Stderr)
		}
	}
	if r := sh.Run("site-recon", server.URL, "--browser-bin", "./none"); r.Code != 3 || len(server.Hits()) > 0 {
		t.Errorf("with no browser: exit %d after %d requests", r.Code, len(server.Hits()))
	}
}
