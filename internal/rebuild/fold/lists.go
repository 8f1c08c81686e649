package fold

import (
	"fmt"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

// maxPeriod is how many siblings may make up one item, as a dt and its dd do.
const maxPeriod = 3

// foldLists turns each run of like siblings into a template and a list.
func (f *folder) foldLists(nodes sequence) sequence { return f.listsIn(nodes, nil) }

func (f *folder) listsIn(nodes sequence, around []*view.Node) (folded sequence) {
	if areMixedRows(nodes) {
		for _, row := range nodes {
			folded = append(folded, f.listsUnder(row, around))
		}
		return folded
	}
	var starts []int // of the nodes that are no space
	for i, n := range nodes {
		if !n.IsSpace() {
			starts = append(starts, i)
		}
	}
	starts = append(starts, len(nodes))
	folded = append(folded, nodes[:starts[0]]...)
	for at := 0; at < len(starts)-1; {
		each, count := f.listAt(nodes, starts[at:], around)
		if each == nil {
			each, count = f.listsUnder(nodes[starts[at]], around), 1
			folded = append(append(folded, each), nodes[starts[at]+1:starts[at+1]]...)
		} else {
			folded = append(folded, each)
			if last := nodes[starts[at+count]-1]; last.IsSpace() && !each.Children[len(each.Children)-1].IsSpace() {
				folded = append(folded, last)
			}
		}
		at += count
	}
	return folded
}

func (f *folder) listsUnder(n *view.Node, around []*view.Node) *view.Node {
	if len(n.Children) == 0 || n.Is("svg", "math", "pre") {
		return n
	}
	if f.listed[n.Key()] == nil {
		f.listed[n.Key()] = n.With(n.Attrs, f.listsIn(n.Children, append(slices.Clip(around), n)))
	}
	return f.listed[n.Key()]
}

// listAt makes a list of the run that begins at the first of starts. It returns how many of those it took.
func (f *folder) listAt(nodes sequence, starts []int, around []*view.Node) (*view.Node, int) {
	solid := len(starts) - 1
	for _, isLike := range []func(a, b *view.Node) bool{isAlike, isTwin} {
		for period := 1; period <= maxPeriod && 2*period <= solid; period++ {
			end := period
			for end < solid && isLike(nodes[starts[end%period]], nodes[starts[end]]) {
				end++
			}
			end -= end % period
			var items []sequence
			for i := 0; i < end; i += period {
				items = append(items, nodes[starts[i]:starts[i+period]])
			}
			// Two pairs of neighbours may be alike by chance.
			isOneKind := period > 1 && (isLike(nodes[starts[0]], nodes[starts[1]]) || (len(items) < 3 && !nodes[starts[0]].Is("dt")))
			isList := !isOneKind && (period == 1 || len(items) == 0 || !slices.ContainsFunc(items[0][1:], isGroupHead)) && (isWorthListing(items) || f.leadToEntries(items))
			if !isList || view.FreeFields(slices.Concat(items...)) != nil {
				continue
			}
			if each, records := f.listOf(evenSpaces(items), around); each != nil {
				return each.WithValue(view.Value{Type: view.List, Records: records}), end
			}
		}
	}
	return nil, 0
}

// evenSpaces ends each item as the first ends: with a space, or without.
func evenSpaces(items []sequence) []sequence {
	first := items[0]
	even := make([]sequence, len(items))
	for i, item := range items {
		if even[i] = item; item[len(item)-1].IsSpace() {
			even[i] = item[:len(item)-1]
		}
		if first[len(first)-1].IsSpace() {
			even[i] = append(slices.Clip(even[i]), first[len(first)-1])
		}
	}
	return even
}

// listOf merges items. It returns nil if they differ too much for one template to read well.
func (f *folder) listOf(items []sequence, around []*view.Node) (*view.Node, []view.Record) {
	m := f.newMerger(len(items))
	m.around, m.outer = slices.Clone(around), len(around)
	template := m.sequence(items)
	if m.failed || template[0].Kind > view.Call || !m.readsWell(template, items) {
		return nil, nil
	}
	for i, record := range m.records {
		if !view.ShowSame(view.Expand(template, record), view.Expand(items[i], nil)) {
			return nil, nil
		}
	}
	m.nameFields()
	each := &view.Node{Kind: view.Each, Item: m.shape, Children: f.listsIn(template, around), Source: items[0][0].Source}
	m.shape.Name = itemName(each, around, f.OnlyCommon)
	// Lists with one template share it, so that the parts around them can be one component too.
	text := describe(each.Children, m.shape)
	known := f.templates[text]
	if known == nil {
		f.templates[text] = each
		return each, m.records
	}
	for i, record := range m.records {
		m.records[i] = view.Record{}
		for k, field := range m.shape.Fields {
			m.records[i][known.Item.Fields[k]] = record[field]
		}
	}
	shared := known.With(nil, known.Children)
	shared.Source = each.Source
	return shared, m.records
}

// describe writes a template with its fields by their places.
func describe(nodes sequence, shape *view.Shape) string {
	var text strings.Builder
	for _, f := range shape.Fields {
		fmt.Fprint(&text, f.Name, f.Type, f.Optional)
	}
	for n := range view.All(nodes...) {
		fmt.Fprintf(&text, "<%d %s %d %p", n.Kind, n.Tag, len(n.Children), n.Item)
		for _, a := range n.Attrs {
			text.WriteString(a.Name)
		}
		for v := range n.Values() {
			if v.Field != nil && v.Field.Owner == shape {
				fmt.Fprint(&text, "#", slices.Index(shape.Fields, v.Field), v.Text)
			} else if v.Parts == nil {
				text.WriteString(v.Key())
			}
		}
	}
	return text.String()
}
