package chapter

import (
	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

func (b *Book) experience() Chapter {
	p := b.page()
	p.section("experience.screen-flow")
	p.figure("screen-flow", b.flowDiagram())
	p.remark("experience.flow-legend")
	p.section("experience.features")
	p.featureTable(b.FeatureMap, many)
	p.gaps(blueprint.SectionFeatures)
	p.section("experience.user-journeys")
	table(p, b.Each("experience.journey-columns"), b.UserJourneys, some, "user_journeys", func(j blueprint.Journey) []doc.Text {
		return []doc.Text{doc.Strong(doc.Clip(b.Pick(j.Name, j.NameJA), valueLength)), b.steps(j), b.Basis(j.Refs)}
	})
	p.gaps(blueprint.SectionJourneys)
	p.section("experience.design-decisions")
	p.findings(b.UIUXRationale, "uiux_rationale")
	p.gaps(blueprint.SectionUIUX)
	return Chapter{
		Title:  b.T("experience.title"),
		Lead:   b.T("experience.lead"),
		Shared: p.blocks,
	}
}

// steps joins a journey's actions, each with its page where that changes.
func (b *Book) steps(j blueprint.Journey) doc.Text {
	on := ""
	return joined(b, j.Steps, some, " → ", func(s blueprint.Step) doc.Text {
		step := doc.Plain(doc.Clip(b.Pick(s.Action, s.ActionJA), sentenceLength))
		switch {
		case s.URL != "" && s.URL != on:
			step, on = doc.Words(step, b.address(s.URL)), s.URL
		case s.URL == "" && s.ScreenID != on:
			step, on = doc.Words(step, b.route(s.ScreenID)), s.ScreenID
		}
		return step
	})
}

// placesOf names the screens that have a feature. A page that was not rendered goes by its own address.
func (b *Book) placesOf(f blueprint.Feature) doc.Text {
	screens := distinct(f.Screens)
	places := each(screens, b.route)
	if f.URL != "" && len(places) > 0 {
		places[0] = doc.Words(b.address(f.URL), doc.Muted(b.T("experience.not-rendered")))
	}
	return listed(b, places, 4, func(place doc.Text) doc.Text { return place })
}

func (b *Book) essence() Chapter {
	p := b.page()
	t := doc.Table{Head: b.Each("experience.essence-columns")}
	for _, part := range b.Essence.Parts() {
		label := doc.Strong(b.T(part.Label))
		for _, f := range head(*part.Findings, some) {
			t.Row(label, b.Statement(f), b.Basis(f.Refs))
			label = nil
		}
		if len(*part.Findings) > some {
			t.Row(nil, andMore(b, (*part.Findings)[some:], " ", b.Statement), nil)
		}
	}
	if len(t.Rows) > 0 {
		p.add(t)
	}
	p.gaps(blueprint.SectionEssence)
	return Chapter{
		Title:  b.T("experience.essence"),
		Lead:   b.T("experience.essence-lead"),
		Shared: p.blocks,
	}
}
