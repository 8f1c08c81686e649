package audit

import (
	"bytes"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// earlierFacts are, by id, the facts of the blueprint that a folder holds before a merge.
// They let analysis files outlive a change of method without being rewritten.
type earlierFacts map[string]*blueprint.Record

// readEarlierFacts finds none where the blueprint is missing, unreadable or edited.
func readEarlierFacts(outDir string) earlierFacts {
	facts := earlierFacts{}
	b, data, err := read(outDir, blueprint.File)
	if err != nil || !isSealed(b, data) {
		return facts
	}
	for id, r := range b.Index() {
		if r.Kind == blueprint.Fact {
			facts[id] = r
		}
	}
	return facts
}

func isSealed(b *blueprint.Blueprint, data []byte) bool {
	hash, err := blueprint.DraftHash(data)
	return err == nil && hash == b.DraftHash
}

// stamp gives an agent's fact its revision, whichever it claims: that of the
// merge that first accepted it. So a new or changed fact must re-check today.
func (facts earlierFacts) stamp(r *blueprint.Record) {
	if accepted := facts[r.ID]; accepted != nil && sameStatement(accepted, r) {
		r.MethodRevision = accepted.MethodRevision
	} else {
		r.SetRevision(observe.Revision(r.Method))
	}
}

func sameStatement(a, b *blueprint.Record) bool {
	return a.Method == b.Method && a.SnapshotID == b.SnapshotID && a.Locator == b.Locator && sameValue(a, b)
}

func sameValue(a, b *blueprint.Record) bool {
	first, errFirst := jsonfile.Canonical(a.Value)
	second, errSecond := jsonfile.Canonical(b.Value)
	return errFirst == nil && errSecond == nil && bytes.Equal(first, second)
}

// carriedFor returns the facts that an analysis cites and that a method's new
// revision no longer derives. They stay, as that file's, and join index.
func (facts earlierFacts) carriedFor(a *blueprint.Analysis, file string, index map[string]*blueprint.Record) (carried []blueprint.Record) {
	ids := cited(a)
	for _, r := range a.Records {
		ids = slices.Concat(ids, r.EvidenceRefs)
	}
	for _, id := range ids {
		if old := facts[id]; index[id] == nil && old != nil && old.Revision() < observe.Revision(old.Method) {
			old.AddedBy, index[id] = file, old
			carried = append(carried, *old)
		}
	}
	return carried
}
