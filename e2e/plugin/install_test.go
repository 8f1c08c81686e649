package plugin_test

import (
	"fmt"
	"net/http"
	"os"
	"os/exec"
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

// wantBlockedOnlyDuringARun has the client make a call, which begins a run, and then another.
func wantBlockedOnlyDuringARun(t *testing.T, root string) {
	sh := harness.NewShell(t)
	var got []result
	newClient(t, sh.Dir).play("go", inOrder(&got, runs("mkdir .esb-authz"), runs("touch during")), "--plugin-dir", root)
	if !exists(sh.Path(".esb-authz")) || exists(sh.Path("during")) || len(got) != 2 || !strings.Contains(got[1].text, "missing or cannot start") {
		t.Errorf("results: %+v", got)
	}
}

func TestWithABrokenBinaryTheClientIsBlockedOnlyDuringARun(t *testing.T) {
	if !offline(t) {
		return
	}
	root := stage(t)
	write(t, root+"/bin/pre-fetch-guard", brokenGuards["for another processor"])
	wantBlockedOnlyDuringARun(t, root)
}

func TestTheClientRunsTheHookInPowerShell(t *testing.T) {
	if powerShell(t); !offline(t) {
		return
	}
	// This is the client's default on Windows without Git Bash. The launcher for sh is gone, so it cannot be what answers.
	root := stage(t)
	write(t, root+"/hooks/hooks.json", strings.Replace(read(t, root, "hooks", "hooks.json"), `"type":`, `"shell": "powershell", "type":`, 1))
	must(t, os.Remove(root+"/scripts/pre-fetch-guard"))
	wantBlockedOnlyDuringARun(t, root)
}

func TestTheToolkitWorksInTheClientsSandbox(t *testing.T) {
	harness.Slow(t)
	for _, program := range []string{"bwrap", "socat"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skipf("the sandbox needs %s", program)
		}
	}
	if !offline(t) {
		return
	}
	root, sh := stage(t, "pre-fetch-guard", "extract-blueprint"), harness.NewShell(t)
	c := newClient(t, sh.Dir)
	c.env = append(c.env, "ESB_BROWSER_BIN="+harness.Chromium(t))
	demo := func(allowSockets bool) string {
		var got []result
		settings := fmt.Sprintf(`{"sandbox": {"enabled": true, "failIfUnavailable": true, "allowUnsandboxedCommands": false, "network": {"allowAllUnixSockets": %t}}}`, allowSockets)
		c.play("go", inOrder(&got, runs("'"+root+"/scripts/extract-blueprint' --demo")), "--plugin-dir", root, "--settings", settings)
		if len(got) != 1 || got[0].failed || !strings.Contains(got[0].text, "the pacing clock is in") {
			t.Fatalf("results: %+v", got)
		}
		return got[0].text
	}
	if said := demo(false); !strings.Contains(said, "allowAllUnixSockets") {
		t.Errorf("the user is not told why there is no browser: %s", said)
	}
	if said := demo(true); strings.Contains(said, "browser-unavailable") {
		t.Errorf("with that setting: %s", said)
	}
}
