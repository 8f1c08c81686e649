package verdict

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// checkLoad audits all that was sent for the folder, by the gate and by agents.
func (j Job) checkLoad() ([]string, error) {
	evidence, err := authz.ReadEvidence(filepath.Join(j.OutDir, authz.EvidenceFile))
	if err != nil {
		return nil, err
	}
	events, err := stateEvents(j.StateDir, evidence)
	if err != nil {
		return nil, err
	}
	for i, path := range append([]string{filepath.Join(j.OutDir, ledger.File)}, j.Ledgers...) {
		lines, err := ledger.Read(path)
		if keptElsewhere := i == 0 && len(j.Ledgers) > 0 && errors.Is(err, fs.ErrNotExist); err != nil && !keptElsewhere {
			return nil, err
		}
		events = addLedger(events, lines, evidence)
	}
	slices.SortStableFunc(events, func(a, b event) int { return a.At.Compare(b.At) })
	stored := storedResponses(j.OutDir)
	if evidence.Overrides.Login == authz.ByRecording { // its answers were never asked for
		return auditLoad(events, stored), nil
	}
	return append(auditLoad(events, stored), unlogged(events, stored)...), nil
}

// addLedger leaves out the lines that events holds from another copy of the ledger.
func addLedger(events []event, lines []ledger.Line, evidence *authz.Evidence) []event {
	identity := func(e event) string { return fmt.Sprint(e.At.UnixNano(), e.Event, e.key()) }
	held := map[string]bool{}
	for _, e := range events {
		held[identity(e)] = true
	}
	for _, line := range lines {
		if e := (event{line, evidence}); !held[identity(e)] {
			events = append(events, e)
		}
	}
	return events
}

// stateEvents returns what authz-classify and the guard logged for the origins
// that site covers. The state folder serves a project's other sites too.
func stateEvents(dir string, site *authz.Evidence) (events []event, _ error) {
	lines, err := ledger.Read(filepath.Join(dir, ledger.File))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	issued, unreadable := authz.ReadEvidence(filepath.Join(dir, authz.EvidenceFile))
	// Where the evidence is gone, only the terms on a line are known.
	never := time.Date(9999, 1, 1, 0, 0, 0, 0, time.UTC)
	gone := &authz.Evidence{IssuedAt: never, ExpiresAt: never}
	for _, line := range lines {
		u, err := weburl.Absolute(line.URL)
		switch {
		case err != nil || !covers(site, weburl.Origin(u)) || line.Kind != ledger.KindAgent && line.Kind != ledger.KindRobots:
		case unreadable == nil && covers(issued, weburl.Origin(u)):
			events = append(events, event{line, issued})
		default:
			events = append(events, event{line, gone})
		}
	}
	return events, nil
}

// storedResponses passes over a damaged file, which the check on facts reports.
func storedResponses(outDir string) map[string]*snapshot.Response {
	store, stored := snapshot.Open(outDir), map[string]*snapshot.Response{}
	files, _ := os.ReadDir(filepath.Join(outDir, snapshot.Folder, "responses"))
	for _, file := range files {
		if r, err := store.Response(strings.TrimSuffix(file.Name(), ".json")); err == nil {
			stored[r.ID] = r
		}
	}
	return stored
}

// unlogged names the responses that no request in the ledger accounts for.
func unlogged(events []event, stored map[string]*snapshot.Response) (problems []string) {
	surplus := map[string]int{}
	for _, r := range stored {
		surplus[requestKey(r.Method, r.URL)]++
	}
	for _, e := range events {
		if e.Event == ledger.Request {
			surplus[e.key()]--
		}
	}
	for _, key := range slices.Sorted(maps.Keys(surplus)) {
		if surplus[key] > 0 {
			problems = append(problems, fmt.Sprintf("%s is stored, but not in the ledger; if it was logged elsewhere, add --request-ledger FILE", key))
		}
	}
	return problems
}
