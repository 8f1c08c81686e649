package tree

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

// The attributes by which the recorder marks what it learnt of an element.
const (
	chartMark    = "data-esb-chart"
	sliderMark   = "data-esb-slider"
	appearedMark = "data-esb-appeared"
	themeMark    = "data-esb-theme"
)

func (b *builder) findBehaviours() {
	for _, scrolled := range b.desktop.Scrolled {
		behaviour := pagetree.Behaviour{Kind: pagetree.OnScroll, After: int(scrolled.After), Edits: b.desktop.editsOf(scrolled.Edits)}
		for _, edit := range behaviour.Edits {
			behaviour.Nodes = append(behaviour.Nodes, edit.Node)
		}
		b.addBehaviour(behaviour)
	}
	b.addBehaviour(pagetree.Behaviour{Kind: pagetree.Reveal, Nodes: b.idsOf(func(n *pagetree.Node) bool { return n.Has(appearedMark) })})
	b.addBehaviour(pagetree.Behaviour{Kind: pagetree.Sorting, Nodes: b.sortingHeads()})
	for _, paged := range b.desktop.Paging {
		if table, pager := b.desktop.nodeAt(paged.Table), b.desktop.nodeAt(paged.Pager); table != nil && pager != nil {
			b.addBehaviour(pagetree.Behaviour{Kind: pagetree.Pages, Nodes: []int{table.ID}, Paging: &pagetree.Paging{Pager: pager.ID, Size: paged.Size, Rows: paged.Rows}})
		}
	}
	if b.dark != nil {
		b.findDarkEdits()
		b.addBehaviour(pagetree.Behaviour{Kind: pagetree.ThemeSwitch, Nodes: b.idsOf(func(n *pagetree.Node) bool { return n.Has(themeMark) })})
	}
	for _, n := range b.Nodes {
		if chart := (&pagetree.ChartData{}); n.Has(chartMark) && jsonfile.Decode([]byte(n.Attrs[chartMark]), "", chart) == nil {
			b.addBehaviour(pagetree.Behaviour{Kind: pagetree.Plot, Nodes: []int{n.ID}, Chart: chart})
		}
		if isTrack(n) {
			b.addBehaviour(sliderOf(n))
		}
	}
	for _, n := range b.Nodes {
		for _, mark := range []string{chartMark, sliderMark, appearedMark, themeMark} {
			delete(n.Attrs, mark)
		}
	}
}

func (b *builder) findDarkEdits() {
	for _, n := range b.Nodes {
		dark := b.sources[n].dark
		if !n.Is("html", "body") || dark == nil {
			continue
		}
		for _, name := range slices.Sorted(maps.Keys(dark.Attrs)) {
			if value := dark.Attrs[name]; strings.HasPrefix(name, "data-") && value != n.Attrs[name] {
				b.Dark = append(b.Dark, snapshot.Edit{Node: n.ID, Attribute: name, Value: value})
			}
		}
	}
}

func (b *builder) addBehaviour(behaviour pagetree.Behaviour) {
	if behaviour.Nodes = slices.Compact(behaviour.Nodes); len(behaviour.Nodes) > 0 {
		b.Behaviours = append(b.Behaviours, behaviour)
	}
}

func (b *builder) idsOf(test func(*pagetree.Node) bool) (ids []int) {
	for _, n := range b.Nodes {
		if test(n) {
			ids = append(ids, n.ID)
		}
	}
	return ids
}

// sortingHeads are those that were seen to sort their tables, and those that say so. A table that asks its server cannot be seen to.
func (b *builder) sortingHeads() []int {
	heads := b.idsOf(sortsRows)
	for _, table := range b.desktop.Sorting {
		for _, at := range table.Heads {
			if head := b.desktop.nodeAt(at); head != nil && head.Is("th") {
				heads = append(heads, head.ID)
			}
		}
	}
	slices.Sort(heads)
	return heads
}

// nodeAt is the tree's node for an index into the load's, or nil.
func (l *load) nodeAt(at int) *pagetree.Node {
	if at < 0 || at >= len(l.nodes) {
		return nil
	}
	return l.nodes[at].node
}

var sortMark = regexp.MustCompile(`(?i)(^|[-_ ])sort(ing|able)?([-_ ]|$)`)

func sortsRows(head *pagetree.Node) bool {
	return head.Is("th") && head.Find(func(n *pagetree.Node) bool {
		isOff := strings.Contains(n.Attrs["class"], "disabled") || strings.Contains(n.Attrs["class"], "no-sort")
		return !isOff && (n.Has("aria-sort") || n.Has("data-sort") || sortMark.MatchString(n.Attrs["class"]))
	}) != nil
}

var (
	closeWord    = regexp.MustCompile(`(?i)(^|[^a-z])(close|dismiss|cancel)|[a-z]Close|閉じる|キャンセル|^[×✕✖]$`)
	backdropWord = regexp.MustCompile(`(?i)backdrop|overlay|mask|scrim|[-_]bg( |$)`)
)

// findClosers says, for each state, which of its nodes a visitor would press to close it.
func (b *builder) findClosers() {
	for i := range b.States {
		state := &b.States[i]
		for _, id := range state.Panels {
			panel := b.Nodes[id]
			for n := range panel.All() {
				inOther := n.Closest(func(a *pagetree.Node) bool { return a.OpenedBy != "" && a.OpenedBy != panel.OpenedBy && panel.Holds(a) }) != nil
				inCloser := slices.ContainsFunc(state.Closers, func(closer int) bool { return b.Nodes[closer].Holds(n) })
				inTrigger := slices.ContainsFunc(state.Triggers, func(trigger int) bool { return b.Nodes[trigger].Holds(n) })
				if !n.IsText() && !inOther && !inCloser && !inTrigger && closes(n) {
					state.Closers = append(state.Closers, n.ID)
				}
			}
		}
	}
}

func closes(n *pagetree.Node) bool {
	const maxLabel = 12
	if n.Has("data-dismiss") || n.Has("data-bs-dismiss") {
		return true
	}
	words := n.Words(maxLabel + 2)
	if len([]rune(words)) > maxLabel {
		return false
	}
	isBackdrop := len(n.Elements()) == 0 && words == "" && backdropWord.MatchString(n.Attrs["class"])
	return isBackdrop || closeWord.MatchString(marks(n, 1)+n.Attrs["aria-label"]) || (n.Is("button", "a") && closeWord.MatchString(words))
}
