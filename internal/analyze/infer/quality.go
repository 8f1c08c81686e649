package infer

import (
	"cmp"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

func qualityTopic(key string, label lang.ID) topic {
	return topic{blueprint.SectionNonfunctional, key, say(label)}
}

func (b *builder) performance() {
	n, vitals := &b.x.Nonfunctional, &b.x.CWVFieldSample
	for _, p := range b.Screens {
		n.Pages = append(n.Pages, weigh(p))
		if v := p.Vitals.Value; p.Vitals.Seen() {
			vitals.Lab = append(vitals.Lab, blueprint.LabVitals{ScreenID: p.ScreenID, View: v.View, LCPMS: v.LCPMS, LCPElement: v.LCPElement, CLS: v.CLS, Refs: refs(p.Vitals.ID)})
		}
	}
	if w := n.Pages[0]; w.Total.WireBytes > 0 {
		n.Performance = append(n.Performance, qualityTopic("entry_weight", "quality.entry-weight").finding("", "",
			say("quality.entry-weighs",
				lang.Bytes(w.Total.WireBytes), say("tally.requests", w.Total.Requests), 100*w.ByKind[0].WireBytes/w.Total.WireBytes, lang.Terms.Say(w.ByKind[0].Kind)), w.Refs...))
	}
	vitals.Gaps = refs(
		b.unseen(topic{blueprint.SectionVitals, "field-data", say("quality.field-data")}, needsVisitors,
			say("quality.no-field-data")),
		b.unseen(topic{blueprint.SectionVitals, "inp", say("quality.inp")}, needsVisitors, say("quality.no-inp")))
	t := topic{blueprint.SectionVitals, "lab-vitals", say("quality.lab-vitals")}
	if !b.rendered() {
		vitals.Gaps = append(vitals.Gaps, b.needsBrowser(t).Refs...)
	} else if vitals.Lab == nil {
		vitals.Gaps = append(vitals.Gaps, b.unseen(t, noEvidence, say("quality.no-lab-vitals")))
	}
}

func weigh(p *observe.Page) blueprint.PageWeight {
	w := blueprint.PageWeight{ScreenID: p.ScreenID, TTFBMS: p.FirstByte.Value, Protocol: p.Connection.Value.Protocol}
	for e := range exchangesOf(p) {
		if e.Status == 0 {
			continue
		}
		i := slices.IndexFunc(w.ByKind, func(k blueprint.Weight) bool { return k.Kind == string(e.Kind) })
		if i < 0 {
			i, w.ByKind = len(w.ByKind), append(w.ByKind, blueprint.Weight{Kind: string(e.Kind)})
		}
		for _, sum := range []*blueprint.Weight{&w.Total, &w.ByKind[i]} {
			sum.Requests, sum.Bytes, sum.WireBytes = sum.Requests+e.Count, sum.Bytes+e.Bytes, sum.WireBytes+e.WireBytes
		}
		w.Refs = appendNew(w.Refs, e.fact)
	}
	slices.SortStableFunc(w.ByKind, func(x, y blueprint.Weight) int { return cmp.Compare(y.WireBytes, x.WireBytes) })
	w.Refs = appendNew(w.Refs, p.FirstByte.ID, p.Connection.ID)
	return w
}

func (b *builder) accessibility() {
	findings := &b.x.Nonfunctional.Accessibility
	contrast := qualityTopic("contrast", "quality.text-contrast")
	for _, check := range []struct {
		topic
		tally   func(observe.Access) observe.Tally
		verdict lang.ID
	}{
		{contrast, func(a observe.Access) observe.Tally { return a.Contrast },
			"quality.low-contrast-share"},
		{qualityTopic("control_names", "quality.names-of-controls"), func(a observe.Access) observe.Tally { return a.ControlNames },
			"quality.unnamed-share"},
		{qualityTopic("image_alts", "quality.alternative-text"), func(a observe.Access) observe.Tally { return a.ImageAlts },
			"quality.no-alt-share"},
		{qualityTopic("heading_order", "quality.heading-order"), func(a observe.Access) observe.Tally { return a.HeadingOrder },
			"quality.skipping-share"},
	} {
		var checked, failed int
		var failing, passing blueprint.Refs
		for _, p := range b.Screens {
			tally := check.tally(p.Access.Value)
			if checked, failed = checked+tally.Checked, failed+tally.Failed; tally.Failed > 0 {
				failing = cite(failing, p.Access.ID)
			} else if tally.Checked > 0 {
				passing = cite(passing, p.Access.ID)
			}
		}
		status := blueprint.Present
		if failed > 0 {
			status = blueprint.Weak
		}
		if checked > 0 {
			*findings = append(*findings, check.finding("", status, say(check.verdict, failed, checked), append(failing, passing...)...))
		}
	}
	if !b.rendered() {
		*findings = append(*findings, b.needsBrowser(contrast))
	}
	t := qualityTopic("language", "quality.declared-language")
	if seen := b.Screens[0].Seen(); seen.Value.Language != "" {
		*findings = append(*findings, t.finding(seen.Value.Language, blueprint.Present, text{EN: "lang=" + seen.Value.Language}, seen.ID))
	} else if seen.Seen() {
		*findings = append(*findings, t.finding("", blueprint.Missing, say("quality.no-lang"), seen.ID))
	}
}
