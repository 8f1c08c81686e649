package chapter

import (
	"fmt"
	"time"

	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

func (b *Book) quality() Chapter {
	p := b.page()
	p.performance()
	p.section("baseline.accessibility")
	p.findings(b.Nonfunctional.Accessibility, "nonfunctional_baseline")
	p.gaps(blueprint.SectionNonfunctional)
	p.section("baseline.security")
	p.findings(b.SecurityDesign, "security_design")
	p.gaps(blueprint.SectionSecurity)
	p.compliance()
	return Chapter{
		Title:  b.T("baseline.title"),
		Lead:   b.T("baseline.lead"),
		Shared: p.blocks,
	}
}

func (b *Book) milliseconds(ms float64) doc.Text {
	return doc.Plain(b.Duration(time.Duration(ms * float64(time.Millisecond))))
}

func (p *page) performance() {
	p.section("baseline.performance")
	columns := p.Each("baseline.weight-columns")
	table(p, columns, p.Nonfunctional.Pages, some, "nonfunctional_baseline", func(w blueprint.PageWeight) []doc.Text {
		kinds := listed(p.Book, w.ByKind, few, func(k blueprint.Weight) doc.Text { return doc.Muted(p.Term(k.Kind) + " " + lang.Bytes(k.WireBytes)) })
		return []doc.Text{p.route(w.ScreenID), p.milliseconds(w.TTFBMS), number(w.Total.Requests), doc.Plain(lang.Bytes(w.Total.WireBytes)), kinds, p.Basis(w.Refs)}
	})
	p.findings(p.Nonfunctional.Performance, "nonfunctional_baseline")
	p.subsection("baseline.core-web-vitals")
	if len(p.CWVFieldSample.Lab) > 0 {
		p.remark("baseline.lab-values")
	}
	table(p, p.Each("baseline.vitals-columns"), p.CWVFieldSample.Lab, some, "cwv_field_sample", func(v blueprint.LabVitals) []doc.Text {
		return []doc.Text{p.route(v.ScreenID), doc.Plain(p.Term(v.View)), p.milliseconds(v.LCPMS), code(v.LCPElement), doc.Plain(fmt.Sprintf("%.3f", v.CLS)), p.Basis(v.Refs)}
	})
	p.gaps(blueprint.SectionVitals)
}

func (p *page) compliance() {
	c := p.ComplianceSurfaces
	p.section("baseline.legal")
	p.findings(c.Findings, "compliance_surfaces")
	p.gaps(blueprint.SectionCompliance)
	p.subsection("baseline.third-parties")
	table(p, p.Each("baseline.third-party-columns"), c.ThirdParties, many, "compliance_surfaces", func(h blueprint.Host) []doc.Text {
		return []doc.Text{doc.Words(code(h.Host), p.uncontacted(h)), name(h.Service), doc.Plain(p.Term(h.Purpose)), p.Basis(h.Refs)}
	})
	p.subsection("baseline.cookies")
	table(p, p.Each("baseline.cookie-columns"), c.Cookies, many, "compliance_surfaces", func(k blueprint.Cookie) []doc.Text {
		var flags []string
		add := func(on bool, flag string) {
			if on {
				flags = append(flags, flag)
			}
		}
		add(k.Secure, "Secure")
		add(k.HTTPOnly, "HttpOnly")
		add(k.SameSite != "", "SameSite="+k.SameSite)
		add(k.Persistent, p.T("baseline.persistent"))
		return []doc.Text{code(k.Name), doc.Plain(p.Term(k.SetBy)), doc.Plain(p.List(flags)), p.Basis(k.Refs)}
	})
}
