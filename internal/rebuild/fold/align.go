package fold

import (
	"cmp"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

// aligned lines up children that differ in number. What only some have is shown if its data is there.
func (m *merger) aligned(column []sequence) (merged sequence) {
	const mostSlots = 60 // more are no template's
	var slots [][]*view.Node
	var firsts []*view.Node
	for i, s := range column {
		var next [][]*view.Node
		var nextFirsts []*view.Node
		for _, p := range tree.Align(len(slots), len(s), func(a, b int) float64 { return affinity(firsts[a], s[b]) }) {
			if p.A >= 0 {
				next, nextFirsts = append(next, slots[p.A]), append(nextFirsts, firsts[p.A])
			} else {
				next, nextFirsts = append(next, make([]*view.Node, len(column))), append(nextFirsts, s[p.B])
			}
			if p.B >= 0 {
				next[len(next)-1][i] = s[p.B]
			}
		}
		slots, firsts = next, nextFirsts
		if len(slots) > mostSlots && !view.Any(firsts, func(n *view.Node) bool { return n.Is("Prose") }) {
			return sequence{m.markup(column)}
		}
	}
	count := len(given(column))
	isWhole := func(slot []*view.Node) bool { return len(present(slot)) == count }
	for from := 0; from < len(slots); {
		to := from
		for to < len(slots) && !isWhole(slots[to]) {
			to++
		}
		if to == from {
			merged, from = append(merged, m.node(slots[from])), from+1
			continue
		}
		merged, from = append(merged, m.gap(column, slots[from:to])...), to
	}
	return merged
}

// gap merges a run of slots that not all records have.
func (m *merger) gap(column []sequence, slots [][]*view.Node) (merged sequence) {
	pieces := make([]sequence, len(column))
	for i := range column {
		if column[i] != nil {
			pieces[i] = append(sequence{}, present(columnAt(slots, func(slot sequence) *view.Node { return slot[i] }))...)
		}
	}
	solid := slices.DeleteFunc(slices.Clone(slots), func(slot []*view.Node) bool { return present(slot)[0].IsSpace() })
	const mostOptional = 2
	if len(solid) > mostOptional || slices.ContainsFunc(solid, func(slot []*view.Node) bool { return present(slot)[0].Kind == view.Text }) {
		if m.isList(given(pieces), false) {
			if each := m.nestedList(pieces); each != nil {
				return sequence{each}
			}
		}
		return sequence{m.markup(pieces)}
	}
	for _, slot := range slots {
		if first := present(slot)[0]; first.IsSpace() {
			merged = append(merged, first)
		} else {
			merged = append(merged, m.optional(slot))
		}
	}
	return merged
}

// withOptionalEnd merges a text that all entries have, and that some go on from in one way. Else it gives nil.
func (m *merger) withOptionalEnd(column []sequence) sequence {
	all := given(column)
	start := slices.MinFunc(all, func(a, b sequence) int { return len(a) - len(b) })
	longest := slices.MaxFunc(all, func(a, b sequence) int { return len(a) - len(b) })
	isOtherwise := func(s sequence) bool {
		return !view.Same(s[:len(start)], start) || (len(s) > len(start) && !slices.EqualFunc(s, longest, isSameKind))
	}
	if !m.isEntry || !hasText(start) || len(longest) == len(start) || slices.ContainsFunc(all, isOtherwise) {
		return nil
	}
	// The ends are merged as one part, which then gives way to its children.
	ends := m.optional(columnAt(column, func(s sequence) *view.Node {
		if len(s) == len(start) {
			return nil
		}
		return &view.Node{Tag: "span", Children: s[len(start):], Source: s[0].Source}
	}))
	return append(slices.Clip(start), ends.With(nil, ends.Children[0].Children))
}

// optional shows a part where one of its own fields is there, so that no flag is needed.
func (m *merger) optional(slot []*view.Node) *view.Node {
	part := m.node(slot)
	follows := func(f *view.Field) bool {
		return slices.EqualFunc(m.records, slot, func(r view.Record, n *view.Node) bool { return (r[f].Type == view.Absent) == (n == nil) })
	}
	fields := view.FreeFields(sequence{part})
	if i := slices.IndexFunc(fields, follows); i >= 0 {
		return &view.Node{Kind: view.If, Value: view.RefTo(fields[i]), Children: sequence{part}}
	}
	// All that have the part say the same in it. Its first words become the field.
	var field view.Value
	filled := func(value view.Value, hints []string) view.Value {
		values := make([]view.Value, len(slot))
		for i, n := range slot {
			if n != nil {
				values[i] = value
			}
		}
		field = m.field(values, hints...)
		return field
	}
	m.around = append(m.around, part)
	worded := view.Map(sequence{part}, func(n *view.Node) *view.Node {
		if field.Field == nil && n.Kind == view.Text && n.Value.Type == view.String && !n.IsSpace() {
			return n.WithValue(filled(n.Value, m.textHints(sequence{n})))
		}
		return n
	})
	if m.around = m.around[:len(m.around)-1]; field.Field == nil {
		worded = sequence{part}
		filled(view.Value{Type: view.True}, append([]string{"with " + cmp.Or(m.partHints(part)...)}, m.partHints(part)...))
		field.Field.IsLooks = true
		m.looks++
	}
	return &view.Node{Kind: view.If, Value: field, Children: worded}
}

// affinity is how likely two children of like parents have the same job.
func affinity(a, b *view.Node) float64 {
	if !isSameKind(a, b) {
		return 0
	}
	overlap := classOverlap(a, b)
	if overlap == 0 && a.Attr("class").Text != "" && b.Attr("class").Text != "" && likeness(a, b) < 1 {
		return 0
	}
	score := 1 + 2*overlap + likeness(a, b)
	if a.IsSpace() {
		score -= 0.9
	}
	if a.Key() == b.Key() {
		score++
	}
	return score
}
