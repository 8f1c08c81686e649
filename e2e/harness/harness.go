// Package harness gives end-to-end tests the real binaries and a place to run
// them in.
package harness

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// Root is the checkout's top folder.
func Root() string {
	_, self, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(self), "..", "..")
}

func binDir() string {
	if Race {
		return filepath.Join(Root(), "bin", "race")
	}
	return filepath.Join(Root(), "bin")
}

var builds sync.Map // name -> func() error

// Bin returns the path of the named binary, built from the working tree.
func Bin(tb testing.TB, name string) string {
	tb.Helper()
	path := filepath.Join(binDir(), name)
	build, _ := builds.LoadOrStore(name, sync.OnceValue(func() error {
		cmd := exec.Command("go", "build", "-o", path, "./"+name)
		cmd.Dir, cmd.Env = Root(), append(os.Environ(), "CGO_ENABLED=0")
		if Race {
			cmd.Env = append(cmd.Env, "CGO_ENABLED=1", "GOFLAGS=-race")
		}
		if out, err := cmd.CombinedOutput(); err != nil {
			return errors.Join(err, errors.New(string(out)))
		}
		return nil
	}))
	if err := build.(func() error)(); err != nil {
		tb.Fatalf("build %s: %v", name, err)
	}
	return path
}

// Shell is a working folder with a cache folder, and so a pacing clock, of its own.
type Shell struct {
	Dir string
	Env []string
	tb  testing.TB
}

// NewShell makes a Shell that lasts as long as the test.
func NewShell(tb testing.TB) *Shell {
	return &Shell{Dir: tb.TempDir(), Env: append(os.Environ(), isolated(tb.TempDir())...), tb: tb}
}

func isolated(cache string) []string {
	return []string{"ESB_CACHE_DIR=" + cache, "LC_ALL=C.UTF-8", "ESB_AUTHZ_DIR=", "ESB_VERDICT_DIR=", "ESB_RUN=", "CLAUDE_PROJECT_DIR=", "GORACE=halt_on_error=1 atexit_sleep_ms=0"}
}

// Result is how a binary ended.
type Result struct {
	Stdout, Stderr string
	Code           int
}

// Command prepares the named binary to run in the Shell.
func (s *Shell) Command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(Bin(s.tb, name), args...)
	cmd.Dir, cmd.Env = s.Dir, s.Env
	return cmd
}

// Run runs the named binary to its end.
func (s *Shell) Run(name string, args ...string) Result {
	s.tb.Helper()
	var stdout, stderr bytes.Buffer
	cmd := s.Command(name, args...)
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil {
		s.tb.Fatal(err)
	}
	return Result{stdout.String(), stderr.String(), cmd.ProcessState.ExitCode()}
}

// Must is Run for a command that has to exit 0.
func (s *Shell) Must(name string, args ...string) Result {
	s.tb.Helper()
	r := s.Run(name, args...)
	if r.Code != 0 {
		s.tb.Fatalf("%s %q: exit %d\n%s%s", name, args, r.Code, r.Stdout, r.Stderr)
	}
	return r
}

// Path joins elements to the Shell's folder.
func (s *Shell) Path(elem ...string) string {
	return filepath.Join(append([]string{s.Dir}, elem...)...)
}

// Scripts runs the testscript files in dir with the named binaries on PATH.
// Besides the usual commands, "exits N PROGRAM ARGS..." asserts an exit code.
func Scripts(t *testing.T, dir string, binaries ...string) {
	for _, name := range binaries {
		Bin(t, name)
	}
	testscript.Run(t, testscript.Params{
		Dir: dir,
		Setup: func(env *testscript.Env) error {
			env.Vars = append(env.Vars, isolated(filepath.Join(env.WorkDir, ".cache"))...)
			env.Setenv("PATH", binDir()+string(os.PathListSeparator)+env.Getenv("PATH"))
			env.Setenv("ROOT", Root())
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
	})
}
