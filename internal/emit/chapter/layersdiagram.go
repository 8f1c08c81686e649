package chapter

import (
	"cmp"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/blueprint"
	"github.com/extract-system-blueprint/esb/internal/emit/diagram"
	"github.com/extract-system-blueprint/esb/internal/emit/doc"
)

// layersDiagram shows one inference of each section with the facts under it, and some gaps.
func (b *Book) layersDiagram() *diagram.Diagram {
	const maxInferences, maxEvidence, maxGaps = 6, 2, 4
	d := &diagram.Diagram{}
	nodes := map[string]int{}
	add := func(r *blueprint.Record, title, note string) int {
		if _, ok := nodes[r.ID]; !ok {
			group := map[blueprint.Kind]string{
				blueprint.Fact: b.T("Facts", "事実"), blueprint.Inference: b.T("Inferences", "推測"), blueprint.Gap: b.T("Gaps", "未観測"),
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
		r := &section[0]
		inference := add(r, r.Sentence(string(b.Lang)), b.F("%s confidence", "確度: %s", b.Term(r.Confidence.Level)))
		for _, id := range head(r.EvidenceRefs, maxEvidence) {
			if fact := b.records[id]; fact != nil {
				d.Join(diagram.Edge{From: add(fact, fact.Sentence(string(b.Lang)), doc.Clip(b.local(fact.SourceURL), 30)), To: inference})
			}
		}
	}
	for _, same := range head(b.gapKinds(), maxGaps) {
		r := &same[0]
		add(r, cmp.Or(b.T(r.Label, r.LabelJA), r.Sentence(string(b.Lang))), b.Term(r.ObservationStatus))
	}
	if len(d.Nodes) == 0 {
		d.Add(diagram.Node{Title: b.Count(b.Tally(blueprint.Fact), "fact", "件の事実"), Class: diagram.Fact})
	}
	return d
}
