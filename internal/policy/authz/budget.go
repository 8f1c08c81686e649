package authz

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/extract-system-blueprint/esb/internal/base/plainjson"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// Budget is what the current run has spent: budget.json.
type Budget struct {
	SchemaVersion string `json:"schema_version"`
	// Run counts from 1. Only a new run refills the budget.
	Run int `json:"run" jsonschema:"minimum=1"`
	// Limits are those of the site's own origins.
	Limits Limits `json:"limits"`
	// ResumedFrom is what made authz-classify begin this run: the hash of the
	// manifest that it carries on from, or the time of a start after --end-run.
	ResumedFrom string           `json:"resumed_from,omitzero"`
	Spent       map[string]Usage `json:"spent"`
}

// Usage is one origin's share of a Budget.
type Usage struct {
	Pages    int   `json:"pages" jsonschema:"minimum=0"`
	Requests int   `json:"requests" jsonschema:"minimum=0"`
	Bytes    int64 `json:"bytes" jsonschema:"minimum=0"`
}

// NewRun refills the budget.
func (b *Budget) NewRun() {
	b.Run++
	b.Spent = map[string]Usage{}
}

// Afford decides whether one more request, or page, fits in origin's limits.
func (b *Budget) Afford(origin string, l Limits, page bool) Decision {
	switch used := b.Spent[origin]; {
	case l.MaxRequests > 0 && used.Requests >= l.MaxRequests:
		return Denied(BudgetSpent, "this run's %d requests to %s are spent", l.MaxRequests, origin)
	case l.MaxBytes > 0 && used.Bytes >= l.MaxBytes:
		return Denied(BudgetSpent, "this run's %d bytes from %s are spent", l.MaxBytes, origin)
	case page && l.MaxPages > 0 && used.Pages >= l.MaxPages:
		return Denied(BudgetSpent, "this run's %d pages of %s are spent", l.MaxPages, origin)
	}
	return Decision{Verdict: Allow}
}

// Charge counts one request, or page, against origin if it fits.
func (b *Budget) Charge(origin string, l Limits, page bool) Decision {
	d := b.Afford(origin, l, page)
	if d.Allowed() {
		used := b.Spent[origin]
		used.Requests++
		if page {
			used.Pages++
		}
		b.Spent[origin] = used
	}
	return d
}

// AddBytes counts a response's size against origin.
func (b *Budget) AddBytes(origin string, n int64) {
	used := b.Spent[origin]
	used.Bytes += n
	b.Spent[origin] = used
}

// BudgetOf counts again what the ledger's last run has spent.
func BudgetOf(lines []ledger.Line) Budget {
	b := Budget{SchemaVersion: plainjson.SchemaVersion}
	b.NewRun()
	for _, line := range lines {
		u, err := weburl.Absolute(line.URL)
		if err != nil || line.Event == ledger.Refused || line.Run < b.Run {
			continue
		}
		if line.Run > b.Run {
			b.Run, b.Spent = line.Run, map[string]Usage{}
		}
		if line.Event == ledger.Request {
			b.Charge(weburl.Origin(u), Limits{}, line.Page)
		}
		b.AddBytes(weburl.Origin(u), line.Bytes)
	}
	return b
}

// ReadBudget reads a budget.json.
func ReadBudget(path string) (Budget, error) {
	var b Budget
	err := plainjson.Read(path, &b)
	return b, err
}

// UpdateBudget applies change to the budget at path, a first run's if there is
// none, while no other process can. It returns the result.
func UpdateBudget(path string, change func(*Budget)) (b Budget, err error) {
	err = Locked(path, func() error {
		b, err = ReadBudget(path)
		if errors.Is(err, fs.ErrNotExist) {
			b = Budget{SchemaVersion: plainjson.SchemaVersion}
			b.NewRun()
		} else if err != nil {
			return err
		}
		change(&b)
		return plainjson.Write(path, b)
	})
	return b, err
}

// Locked runs f while this caller alone may rewrite the state files beside path.
func Locked(path string, f func() error) error {
	dir := filepath.Dir(path)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(dir, ".state.lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer func() { _ = lock.Unlock() }()
	return f()
}
