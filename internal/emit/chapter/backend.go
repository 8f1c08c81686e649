package chapter

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

func (b *Book) backend() Chapter {
	p := b.page()
	p.section("system.architecture")
	p.figure("system-architecture", b.architectureDiagram())
	p.findings(b.Backend, "backend")
	p.gaps(blueprint.SectionBackend)
	p.account()
	p.technologies()
	p.section("system.data-flow")
	p.figure("data-flow-sequence", b.sequenceDiagram())
	p.api()
	p.uncalled()
	p.section("system.data-model")
	p.figure("data-model", b.entityDiagram())
	p.entities()
	p.section("system.delivery")
	table(p, b.Each("system.host-columns"), b.DeliveryTopology.Hosts, some, "delivery_topology", func(h blueprint.Host) []doc.Text {
		return []doc.Text{code(h.Host), doc.Plain(b.Term(h.Party)), doc.Plain(b.Terms(h.Kinds)), doc.Words(number(h.Requests), b.uncontacted(h)), b.Basis(h.Refs)}
	})
	p.findings(b.DeliveryTopology.Findings, "delivery_topology")
	p.gaps(blueprint.SectionDelivery)
	return Chapter{
		Title:  b.T("system.title"),
		Lead:   b.T("system.lead"),
		Shared: p.blocks,
	}
}

func (b *Book) uncontacted(h blueprint.Host) doc.Text {
	if h.Contacted {
		return nil
	}
	return doc.Muted(b.T("system.not-contacted"))
}

// TechnologyRefs cites the inference that names t or, for one that an agent gave none, its evidence.
func TechnologyRefs(t blueprint.Technology) blueprint.Refs {
	if len(t.Refs) > 0 {
		return t.Refs
	}
	return t.EvidenceRefs
}

func (p *page) technologies() {
	p.section("system.technologies")
	table(p, p.Each("system.technology-columns"), p.TechStack.Identified, 2*many, "tech_stack", func(t blueprint.Technology) []doc.Text {
		basis := p.Basis(t.Refs)
		if r := p.stating(t.Refs); r == nil || r.Kind != blueprint.Inference {
			basis = doc.Words(doc.Badge(p.Standing(&blueprint.Record{Kind: blueprint.Inference, Confidence: &t.Confidence})), p.Basis(t.EvidenceRefs))
		}
		why := doc.Clip(p.Pick(t.Confidence.Rationale, t.Confidence.RationaleJA), sentenceLength)
		return []doc.Text{doc.Strong(doc.Clip(t.Name, nameLength)), code(t.Version), doc.Plain(p.Term(t.Category)), doc.Plain(why), basis}
	})
	p.gaps(blueprint.SectionTech)
}

// calls are the application's own data calls.
func (b *Book) calls() []blueprint.Request {
	return where(b.ObservedRequests, func(r blueprint.Request) bool { return r.API })
}

// endpoint names a call, with its host where that is not the site's.
func (b *Book) endpoint(r blueprint.Request) string {
	if r.Host == b.Host() {
		r.Host = ""
	}
	return r.Method + " " + r.Host + target(r)
}

func target(r blueprint.Request) string {
	path := Readable(r.URLPattern)
	if len(r.Query) > 0 {
		path += "?" + strings.Join(r.Query, "&")
	}
	return strings.TrimSpace(path + " " + r.Operation)
}

func (b *Book) outcome(r blueprint.Request) string {
	if r.Status == 0 {
		return b.T("system.not-sent", b.Term(cmp.Or(r.Refused, "-")))
	}
	return strconv.Itoa(r.Status)
}

func (p *page) api() {
	shape := func(label string, value jsonfile.Raw) doc.Text {
		if len(value) == 0 {
			return nil
		}
		return doc.Words(doc.Muted(label), doc.Code(doc.Clip(strings.ReplaceAll(Compact(value), `"`, ""), sentenceLength)))
	}
	p.subsection("system.api")
	table(p, p.Each("system.endpoint-columns"), p.calls(), many, "observed_requests", func(r blueprint.Request) []doc.Text {
		bodies := doc.Words(shape(p.T("system.sends"), r.RequestShape), shape(p.T("system.returns"), r.ResponseShape))
		if kind := p.streamKind(r); kind != "" {
			bodies = doc.Plain(kind)
		}
		return []doc.Text{code(p.endpoint(r)), doc.Plain(p.outcome(r)), bodies, p.Basis(r.Refs)}
	})
	p.gaps(blueprint.SectionRequests)
}

func (p *page) entities() {
	model := p.DataModel
	table(p, p.Each("system.entity-columns"), model.Entities, many, "data_model", func(e blueprint.Entity) []doc.Text {
		fields := listed(p.Book, e.Fields, 2*some, func(f blueprint.Field) doc.Text {
			return doc.Words(code(f.Name), doc.Muted(doc.Clip(fieldType(f), nameLength)))
		})
		seen := listed(p.Book, e.Endpoints, 3, code)
		if len(seen) == 0 {
			seen = p.seenAt(e)
		}
		return []doc.Text{doc.Strong(doc.Clip(e.Name, nameLength)), fields, seen, p.Basis(e.Refs)}
	})
	p.subsection("system.relations")
	table(p, p.Each("system.relation-columns"), model.Relations, many, "data_model", func(r blueprint.Relation) []doc.Text {
		return []doc.Text{name(r.From), name(r.To), doc.Plain(p.Term(r.Cardinality)), code(r.Field), p.Basis(r.Refs)}
	})
	p.waiting = nil // the gaps are about the whole model
	p.gaps(blueprint.SectionDataModel)
}
