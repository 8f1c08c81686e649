package fold

import (
	"fmt"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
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
		} else if folded = append(folded, each); nodes[starts[at+count]-1].IsSpace() && !each.Children[len(each.Children)-1].IsSpace() {
			folded = append(folded, nodes[starts[at+count]-1])
		}
		at += count
	}
	return folded
}

// areMixedRows tells a table's rows among which headings and notes stand in no fixed turn. As lists of some runs, they would read worse.
func areMixedRows(nodes sequence) bool {
	const few = 2
	var gaps []int
	last := 0
	for i, n := range nodes {
		if n.Is("tr") && len(n.Children) == 1 && n.Children[0].Attr("colspan").Type != view.Absent {
			gaps, last = append(gaps, i-last), i
		}
	}
	return len(gaps) > few && len(slices.Compact(gaps[1:])) > few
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

// isGroupHead tells what belongs to the rows after it, and so can only begin an item: a term, or a table's bold row of one cell.
func isGroupHead(n *view.Node) bool {
	isOneCell := n.Is("tr") && len(n.Children) == 1 && n.Children[0].Attr("colspan").Type != view.Absent
	return n.Is("dt") || isOneCell && view.Any(sequence{n}, func(d *view.Node) bool {
		return d.Is("th", "b", "strong") || strings.Contains(d.Attr("class").Text, "bold")
	})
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

// isWorthListing leaves paragraphs, cells and a few small things as they are.
func isWorthListing(items []sequence) bool {
	if len(items) < 2 {
		return false
	}
	const line = 60
	first, size := items[0][0], view.Size(items[0])
	switch {
	case first.Is("p") && size == 1 && len(view.Words(first)) < line: // lines that stand for a list
		return len(items) >= 3 && len(first.Attr("class").Text) > 40
	case first.Kind == view.Text || first.Is("td", "br", "source", "col", "section", "tbody"), first.Is("p", "h2", "h3", "h4") && !view.Any(slices.Concat(items[0][1:], first.Children), isDressed):
		return false
	case size == 1 && first.Kind == view.Element:
		return len(items) >= 4 || (len(items) == 3 && len(first.Attr("class").Text) > 30 && len(first.Children) > 0)
	}
	return len(items) >= 3 || size >= 6
}

// leadToEntries reports whether each item links to an entry of a collection. However short, such a list will grow.
func (f *folder) leadToEntries(items []sequence) bool {
	isEntry := func(n *view.Node) bool { return f.entryPaths[n.Attr("href").Text] }
	return len(items) > 1 && items[0][0].Is("li", "article", "dt", "tr") && !slices.ContainsFunc(items, func(item sequence) bool { return !view.Any(item, isEntry) })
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

// readsWell reports whether the records are data that a person would have put in a list.
func (m *merger) readsWell(template sequence, items []sequence) bool {
	fields, mostFields := m.shape.Fields, 8
	if items[0][0].Is("tr") || len(items) > 5 {
		mostFields = 12
	}
	isForm := view.Any(template, func(n *view.Node) bool { return n.Is("input", "select", "textarea") }) && len(fields) > 5
	sharesContent := len(fields) == 0 || slices.ContainsFunc(fields, func(f *view.Field) bool { return !f.Optional && (!f.IsLooks || len(items) > 3) })
	isMostlyLooks := m.looks > min(3, len(items)-2)
	isMostlyMarkup := m.blocks*8 > view.Size(slices.Concat(items...))
	content := dom.Without(fields, func(f *view.Field) bool { return f.IsLooks })
	isOnlyMarkup := len(content) == 1 && content[0].Type == view.Markup
	return len(fields) <= mostFields && sharesContent && !isForm && !isMostlyLooks && !isMostlyMarkup && !isOnlyMarkup && !m.hasCommonFlag() &&
		!areLinesOfOneText(items) && !m.beginsWithAStranger(items)
}

// areLinesOfOneText reports whether each item is only words in a style of its own, as a label, a title and a note are.
func areLinesOfOneText(items []sequence) bool {
	styles := map[string]bool{}
	for _, item := range items {
		if view.Size(item) > 1 || !item[0].Is("span", "div", "p") || view.Words(item[0]) == "" {
			return false
		}
		styles[item[0].Attr("class").Text] = true
	}
	return len(styles) == len(items)
}

// beginsWithAStranger reports whether the first box lacks what all the others have, and has what they lack,
// as the address before a footer's columns of links does.
func (m *merger) beginsWithAStranger(items []sequence) bool {
	if len(items) < 3 || !items[0][0].Is("div") {
		return false
	}
	var hasAlone, lacksAlone bool
	for _, f := range m.shape.Fields {
		isEmpty := func(r view.Record) bool {
			return r[f].Type == view.Absent || (r[f].Type == view.List && len(r[f].Records) == 0)
		}
		filled := len(dom.Without(m.records[1:], isEmpty))
		hasAlone = hasAlone || (!isEmpty(m.records[0]) && filled == 0)
		lacksAlone = lacksAlone || (isEmpty(m.records[0]) && filled == len(items)-1)
	}
	return hasAlone && lacksAlone
}

// hasCommonFlag reports whether records differ in structure so that a flag must say it. A rare one, such as for a "New" mark, is data.
func (m *merger) hasCommonFlag() bool {
	return slices.ContainsFunc(m.shape.Fields, func(f *view.Field) bool {
		flagged := dom.Without(m.records, func(r view.Record) bool { return r[f].Type == view.Absent })
		return f.IsLooks && f.Type == view.True && len(flagged)*3 > len(m.records)
	})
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

// isList reports whether the children of each record are a run of like elements. Where all have the same number, only a long run counts.
func (m *merger) isList(all []sequence, sameLength bool) bool {
	items := slices.DeleteFunc(slices.Concat(all...), (*view.Node).IsSpace)
	const long = 3
	if len(items) < 2 || items[0].Kind > view.Call || items[0].Is("td", "br") {
		return false
	}
	areItems := items[0].Is("li", "option")
	if m.isEntry {
		isHeaded := items[0].Size() == long && len(items[0].Children) > 1 && items[0].Children[0].Is("h3", "h4", "dt", "summary")
		areItems = (items[0].Size() > long || isHeaded) && !items[0].Is("section") && !view.Any(items, func(n *view.Node) bool { return n.Is("Prose", "h1") })
	}
	areRowsOfCards := len(items) >= 2*len(all) && items[0].Size() > long && !items[0].Is("section") && view.Words(items[0]) != "" && !slices.ContainsFunc(items, func(n *view.Node) bool { return !isTwin(items[0], n) })
	if sameLength && (len(items) < long*len(all) || !areItems) && (!areRowsOfCards || m.isEntry) {
		return false
	}
	return slices.ContainsFunc(all, func(s sequence) bool { return len(s) > 1 }) &&
		!slices.ContainsFunc(items, func(n *view.Node) bool { return !isAlike(items[0], n) }) && view.FreeFields(items) == nil
}

// nestedList makes a field whose value is a list.
func (m *merger) nestedList(column []sequence) *view.Node {
	var items []sequence
	counts := make([]int, len(column))
	for i, s := range column {
		for k, n := range s {
			if n.IsSpace() {
				continue
			}
			end := k + 1
			if end < len(s) && s[end].IsSpace() {
				end++
			}
			items = append(items, s[k:end])
			counts[i]++
		}
	}
	each, records := m.listOf(evenSpaces(items), m.around)
	if each == nil {
		return nil
	}
	values := make([]view.Value, len(column))
	for i, count := range counts {
		if column[i] != nil {
			values[i], records = view.Value{Type: view.List, Records: records[:count]}, records[count:]
		}
	}
	list := m.field(values, listNames(each, m.around, m.OnlyCommon)...)
	list.Field.Item = each.Item
	return each.WithValue(list)
}

// runAt makes a list of the like children that begin at one place in every entry, as questions do under their heading.
// It returns how many it took.
func (m *merger) runAt(column []sequence, from int) (*view.Node, int) {
	const fewest = 3
	all := given(column)
	to := from
	for m.isEntry && to < len(all[0]) && !slices.ContainsFunc(all, func(s sequence) bool { return !isTwin(all[0][from], s[to]) }) {
		to++
	}
	if to-from < fewest || to-from == len(all[0]) {
		return nil, 0
	}
	runs := make([]sequence, len(column))
	for i, s := range column {
		if s != nil {
			runs[i] = s[from:to]
		}
	}
	if differ := slices.ContainsFunc(given(runs), func(s sequence) bool { return !view.Same(s, all[0][from:to]) }); !differ || !m.isList(given(runs), true) {
		return nil, 0
	}
	return m.nestedList(runs), to - from
}
