package chapter

import (
	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/emit/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

func (b *Book) coverage() Chapter {
	inventory := b.SiteInventory
	p := b.page()
	p.section("Captured", "取得したページ")
	p.say(doc.Plain(b.F("%s in %s.", "%s、%s。", b.Count(len(inventory.Pages), "page", "ページ"), b.Count(len(inventory.Templates), "template", "テンプレート"))),
		doc.Plain(b.T("Every discovered URL is listed in:", "見つかった URL の全一覧:")), doc.Link(coverage.File, coverage.File))
	table(p, b.Each("Template|Paths|Pages", "テンプレート|パス|ページ数"), inventory.Templates, many, "site_inventory", func(t blueprint.Template) []doc.Text {
		var shown doc.Text
		if s := b.screens[t.ScreenID]; s != nil {
			shown = doc.Words(name(s.Title), b.address(s.URL))
		}
		pattern := code(Readable(t.Pattern))
		if t.Pattern == anyRoute {
			pattern = doc.Muted(b.T("various paths", "パスは不定"))
		}
		return []doc.Text{shown, pattern, number(t.PageCount)}
	})
	p.heading(2, b.F("Pending: %s", "未取得: %s 件", lang.Number(len(inventory.Pending))))
	p.reasons(inventory.Pending)
	if len(inventory.Pending) > 0 {
		p.say(doc.Plain(b.T("To go on, run this with the same options and output folder:", "続きを取得するには、同じオプションと出力フォルダーで次を実行します:")),
			doc.Code("extract-blueprint "+command.Quote(b.Site.URL)+" --crawl-mode full_site --resume"))
	}
	p.heading(2, b.F("Excluded: %s", "対象外: %s 件", lang.Number(len(inventory.Excluded))))
	p.reasons(inventory.Excluded)
	p.section("What was not seen", "確認できなかったこと")
	causes := grouped(b.gapKinds(), func(same []blueprint.Record) string {
		return same[0].Sentence(string(b.Lang)) + same[0].ObservationStatus
	})
	table(p, b.Each("What|Why|Status", "対象|理由|状態"), causes, many, "records", func(kinds [][]blueprint.Record) []doc.Text {
		r := kinds[0][0]
		what := listed(b, kinds, few, func(same []blueprint.Record) doc.Text {
			return doc.Strong(doc.Clip(b.T(same[0].Label, same[0].LabelJA), nameLength))
		})
		why := doc.Words(doc.Plain(doc.Clip(r.Sentence(string(b.Lang)), sentenceLength)), b.andMore(len(kinds[0])-1))
		b.cited[r.ID] = true
		return []doc.Text{what, why, doc.Ref(b.Term(r.ObservationStatus), "gap", r.ID)}
	})
	p.visit()
	return Chapter{
		Title:  b.T("Site coverage", "取得範囲"),
		Lead:   b.T("What was captured, what was not and why, and what the visit cost the site.", "取得できたもの、できなかったものとその理由、サイトにかけた負荷。"),
		Shared: p.blocks,
	}
}

// gapKinds groups the gaps that say the same of different pages.
func (b *Book) gapKinds() [][]blueprint.Record {
	gaps := where(b.Records, func(r blueprint.Record) bool { return r.Kind == blueprint.Gap })
	return grouped(gaps, func(r blueprint.Record) string {
		if r.AddedBy != "" {
			return r.ID
		}
		return r.Section + "\n" + r.Reason + "\n" + r.Label
	})
}

func (p *page) reasons(entries []coverage.Entry) {
	groups := grouped(entries, func(e coverage.Entry) string { return e.Reason })
	table(p, p.Each("Reason|URLs|For example", "理由|件数|例"), groups, many, "site_inventory", func(same []coverage.Entry) []doc.Text {
		return []doc.Text{doc.Plain(p.Term(same[0].Reason)), number(len(same)), listed(p.Book, same, 5, func(e coverage.Entry) doc.Text { return p.address(e.URL) })}
	})
}
