package audit

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// Records checks, without the snapshots, that each record of x is of one kind,
// that inferences rest on facts and that sections cite records which exist. x was read from file.
func Records(x *blueprint.Extraction, file string) Faults {
	index := x.Index()
	faults := checkRecords(x.Records, index, file)
	return append(faults, checkRefs(x, index, file)...)
}

func checkRecords(records []blueprint.Record, index map[string]*blueprint.Record, file string) (faults Faults) {
	origins := make(map[string]string, len(records))
	for i := range records {
		r := &records[i]
		origin := cmp.Or(r.AddedBy, file)
		if earlier, taken := origins[r.ID]; taken {
			faults.add(origin, r.ID, "%s has a record with this id already; give it another", earlier)
		}
		origins[r.ID] = origin
		problems := kindProblems(r)
		if r.Kind == blueprint.Inference && problems == nil {
			problems = evidenceProblems(r.EvidenceRefs, *r.Confidence, index)
		}
		for _, problem := range problems {
			faults.add(origin, r.ID, "%s", problem)
		}
	}
	return faults
}

func kindProblems(r *blueprint.Record) (problems []string) {
	if blueprint.RequiredKeys[r.Kind] == nil {
		return []string{fmt.Sprintf("its kind is %q; use fact, inference or observation_gap", r.Kind)}
	}
	has := map[string]bool{
		"value": r.Value != nil, "source_url": r.SourceURL != "", "locator": r.Locator != "", "captured_at": !r.CapturedAt.IsZero(),
		"method": r.Method != "", "snapshot_id": r.SnapshotID != "",
		"claim": strings.TrimSpace(r.Claim) != "", "evidence_refs": len(r.EvidenceRefs) > 0, "confidence": r.Confidence != nil,
		"observation_status": r.ObservationStatus != "", "reason": r.Reason != "", "attempted_method": r.AttemptedMethod != "", "budget_state": r.BudgetState != "",
	}
	for _, kind := range []blueprint.Kind{blueprint.Fact, blueprint.Inference, blueprint.Gap} {
		for _, key := range blueprint.RequiredKeys[kind] {
			switch {
			case kind != r.Kind && has[key] && key != "source_url":
				problems = append(problems, fmt.Sprintf("it is of two kinds: its kind is %s, but %q belongs to kind %s; split it in two", r.Kind, key, kind))
			case kind != r.Kind || has[key]:
			case key == "evidence_refs":
				problems = append(problems, "an inference with no evidence; list the ids of facts in evidence_refs, or make it an observation_gap")
			default:
				problems = append(problems, fmt.Sprintf("%q is missing or empty, and kind %s needs it", key, kind))
			}
		}
	}
	return problems
}

func evidenceProblems(refs []string, c blueprint.Confidence, index map[string]*blueprint.Record) (problems []string) {
	for _, id := range refs {
		if r := index[id]; r == nil {
			problems = append(problems, fmt.Sprintf("its evidence %q is missing: no record has that id", id))
		} else if r.Kind != blueprint.Fact {
			problems = append(problems, fmt.Sprintf("its evidence %q is not a fact but an %s; cite facts", id, r.Kind))
		}
	}
	if c.Level == blueprint.High && len(slices.Compact(slices.Sorted(slices.Values(refs)))) < 2 {
		problems = append(problems, "high confidence needs two or more facts; cite another, or lower it to medium")
	}
	return problems
}

// checkRefs checks what the sections of an Extraction or an Analysis cite.
func checkRefs(sections any, index map[string]*blueprint.Record, file string) (faults Faults) {
	walkRefs(reflect.ValueOf(sections), "", func(place string, v reflect.Value) {
		if t, ok := reflect.TypeAssert[blueprint.Technology](v); ok {
			for _, problem := range evidenceProblems(t.EvidenceRefs, t.Confidence, index) {
				faults.add(file, place+" "+t.Name, "%s", problem)
			}
			return
		}
		refs, _ := reflect.TypeAssert[blueprint.Refs](v)
		for _, id := range refs {
			if index[id] == nil {
				faults.add(file, place, "it cites %q, and no record has that id", id)
			}
		}
	})
	return faults
}

// walkRefs visits every Refs and every Technology under v, with its place in the JSON.
func walkRefs(v reflect.Value, place string, visit func(place string, v reflect.Value)) {
	switch v.Type() {
	case reflect.TypeFor[blueprint.Refs]():
		visit(place, v)
		return
	case reflect.TypeFor[blueprint.Technology]():
		visit(place, v)
	case reflect.TypeFor[[]blueprint.Record](), reflect.TypeFor[[]blueprint.Element]():
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			walkRefs(v.Elem(), place, visit)
		}
	case reflect.Slice:
		for i := 0; i < v.Len() && v.Type().Elem().Kind() == reflect.Struct; i++ {
			walkRefs(v.Index(i), fmt.Sprintf("%s[%d]", place, i), visit)
		}
	case reflect.Struct:
		for field, value := range v.Fields() {
			if kind := value.Kind(); field.IsExported() && (kind == reflect.Struct || kind == reflect.Slice || kind == reflect.Pointer) {
				key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
				walkRefs(value, strings.Trim(place+"."+key, "."), visit)
			}
		}
	}
}

// cited returns the ids that the sections of an Extraction or an Analysis cite.
func cited(sections any) (ids []string) {
	walkRefs(reflect.ValueOf(sections), "", func(_ string, v reflect.Value) {
		refs, _ := reflect.TypeAssert[blueprint.Refs](v)
		technology, _ := reflect.TypeAssert[blueprint.Technology](v)
		ids = append(append(ids, refs...), technology.EvidenceRefs...)
	})
	return ids
}

func setOf(ids []string) map[string]bool {
	set := make(map[string]bool, len(ids))
	for _, id := range ids {
		set[id] = true
	}
	return set
}
