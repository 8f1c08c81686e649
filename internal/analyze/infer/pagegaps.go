package infer

import (
	"time"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// analysisFailed is the reason of what a fault of the toolkit's own has left out.
const analysisFailed = "analysis-failed"

// pageGaps marks the pages that a refresh kept as they were, and those that could not be analysed whole.
func (b *builder) pageGaps() {
	var others groups
	for _, p := range b.Pages {
		note := func(reason string, detail text) {
			s := b.screens[p.ScreenID]
			if s == nil {
				others.add(reason, "", p.URL)
				return
			}
			r := b.gap(topic{blueprint.SectionScreens, s.ID + "." + reason, say("gap.screen")}, reason, byAnalysis, say("gap.on-screen", route(p.URL), detail))
			r.SourceURL, s.Gaps = s.URL, appendNew(s.Gaps, r.ID)
		}
		if p.Older != nil {
			note(snapshot.KeptOlder, say("gap.kept-older", p.Older.CapturedAt.UTC().Format(time.DateTime), blueprint.Mask(p.Older.Why)))
		}
		if p.Fault != nil {
			note(analysisFailed, say("gap.analysis-failed", blueprint.Mask(p.Fault.Error())))
		}
	}
	for _, reason := range others.reasons {
		urls := others.urls[reason]
		r := b.gap(topic{blueprint.SectionInventory, "pages." + reason, say("gap.incomplete-pages")}, reason, byAnalysis,
			say("gap.on-screen", say("tally.pages", len(urls)), causes.Say(reason)))
		r.URLs, b.x.SiteInventory.Gaps = urls, append(b.x.SiteInventory.Gaps, r.ID)
	}
}

// faultGap records that one step of the analysis broke off, so that its section is incomplete.
func (b *builder) faultGap(step string, fault error) {
	detail := say("gap.analysis-failed", blueprint.Mask(fault.Error()))
	r := b.gap(topic{blueprint.SectionInventory, analysisFailed + "." + step, say("gap.incomplete-section")}, analysisFailed, byAnalysis, detail)
	b.x.SiteInventory.Gaps = append(b.x.SiteInventory.Gaps, r.ID)
}
