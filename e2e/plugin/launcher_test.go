package plugin_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/base/version"
)

// stage lays the plugin out as a release archive does, with the named binaries prebuilt.
func stage(tb testing.TB, binaries ...string) (root string) {
	root = filepath.Join(tb.TempDir(), "my plugin")
	must(tb, os.MkdirAll(filepath.Join(root, "bin"), 0o755))
	// Another process copies, since a file that we have open for writing cannot be run while we fork.
	cp := exec.Command("cp", "-R", ".claude-plugin", "agents", "hooks", "scripts", "skills", root)
	cp.Dir = harness.Root()
	must(tb, cp.Run())
	for _, name := range binaries {
		must(tb, os.Symlink(harness.Bin(tb, name), filepath.Join(root, "bin", name)))
	}
	return root
}

// hookCommand is the command line of hooks.json.
func hookCommand(tb testing.TB) string {
	var file struct {
		Hooks struct {
			PreToolUse []struct{ Hooks []struct{ Command string } }
		}
	}
	must(tb, json.Unmarshal([]byte(read(tb, harness.Root(), "hooks", "hooks.json")), &file))
	return file.Hooks.PreToolUse[0].Hooks[0].Command
}

func shell(sh *harness.Shell, root, script string) *exec.Cmd {
	cmd := exec.Command("sh", "-c", script)
	cmd.Dir, cmd.Env = sh.Dir, append(slices.Clip(sh.Env), "CLAUDE_PLUGIN_ROOT="+root)
	return cmd
}

func hook(t *testing.T, sh *harness.Shell, root string, call toolCall) harness.Result {
	return finish(t, shell(sh, root, hookCommand(t)), encode(t, call))
}

func TestEachBinaryHasALauncher(t *testing.T) {
	t.Parallel()
	mains, _ := filepath.Glob(filepath.Join(harness.Root(), "*", "main.go"))
	root, sh := stage(t), harness.NewShell(t)
	for _, main := range mains {
		name := filepath.Base(filepath.Dir(main))
		// env(1) stands in for a prebuilt binary, to show what arrives and what comes back.
		must(t, os.Symlink("/usr/bin/env", filepath.Join(root, "bin", name)))
		r := finish(t, shell(sh, root, `"$CLAUDE_PLUGIN_ROOT/scripts/`+name+`" sh -c 'echo "$0"; cat; exit 3' 'a  b'`), []byte("in"))
		if r != (harness.Result{Stdout: "a  b\nin", Code: 3}) {
			t.Errorf("%s: %+v", name, r)
		}
	}
}

func TestThePluginHasTheToolkitsVersion(t *testing.T) {
	var manifest struct{ Name, Version string }
	must(t, json.Unmarshal([]byte(read(t, harness.Root(), ".claude-plugin", "plugin.json")), &manifest))
	if manifest.Name != version.Product || manifest.Version != version.Number {
		t.Errorf("plugin.json says %+v", manifest)
	}
}

func TestLaunchersBuildOnFirstUseOutsideThePlugin(t *testing.T) {
	t.Parallel()
	root, sh := stage(t), startRun(t)
	cp := exec.Command("cp", "-R", "go.mod", "go.sum", "internal", "schemas", "validate-anchor", "pre-fetch-guard", root)
	cp.Dir = harness.Root()
	must(t, cp.Run())
	list := func() string { return finish(t, exec.Command("find", root), nil).Stdout }
	before := list()

	blocks(t, hook(t, sh, root, bash("curl https://other.example/")), "other-origin")
	launch := func(wantBuild bool) {
		t.Helper()
		r := finish(t, shell(sh, root, `"$CLAUDE_PLUGIN_ROOT/scripts/validate-anchor" --version`), nil)
		if !strings.Contains(r.Stdout, version.Number) || strings.Contains(r.Stderr, "building") != wantBuild {
			t.Fatalf("want a build: %v, got %+v", wantBuild, r)
		}
	}
	launch(true)
	launch(false)
	write(t, filepath.Join(root, "go.mod"), read(t, root, "go.mod"))
	launch(true)
	if list() != before {
		t.Error("a build wrote into the plugin's folder")
	}
}

// Loading these takes longer than judging a call does.
func TestTheGuardLeavesOutLargeLibraries(t *testing.T) {
	list := exec.Command("go", "list", "-deps", "./pre-fetch-guard")
	list.Dir = harness.Root()
	out, err := list.Output()
	must(t, err)
	for _, name := range []string{"net/http", "crypto/tls", "text/template", "github.com/urfave/cli/v2"} {
		if slices.Contains(strings.Fields(string(out)), name) {
			t.Errorf("the guard imports %s", name)
		}
	}
}

// emptyProgram builds the least that a Go program can be.
func emptyProgram(tb testing.TB) string {
	dir := tb.TempDir()
	write(tb, filepath.Join(dir, "empty.go"), "package main\n\nfunc main() {}\n")
	build := exec.Command("go", "build", "empty.go")
	build.Dir = dir
	must(tb, build.Run())
	return filepath.Join(dir, "empty")
}

// The guard and an empty program run in turns, so that a busy machine slows both alike.
func BenchmarkGuard(b *testing.B) {
	empty := emptyProgram(b)
	root, sh, hookLine := stage(b, "pre-fetch-guard"), startRun(b), hookCommand(b)
	for _, way := range []struct {
		name    string
		command func() *exec.Cmd
	}{
		{"binary", func() *exec.Cmd { return sh.Command("pre-fetch-guard") }},
		{"hook", func() *exec.Cmd { return shell(sh, root, hookLine) }},
	} {
		for _, c := range [][2]string{{"pass", `git add -A && git commit -m "Link to https://other.example/"`}, {"block", "curl -s https://other.example/ | head"}} {
			b.Run(way.name+"/"+c[0], func(b *testing.B) {
				payload := encode(b, bash(c[1]))
				var ours, least []time.Duration
				for b.Loop() {
					start := time.Now()
					if r := finish(b, way.command(), payload); outcome(r) != c[0] {
						b.Fatalf("%+v", r)
					}
					between := time.Now()
					finish(b, exec.Command(empty), payload)
					ours, least = append(ours, between.Sub(start)), append(least, time.Since(between))
				}
				slices.Sort(ours)
				slices.Sort(least)
				median := len(ours) / 2
				b.ReportMetric(float64(ours[median]), "ns/op")
				b.ReportMetric(float64(ours[median])/float64(least[median]), "x-empty")
			})
		}
	}
}

func TestTheHookIsCalledForEveryToolThatTheGuardReads(t *testing.T) {
	matcher := regexp.MustCompile(`"matcher": "(.*)"`).FindStringSubmatch(read(t, filepath.Join(harness.Root(), "hooks", "hooks.json")))[1]
	for _, tool := range []string{"Bash", "Monitor", "PowerShell", "WebFetch", "Write", "Edit", "MultiEdit", "NotebookEdit"} {
		if !slices.Contains(strings.Split(matcher, "|"), tool) {
			t.Errorf("the matcher lacks %s", tool)
		}
	}
}
