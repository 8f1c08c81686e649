package browser

import (
	"context"
	"time"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

const (
	// restlessness is how long a page may keep changing, with no request open,
	// before it is taken as it is.
	restlessness = 6 * time.Second
	// longestLook is the most that one look at the page counts for. Beyond it the machine is busy, not the page.
	longestLook = time.Second
	// timerRounds is how often pending timers are run early. A timer that sets
	// itself again would otherwise never end.
	timerRounds = 2
)

// Settle waits until the page has loaded, its requests are answered, and it has
// stopped changing. Call it after a click, too.
func (t *Tab) Settle() error {
	rounds := timerRounds
	defer t.closeTransit()
	return t.Do(func(ctx context.Context) error {
		for spent, elapsed := time.Duration(0), time.Duration(0); spent < restlessness && elapsed < t.opts.Timeout*2/3; {
			if err := t.awaitAnswers(ctx); err != nil {
				return err
			}
			before, err := t.awaitArrivals(ctx)
			if err != nil {
				return err
			}
			start := time.Now()
			var state string
			// A navigation makes this fail, and the next round meets the new page.
			if err := call(ctx, mainWorld, &state, quietJS, rounds > 0); err != nil && ctx.Err() != nil {
				return err
			}
			pending, after := t.load()
			if state == "timers" {
				rounds--
			}
			if state == "quiet" && after == before {
				return t.awaitAnswers(ctx) // a repeated submission is still owed its answer
			}
			if pending > 0 && after != before {
				continue
			}
			if elapsed += time.Since(start); state != "timers" {
				spent += min(time.Since(start), longestLook)
			}
		}
		t.FallShort(snapshot.StillBusy, "the page had not finished loading and was taken as it was")
		return nil
	})
}

// awaitAnswers returns once the gate has no request of the tab left to answer.
func (t *Tab) awaitAnswers(ctx context.Context) error {
	for {
		t.mu.Lock()
		pending, idle := t.pending, t.idle
		t.mu.Unlock()
		if pending == 0 {
			return nil
		}
		select {
		case <-idle:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// begin and end bracket a request. One that the page has made before, as a poll
// is, does not count as the page still changing.
func (t *Tab) begin(key string) (times int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.pending++; t.pending == 1 {
		t.idle = make(chan struct{})
	}
	if t.asked[key]++; t.asked[key] == 1 {
		t.activity++
	}
	return t.asked[key]
}

func (t *Tab) end() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.pending--; t.pending == 0 {
		close(t.idle)
	}
}
