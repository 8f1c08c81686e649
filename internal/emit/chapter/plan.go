package chapter

import (
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// plan orders the work so that each step stands on the ones before it.
func (b *Book) plan() []doc.Text {
	if len(b.Screens) == 0 {
		return []doc.Text{doc.Words(doc.Plain(b.T("Nothing can be built from this blueprint yet. Remove what stood in the way, and extract the site again.",
			"このブループリントからはまだ何も作れません。取得を妨げた原因を解消して、もう一度抽出してください。")), see(Coverage))}
	}
	var steps []doc.Text
	step := func(en, ja string, detail ...doc.Text) {
		if text := doc.Words(detail...); len(text) > 0 {
			steps = append(steps, doc.Words(doc.Strong(b.T(en, ja+":")), text))
		}
	}
	shape := each(b.Shape(), b.Statement)
	if len(b.TechStack.Identified) > 0 {
		shape = append(shape, doc.Plain(b.T("The original uses:", "元サイトの使用技術:")), b.stack())
	}
	step("Choose the stack.", "技術構成を決める", doc.Words(shape...), see(Backend))
	if len(b.DesignTokens.Palette) > 0 {
		step("Import the tokens.", "トークンを取り込む", doc.Plain(b.T("Colours by role, fonts and scales are ready as CSS variables.", "役割別の色、フォント、各スケールを CSS 変数にしてあります。")), doc.Plain("→"), doc.Link("tokens.css", "tokens.css"))
	}
	if shell := b.shell(&b.Screens[0]); len(shell) > 0 {
		step("Lay out the shell.", "共通の枠を作る", shell, see(Frontend))
	}
	if entities := b.DataModel.Entities; len(entities) > 0 {
		step("Model the data.", "データを定義する", listed(b, entities, some, func(e blueprint.Entity) doc.Text { return code(e.Name) }), see(Backend))
	}
	if calls := b.calls(); len(calls) > 0 {
		step("Serve the API.", "API を用意する", listed(b, distinct(each(calls, b.endpoint)), few, code), see(Backend))
	}
	step("Build the screens.", "画面を作る", doc.Plain(b.F("The table below has %s, the entry first.", "下の表の %sを、入口の画面から順に作ります。", b.Count(len(b.Featured), "screen", "画面"))), b.unvisited())
	if len(b.FeatureMap) > 0 {
		step("Wire up the features.", "機能をつなぐ", b.features(b.FeatureMap), see(Experience))
	}
	step("Decide what was not seen.", "未観測の部分を決める", doc.Plain(b.F("%s: nothing was guessed in their place.", "%sは推測で埋めていません。", b.Count(b.Tally(blueprint.Gap), "gap", "件の未観測"))), see(Coverage))
	return steps
}

// shell names a screen's first region of each role, with the length that the design sets and the content does not.
func (b *Book) shell(s *blueprint.Screen) doc.Text {
	shown := where(s.Layout.Regions, func(e blueprint.Element) bool { return e.Desktop != nil && e.Role != "section" && e.Role != "search" })
	return listed(b, grouped(shown, func(e blueprint.Element) string { return e.Role }), few, func(same []blueprint.Element) doc.Text {
		e := same[0]
		length := b.F("(%d px high)", "（高さ %d px）", e.Desktop.Height)
		if e.Role == "main" || e.Desktop.Height > e.Desktop.Width {
			length = b.F("(%d px wide)", "（幅 %d px）", e.Desktop.Width)
		}
		return doc.Words(name(b.Term(e.Role)), doc.Muted(length))
	})
}

// unvisited names pages that a whole rebuild would have, and that were not captured.
func (b *Book) unvisited() doc.Text {
	if len(b.SiteInventory.Pending) == 0 {
		return nil
	}
	return doc.Words(doc.Plain(b.T("Found and not captured:", "未取得のページ:")), listed(b, b.SiteInventory.Pending, few, func(e coverage.Entry) doc.Text { return b.address(e.URL) }))
}

func see(place int) doc.Text {
	return doc.Words(doc.Plain("→"), doc.Link(Files[place], Files[place]))
}
