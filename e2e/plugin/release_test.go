package plugin_test

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/base/version"
)

func mustRun(t *testing.T, cmd *exec.Cmd) string {
	t.Helper()
	r := finish(t, cmd, nil)
	if r.Code != 0 {
		t.Fatalf("%q: %+v", cmd.Args, r)
	}
	return r.Stdout
}

// pluginArchive builds this system's release, and unpacks the archive that is meant for hosted installs.
func pluginArchive(t *testing.T, _ *client) string {
	mustRun(t, exec.Command(filepath.Join(harness.Root(), ".ci", "dist"), runtime.GOOS+"/"+runtime.GOARCH))
	dir, name := t.TempDir(), fmt.Sprintf("%s-plugin-%s-%s-%s.zip", version.Product, version.Number, runtime.GOOS, runtime.GOARCH)
	mustRun(t, exec.Command("unzip", "-q", filepath.Join(harness.Root(), "dist", name), "-d", dir))
	if exists(filepath.Join(dir, "bin")) {
		t.Error("the archive has a top-level bin/")
	}
	return dir
}

// gitURL stands for a local repository with the last commit. The client takes no file: URL, so git is told to rewrite this one.
func gitURL(t *testing.T, c *client) string {
	const address = "https://plugin.localhost/plugin.git"
	repository := filepath.Join(t.TempDir(), "plugin.git")
	mustRun(t, exec.Command("git", "clone", "-q", "--bare", harness.Root(), repository))
	mustRun(t, exec.Command("env", slices.Concat([]string{"-i"}, c.env, []string{"git", "config", "--global", "url.file://" + repository + ".insteadOf", address})...))
	return address
}

// source gives a client something to install from.
type source func(*testing.T, *client) string

// install has the real client install the plugin with no network, and returns the folder that it runs from.
func install(t *testing.T, from source) string {
	c := newClient(t, t.TempDir())
	c.wrapper = []string{"unshare", "-rn"}
	c.run("plugin", "marketplace", "add", from(t, c))
	const id = version.Product + "@" + version.Product
	c.run("plugin", "install", id)
	type plugin struct{ ID, InstallPath string }
	var plugins []plugin
	must(t, json.Unmarshal([]byte(c.run("plugin", "list", "--json")), &plugins))
	root := plugins[slices.IndexFunc(plugins, func(p plugin) bool { return p.ID == id })].InstallPath
	c.run("plugin", "validate", "--strict", root)
	if details := c.run("plugin", "details", version.Product); !strings.Contains(details, "run-blueprint-build") {
		t.Errorf("the client does not list the skill:\n%s", details)
	}
	return root
}

func TestAnInstalledPluginTakesTheDemoFromURLToScore(t *testing.T) {
	harness.Slow(t)
	for name, from := range map[string]source{"archive": pluginArchive, "git": gitURL} {
		t.Run(name, func(t *testing.T) {
			root, sh := install(t, from), harness.NewShell(t)
			mains, _ := filepath.Glob(filepath.Join(harness.Root(), "*", "main.go"))
			for _, main := range mains {
				binary := filepath.Base(filepath.Dir(main))
				if said := mustRun(t, shell(sh, root, `"$CLAUDE_PLUGIN_ROOT/scripts/`+binary+`" --version`)); !strings.Contains(said, version.Number) {
					t.Errorf("%s says %q", binary, said)
				}
			}
			mustRun(t, shell(sh, root, `"$CLAUDE_PLUGIN_ROOT/scripts/extract-blueprint" --demo --crawl-mode full_site`))

			// The skill's commands run as written. The demo's project has a server.
			var said string
			for _, command := range buildCommands(t, root, productJob) {
				if !strings.Contains(command, "'my-app/dist'") {
					said = mustRun(t, shell(sh, root, command))
				}
			}
			score := captures(`"score": ([\d.]+)`, said)
			if score == nil {
				t.Fatalf("no score in %s", said)
			}
			t.Logf("%d binaries; the demo's scaffold scores %s", len(mains), score[0])
		})
	}
}
