package behave

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

func (m *marker) markSorting(b pagetree.Behaviour) {
	for _, head := range dom.Without(m.find(b.Nodes), hasParts) {
		if head.Closest(dom.Tagged("thead")) != nil {
			head.Remove("tabindex", "aria-controls", "aria-label")
			head.AddPart(0, "SortHead")
		}
	}
}

// markPaging gives a table its page numbers, its search box, its list of page sizes and its "Showing 1 to 10 of 57". The table has all its rows by now.
func (m *marker) markPaging(b pagetree.Behaviour) {
	table, pager := m.nodes[b.Nodes[0]], m.nodes[b.Paging.Pager]
	if table == nil || pager == nil || table.Find(dom.Tagged("tbody")) == nil || len(table.Find(dom.Tagged("tbody")).Elements()) <= b.Paging.Size {
		return
	}
	body, group := table.Find(dom.Tagged("tbody")), m.newGroup()
	body.AddPart(group, "PagerRows", prop("size", b.Paging.Size))
	markPageNumbers(pager, group)
	summary := regexp.MustCompile(fmt.Sprintf(`^(\D*)\b1\b(\D+)%d(\D+)%d(\D*)$`, b.Paging.Size, len(body.Elements())))
	for _, n := range slices.Collect(dom.Around(table, pager).All()) {
		switch {
		case table.Holds(n) || hasParts(n):
		case n.Is("input") && n.Attr("type") == "search":
			n.AddPart(group, "PagerSearch")
		case n.Is("select") && listsSizes(n, b.Paging.Size):
			n.AddPart(group, "PagerSize")
		case n.IsText() && summary.MatchString(n.Text):
			text := summary.ReplaceAllString(strings.TrimSpace(n.Text), "${1}{from}${2}{to}${3}{total}${4}")
			n.ReplaceWith(&dom.Node{Parts: []dom.Part{{Name: "PagerSummary", Group: group, Props: []dom.Prop{prop("text", text)}}}})
		}
	}
}

// listsSizes reports whether a list offers several numbers, a table's page size among them.
func listsSizes(list *dom.Node, size int) bool {
	var sizes []int
	for _, option := range list.Elements() {
		if number, err := strconv.Atoi(option.Words()); err == nil {
			sizes = append(sizes, number)
		}
	}
	return len(sizes) > 1 && slices.Contains(sizes, size)
}

var (
	previousPage = regexp.MustCompile(`(?i)prev|前|[‹«]`)
	nextPage     = regexp.MustCompile(`(?i)next|次|[›»]`)
)

func markPageNumbers(pager *dom.Node, group int) {
	controls := dom.Without(slices.Collect(pager.All()), func(n *dom.Node) bool { return !n.Is("a", "button") || hasParts(n) })
	var chosen [2][]string // the current page's classes, of its control and of the item around that
	for _, control := range controls {
		for i, n := range []*dom.Node{control, control.Parent} {
			chosen[i] = append(chosen[i], dom.Without(n.Classes, func(class string) bool { return !chosenClass.MatchString(class) })...)
		}
	}
	for _, control := range controls {
		number, err := strconv.Atoi(control.Words())
		name := fmt.Sprint(control.Words(), control.Attr("aria-label"), control.Marks, control.Parent.Marks)
		switch {
		case err == nil:
			control.AddPart(group, "PagerTrigger", prop("to", number))
		case previousPage.MatchString(name):
			control.AddPart(group, "PagerTrigger", prop("by", -1))
		case nextPage.MatchString(name):
			control.AddPart(group, "PagerTrigger", prop("by", 1))
		default:
			continue
		}
		control.Remove("aria-current", "aria-controls", "aria-disabled", "disabled", "tabindex", "role", "type")
		for i, n := range []*dom.Node{control, control.Parent} {
			n.Classes = dom.Without(n.Classes, func(class string) bool { return slices.Contains(chosen[i], class) || class == "disabled" })
			for _, class := range chosen[i] {
				n.AddSwitch(active.seenFrom(n, control).on, "class", class)
			}
		}
	}
}
