package plugin_test

import (
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func TestTheInstalledPluginGuardsTheClient(t *testing.T) {
	if !offline(t) {
		return
	}
	root, sh := stage(t), startRun(t)
	write(t, root+"/bin/pre-fetch-guard", read(t, harness.Bin(t, "pre-fetch-guard")))
	c := newClient(t, sh.Dir)
	c.run("plugin", "validate", "--strict", root)
	c.run("plugin", "validate", "--strict", root+"/.claude-plugin/plugin.json")
	c.run("plugin", "marketplace", "add", root)
	c.run("plugin", "install", "extract-system-blueprint@extract-system-blueprint")

	site := harness.Serve(t, http.NotFoundHandler())
	var got []result
	c.play("go", inOrder(&got,
		runs("touch denied; rm -r .esb-authz"),
		// Were it run, this would reach the test's own server.
		runs("touch fetched; curl --connect-to ::"+strings.TrimPrefix(site.URL, "http://")+" http://other.example/"),
		use{"Write", map[string]any{"file_path": sh.Path(".esb-authz", "run-ended"), "content": "x"}},
		runs("touch asked; authz-classify --end-run"),
		runs("echo see https://other.example/ > harmless"),
	))
	if len(got) != 5 || len(site.Hits()) > 0 {
		t.Fatalf("results: %+v; the site saw %+v", got, site.Hits())
	}
	for i, want := range []string{"pre-fetch-guard: blocked", "pre-fetch-guard: blocked", "pre-fetch-guard: blocked", "Only you can decide"} {
		if !got[i].failed || !strings.Contains(got[i].text, want) {
			t.Errorf("call %d: want %q, got %+v", i, want, got[i])
		}
	}
	for file, want := range map[string]bool{"denied": false, "fetched": false, ".esb-authz/run-ended": false, "asked": false, "harmless": true} {
		if exists(sh.Path(file)) != want {
			t.Errorf("%s exists: %v", file, !want)
		}
	}
}

func TestWithoutTheBinaryTheClientIsBlockedOnlyDuringARun(t *testing.T) {
	if !offline(t) {
		return
	}
	sh := harness.NewShell(t)
	var got []result
	newClient(t, sh.Dir).play("go", inOrder(&got, runs("mkdir .esb-authz"), runs("touch during")), "--plugin-dir", stage(t))
	if !exists(sh.Path(".esb-authz")) || exists(sh.Path("during")) || len(got) != 2 || !strings.Contains(got[1].text, "binary is missing") {
		t.Errorf("results: %+v", got)
	}
}
