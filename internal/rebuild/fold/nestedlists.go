package fold

import (
	"slices"

	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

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
