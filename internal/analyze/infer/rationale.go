package infer

import (
	"math"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

func designTopic(key, en, ja string) topic { return topic{blueprint.SectionUIUX, key, en, ja} }

// rationale states the design decisions that can be measured. Why they were made is left to an agent.
func (b *builder) rationale() {
	b.x.UIUXRationale = slices.Concat(b.navigationPattern(), b.responsiveness(), b.spacingGrid(), b.hierarchy(), []blueprint.Finding{
		b.unknown(designTopic("intent", "Intent of the design", "デザインの狙い"), needsJudgement,
			say("Why the design is as it is takes judgement, and no analysis has added it yet.", "デザインの狙いには判断が必要で、まだ分析が加えられていません。")),
	})
}

func (b *builder) navigationPattern() []blueprint.Finding {
	entry := b.Screens[0]
	var top, side *blueprint.Element
	for i, r := range entry.Regions.Value {
		switch box := r.Desktop; {
		case box == nil || r.Role != "header" && r.Role != "navigation" && r.Role != "sidebar":
		case side == nil && box.Height > box.Width && box.Width >= 48:
			side = &entry.Regions.Value[i]
		case top == nil && box.Y < 160 && box.Width > 4*box.Height && box.Width > entry.Render.Views[0].Width/2:
			top = &entry.Regions.Value[i]
		}
	}
	var value string
	var claim text
	switch {
	case top != nil && side != nil:
		value, claim = "top_bar_and_sidebar", say("Navigation is split between a top bar %d px high and a sidebar %d px wide.", "ナビゲーションは高さ %d px の上部バーと幅 %d px のサイドバーに分かれています。", top.Desktop.Height, side.Desktop.Width)
	case side != nil:
		value, claim = "sidebar", say("Navigation is in a sidebar %d px wide.", "ナビゲーションは幅 %d px のサイドバーにあります。", side.Desktop.Width)
	case top != nil:
		value, claim = "top_bar", say("A bar %d px high heads the page.", "ページの上部に高さ %d px のバーがあります。", top.Desktop.Height)
	default:
		return nil
	}
	if top != nil && (top.Style["position"] == "fixed" || top.Style["position"] == "sticky") {
		claim = say("%s The bar stays in view.", "%sバーはスクロールしても表示されたままです。", claim)
	}
	if side != nil && side.Mobile == nil && entry.Render.View(snapshot.Mobile) != nil {
		claim = say("%s On a phone the sidebar is put away.", "%sスマートフォンではサイドバーは隠れます。", claim)
	}
	return []blueprint.Finding{b.inferred(designTopic("navigation", "Navigation", "ナビゲーション"), value, claim, blueprint.Medium,
		say("The entry page's regions lie so.", "入口ページの領域の配置によります。"), entry.Regions.ID)}
}

func (b *builder) responsiveness() []blueprint.Finding {
	entry, t := b.Screens[0], designTopic("responsive", "Small screens", "小さい画面への対応")
	if !entry.Meta.Seen() {
		return nil
	}
	if viewport := entry.Meta.Value["viewport"]; !strings.Contains(viewport, "device-width") && !strings.Contains(viewport, "initial-scale") {
		return []blueprint.Finding{b.inferred(t, "desktop_only", say("Phones get the desktop layout, scaled down.", "スマートフォンにはデスクトップ用のレイアウトが縮小表示されます。"), blueprint.Medium,
			say("No viewport tag asks for the device's width.", "端末の幅を指定する viewport タグがありません。"), entry.Meta.ID)}
	}
	breakpoints := slices.Clone(b.x.DesignTokens.Breakpoints)
	if len(breakpoints) == 0 {
		return []blueprint.Finding{b.inferred(t, "fluid", say("One layout serves every width.", "1 つのレイアウトですべての幅に対応します。"), blueprint.Low,
			say("The viewport follows the device, and no captured stylesheet has a breakpoint.", "viewport は端末の幅に従い、取得した CSS にブレークポイントはありません。"), entry.Meta.ID)}
	}
	main := slices.MaxFunc(breakpoints, func(x, y blueprint.Token) int { return x.UsageCount - y.UsageCount })
	return []blueprint.Finding{b.inferred(t, "responsive", say("The layout is responsive, and changes most at %s.", "レイアウトはレスポンシブで、%s で最も大きく変わります。", main.Value), blueprint.Medium,
		say("The viewport follows the device, and that width is in the most media queries, %d.", "viewport は端末の幅に従い、この幅のメディアクエリが最多（%d 件）です。", main.UsageCount), entry.Meta.ID, main.Refs[0])}
}

func (b *builder) spacingGrid() []blueprint.Finding {
	spacing := b.x.DesignTokens.Spacing
	for _, unit := range []float64{8, 5, 4} {
		on, all := 0, 0
		for _, token := range spacing {
			if all += token.UsageCount; math.Mod(magnitude(token.Value), unit) == 0 {
				on += token.UsageCount
			}
		}
		if len(spacing) >= 4 && on*100 >= all*75 {
			return []blueprint.Finding{b.inferred(designTopic("spacing_grid", "Spacing", "余白"), "", say("Spacing follows a grid of %v px.", "余白は %v px 単位です。", unit), blueprint.Medium,
				say("%d%% of the uses of the spacing scale are multiples of it.", "余白の使用箇所の %d%% がその倍数です。", 100*on/all), spacing[0].Refs...)}
		}
	}
	return nil
}

func (b *builder) hierarchy() []blueprint.Finding {
	steps := b.x.DesignTokens.TypeScale
	body := slices.IndexFunc(steps, func(s blueprint.TypeStep) bool { return s.Name == "body" })
	heading := slices.IndexFunc(steps, func(s blueprint.TypeStep) bool { return strings.HasPrefix(s.Name, "h") })
	if body < 0 || heading < 0 || heading > body {
		return nil
	}
	h, p := steps[heading], steps[body]
	return []blueprint.Finding{b.inferred(designTopic("hierarchy", "Type hierarchy", "文字の階層"), "",
		say("The largest heading is %.1f times the body text: %s %s at weight %d over %s %s.", "最大の見出しは本文の %.1f 倍です（見出し %s %s、太さ %d／本文 %s %s）。",
			magnitude(h.FontSize)/magnitude(p.FontSize), h.FontSize, h.Family, h.FontWeight, p.FontSize, p.Family), blueprint.Medium,
		say("These are the sizes that most such text has.", "それぞれ最も多く使われているサイズです。"), h.Refs[0], p.Refs[0])}
}
