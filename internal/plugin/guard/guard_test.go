package guard

import (
	"context"
	"io"
	"strings"
	"testing"
)

type panicking struct{}

func (panicking) Read([]byte) (int, error) { panic("a bug") }

func TestFailuresBlockOnlyDuringARun(t *testing.T) {
	stalled, unstall := io.Pipe()
	defer unstall.Close()
	late, cancel := context.WithCancel(t.Context())
	cancel()
	for _, name := range []string{"ESB_AUTHZ_DIR", "CLAUDE_PROJECT_DIR"} {
		t.Setenv(name, "")
	}
	t.Chdir(t.TempDir())

	for cause, try := range map[string]func() outcome{
		"a bug":           func() outcome { return check(t.Context(), panicking{}) },
		"ran out of time": func() outcome { return check(late, stalled) },
	} {
		t.Setenv("ESB_RUN", "1")
		if got := try(); !strings.Contains(got.Block, cause) {
			t.Errorf("%s, during a run: %+v", cause, got)
		}
		t.Setenv("ESB_RUN", "")
		if got := try(); got != (outcome{}) {
			t.Errorf("%s, outside a run: %+v", cause, got)
		}
	}
}
