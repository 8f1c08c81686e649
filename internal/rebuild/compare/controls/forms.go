package controls

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/finding"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/looks"
)

// The properties of a field that the rebuild lacks, or has with another constraint or default.
const (
	propertyField = "no-field"
	propertyRule  = "constraint"
)

// compareForms gives a result for each form that has expected fields. Those outside any form make one.
func (t *Trial) compareForms(expected, got []field) (results []Result) {
	partners := pairFields(expected, got)
	var forms []string
	members := map[string][]int{}
	for i, f := range expected {
		if members[f.Form] = append(members[f.Form], i); len(members[f.Form]) == 1 {
			forms = append(forms, f.Form)
		}
	}
	for _, form := range forms {
		r := Result{Path: t.Place.Path, View: t.Place.View, Kind: "form", Label: "<form> " + looks.Quote(expected[members[form][0]].title())}
		for _, i := range members[form] {
			for _, f := range t.compareField(&expected[i], partners[i]) {
				f.Cost /= float64(len(members[form]))
				r.Findings = append(r.Findings, f)
				if r.Fault != propertyField {
					r.Fault = f.Property
				}
			}
		}
		results = append(results, r)
	}
	return results
}

func (f *field) title() string { return cmp.Or(f.Label, f.Name, f.Rules["type"], f.Family) }

// compareField takes the whole field for a missing one, and half for any wrong rules. got may be nil.
func (t *Trial) compareField(expected, got *field) (found []finding.Finding) {
	f := finding.Finding{Place: t.Place, Part: finding.Controls}
	f.Label, f.Selector, f.OriginalSelector, f.InOriginal = expected.Family+" "+looks.Quote(expected.title()), "body", expected.Selector, expected.Box
	if got == nil {
		f.Cause, f.Property, f.Expected, f.Got, f.Cost = propertyField+expected.Form+expected.Family, propertyField, expected.Family, "none", 1
		if expected.Form != "" {
			f.Gravity = 1
		}
		return []finding.Finding{f}
	}
	f.Property, f.Selector, f.InRebuild = propertyRule, got.Selector, got.Box
	for _, name := range slices.Sorted(maps.Keys(expected.Rules)) {
		if value, known := got.Rules[name]; known && value != expected.Rules[name] {
			f.Expected, f.Got = name+"="+expected.Rules[name], name+"="+value
			f.Cause = propertyRule + f.Expected + f.Got
			found = append(found, f)
		}
	}
	for i := range found {
		found[i].Cost = 0.5 / float64(len(found))
	}
	return found
}

// pairFields finds, for each expected field, the one of its family that is most like it by name, label and place.
func pairFields(expected, got []field) []*field {
	type claim struct {
		expected, got int
		fit           float64
	}
	var claims []claim
	for i, a := range expected {
		for j, b := range got {
			if a.Family != b.Family {
				continue
			}
			fit := 2 / (1 + math.Hypot(a.Box.X-b.Box.X, a.Box.Y-b.Box.Y)/100)
			for _, same := range []bool{a.Name != "" && a.Name == b.Name, a.Label != "" && a.Label == b.Label, a.Rules["type"] == b.Rules["type"]} {
				if same {
					fit += 2
				}
			}
			claims = append(claims, claim{i, j, fit})
		}
	}
	slices.SortStableFunc(claims, func(a, b claim) int { return cmp.Compare(b.fit, a.fit) })
	partners, taken := make([]*field, len(expected)), map[int]bool{}
	for _, c := range claims {
		if partners[c.expected] == nil && !taken[c.got] {
			partners[c.expected], taken[c.got] = &got[c.got], true
		}
	}
	return partners
}
