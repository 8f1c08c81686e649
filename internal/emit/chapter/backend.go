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
	p.section("Architecture", "全体構成")
	p.figure("system-architecture", b.architectureDiagram())
	p.findings(b.Backend, "backend")
	p.gaps(blueprint.SectionBackend)
	p.technologies()
	p.section("Data flow", "データの流れ")
	p.figure("data-flow-sequence", b.sequenceDiagram())
	p.api()
	p.section("Data model", "データモデル")
	p.figure("data-model", b.entityDiagram())
	p.entities()
	p.section("Delivery", "配信")
	table(p, b.Each("Host|Party|Serves|Requests|Basis", "ホスト|区分|内容|リクエスト|根拠"), b.DeliveryTopology.Hosts, some, "delivery_topology", func(h blueprint.Host) []doc.Text {
		return []doc.Text{code(h.Host), doc.Plain(b.Term(h.Party)), doc.Plain(b.Terms(h.Kinds)), doc.Words(number(h.Requests), b.uncontacted(h)), b.Basis(h.Refs)}
	})
	p.findings(b.DeliveryTopology.Findings, "delivery_topology")
	p.gaps(blueprint.SectionDelivery)
	return Chapter{
		Title:  b.T("The system behind it", "システムの推測"),
		Lead:   b.T("Architecture, technologies, API and data model, as far as they show from outside.", "外側から分かる範囲の全体構成、使用技術、API、データモデル。"),
		Shared: p.blocks,
	}
}

func (b *Book) uncontacted(h blueprint.Host) doc.Text {
	if h.Contacted {
		return nil
	}
	return doc.Muted(b.T("(not contacted)", "（接続せず）"))
}

// TechnologyRefs cites the inference that names t or, for one that an agent gave none, its evidence.
func TechnologyRefs(t blueprint.Technology) blueprint.Refs {
	if len(t.Refs) > 0 {
		return t.Refs
	}
	return t.EvidenceRefs
}

func (p *page) technologies() {
	p.section("Technologies", "使用技術")
	table(p, p.Each("Name|Version|Category|Why|Basis", "名前|バージョン|分類|理由|根拠"), p.TechStack.Identified, 2*many, "tech_stack", func(t blueprint.Technology) []doc.Text {
		basis := p.Basis(t.Refs)
		if r := p.stating(t.Refs); r == nil || r.Kind != blueprint.Inference {
			basis = doc.Words(doc.Badge(p.Standing(&blueprint.Record{Kind: blueprint.Inference, Confidence: &t.Confidence})), p.Basis(t.EvidenceRefs))
		}
		why := doc.Clip(p.T(t.Confidence.Rationale, t.Confidence.RationaleJA), sentenceLength)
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
		return b.F("not sent: %s", "未送信: %s", b.Term(cmp.Or(r.Refused, "-")))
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
	p.subsection("API", "API")
	table(p, p.Each("Endpoint|Status|Shape|Basis", "エンドポイント|結果|形|根拠"), p.calls(), many, "observed_requests", func(r blueprint.Request) []doc.Text {
		bodies := doc.Words(shape(p.T("sends", "送信"), r.RequestShape), shape(p.T("returns", "応答"), r.ResponseShape))
		return []doc.Text{code(p.endpoint(r)), doc.Plain(p.outcome(r)), bodies, p.Basis(r.Refs)}
	})
	p.gaps(blueprint.SectionRequests)
}

func (p *page) entities() {
	model := p.DataModel
	table(p, p.Each("Entity|Fields|Seen in|Basis", "エンティティ|フィールド|出どころ|根拠"), model.Entities, many, "data_model", func(e blueprint.Entity) []doc.Text {
		fields := listed(p.Book, e.Fields, 2*some, func(f blueprint.Field) doc.Text {
			if f.Optional {
				f.Type += "?"
			}
			return doc.Words(code(f.Name), doc.Muted(doc.Clip(f.Type, nameLength)))
		})
		seen := listed(p.Book, e.Endpoints, 3, code)
		if len(seen) == 0 {
			seen = doc.Plain(p.Terms(e.Sources))
		}
		return []doc.Text{doc.Strong(doc.Clip(e.Name, nameLength)), fields, seen, p.Basis(e.Refs)}
	})
	p.subsection("Relations", "関連")
	table(p, p.Each("From|To|Cardinality|Through|Basis", "参照元|参照先|多重度|フィールド|根拠"), model.Relations, many, "data_model", func(r blueprint.Relation) []doc.Text {
		return []doc.Text{name(r.From), name(r.To), doc.Plain(p.Term(r.Cardinality)), code(r.Field), p.Basis(r.Refs)}
	})
	p.waiting = nil // the gaps are about the whole model
	p.gaps(blueprint.SectionDataModel)
}
