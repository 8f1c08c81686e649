package browser

import (
	"time"

	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

// Freeze stops the tab from causing requests. Taking a full-page picture or
// forcing a hover can ask for things that no visitor would.
func (t *Tab) Freeze() {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.frozen = true
}

// ReplayFromNow makes the tab one with TabOptions.Replay, for good.
func (t *Tab) ReplayFromNow() { t.replaying.Store(true) }

// Seal makes the store the tab's only source for good: what the page asks for from
// now on is neither sent nor logged. The function lists what went unanswered.
//
// A call that the store cannot answer is kept waiting until hold has passed. If it
// failed at once, the app would show an error that no visitor sees.
func (t *Tab) Seal(hold time.Duration) (unanswered func() []string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.sealed, t.heldUntil = true, time.Now().Add(hold)
	return func() []string {
		t.mu.Lock()
		defer t.mu.Unlock()
		return t.unsent
	}
}

func (t *Tab) isSealed() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.sealed
}

func (t *Tab) heldFor() time.Duration {
	t.mu.Lock()
	defer t.mu.Unlock()
	return time.Until(t.heldUntil)
}

func (t *Tab) answerSealed(req *gate.Request) (*gate.Response, error) {
	if req.Kind.IsPage() {
		return nil, &authz.Refusal{Decision: authz.Denied(authz.NotNeeded, "the page may not be left"), URL: req.URL.String()}
	}
	resp, err := t.gate.Replay(*req)
	if refusal, refused := gate.AsRefusal(err); refused && refusal.Reason != authz.Tracker && refusal.Reason != authz.NotNeeded {
		t.mu.Lock()
		defer t.mu.Unlock()
		// A poll is no answer to a press.
		if address := req.URL.Host + req.URL.Path; t.asked[identity(req)] == 1 && len(t.unsent) < maxListed {
			t.unsent = append(t.unsent, address)
		}
	}
	return resp, err
}
