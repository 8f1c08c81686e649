package chapter

import (
	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

func (b *Book) coverage() Chapter {
	inventory := b.SiteInventory
	p := b.page()
	p.section("coverage.captured")
	p.say(doc.Plain(b.T("coverage.pages-in-templates", b.Count("count.pages", len(inventory.Pages)), b.Count("count.templates", len(inventory.Templates)))),
		doc.Plain(b.T("coverage.listed-in")), doc.Link(coverage.File, coverage.File))
	table(p, b.Each("coverage.template-columns"), inventory.Templates, many, "site_inventory", func(t blueprint.Template) []doc.Text {
		var shown doc.Text
		if s := b.screens[t.ScreenID]; s != nil {
			shown = doc.Words(name(s.Title), b.address(s.URL))
		}
		pattern := code(Readable(t.Pattern))
		if t.Pattern == anyRoute {
			pattern = doc.Muted(b.T("coverage.various-paths"))
		}
		return []doc.Text{shown, pattern, number(t.PageCount)}
	})
	p.heading(2, b.T("coverage.pending", lang.Number(len(inventory.Pending))))
	p.reasons(inventory.Pending)
	if len(inventory.Pending) > 0 {
		p.say(doc.Plain(b.T("coverage.to-go-on")),
			doc.Code("extract-blueprint "+command.Quote(b.Site.URL)+" --crawl-mode full_site --resume"))
	}
	p.heading(2, b.T("coverage.excluded", lang.Number(len(inventory.Excluded))))
	p.reasons(inventory.Excluded)
	p.section("coverage.not-seen")
	causes := grouped(b.gapKinds(), func(same []blueprint.Record) string {
		return same[0].Sentence(b.Lang) + same[0].ObservationStatus
	})
	table(p, b.Each("coverage.gap-columns"), causes, many, "records", func(kinds [][]blueprint.Record) []doc.Text {
		r := kinds[0][0]
		what := listed(b, kinds, few, func(same []blueprint.Record) doc.Text {
			return doc.Strong(doc.Clip(b.Pick(same[0].Label, same[0].LabelJA), nameLength))
		})
		why := doc.Words(doc.Plain(doc.Clip(r.Sentence(b.Lang), sentenceLength)), b.andMore(len(kinds[0])-1))
		b.cited[r.ID] = true
		return []doc.Text{what, why, doc.Ref(b.Term(r.ObservationStatus), "gap", r.ID)}
	})
	p.visit()
	return Chapter{
		Title:  b.T("coverage.title"),
		Lead:   b.T("coverage.lead"),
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
	table(p, p.Each("coverage.reason-columns"), groups, many, "site_inventory", func(same []coverage.Entry) []doc.Text {
		return []doc.Text{doc.Plain(p.Term(same[0].Reason)), number(len(same)), listed(p.Book, same, 5, func(e coverage.Entry) doc.Text { return p.address(e.URL) })}
	})
}
