package audit

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// claim is a fact, and the file that states it.
type claim struct {
	*blueprint.Record
	file string
}

// isOld reports whether the fact claims an earlier revision of its method.
func (c claim) isOld() bool { return c.Revision() < observe.Revision(c.Method) }

// CheckFacts derives every fact of the folder's extraction.json and
// blueprint.json again, and verifies the hashes of the snapshots and of the draft.
func CheckFacts(outDir string) (Result, error) {
	var result Result
	var claims []claim
	var absent []error
	stated, ids := map[string]bool{}, map[string]bool{}
	for _, name := range []string{blueprint.ExtractionFile, blueprint.File} {
		b, data, err := read(outDir, name)
		if errors.Is(err, fs.ErrNotExist) {
			absent = append(absent, err)
			continue
		} else if err != nil {
			return result, err
		}
		if name == blueprint.File && !isSealed(b, data) {
			result.Faults.add(name, "", "it was changed after it was written: its draft_hash differs")
		}
		result.Faults = append(result.Faults, Records(&b.Extraction, name)...)
		for i := range b.Records {
			r := &b.Records[i]
			if r.Kind != blueprint.Fact {
				continue
			}
			text, err := jsonfile.Compact(r)
			if err != nil {
				return result, err
			}
			if hash := snapshot.Hash(text); !stated[hash] {
				stated[hash], ids[r.ID] = true, true
				claims = append(claims, claim{r, cmp.Or(r.AddedBy, name)})
			}
		}
	}
	if len(absent) == 2 {
		return result, absent[1]
	}
	store := snapshot.Open(outDir)
	for _, err := range store.Verify() {
		result.Faults.add(snapshot.Folder, "", "%v", err)
	}
	faults, outdated := recheck(store, claims)
	for _, f := range outdated {
		delete(ids, f.Record)
	}
	result.Checked, result.Faults, result.Outdated = len(ids), slices.Concat(result.Faults, revisionFaults(claims), faults), outdated
	return result, nil
}

// recheck opens each snapshot once, and derives the facts that name it.
func recheck(store *snapshot.Store, claims []claim) (faults, outdated Faults) {
	bySnapshot := map[string][]claim{}
	for _, c := range claims {
		bySnapshot[c.SnapshotID] = append(bySnapshot[c.SnapshotID], c)
	}
	const maxOpen = 4
	var work errgroup.Group
	work.SetLimit(min(runtime.GOMAXPROCS(0), maxOpen))
	wrong, old := make([]Faults, len(bySnapshot)), make([]Faults, len(bySnapshot))
	for i, id := range slices.Sorted(maps.Keys(bySnapshot)) {
		work.Go(func() error {
			source, unreadable := open(store, id)
			for _, c := range bySnapshot[id] {
				err := unreadable
				if err == nil {
					err = source.Recheck(c.Record)
				}
				if errors.Is(err, observe.ErrOutdated) {
					old[i].add(c.file, c.ID, "%v, with revision %d of %s, and not re-checked", err, c.Revision(), c.Method)
				} else if err != nil {
					wrong[i].add(c.file, c.ID, "the fact does not re-check: %v", err)
				}
			}
			return nil
		})
	}
	_ = work.Wait() // no task fails
	return slices.Concat(wrong...), slices.Concat(old...)
}

func open(store *snapshot.Store, id string) (*observe.Source, error) {
	if !strings.HasSuffix(snapshot.Path(id), ".json") {
		return nil, fmt.Errorf("its snapshot_id %q is not the name of a file in snapshots/responses or snapshots/renders, less .json", id)
	}
	source, err := observe.Open(store, id)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("its snapshot, %s, is missing", snapshot.Path(id))
	}
	return source, err
}
