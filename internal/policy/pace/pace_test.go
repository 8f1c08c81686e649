package pace

import (
	"testing"
	"testing/synctest"
	"time"
)

var pauses = Pauses{Request: 250 * time.Millisecond, Page: 2 * time.Second}

// withTurn runs use on a turn of its own, as another process would.
func withTurn(t *testing.T, use func(*Turn) error) {
	t.Helper()
	turn, err := Take(t.Context(), "https://a.example")
	if err != nil {
		t.Fatal(err)
	}
	defer turn.Release()
	if err := use(turn); err != nil {
		t.Fatal(err)
	}
}

func wantDue(t *testing.T, request, page time.Duration) {
	t.Helper()
	withTurn(t, func(turn *Turn) error {
		if r, p := time.Until(turn.Due(pauses, false)), time.Until(turn.Due(pauses, true)); r != request || p != page {
			t.Errorf("a request is due in %v and a page in %v, want %v and %v", r, p, request, page)
		}
		return nil
	})
}

func TestTheClockOutlivesATurn(t *testing.T) {
	t.Setenv("ESB_CACHE_DIR", t.TempDir())
	synctest.Test(t, func(t *testing.T) {
		withTurn(t, func(turn *Turn) error {
			_ = turn.Start(true)
			time.Sleep(time.Second) // pauses count from the end
			return turn.Finish()
		})
		wantDue(t, pauses.Request, pauses.Page)

		// The sender is killed in mid-request, which may have ended at any time since.
		withTurn(t, func(turn *Turn) error { return turn.Start(true) })
		time.Sleep(time.Hour)
		wantDue(t, pauses.Request, pauses.Page)

		withTurn(t, func(turn *Turn) error { return turn.Hold(time.Now().Add(time.Minute)) })
		wantDue(t, time.Minute, time.Minute)
	})
}
