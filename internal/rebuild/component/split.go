package component

import (
	"slices"

	"github.com/extract-system-blueprint/esb/internal/rebuild/markup"
)

// shorten splits components off a part until it is estimated at no more than budget lines, and returns that estimate.
func (p *Project) shorten(at *part, c *Component, budget int) int {
	const callLines, wrapperLines = 3, 2
	switch {
	case at.call != nil && (at.list || at.optional):
		return callLines + wrapperLines
	case at.call != nil:
		return callLines
	}
	lines := make([]int, len(at.children))
	total := ownLines(at)
	for i, child := range at.children {
		lines[i] = p.shorten(child, c, budget)
		total += lines[i]
	}
	const worthSplitting = 16
	for total > budget {
		heaviest := -1
		for i, child := range at.children {
			if !child.holdsOutlet && child.call == nil && lines[i] >= worthSplitting && (heaviest < 0 || lines[i] > lines[heaviest]) {
				heaviest = i
			}
		}
		if heaviest < 0 {
			from, to := longestStretch(at.children, lines, budget/2)
			if to-from < 3 {
				break
			}
			sum := 0
			for _, count := range lines[from:to] {
				sum += count
			}
			at.children = slices.Replace(at.children, from, to, gathered(at, at.children[from:to]))
			lines, heaviest = slices.Replace(lines, from, to, sum), from
		}
		p.splitOff(at.children[heaviest], c)
		total, lines[heaviest] = total-lines[heaviest]+callLines, callLines
	}
	return total
}

func ownLines(at *part) int {
	e := at.first()
	lines := len(e.Attrs) + 4
	if e.Tag == markup.Text {
		lines = 1
	}
	if len(at.elements) > 1 {
		_, variants := markup.Variants(at.elements, func(string) bool { return true })
		lines += len(e.Attrs) * 2
		if len(variants) > 1 {
			lines += 2*len(variants) + 9
		}
	}
	return lines
}

// longestStretch finds neighbouring children, none of which holds the outlet, with up to limit lines in all.
func longestStretch(children []*part, lines []int, limit int) (from, to int) {
	for start := 0; start < len(children) && start <= to+1; start++ {
		end, sum := start, 0
		for end < len(children) && !children[end].holdsOutlet && !children[end].isGathered() && sum+lines[end] <= limit {
			end, sum = end+1, sum+lines[end]
		}
		if end-start > to-from {
			from, to = start, end
		} else if to-from < 3 {
			from, to = start, start
		}
	}
	return from, to
}

func (p *part) isGathered() bool { return p.first().Tag == markup.Fragment && p.first().Node == nil }

// gathered puts neighbouring parts under a fragment.
func gathered(parent *part, parts []*part) *part {
	fragment := &part{children: slices.Clone(parts), under: map[*markup.Element][]*markup.Element{}}
	for _, e := range parent.elements {
		stand := &markup.Element{Tag: markup.Fragment}
		for _, inner := range parts {
			inner.under[stand] = inner.under[e]
			stand.Children = append(stand.Children, inner.under[e]...)
		}
		fragment.elements, fragment.under[e] = append(fragment.elements, stand), []*markup.Element{stand}
	}
	return fragment
}

func (p *Project) splitOff(at *part, from *Component) {
	root := &part{elements: at.elements, children: at.children}
	noun, hints := nounOf(at.elements, false)
	at.call, at.children = &Component{feeder: p.feeder, folder: "components", noun: noun, hints: hints, parent: from, root: root, callers: []*part{at}}, nil
	p.components = append(p.components, at.call)
}
