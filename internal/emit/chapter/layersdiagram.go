package chapter

import (
	"cmp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/emit/diagram"
	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// layersDiagram shows one inference of each section with the facts under it, and some gaps.
func (b *Book) layersDiagram() *diagram.Diagram {
	const maxInferences, maxEvidence, maxGaps = 6, 2, 4
	d := &diagram.Diagram{}
	nodes := map[string]int{}
	add := func(r *blueprint.Record, title, note string) int {
		if _, ok := nodes[r.ID]; !ok {
			group := map[blueprint.Kind]string{
				blueprint.Fact: b.T("diagram.facts"), blueprint.Inference: b.T("diagram.inferences"), blueprint.Gap: b.T("diagram.gaps"),
			}[r.Kind]
			nodes[r.ID] = d.Add(diagram.Node{Title: title, Note: note, Class: classOf(r), Group: group})
		}
		return nodes[r.ID]
	}
	telling := []string{blueprint.SectionFeatures, blueprint.SectionDataModel, blueprint.SectionTokens, blueprint.SectionTech, blueprint.SectionBackend}
	sections := grouped(where(b.Records, func(r blueprint.Record) bool { return r.Kind == blueprint.Inference }), func(r blueprint.Record) string { return r.Section })
	slices.SortStableFunc(sections, func(x, y []blueprint.Record) int {
		return slices.Index(telling, y[0].Section) - slices.Index(telling, x[0].Section)
	})
	for _, section := range head(sections, maxInferences) {
		r := &section[max(slices.IndexFunc(section, func(r blueprint.Record) bool { return r.Confidence.Level == blueprint.High }), 0)]
		if i := slices.IndexFunc(section, func(r blueprint.Record) bool { return r.ID == b.primaryRef() }); i >= 0 {
			r = &section[i]
		}
		inference := add(r, r.Sentence(b.Lang), b.T("diagram.confidence", b.Term(r.Confidence.Level)))
		for _, alike := range head(grouped(each(r.EvidenceRefs, b.Record), b.factName), maxEvidence) {
			d.Join(diagram.Edge{From: add(alike[0], alike[0].Sentence(b.Lang), b.factNote(alike[0])), To: inference})
		}
	}
	for _, same := range head(grouped(b.gapKinds(), func(same []blueprint.Record) string { return same[0].Section }), maxGaps) {
		r := &same[0][0]
		add(r, cmp.Or(b.Pick(r.Label, r.LabelJA), b.Term(r.ObservationStatus)), r.Sentence(b.Lang))
	}
	if len(d.Nodes) == 0 {
		d.Add(diagram.Node{Title: b.Count("count.facts", b.Tally(blueprint.Fact)), Class: diagram.Fact})
	}
	return d
}

// primaryRef is the id of the inference that names the primary colour, or "".
func (b *Book) primaryRef() string {
	if roles := b.Roles(blueprint.Light); len(roles) > 0 && len(roles[0].Refs) > 0 {
		return roles[0].Refs[0]
	}
	return ""
}

func (b *Book) factName(r *blueprint.Record) string { return r.Label + b.factNote(r) }

// factNote tells a fact from others of its label: by its value where that is a name, and else by its source.
func (b *Book) factNote(r *blueprint.Record) string {
	var named struct {
		Key   string `json:"key"`
		Value string `json:"value"`
	}
	_ = jsonfile.Decode(r.Value, "", &named) // most values have another shape
	return doc.Clip(cmp.Or(strings.Trim(named.Key+": "+named.Value, ": "), b.local(r.SourceURL)), 50)
}
