package fold

import (
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

// An entry's page says its title in many places: in its heading, its breadcrumbs, a button's label. Its file says it once.

// quotation is a field between the words that most entries have around it.
type quotation struct {
	field         *view.Field
	before, after string
	count         int
}

func (q *quotation) in(r view.Record) string { return q.before + r[q.field].Text + q.after }

// quoting writes an entry's text by an earlier field, if it can.
func (m *merger) quoting(values []view.Value, hints func() []string) (view.Value, bool) {
	if q := m.bestQuote(values); q != nil {
		return m.quote(q, values, hints()), true
	}
	return view.Value{}, false
}

// bestQuote finds the field that most of the values quote, or nil if that is not even one in three.
func (m *merger) bestQuote(values []view.Value) (best *quotation) {
	if !m.isEntry || slices.ContainsFunc(values, func(v view.Value) bool { return v.Type != view.String }) {
		return nil
	}
	const shortest, samples = 3, 3
	for _, f := range m.shape.Fields {
		if f.Type != view.String || f.Optional || f.IsLooks || f.IsKeyword || slices.Contains(f.Hints, "path") {
			continue
		}
		for i, sample := range m.records[:min(samples, len(values))] {
			q, quoted := &quotation{field: f}, map[string]bool{}
			var found bool
			if q.before, q.after, found = strings.Cut(values[i].Text, sample[f].Text); !found || len(sample[f].Text) < shortest {
				continue
			}
			for k, record := range m.records {
				if q.in(record) == values[k].Text {
					q.count++
					quoted[values[k].Text] = true
				}
			}
			if len(quoted) > 1 && q.count*3 >= len(values) && (best == nil || q.count > best.count) {
				best = q
			}
		}
	}
	return best
}

// quote is the quotation as a value. An entry that says something else there has a field of its own for that.
func (m *merger) quote(q *quotation, values []view.Value, hints []string) view.Value {
	usual := joinOf(q.before, view.RefTo(q.field), q.after)
	if q.before+q.after == "" {
		q.field.Hints = append(q.field.Hints, hints...)
	}
	if q.count == len(values) {
		return usual
	}
	others := make([]view.Value, len(values))
	for i, record := range m.records {
		if q.in(record) != values[i].Text {
			others[i] = values[i]
		}
	}
	return view.Value{Type: view.Either, Parts: []view.Value{m.field(others, hints...), usual}}
}

func joinOf(before string, value view.Value, after string) view.Value {
	parts := slices.DeleteFunc([]view.Value{view.Str(before), value, view.Str(after)}, func(part view.Value) bool { return part.Type == view.String && part.Text == "" })
	if len(parts) == 1 {
		return parts[0]
	}
	return view.Value{Type: view.Join, Parts: parts}
}
