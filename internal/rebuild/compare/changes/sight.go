package changes

import (
	"slices"

	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/source"
)

// sight is what one visit saw, which tells "no longer there" from "not looked at".
type sight struct {
	*source.Source
	records map[string]*blueprint.Record
	// pages and renders are by place.
	pages   map[string]*coverage.Page
	renders map[string]*snapshot.Render
	// usedBy gives, for a snapshot's id, the places of the pages that it is part of.
	usedBy map[string][]string
}

func newSight(s *source.Source) (*sight, error) {
	v := &sight{Source: s, records: s.Index(), pages: map[string]*coverage.Page{}, renders: map[string]*snapshot.Render{}, usedBy: map[string][]string{}}
	for i := range s.Manifest.Extracted {
		page := &s.Manifest.Extracted[i]
		at, parts := s.Place(page.URL), []string{page.SnapshotID, page.RenderID}
		v.pages[at] = page
		for _, asset := range page.Assets {
			parts = append(parts, asset.SnapshotID)
		}
		if page.RenderID != "" {
			render, err := s.Store.Render(page.RenderID)
			if err != nil {
				return nil, s.Damaged(err)
			}
			v.renders[at] = render
			for _, a := range render.Requests {
				parts = append(parts, a.SnapshotID)
			}
		}
		for _, id := range parts {
			v.usedBy[id] = append(v.usedBy[id], at)
		}
	}
	delete(v.usedBy, "")
	return v, nil
}

// hasMethodsOf reports whether each method that both used had the same revision.
func (v *sight) hasMethodsOf(other *sight) bool {
	revisions := map[string]int{}
	for _, r := range v.records {
		if r.Kind == blueprint.Fact && r.AddedBy == "" {
			revisions[r.Method] = r.Revision()
		}
	}
	for _, r := range other.records {
		if known, ok := revisions[r.Method]; ok && r.AddedBy == "" && known != r.Revision() {
			return false
		}
	}
	return true
}

// lookedAt reports whether v saw, as fully as other did, a page on which other found what refs state.
// What an agent added was not looked for again.
func (v *sight) lookedAt(other *sight, refs blueprint.Refs) bool {
	seen := map[string]bool{}
	for queue := slices.Clone(refs); len(queue) > 0; queue = queue[1:] {
		r := other.records[queue[0]]
		if r == nil || seen[r.ID] {
			continue
		} else if r.AddedBy != "" {
			return false
		}
		seen[r.ID], queue = true, append(queue, r.EvidenceRefs...)
		if slices.ContainsFunc(other.usedBy[r.SnapshotID], func(at string) bool { return v.sawAsFully(other, at) }) {
			return true
		}
	}
	return false
}

// sawAsFully reports whether v has the page at a place, in each view that other has, and went without nothing that other got.
func (v *sight) sawAsFully(other *sight, at string) bool {
	mine, theirs := v.renders[at], other.renders[at]
	if v.pages[at] == nil || theirs == nil {
		return v.pages[at] != nil && (v.pages[at].ScreenID != "" || other.pages[at].ScreenID == "")
	}
	if mine == nil || mine.View(snapshot.Desktop) == nil || mine.View(snapshot.Mobile) == nil && theirs.View(snapshot.Mobile) != nil {
		return false
	}
	return !v.wentWithout(other, at, ledger.KindScript, ledger.KindStylesheet, ledger.KindData)
}

// wentWithout reports whether, on a page that both rendered, v was refused a request of some kinds that other was not.
func (v *sight) wentWithout(other *sight, at string, kinds ...ledger.Kind) bool {
	refusals := func(r *snapshot.Render) map[string]bool {
		found := map[string]bool{}
		for _, a := range r.Requests {
			if a.Refused != nil && a.Refused.Reason != authz.Tracker && slices.Contains(kinds, a.Kind) {
				found[a.Refused.Reason+" "+string(a.Kind)] = true
			}
		}
		return found
	}
	theirs := refusals(other.renders[at])
	for refusal := range refusals(v.renders[at]) {
		if !theirs[refusal] {
			return true
		}
	}
	return false
}
