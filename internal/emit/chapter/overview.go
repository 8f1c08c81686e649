package chapter

import (
	"slices"

	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/emit/lang"
	"github.com/extract-system-blueprint/esb/internal/emit/screen"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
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

func (p *page) glance() {
	inventory := p.SiteInventory
	t := doc.Table{Head: p.Each("Question|Answer", "項目|内容")}
	row := func(en, ja string, answer ...doc.Text) {
		if text := doc.Words(answer...); len(text) > 0 {
			t.Row(doc.Strong(p.T(en, ja)), text)
		}
	}
	row("Site", "サイト", code(Readable(p.Site.URL)), p.quote(p.Summary(), sentenceLength))
	row("What is on it", "内容", doc.Join("; ", p.Outline()...))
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
