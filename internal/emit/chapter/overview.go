package chapter

import (
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/blueprint"
	"github.com/extract-system-blueprint/esb/internal/emit/diagram"
	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/emit/lang"
	"github.com/extract-system-blueprint/esb/internal/emit/screen"
)

func (b *Book) overview() Chapter {
	own := b.page()
	own.blocks = b.Obstacles()
	own.glance()
	p := b.page()
	p.section("What to build first", "最初に作るもの")
	p.add(doc.List{Ordered: true, Items: b.plan()})
	p.section("Screens to build", "作る画面")
	table(p, b.Each("Route|Title|Pages|Made of|Details", "ルート|タイトル|ページ数|構成|詳細"), b.screensByWorth(), MaxScreens, "screens", func(s *blueprint.Screen) []doc.Text {
		return []doc.Text{b.route(s.ID), name(s.Title), number(s.PageCount), b.parts(slices.Concat(s.Layout.Regions, s.Layout.Components)), doc.Link(screen.LayoutFile, screen.Path(s.ID, screen.LayoutFile))}
	})
	p.more(len(b.Screens)-MaxScreens, "screens")
	p.section("How we know", "事実と推測の区別")
	p.remark("A fact can be re-checked against stored bytes. An inference is concluded from facts, and has a confidence. A gap is what was not seen. Here are a few of each.",
		"事実は保存済みのデータで再検証できます。推測は事実から導いたもので、確度が付きます。未観測は確認できなかった事柄です。それぞれの代表例を示します。")
	p.figure("fact-inference-layers", b.layersDiagram())
	p.files()
	return Chapter{
		Title: b.T("Overview", "概要"),
		Lead:  b.T("What this site is, what to build first, and where the details are.", "このサイトの概要、最初に作るもの、詳細の所在をまとめます。"),
		Own:   own.blocks, Shared: p.blocks,
	}
}

// Obstacles say why the blueprint is thin, where no page was captured or none was rendered.
func (b *Book) Obstacles() []doc.Block {
	lead, ids := b.T("No page was captured.", "ページを取得できませんでした。"), b.SiteInventory.Gaps
	if len(b.Screens) > 0 {
		if slices.ContainsFunc(b.Screens, func(s blueprint.Screen) bool { return len(s.Views) > 0 }) {
			return nil
		}
		lead, ids = b.T("No page was rendered.", "ページを描画できませんでした。"), b.Screens[0].Gaps
	}
	cause := func(r blueprint.Record) bool {
		return r.ObservationStatus == blueprint.Blocked && slices.Contains(ids, r.ID)
	}
	var refs blueprint.Refs
	if i := slices.IndexFunc(b.Records, cause); i >= 0 {
		refs = blueprint.Refs{b.Records[i].ID}
	} else {
		refs = head(ids, 1)
	}
	return []doc.Block{doc.Note{Text: doc.Words(doc.Strong(lead), b.Statement(blueprint.Finding{Refs: refs}), b.Basis(refs))}}
}

// Captured is when the entry page was fetched.
func (b *Book) Captured() string { return b.Site.CapturedAt.UTC().Format("2006-01-02 15:04 UTC") }

// Summary is what the site says that it is, or "".
func (b *Book) Summary() string {
	if b.Site.Description != "" {
		return doc.Clip(b.Site.Description, 240)
	}
	for _, f := range slices.Concat(b.Essence.ValueProposition, b.Essence.KeyMessages) {
		if f.Quote && !strings.Contains(b.Site.Title, f.Text) {
			return doc.Clip(f.Text, 240)
		}
	}
	return ""
}

// Roles returns a theme's colours that have a role.
func (b *Book) Roles(theme string) []blueprint.Color {
	return where(b.DesignTokens.Palette, func(c blueprint.Color) bool { return c.Theme == theme && c.Role != blueprint.NoRole })
}

// Families lists the fonts' first families.
func (b *Book) Families() []string {
	return distinct(each(b.DesignTokens.Fonts, func(f blueprint.Font) string { return f.Family }))
}

// Shape is the findings that say most briefly how the system is made.
func (b *Book) Shape() []blueprint.Finding {
	return head(where(b.Backend, func(f blueprint.Finding) bool {
		r := b.stating(f.Refs)
		return r != nil && r.Kind == blueprint.Inference
	}), 3)
}

// Outline says what is on the site: what a visitor can do and, where the site does not describe itself, its headings.
func (b *Book) Outline() []doc.Text {
	const room = 5
	var lines []doc.Text
	if len(b.Content) > 0 && b.Summary() == "" {
		c := b.Content[0]
		headings := where(distinct(each(c.Headings, func(h blueprint.Heading) string { return h.Text })), func(h string) bool { return !strings.Contains(c.Title, h) })
		if len(headings) > 0 {
			lines = append(lines, doc.Words(doc.Muted(b.T("Headings:", "見出し:")), listed(b, head(headings, room-1), room, func(h string) doc.Text { return b.quote(h, nameLength/2) }), b.Basis(c.Refs)))
		}
	}
	if len(b.FeatureMap) > 0 {
		lines = append(lines, doc.Words(doc.Muted(b.T("Features:", "機能:")), b.features(room), b.Basis(b.FeatureMap[0].Refs)))
	}
	return lines
}

func (b *Book) features(limit int) doc.Text {
	return listed(b, distinct(each(b.FeatureMap, func(f blueprint.Feature) string { return b.T(f.Name, f.NameJA) })), limit, name)
}

func (p *page) glance() {
	inventory := p.SiteInventory
	t := doc.Table{Head: p.Each("Question|Answer", "項目|内容")}
	row := func(en, ja string, answer ...doc.Text) {
		if text := doc.Words(answer...); len(text) > 0 {
			t.Row(doc.Strong(p.T(en, ja)), text)
		}
	}
	row("Site", "サイト", code(Readable(p.Site.URL)), p.quote(p.Summary(), sentenceLength))
	if len(p.Essence.JobToBeDone) > 0 {
		if f := p.Essence.JobToBeDone[0]; classOf(p.stating(f.Refs)) != diagram.Gap {
			row("What it is for", "解決する課題", p.Statement(f), p.Basis(f.Refs))
		}
	}
	row("Captured", "取得日時", doc.Plain(p.Captured()))
	row("Language", "言語", code(p.Site.Language))
	row("Built with", "使用技術", p.stack())
	row("Colours", "配色", listed(p.Book, p.Roles(blueprint.Light), some, func(c blueprint.Color) doc.Text {
		return doc.Words(doc.Plain(c.Role), swatch(c))
	}))
	row("Fonts", "フォント", listed(p.Book, p.Families(), few, name))
	row("Seen", "取得範囲", doc.Plain(p.F("%s captured, %s pending, %s excluded.", "取得 %s、未取得 %s、対象外 %s。",
		p.Count(len(inventory.Pages), "page", "ページ"), lang.Number(len(inventory.Pending)), lang.Number(len(inventory.Excluded)))))
	row("Records", "レコード", doc.Plain(p.List([]string{
		p.Count(p.Tally(blueprint.Fact), "fact", "件の事実"), p.Count(p.Tally(blueprint.Inference), "inference", "件の推測"), p.Count(p.Tally(blueprint.Gap), "gap", "件の未観測"),
	})))
	if p.Visit.Known {
		row("Cost to the site", "サイトへの負荷", doc.Plain(p.F("%s, %s.", "%s、%s。", p.Count(p.Visit.Requests, "request", "リクエスト"), lang.Bytes(p.Visit.Bytes))), doc.Plain(p.Pace()))
	}
	row("Policy changed by the user", "利用者によるポリシー変更", p.Overrides()...)
	t.Row(doc.Strong("draft_hash"), doc.Hash(p.DraftHash))
	p.section("At a glance", "要点")
	p.add(t)
}

func (b *Book) stack() doc.Text {
	if len(b.TechStack.Identified) == 0 {
		return doc.Plain(b.T("No technology could be named.", "名前を特定できた技術はありません。"))
	}
	return listed(b, b.TechStack.Identified, some, func(t blueprint.Technology) doc.Text { return name(t.Name + " " + t.Version) })
}

// parts names elements by role, each role once.
func (b *Book) parts(elements []blueprint.Element) doc.Text {
	return listed(b, distinct(each(elements, func(e blueprint.Element) string { return b.Term(e.Role) })), some, name)
}

func (p *page) files() {
	t := doc.Table{Head: p.Each("File|Holds", "ファイル|内容")}
	for place := Frontend; place < len(Files); place++ {
		t.Row(doc.Link(Files[place], Files[place]), doc.Plain(p.Chapters[place].Lead))
	}
	for _, file := range [][3]string{
		{"index.html", "The report, with screenshots and pictures.", "スクリーンショットと図を含むレポート。"},
		{blueprint.File, "Every record and every list, in full.", "すべてのレコードと一覧。"},
		{"design-tokens.json", "The design tokens, in the DTCG format.", "DTCG 形式のデザイントークン。"},
		{"tokens.css", "The same tokens as CSS variables.", "同じトークンの CSS 変数。"},
		{"network.har", "The requests, for a browser's developer tools.", "ブラウザの開発者ツールで開ける通信記録。"},
	} {
		t.Row(doc.Link(file[0], file[0]), doc.Plain(p.T(file[1], file[2])))
	}
	p.section("Where the details are", "詳細の所在")
	p.add(t)
	p.say(doc.Plain(p.T("To read one section, screen or record, run this in the folder:", "セクション、画面、レコードを 1 つだけ読むには、このフォルダーで次を実行します:")), doc.Code("doc-emit --out-dir . --query SECTION_OR_ID"))
}
