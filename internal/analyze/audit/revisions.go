package audit

import "github.com/extract-system-blueprint/esb/internal/model/blueprint"

// revisionFaults finds facts that claim an older revision and cannot have it.
// One release derives a whole extraction, and one revision gives one value.
func revisionFaults(claims []claim) (faults Faults) {
	type origin struct{ file, method string }
	newest := map[origin]int{}
	for _, c := range claims {
		if c.AddedBy == "" {
			newest[origin{c.file, c.Method}] = max(newest[origin{c.file, c.Method}], c.Revision())
		}
	}
	type derivation struct {
		method, snapshot, locator string
		revision                  int
	}
	stated := map[derivation]*blueprint.Record{}
	for _, c := range claims {
		if c.AddedBy != "" {
			continue
		}
		how := derivation{c.Method, c.SnapshotID, c.Locator, c.Revision()}
		if others := newest[origin{c.file, c.Method}]; c.Revision() < others {
			faults.add(c.file, c.ID, "it claims revision %d of %s, and other facts of the file have %d", c.Revision(), c.Method, others)
		} else if twin := stated[how]; twin != nil && c.isOld() && !sameValue(twin, c.Record) {
			faults.add(c.file, c.ID, "%s states this fact with another value", blueprint.ExtractionFile)
		}
		stated[how] = c.Record
	}
	return faults
}
