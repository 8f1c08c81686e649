package chapter

import (
	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

func (b *Book) experience() Chapter {
	p := b.page()
	p.section("Screen flow", "画面遷移")
	p.figure("screen-flow", b.flowDiagram())
	p.remark("The shortest way to each screen, and links within content. Navigation that every page repeats is drawn once. A dashed box was linked to, and not captured.",
		"各画面への最短経路と、本文中のリンクを示します。全ページ共通のナビゲーションは 1 度だけ描きます。破線の枠はリンク先のうち未取得のものです。")
	p.section("Features", "機能")
	table(p, b.Each("Feature|Screens|Basis", "機能|画面|根拠"), b.FeatureMap, many, "feature_map", func(f blueprint.Feature) []doc.Text {
		return []doc.Text{doc.Strong(doc.Clip(b.T(f.Name, f.NameJA), valueLength)), listed(b, distinct(f.Screens), 4, b.route), b.Basis(f.Refs)}
	})
	p.gaps(blueprint.SectionFeatures)
	p.section("User journeys", "ユーザージャーニー")
	table(p, b.Each("Goal|Steps|Basis", "目的|手順|根拠"), b.UserJourneys, some, "user_journeys", func(j blueprint.Journey) []doc.Text {
		on := ""
		steps := each(head(j.Steps, some), func(s blueprint.Step) doc.Text {
			step := doc.Plain(doc.Clip(b.T(s.Action, s.ActionJA), sentenceLength))
			if s.ScreenID != on {
				step, on = doc.Words(step, b.route(s.ScreenID)), s.ScreenID
			}
			return step
		})
		return []doc.Text{doc.Strong(doc.Clip(b.T(j.Name, j.NameJA), valueLength)), doc.Words(doc.Join(" → ", steps...), b.andMore(len(j.Steps)-some)), b.Basis(j.Refs)}
	})
	p.gaps(blueprint.SectionJourneys)
	p.section("Design decisions", "設計の意図")
	p.findings(b.UIUXRationale, "uiux_rationale")
	p.gaps(blueprint.SectionUIUX)
	return Chapter{
		Title:  b.T("UI and UX rationale", "UI・UX の設計意図"),
		Lead:   b.T("How screens connect, what a visitor can do, and the decisions behind the design.", "画面のつながり、利用者ができること、デザインの背景にある判断。"),
		Shared: p.blocks,
	}
}

func (b *Book) essence() Chapter {
	p := b.page()
	t := doc.Table{Head: b.Each("Topic|Statement|Basis", "項目|内容|根拠")}
	for _, part := range b.Essence.Parts() {
		label := doc.Strong(b.T(part.Label, part.LabelJA))
		for _, f := range head(*part.Findings, some) {
			t.Row(label, b.Statement(f), b.Basis(f.Refs))
			label = nil
		}
		if more := b.andMore(len(*part.Findings) - some); more != nil {
			t.Row(nil, more, nil)
		}
	}
	if len(t.Rows) > 0 {
		p.add(t)
	}
	p.gaps(blueprint.SectionEssence)
	return Chapter{
		Title:  b.T("Essence", "サイトの本質"),
		Lead:   b.T("Whom the site is for and what it promises. Quotations are its own words; what takes judgement stays a gap until an analyst fills it.", "誰のためのサイトで、何を約束しているか。引用はサイト自身の言葉です。判断を要する項目は、分析が加わるまで未観測とします。"),
		Shared: p.blocks,
	}
}
