package infer

import (
	"slices"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// maxPendingWays bounds, for each screen, the ways to pages that were not captured.
const maxPendingWays = 30

// flow joins screens. A link from or to a page that is no screen counts for the screen that stands for it.
func (b *builder) flow() {
	pending := map[string]bool{}
	for _, e := range b.x.SiteInventory.Pending {
		pending[e.URL] = true
	}
	joined, toPending := map[[2]string]bool{}, map[string]int{}
	join := func(from, address, label, via, fact string) {
		t := blueprint.Transition{From: from, To: b.homes[address], Label: label, Via: via, Refs: refs(fact)}
		key := [2]string{from, t.To}
		switch {
		case t.To != "":
			t.ToRoute = b.screens[t.To].Route
		case pending[address] && toPending[from] < maxPendingWays:
			t.ToRoute = route(address)
			key = [2]string{"", t.ToRoute} // one way to it is enough
		default:
			return
		}
		if from != "" && from != t.To && !joined[key] {
			joined[key], b.x.ScreenFlow = true, append(b.x.ScreenFlow, t)
			if t.To == "" {
				toPending[from]++
			}
		}
	}
	follow := func(from string, l observe.Link, fact string) {
		via := "link"
		if l.Area != "" {
			via = "navigation"
		}
		join(from, l.URL, l.Text, via, fact)
	}
	for _, p := range b.Screens {
		// A link straight to a screen has the label that fits it.
		direct := func(l observe.Link) bool { s := b.screens[b.homes[l.URL]]; return s == nil || s.URL == l.URL }
		for _, l := range slices.Concat(where(p.Links.Value, direct), p.Links.Value) {
			follow(p.ScreenID, l, p.Links.ID)
		}
	}
	for _, p := range b.Pages {
		for _, f := range p.Ways {
			follow(p.Home, f.Value, f.ID)
		}
		for _, f := range p.Forms {
			join(p.Home, f.Value.Action, f.Value.Submit, "form", f.ID)
		}
	}
}
