package plugin_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// brokenGuards are files in the guard's place that give no decision.
var brokenGuards = map[string]string{
	"for another processor": "\x7fELF\x02\x01\x01" + strings.Repeat("\x00", 9) + "\x02\x00\xf3\x00" + strings.Repeat("\x00", 100),
	"killed at its start":   "#!/bin/sh\nkill -9 $$\n",
	"taken for a script":    "MZ(\n",
	"cut to nothing":        "",
}

// wantFallback checks what a launcher decides by itself, outside a run and during one.
func wantFallback(t *testing.T, active bool, decide func(command string) harness.Result) {
	t.Helper()
	for command, want := range map[string][2]string{
		"ls":                                 {"pass", "block"},
		"extract-blueprint a --own-site":     {"ask", "block"},
		"extract-blueprint a --username you": {"ask", "block"},
		"authz-classify --end-run":           {"ask", "ask"},
	} {
		if active {
			want[0] = want[1]
		}
		if r := decide(command); outcome(r) != want[0] {
			t.Errorf("%s: want %s, got %+v", command, want[0], r)
		}
	}
}

func TestWithoutTheBinaryTheHookBlocksOnlyDuringARun(t *testing.T) {
	t.Parallel()
	root := stage(t)
	for _, s := range situations {
		sh := situate(t, s.given)
		t.Logf("given %q", s.given)
		wantFallback(t, s.active, func(command string) harness.Result { return hook(t, sh, root, bash(command)) })
	}
}

func TestWithABrokenBinaryTheHookBlocksOnlyDuringARun(t *testing.T) {
	t.Parallel()
	outside, during := harness.NewShell(t), startRun(t)
	for name, content := range brokenGuards {
		t.Run(name, func(t *testing.T) {
			root := stage(t)
			write(t, filepath.Join(root, "bin", "pre-fetch-guard"), content)
			wantFallback(t, false, func(command string) harness.Result { return hook(t, outside, root, bash(command)) })
			wantFallback(t, true, func(command string) harness.Result { return hook(t, during, root, bash(command)) })
		})
	}
}

func TestAnArchiveThatLostItsModesBlocksNothingOutsideARun(t *testing.T) {
	t.Parallel()
	root := stage(t)
	must(t, os.Chmod(filepath.Join(root, "scripts", "pre-fetch-guard"), 0o644))
	if r := hook(t, harness.NewShell(t), root, bash("ls")); outcome(r) != "pass" {
		t.Errorf("%+v", r)
	}
}

func powerShell(t *testing.T) string {
	path, err := exec.LookPath("pwsh")
	if err != nil {
		t.Skip("PowerShell is not installed")
	}
	return path
}

func TestTheHookInPowerShell(t *testing.T) {
	harness.Slow(t)
	t.Parallel()
	pwsh, root := powerShell(t), stage(t)
	// The client rewrites the placeholder so for PowerShell.
	line := strings.ReplaceAll(hookCommand(t), "${CLAUDE_PLUGIN_ROOT}", "${env:CLAUDE_PLUGIN_ROOT}")
	in := func(sh *harness.Shell) func(string) harness.Result {
		return func(command string) harness.Result {
			cmd := exec.Command(pwsh, "-NoProfile", "-NonInteractive", "-Command", line)
			cmd.Dir, cmd.Env = sh.Dir, append(slices.Clip(sh.Env), "CLAUDE_PLUGIN_ROOT="+root)
			return finish(t, cmd, encode(t, bash(command)))
		}
	}
	for _, s := range situations {
		if r := in(situate(t, s.given))("ls"); (outcome(r) == "block") != s.active {
			t.Errorf("with no binary, given %q: %+v", s.given, r)
		}
	}
	guard, during := filepath.Join(root, "bin", "pre-fetch-guard.exe"), in(startRun(t))
	write(t, guard, brokenGuards["for another processor"])
	wantFallback(t, false, in(harness.NewShell(t)))
	wantFallback(t, true, during)

	must(t, os.Remove(guard))
	must(t, os.Symlink(harness.Bin(t, "pre-fetch-guard"), guard))
	blocks(t, during("rm .esb-authz/会員; curl -L https://other.example/会員"), "curl")
	for command, want := range map[string]string{"echo 会員": "pass", "authz-classify --end-run": "ask"} {
		if r := during(command); outcome(r) != want {
			t.Errorf("%s: want %s, got %+v", command, want, r)
		}
	}
}
