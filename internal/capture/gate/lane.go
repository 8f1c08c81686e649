package gate

import (
	"context"
	"slices"
	"sync"

	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// precedence is the order in which waiting requests leave; unlisted kinds go last.
var precedence = []ledger.Kind{
	ledger.KindRobots, ledger.KindDocument, ledger.KindSitemap, ledger.KindStylesheet, ledger.KindScript,
	ledger.KindData, ledger.KindFrame, ledger.KindFont, ledger.KindImage,
}

func rank(kind ledger.Kind) int {
	if i := slices.Index(precedence, kind); i >= 0 {
		return i
	}
	return len(precedence)
}

// isDispensable reports whether a page still works without a file of that kind.
func isDispensable(kind ledger.Kind) bool { return rank(kind) >= rank(ledger.KindImage) }

// lane queues this process's requests to one origin, the most useful first.
type lane struct {
	mu      sync.Mutex
	busy    bool
	waiting []*waiter

	// Only the lane's holder touches these.
	failures int
	stopped  *authz.Decision
}

type waiter struct {
	rank  int
	ready chan struct{}
}

func (g *Gate) lane(origin string) *lane {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.lanes[origin] == nil {
		g.lanes[origin] = &lane{}
	}
	return g.lanes[origin]
}

func (l *lane) enter(ctx context.Context, kind ledger.Kind) error {
	l.mu.Lock()
	if !l.busy {
		l.busy = true
		l.mu.Unlock()
		return nil
	}
	w := &waiter{rank(kind), make(chan struct{})}
	at, _ := slices.BinarySearchFunc(l.waiting, w.rank+1, func(w *waiter, r int) int { return w.rank - r })
	l.waiting = slices.Insert(l.waiting, at, w)
	l.mu.Unlock()

	select {
	case <-w.ready:
		return nil
	case <-ctx.Done():
	}
	l.mu.Lock()
	i := slices.Index(l.waiting, w)
	if i >= 0 {
		l.waiting = slices.Delete(l.waiting, i, i+1)
	}
	l.mu.Unlock()
	if i < 0 {
		l.leave() // the lane was handed over as ctx ended
	}
	return context.Cause(ctx)
}

func (l *lane) leave() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if len(l.waiting) == 0 {
		l.busy = false
		return
	}
	close(l.waiting[0].ready)
	l.waiting = l.waiting[1:]
}
