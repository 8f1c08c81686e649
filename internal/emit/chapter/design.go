package chapter

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/emit/tokens"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

func swatch(c blueprint.Color) doc.Text { return doc.Color(tokens.Hex(c.CanonicalHex8)) }

// tokens lists what the report draws as swatches and specimens.
func (p *page) tokens() {
	t := p.DesignTokens
	p.section("Design tokens", "デザイントークン")
	for _, theme := range []string{blueprint.Light, blueprint.Dark} {
		p.heading(3, p.F("Colours, %s theme", "配色（%s）", p.Term(theme)))
		palette := where(t.Palette, func(c blueprint.Color) bool { return c.Theme == theme })
		table(p, p.Each("Name|Colour|Used as|Uses|Basis", "名前|色|用途|使用数|根拠"), palette, some, "design_tokens.palette", func(c blueprint.Color) []doc.Text {
			return []doc.Text{code(c.Name), swatch(c), doc.Plain(p.Terms(c.UsedAs)), number(c.UsageCount), p.Basis(c.Refs)}
		})
	}
	p.subsection("Fonts", "フォント")
	table(p, p.Each("Name|Stack|Weights|Basis", "名前|指定|ウェイト|根拠"), t.Fonts, few, "design_tokens", func(f blueprint.Font) []doc.Text {
		return []doc.Text{code(f.Name), listed(p.Book, f.Stack, few, name), doc.Plain(p.List(each(f.Weights, strconv.Itoa))), p.Basis(f.Refs)}
	})
	p.subsection("Type scale", "文字サイズ")
	table(p, p.Each("Name|Size|Line height|Weight|Sample", "名前|サイズ|行の高さ|ウェイト|例"), t.TypeScale, some, "design_tokens", func(s blueprint.TypeStep) []doc.Text {
		return []doc.Text{code(s.Name), code(s.FontSize), code(s.LineHeight), number(s.FontWeight), p.quote(s.Sample, nameLength)}
	})
	p.subsection("Spacing, corners and shadows", "余白・角丸・影")
	p.scales(scale{p.T("Spacing", "余白"), t.Spacing}, scale{p.T("Radii", "角丸"), t.Radii},
		scale{p.T("Shadows", "影"), each(t.Shadows, func(s blueprint.Shadow) blueprint.Token { return s.Token })})
}

type scale struct {
	label string
	steps []blueprint.Token
}

func (p *page) scales(scales ...scale) {
	filled := where(scales, func(s scale) bool { return len(s.steps) > 0 })
	table(p, p.Each("Scale|Values|Basis", "種類|値|根拠"), filled, few, "design_tokens", func(s scale) []doc.Text {
		return []doc.Text{doc.Strong(s.label), listed(p.Book, s.steps, some, func(t blueprint.Token) doc.Text { return code(t.Value) }), p.Basis(s.steps[0].Refs)}
	})
}

func (p *page) tokenDetails() {
	t := p.DesignTokens
	p.section("Breakpoints and motion", "ブレークポイントと動き")
	p.scales(scale{p.T("Breakpoints", "ブレークポイント"), t.Breakpoints}, scale{p.T("Motion", "動き"), t.Motion})
	p.fold(2, "Styles of parts and controls", "部品と操作要素のスタイル", (*page).styles)
	p.fold(2, "Hover and focus", "ホバーとフォーカス", func(p *page) {
		table(p, p.Each("Control|State|Changes|Basis", "要素|状態|変化|根拠"), t.States, some, "design_tokens.states", func(s blueprint.State) []doc.Text {
			return []doc.Text{doc.Words(doc.Plain(p.Term(s.Role)), p.quote(s.Name, nameLength)), doc.Plain(p.Term(s.State)), declarations(s.Changed), p.Basis(s.Refs)}
		})
	})
	p.fold(2, "The site's own CSS variables", "サイト独自の CSS 変数", func(p *page) {
		table(p, p.Each("Name|Value|Dark value", "名前|値|ダークの値"), t.CustomProperties, many, "design_tokens.custom_properties", func(c blueprint.CustomProperty) []doc.Text {
			return []doc.Text{code(c.Name), doc.Color(doc.Clip(c.Value, valueLength)), doc.Color(doc.Clip(c.DarkValue, valueLength))}
		})
	})
	p.section("Not seen of the design", "デザインの未観測部分")
	p.gaps(blueprint.SectionTokens, blueprint.SectionContent)
}

// styles lists each look that has a box of its own once, over all screens: what a scaffold's components are made from.
func (p *page) styles() {
	type part struct {
		blueprint.Element
		on *blueprint.Screen
	}
	var parts []part
	for _, s := range p.Featured {
		for _, e := range slices.Concat(s.Layout.Regions, s.Layout.Components, s.Layout.Controls) {
			if e.Style["background-color"]+e.Style["background-image"]+e.Style["border"]+e.Style["box-shadow"] != "" || strings.HasSuffix(e.Style["max-width"], "px") {
				parts = append(parts, part{e, s})
			}
		}
	}
	looks := grouped(parts, func(e part) string {
		shape := maps.Clone(e.Style)
		maps.DeleteFunc(shape, func(key, _ string) bool { return key == "border" || strings.HasSuffix(key, "color") })
		return e.Role + fmt.Sprint(shape)
	})
	table(p, p.Each("Part|For example|Style|Other backgrounds", "部品|例|スタイル|背景色の種類"), looks, 2*some, "screens", func(same []part) []doc.Text {
		e := same[0]
		others := where(distinct(each(same, func(o part) string { return o.Style["background-color"] })), func(hex string) bool { return hex != e.Style["background-color"] })
		return []doc.Text{
			doc.Strong(p.Term(e.Role)), doc.Words(p.quote(e.Name, nameLength/2), code(p.routeOf(e.on)+" "+e.ID)), declarations(e.Style),
			listed(p.Book, others, few, func(hex string) doc.Text { return doc.Color(tokens.Hex(hex)) }),
		}
	})
}
