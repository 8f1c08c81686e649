package fold

import (
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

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

// isGroupHead tells what belongs to the rows after it, and so can only begin an item: a term, or a table's bold row of one cell.
func isGroupHead(n *view.Node) bool {
	isOneCell := n.Is("tr") && len(n.Children) == 1 && n.Children[0].Attr("colspan").Type != view.Absent
	return n.Is("dt") || isOneCell && view.Any(sequence{n}, func(d *view.Node) bool {
		return d.Is("th", "b", "strong") || strings.Contains(d.Attr("class").Text, "bold")
	})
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
