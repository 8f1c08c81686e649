// Package plugin_test tests the guard, the launchers and the prompts, and runs
// the plugin in the real Claude Code client.
package plugin_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// toolCall is a PreToolUse payload. Its command is text for the guard, and is never run.
type toolCall struct {
	Tool  string            `json:"tool_name"`
	Input map[string]string `json:"tool_input"`
	Cwd   string            `json:"cwd,omitempty"`
}

func bash(command string) toolCall {
	return toolCall{Tool: "Bash", Input: map[string]string{"command": command}}
}

func encode(tb testing.TB, v any) []byte {
	tb.Helper()
	data, err := json.Marshal(v)
	must(tb, err)
	return data
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func read(tb testing.TB, elem ...string) string {
	tb.Helper()
	data, err := os.ReadFile(filepath.Join(elem...))
	must(tb, err)
	return string(data)
}

func write(tb testing.TB, path, text string) {
	tb.Helper()
	must(tb, os.MkdirAll(filepath.Dir(path), 0o755))
	must(tb, os.WriteFile(path, []byte(text), 0o755))
}

func finish(tb testing.TB, cmd *exec.Cmd, stdin []byte) harness.Result {
	tb.Helper()
	var stdout, stderr bytes.Buffer
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(stdin), &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		tb.Fatal(err)
	}
	return harness.Result{Stdout: stdout.String(), Stderr: stderr.String(), Code: cmd.ProcessState.ExitCode()}
}

// startRun makes a project whose run allows https://allowed.example/ but for /private/.
func startRun(tb testing.TB) *harness.Shell {
	sh := harness.NewShell(tb)
	sh.Env = append(sh.Env, "SHELL=/bin/bash", "CLAUDE_PLUGIN_ROOT=")
	write(tb, sh.Path("robots.txt"), "User-agent: *\nDisallow: /private/\n")
	sh.Must("authz-classify", "--url", "https://allowed.example/", "--robots-file", "robots.txt")
	return sh
}

// outcome names how the hook ended, and holds it to the hook protocol.
func outcome(r harness.Result) string {
	switch {
	case r == harness.Result{}:
		return "pass"
	case r.Code == 2 && r.Stdout == "" && strings.Contains(r.Stderr, "instead: ") && strings.Contains(r.Stderr, "--end-run"):
		return "block"
	case r.Code == 0 && r.Stderr == "" && strings.Contains(r.Stdout, `"permissionDecision": "ask"`):
		return "ask"
	}
	return fmt.Sprintf("%+v", r)
}

// expect gives the guard one call, with a pacing clock of its own.
func expect(t *testing.T, sh *harness.Shell, call toolCall, want string) {
	t.Helper()
	call.Cwd = sh.Dir
	cmd := sh.Command("pre-fetch-guard")
	cmd.Env = append(slices.Clip(cmd.Env), "ESB_CACHE_DIR="+t.TempDir())
	r := finish(t, cmd, encode(t, call))
	if got := outcome(r); got != want {
		reason, _, _ := strings.Cut(r.Stderr, "\n")
		t.Errorf("%s, want %s: %s\n%s", got, want, call.Input, reason)
	}
}

// testdata/guard.jsonl holds hook payloads with a model-labelled outcome. Its commands are never run.
func TestLabelledCalls(t *testing.T) {
	t.Parallel()
	cases, sh := read(t, "testdata", "guard.jsonl"), startRun(t)
	for line := range strings.Lines(cases) {
		var c struct {
			toolCall
			Expect string `json:"expect"`
		}
		must(t, json.Unmarshal([]byte(line), &c))
		expect(t, sh, c.toolCall, c.Expect)
	}
}

// readCalls reads a file of one call a line. A tab continues the call above,
// and "@Tool " names another tool than Bash.
func readCalls(t *testing.T, name string) (calls []toolCall) {
	text := strings.ReplaceAll(read(t, "testdata", "calls", name+".txt"), "\n\t", "\x00")
	for line := range strings.Lines(text) {
		line = strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\x00", "\n")
		if line == "" || line[0] == '#' {
			continue
		}
		call := bash(line)
		if rest, ok := strings.CutPrefix(line, "@"); ok {
			tool, value, _ := strings.Cut(rest, " ")
			key := map[string]string{"WebFetch": "url", "Write": "file_path", "Edit": "file_path", "Monitor": "command", "PowerShell": "command"}[tool]
			call = toolCall{Tool: tool, Input: map[string]string{key: value}}
		}
		calls = append(calls, call)
	}
	return calls
}

func TestCallsDuringARun(t *testing.T) {
	t.Parallel()
	for _, want := range []string{"pass", "block", "ask"} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			sh := startRun(t)
			for _, call := range readCalls(t, want) {
				expect(t, sh, call, want)
			}
		})
	}
}

func TestOutsideARunOnlyTheUsersFlagsStopACall(t *testing.T) {
	t.Parallel()
	sh := harness.NewShell(t)
	for _, call := range readCalls(t, "block") {
		expect(t, sh, call, "pass")
	}
	for _, call := range readCalls(t, "ask") {
		expect(t, sh, call, "ask")
	}
	if entries, _ := os.ReadDir(sh.Dir); len(entries) > 0 {
		t.Errorf("the guard left %s in the project", entries[0].Name())
	}
}
