package chapter

import (
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

func (b *Book) coverage() Chapter {
	inventory := b.SiteInventory
	p := b.page()
	p.section("coverage.captured")
	p.say(doc.Plain(b.T("coverage.pages-in-templates", b.Count("count.pages", b.PageCounts().Captured), b.Count("count.templates", len(inventory.Templates)))),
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
	p.pages()
	p.heading(2, b.T("coverage.pending", lang.Number(len(inventory.Pending))))
	p.reasons(inventory.Pending)
	if len(inventory.Pending) > 0 {
		p.resume()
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
		why := doc.Words(doc.Plain(doc.Clip(r.Sentence(b.Lang), sentenceLength)), b.otherGaps(each(kinds[0][1:], func(r blueprint.Record) string { return r.ID })))
		b.cite(r.ID)
		return []doc.Text{what, why, doc.Ref(b.Term(r.ObservationStatus), "gap", r.ID)}
	})
	p.visit()
	return Chapter{
		Title:  b.T("coverage.title"),
		Lead:   b.T("coverage.lead"),
		Shared: p.blocks,
	}
}

// PageCounts says how much of the site was seen. A page's second address is in no count.
type PageCounts struct{ Captured, Rendered, Unrendered, Discovered int }

// PageCounts counts the pages. The entry is always one of those discovered.
func (b *Book) PageCounts() (n PageCounts) {
	for _, page := range b.SiteInventory.Pages {
		switch {
		case page.SameAs != "":
		case b.isRendered(page):
			n.Rendered++
		default:
			n.Unrendered++
		}
	}
	n.Captured = n.Rendered + n.Unrendered
	n.Discovered = max(n.Captured+len(b.SiteInventory.Pending), 1)
	return n
}

func (b *Book) isRendered(page blueprint.Page) bool {
	s := b.screens[page.ScreenID]
	return s != nil && len(s.Views) > 0
}

// pages lists each captured page, and says whether the browser saw it.
func (p *page) pages() {
	p.subsection("coverage.each-page")
	if n := p.PageCounts(); n.Captured > 0 {
		p.say(doc.Plain(p.T("coverage.rendered-counts", lang.Number(n.Rendered), lang.Number(n.Unrendered))))
	}
	table(p, p.Each("coverage.page-columns"), p.SiteInventory.Pages, many, "site_inventory", func(page blueprint.Page) []doc.Text {
		seen := doc.Badge(p.T("coverage.not-rendered"), "")
		switch {
		case page.SameAs != "":
			seen = doc.Words(doc.Muted(p.T("coverage.same-as")), p.address(page.SameAs))
		case p.isRendered(page):
			seen = doc.Badge(p.T("coverage.rendered"), blueprint.Present)
		case page.Representative != "":
			seen = doc.Words(seen, doc.Muted(p.T("coverage.under-template")), p.address(page.Representative))
		}
		return []doc.Text{p.address(page.URL), name(page.Title), seen, p.Basis(page.Refs)}
	})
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
