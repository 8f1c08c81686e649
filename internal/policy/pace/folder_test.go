//go:build linux

package pace

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestWithoutACacheFolderTheClockIsKeptAmongTemporaryFiles(t *testing.T) {
	temporary := t.TempDir()
	t.Setenv("ESB_CACHE_DIR", "")
	t.Setenv("XDG_CACHE_HOME", os.DevNull)
	t.Setenv("TMPDIR", temporary)
	until := time.Now().Add(time.Hour)
	withTurn(t, func(turn *Turn) error { return turn.Hold(until) })
	withTurn(t, func(turn *Turn) error {
		if !turn.HeldUntil().Equal(until) || !strings.Contains(Confinement(), temporary) {
			t.Errorf("held until %v; the user is told %q", turn.HeldUntil(), Confinement())
		}
		return nil
	})

	ours, _ := filepath.Glob(filepath.Join(temporary, "*"))
	if err := os.Chmod(ours[0], 0o777); err != nil {
		t.Fatal(err)
	}
	if _, err := Take(t.Context(), "https://a.example"); err == nil || !strings.Contains(err.Error(), "ESB_CACHE_DIR") {
		t.Errorf("a folder that others may write to gave %v", err)
	}
}

func TestAConfinedProcessYieldsToTheOthers(t *testing.T) {
	const origin = "https://a.example"
	outside := folders{own: t.TempDir()}
	confined := folders{own: t.TempDir(), readOnly: outside.own}
	first, err := outside.take(t.Context(), origin)
	until := time.Now().Add(time.Hour)
	if err != nil || first.Hold(until) != nil {
		t.Fatal(err)
	}
	brief, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	if _, err := confined.take(brief, origin); !errors.Is(err, context.DeadlineExceeded) {
		t.Fatalf("with a request in flight outside, the turn gave %v", err)
	}
	first.Release()
	second, err := confined.take(t.Context(), origin)
	if err != nil {
		t.Fatal(err)
	}
	defer second.Release()
	if !second.HeldUntil().Equal(until) {
		t.Errorf("held until %v, want %v", second.HeldUntil(), until)
	}
}
