package chapter

import (
	"cmp"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/emit/designmd"
	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/emit/openapi"
	"github.com/extract-system-blueprint/esb/internal/emit/screen"
	"github.com/extract-system-blueprint/esb/internal/emit/theme"
	"github.com/extract-system-blueprint/esb/internal/emit/tokens"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

func (b *Book) overview() Chapter {
	own := b.page()
	own.blocks = b.Obstacles()
	own.glance()
	p := b.page()
	p.product()
	p.account()
	p.section("overview.build-first")
	p.add(doc.List{Ordered: true, Items: b.plan()})
	p.decide()
	p.rebuild()
	p.section("overview.screens-to-build")
	table(p, b.Each("overview.screen-columns"), b.screensByWorth(), MaxScreens, "screens", func(s *blueprint.Screen) []doc.Text {
		file := screen.LayoutFile
		if s.Tree != nil {
			file = pagetree.OutlineFile
		}
		return []doc.Text{b.route(s.ID), name(s.Title), number(s.PageCount), b.parts(slices.Concat(s.Layout.Regions, s.Layout.Components)), doc.Link(file, screen.Path(s.ID, file))}
	})
	p.section("overview.how-we-know")
	p.remark("overview.kinds-legend")
	p.figure("fact-inference-layers", b.layersDiagram())
	p.files()
	return Chapter{
		Title: b.T("overview.title"),
		Lead:  b.T("overview.lead"),
		Own:   own.blocks, Shared: p.blocks,
	}
}

func (p *page) glance() {
	inventory := p.SiteInventory
	t := doc.Table{Head: p.Each("overview.glance-columns")}
	row := func(id lang.ID, answer ...doc.Text) {
		if text := doc.Words(answer...); len(text) > 0 {
			t.Row(doc.Strong(p.T(id)), text)
		}
	}
	row("overview.site", code(Readable(p.Site.URL)), p.quote(p.Summary(), sentenceLength))
	row("overview.contents", p.nature())
	row("overview.says", p.quotes(slices.Concat(p.Essence.ValueProposition, p.Essence.KeyMessages)))
	row("essence.audience", p.quotes(p.Essence.Audience))
	row("overview.captured", doc.Plain(p.Captured()))
	row("overview.language", code(p.Site.Language))
	row("overview.built-with", p.stack())
	row("overview.colours", listed(p.Book, p.Roles(blueprint.Light), some, func(c blueprint.Color) doc.Text {
		return doc.Words(doc.Plain(p.RoleName(c.Role)), swatch(c))
	}))
	row("overview.fonts", listed(p.Book, p.Families(), few, name))
	row("overview.seen", doc.Plain(p.T("overview.page-counts",
		p.Count("count.pages", p.PageCounts().Captured), lang.Number(len(inventory.Pending)), lang.Number(len(inventory.Excluded)))))
	row("overview.records", doc.Plain(p.List([]string{
		p.Count("count.facts", p.Tally(blueprint.Fact)), p.Count("count.inferences", p.Tally(blueprint.Inference)), p.Count("count.gaps", p.Tally(blueprint.Gap)),
	})))
	if p.Visit.Known {
		row("overview.cost", doc.Plain(p.T("overview.requests-and-bytes", p.Count("count.requests", p.Visit.Requests), lang.Bytes(p.Visit.Bytes))), doc.Plain(p.Pace()))
	}
	row("overview.overrides", p.Overrides()...)
	t.Row(doc.Strong("draft_hash"), doc.Hash(p.DraftHash))
	p.section("overview.at-a-glance")
	p.add(t)
}

func (b *Book) stack() doc.Text {
	if len(b.TechStack.Identified) == 0 {
		return doc.Plain(b.T("overview.no-technology"))
	}
	return listed(b, b.TechStack.Identified, some, func(t blueprint.Technology) doc.Text { return name(t.Name + " " + t.Version) })
}

// parts names elements by role, each role once.
func (b *Book) parts(elements []blueprint.Element) doc.Text {
	return listed(b, distinct(each(elements, func(e blueprint.Element) string { return cmp.Or(e.Component, b.Term(e.Role)) })), 2*some, name)
}

func (p *page) files() {
	t := doc.Table{Head: p.Each("overview.file-columns")}
	for place := Frontend; place < len(Files); place++ {
		t.Row(doc.Link(Files[place], Files[place]), doc.Plain(p.Chapters[place].Lead))
	}
	for _, file := range []struct {
		name  string
		holds lang.ID
	}{
		{"index.html", "overview.file-report"},
		{blueprint.File, "overview.file-blueprint"},
		{tokens.JSONFile, "overview.file-tokens"},
		{tokens.CSSFile, "overview.file-tokens-css"},
		{theme.File, "overview.file-theme"},
		{designmd.File, "overview.file-design-md"},
		{openapi.File, "overview.file-openapi"},
		{"network.har", "overview.file-har"},
	} {
		t.Row(doc.Link(file.name, file.name), doc.Plain(p.T(file.holds)))
	}
	p.section("overview.details")
	p.add(t)
	p.say(doc.Plain(p.T("overview.how-to-query")))
	p.add(doc.Command{Lines: [][]string{{"doc-emit", "--out-dir", ".", "--query", "SECTION_OR_ID"}}})
	p.remark("overview.before-sharing")
}
