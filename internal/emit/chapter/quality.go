package chapter

import (
	"fmt"
	"time"

	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/emit/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

func (b *Book) quality() Chapter {
	p := b.page()
	p.performance()
	p.section("Accessibility", "アクセシビリティ")
	p.findings(b.Nonfunctional.Accessibility, "nonfunctional_baseline")
	p.gaps(blueprint.SectionNonfunctional)
	p.section("Security", "セキュリティ")
	p.findings(b.SecurityDesign, "security_design")
	p.gaps(blueprint.SectionSecurity)
	p.compliance()
	return Chapter{
		Title:  b.T("Quality and compliance", "非機能とコンプライアンス"),
		Lead:   b.T("Performance, accessibility, security and privacy: the baseline for a rebuild to meet.", "性能、アクセシビリティ、セキュリティ、プライバシー。作り直す際の基準になります。"),
		Shared: p.blocks,
	}
}

func (b *Book) milliseconds(ms float64) doc.Text {
	return doc.Plain(b.Duration(time.Duration(ms * float64(time.Millisecond))))
}

func (p *page) performance() {
	p.section("Performance", "性能")
	columns := p.Each("Screen|TTFB|Requests|Transferred|By type|Basis", "画面|TTFB|リクエスト|転送量|内訳|根拠")
	table(p, columns, p.Nonfunctional.Pages, some, "nonfunctional_baseline", func(w blueprint.PageWeight) []doc.Text {
		kinds := listed(p.Book, w.ByKind, few, func(k blueprint.Weight) doc.Text { return doc.Muted(p.Term(k.Kind) + " " + lang.Bytes(k.WireBytes)) })
		return []doc.Text{p.route(w.ScreenID), p.milliseconds(w.TTFBMS), number(w.Total.Requests), doc.Plain(lang.Bytes(w.Total.WireBytes)), kinds, p.Basis(w.Refs)}
	})
	p.findings(p.Nonfunctional.Performance, "nonfunctional_baseline")
	p.subsection("Core Web Vitals", "Core Web Vitals")
	if len(p.CWVFieldSample.Lab) > 0 {
		p.remark("Lab values, from a replay of the stored files with no network delay.", "保存済みのファイルを通信の遅延なしで再生して測ったラボ値です。")
	}
	table(p, p.Each("Screen|LCP|Largest element|CLS|Basis", "画面|LCP|最大の要素|CLS|根拠"), p.CWVFieldSample.Lab, some, "cwv_field_sample", func(v blueprint.LabVitals) []doc.Text {
		return []doc.Text{p.route(v.ScreenID), p.milliseconds(v.LCPMS), code(v.LCPElement), doc.Plain(fmt.Sprintf("%.3f", v.CLS)), p.Basis(v.Refs)}
	})
	p.gaps(blueprint.SectionVitals)
}

func (p *page) compliance() {
	c := p.ComplianceSurfaces
	p.section("Privacy and legal pages", "プライバシーと法的表示")
	p.findings(c.Findings, "compliance_surfaces")
	p.gaps(blueprint.SectionCompliance)
	p.subsection("Third parties", "第三者サービス")
	table(p, p.Each("Host|Service|Purpose|Basis", "ホスト|サービス|目的|根拠"), c.ThirdParties, many, "compliance_surfaces", func(h blueprint.Host) []doc.Text {
		return []doc.Text{doc.Words(code(h.Host), p.uncontacted(h)), name(h.Service), doc.Plain(p.Term(h.Purpose)), p.Basis(h.Refs)}
	})
	p.subsection("Cookies", "Cookie")
	table(p, p.Each("Name|Set by|Flags|Basis", "名前|設定元|属性|根拠"), c.Cookies, many, "compliance_surfaces", func(k blueprint.Cookie) []doc.Text {
		var flags []string
		add := func(on bool, flag string) {
			if on {
				flags = append(flags, flag)
			}
		}
		add(k.Secure, "Secure")
		add(k.HTTPOnly, "HttpOnly")
		add(k.SameSite != "", "SameSite="+k.SameSite)
		add(k.Persistent, p.T("persistent", "永続"))
		return []doc.Text{code(k.Name), doc.Plain(p.Term(k.SetBy)), doc.Plain(p.List(flags)), p.Basis(k.Refs)}
	})
}
