// Package changes lists what a later blueprint of a site has changed. Nothing is sent.
package changes

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/camera"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/finding"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/output"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/source"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/views"
)

// Verb says what happened to something.
type Verb string

// The verbs.
const (
	Added   Verb = "added"
	Removed Verb = "removed"
	Altered Verb = "changed"
)

// The reasons for which something is not compared.
const (
	onlyEarlier = "only-earlier"
	onlyLater   = "only-later"
	otherMethod = "other-method"
	otherFiles  = "other-files"
)

// Change is one thing that a later visit found otherwise.
type Change struct {
	Kind   finding.Kind `json:"kind" jsonschema:"enum=page,enum=technology,enum=token,enum=endpoint,enum=field,enum=security_header,enum=screen,enum=text"`
	Change Verb         `json:"change" jsonschema:"enum=added,enum=removed,enum=changed"`
	Name   string       `json:"name"`
	Before string       `json:"before,omitzero"`
	After  string       `json:"after,omitzero"`
}

// Changed is how a later blueprint differs from an earlier one.
type Changed struct {
	SchemaVersion string   `json:"schema_version"`
	Changes       []Change `json:"changes"`
	// Screens are those that both visits saw, and Differences those of the screens whose looks moved.
	Screens     []views.Screen        `json:"screens"`
	Differences []*finding.Difference `json:"differences"`
	NotCompared []finding.NotCompared `json:"not_compared"`
	Report      string                `json:"report"`
}

// diff is the work on two blueprints.
type diff struct {
	*Changed
	earlier, later *sight
	// sameMethods is false where one was derived by an older release. What only one lists is then no change.
	sameMethods bool
	recoloured  []recolouring
	addedPages  map[string]bool
	listedTexts map[[2]string]bool
	findings    []finding.Finding
}

// List compares the job's blueprint with a later one, and writes the report.
func List(ctx context.Context, j output.Job, later *source.Source) (_ *Changed, err error) {
	d := &diff{Changed: &Changed{SchemaVersion: jsonfile.SchemaVersion, Report: j.ReportPath()}, addedPages: map[string]bool{}, listedTexts: map[[2]string]bool{}}
	if d.earlier, err = newSight(j.Blueprint); err != nil {
		return nil, err
	}
	if d.later, err = newSight(later); err != nil {
		return nil, err
	}
	if err := j.ClaimOutDir(later.Site.Overrides.Login != ""); err != nil {
		return nil, err
	}
	if d.sameMethods = d.earlier.hasMethodsOf(d.later); !d.sameMethods {
		j.Notify("the two blueprints were derived by different releases, so less is compared; to derive the older anew, run doc-emit --upgrade on it")
	}
	if a, b := j.Blueprint.Site.Origin, later.Site.Origin; a != b {
		j.Notify("the blueprints are of " + a + " and " + b + "; their pages are matched by path")
	}
	if err := d.pages(); err != nil {
		return nil, err
	}
	d.technologies()
	d.tokens()
	d.endpoints()
	c, err := camera.New(ctx, j.BrowserBin)
	if err != nil {
		return nil, err
	}
	defer c.Close()
	if err := cmp.Or(d.headers(), d.texts(c), d.screens(j, c)); err != nil {
		return nil, err
	}
	return d.Changed, j.Write(d.Changed, &output.Page{
		Changed: d.Changed, Against: later.Site.URL, Screens: d.Screens, Findings: d.findings, Differences: d.Differences, NotCompared: d.NotCompared,
	})
}

// note adds a change, once. It is an addition if there was nothing before, and a removal if there is nothing after.
func (d *diff) note(kind finding.Kind, name, before, after string) {
	c := Change{kind, Altered, name, before, after}
	if before == "" {
		c.Change = Added
	} else if after == "" {
		c.Change = Removed
	}
	if before != after && !slices.Contains(d.Changes, c) {
		d.Changes = append(d.Changes, c)
	}
}

func (d *diff) skip(kind finding.Kind, name, reason string) {
	d.NotCompared = append(d.NotCompared, finding.NotCompared{Kind: kind, Name: name, Reason: reason})
}

// isGone reports whether the later visit looked where the earlier one found what refs state.
func (d *diff) isGone(refs blueprint.Refs) bool {
	return d.sameMethods && d.later.lookedAt(d.earlier, refs)
}

// isNew is isGone the other way round.
func (d *diff) isNew(refs blueprint.Refs) bool {
	return d.sameMethods && d.earlier.lookedAt(d.later, refs)
}

// noteOnlyEarlier notes what the later blueprint lacks: as removed if it would have been seen.
func (d *diff) noteOnlyEarlier(kind finding.Kind, name, value string, refs blueprint.Refs) {
	if d.isGone(refs) {
		d.Changes = append(d.Changes, Change{Kind: kind, Change: Removed, Name: name, Before: value})
	} else {
		d.skip(kind, name, d.whyOnly(onlyEarlier))
	}
}

func (d *diff) noteOnlyLater(kind finding.Kind, name, value string, refs blueprint.Refs) {
	if d.isNew(refs) {
		d.Changes = append(d.Changes, Change{Kind: kind, Change: Added, Name: name, After: value})
	} else {
		d.skip(kind, name, d.whyOnly(onlyLater))
	}
}

func (d *diff) whyOnly(side string) string {
	if d.sameMethods {
		return side
	}
	return otherMethod
}

// align calls both for each key that the two lists share, with nil for the side that lacks it. Of items with one key, the first counts.
func align[T any](earlier, later []T, key func(*T) string, both func(a, b *T)) {
	laters, done := map[string]*T{}, map[string]bool{}
	for i := range slices.Backward(later) {
		laters[key(&later[i])] = &later[i]
	}
	for i := range earlier {
		if k := key(&earlier[i]); !done[k] {
			done[k] = true
			both(&earlier[i], laters[k])
		}
	}
	for i := range later {
		if k := key(&later[i]); !done[k] {
			done[k] = true
			both(nil, &later[i])
		}
	}
}

func (d *diff) technologies() {
	name := func(t *blueprint.Technology) string { return t.Name }
	align(d.earlier.TechStack.Identified, d.later.TechStack.Identified, name, func(a, b *blueprint.Technology) {
		switch {
		case b == nil:
			d.noteOnlyEarlier(finding.Technology, a.Name, a.Version, slices.Concat(a.Refs, a.EvidenceRefs))
		case a == nil:
			d.noteOnlyLater(finding.Technology, b.Name, b.Version, slices.Concat(b.Refs, b.EvidenceRefs))
		case !isWithin(a.Version, b.Version) && !isWithin(b.Version, a.Version):
			d.note(finding.Technology, a.Name, a.Version, b.Version)
		}
	})
}

// isWithin reports whether a version is another, or a more exact form of it: 5.3.1 of 5, or of none.
func isWithin(version, series string) bool {
	return series == "" || strings.HasPrefix(version+".", series+".")
}
