package infer

import (
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// cutWords words each kind of list, with how much of it was kept, its length and where it is.
const cutWords lang.Table = "cut"

// cutGap says which of a page's lists are longer than their facts.
func (b *builder) cutGap(p *observe.Page) {
	const most = 8
	if !p.Cuts.Seen() {
		return
	}
	var en, ja []string
	for i, cut := range p.Cuts.Value[:min(most+1, len(p.Cuts.Value))] {
		part := cutWords.Say(string(cut.List), cut.Kept, cut.Total)
		if i == most {
			part = say("gap.more-lists", len(p.Cuts.Value)-most)
		} else if cut.Locator != "" {
			part = say("gap.list-in", part, cut.Locator)
		}
		en, ja = append(en, part.EN), append(ja, part.JA)
	}
	t := topic{blueprint.SectionScreens, observe.Digest(p.URL) + "." + listCut, say("gap.cut-lists")}
	r := b.gap(t, listCut, byAnalysis, say("gap.lists-are-cut", route(p.URL), text{EN: strings.Join(en, "; "), JA: strings.Join(ja, "、")}))
	r.SourceURL = blueprint.MaskURL(p.URL)
	if s := b.screens[p.ScreenID]; s != nil {
		s.Gaps = append(s.Gaps, r.ID)
	} else {
		b.x.SiteInventory.Gaps = append(b.x.SiteInventory.Gaps, r.ID)
	}
}
