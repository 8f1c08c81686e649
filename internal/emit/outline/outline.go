// Package outline writes a page's tree for a reader: screens/ID/outline.md.
package outline

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/markdown"
	"github.com/extract-system-blueprint/esb/internal/lang"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

// wantedLines is the length past which an outline is written more densely.
const wantedLines = 440

// density says how much goes on one line.
type density struct {
	// leaves is the most texts, pictures and controls of a part that is written on one line.
	leaves int
	// items is how many items of a repeat are spelt out after the first.
	items int
}

var densities = []density{{4, 24}, {8, 16}, {14, 10}, {24, 6}, {48, 4}}

type writer struct {
	*pagetree.Tree
	density
	lang  lang.Lang
	facts []facts // by node
	lines []string
}

// facts are what is known of a whole subtree.
type facts struct {
	leaves int
	// structured is true if a state or a component lies inside, which needs lines of its own.
	structured bool
}

// Markdown returns the outline of a masked tree.
func Markdown(t *pagetree.Tree, l lang.Lang, notice string) []byte {
	w := &writer{Tree: t, lang: l, facts: survey(t)}
	for _, w.density = range densities {
		w.lines = nil
		if w.children(t.Body(), 0); len(w.lines) <= wantedLines {
			break
		}
	}
	var out bytes.Buffer
	fmt.Fprintf(&out, "# %s\n\n> %s\n\n%s\n\n", l.T("outline.title", markdown.Escape(t.Title)), notice, l.T("outline.legend", markdown.Code(t.URL), t.DesktopWidth, t.MobileWidth))
	if len(t.Breakpoints) > 0 {
		fmt.Fprintf(&out, "%s\n\n", l.T("outline.breakpoints", joined(l, t.Breakpoints, strconv.Itoa)))
	}
	if len(t.Components) > 0 {
		fmt.Fprintf(&out, "%s\n\n", l.T("outline.components", joined(l, t.Components, func(c pagetree.Component) string { return times(c.Name, len(c.Nodes)) })))
	}
	fmt.Fprintf(&out, "%s\n", strings.Join(w.lines, "\n"))
	if len(t.Missing) > 0 {
		fmt.Fprintf(&out, "\n%s\n", l.T("outline.missing", joined(l, t.Missing, quoted)))
	}
	return out.Bytes()
}

func joined[T any](l lang.Lang, items []T, word func(T) string) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = word(item)
	}
	return l.List(words)
}

func times(name string, count int) string {
	if count == 1 {
		return name
	}
	return fmt.Sprintf("%s ×%d", name, count)
}

func survey(t *pagetree.Tree) []facts {
	all, shown := make([]facts, len(t.Nodes)), make([]bool, len(t.Nodes))
	inState := make([]bool, len(t.Nodes))
	for _, n := range t.Nodes[1:] {
		// A text's box is known at rest only, and a dialog that opens by itself has none.
		selfOpening := n.OpenedBy != "" && len(t.State(n.OpenedBy).Triggers) == 0
		inState[n.ID] = selfOpening || inState[n.Parent]
		shown[n.ID] = n.Box() != nil || inState[n.ID] || (n.IsText() && n.Up.Box() != nil && n.Up.Desktop == nil && n.Up.Mobile == nil)
	}
	for _, n := range slices.Backward(t.Nodes[1:]) {
		f := &all[n.ID]
		if shown[n.ID] && isLeaf(n) {
			*f = facts{leaves: 1}
		} else if shown[n.ID] && f.leaves == 0 && (isControl(n) || n.Picture != nil) {
			f.leaves = 1
		}
		up := &all[n.Parent]
		up.leaves += f.leaves
		up.structured = up.structured || (f.leaves > 0 && (f.structured || n.OpenedBy != "" || (n.Component != "" && f.leaves > 2)))
	}
	return all
}

func (w *writer) add(depth int, parts ...string) {
	parts = slices.DeleteFunc(parts, func(part string) bool { return part == "" })
	w.lines = append(w.lines, strings.Repeat("  ", depth)+"- "+strings.Join(parts, " "))
}

// children writes what is under a node, folding the repeats.
func (w *writer) children(n *pagetree.Node, depth int) {
	shown := slices.DeleteFunc(slices.Clone(n.Children), func(c *pagetree.Node) bool { return w.facts[c.ID].leaves == 0 })
	for len(shown) > 0 {
		name, count := w.unwrap(shown[0]).Component, 1
		for name != "" && count < len(shown) && w.unwrap(shown[count]).Component == name {
			count++
		}
		if count > 1 {
			w.repeat(shown[:count], depth)
		} else {
			for count < len(shown) && w.runsOn(shown[count-1]) && w.runsOn(shown[count]) {
				count++
			}
			if count == 1 {
				w.node(shown[0], depth)
			} else {
				w.add(depth, w.inline(shown[:count]...))
			}
		}
		shown = shown[count:]
	}
}

// runsOn tells a piece of a sentence, which shares a line with its neighbours.
func (w *writer) runsOn(n *pagetree.Node) bool {
	f := w.facts[n.ID]
	if f.structured || n.OpenedBy != "" || n.Component != "" {
		return false
	}
	return (w.look(n) == "" && f.leaves <= w.leaves/4) || isLeaf(n) && n.Role != "heading" && w.look(n) == ""
}

func (w *writer) repeat(items []*pagetree.Node, depth int) {
	first := w.unwrap(items[0])
	w.add(depth, "**"+times(first.Component, len(items))+"**")
	w.node(items[0], depth+1)
	for i, item := range items[1:] {
		const large = 16
		f := w.facts[item.ID]
		switch hasCharts := item.Find(func(d *pagetree.Node) bool { return d.Pictures(pagetree.Chart, pagetree.Map) }) != nil; {
		case i >= w.items && !hasCharts:
			w.add(depth+1, w.lang.T("outline.more", len(items)-i-1, item.ID))
			return
		case f.leaves > max(large, w.leaves) && f.structured:
			w.node(item, depth+1)
		default:
			w.add(depth+1, w.inline(item), w.phoneDiffers(first, item))
		}
	}
}

func isSentence(n *pagetree.Node) bool {
	return n.Is("p", "pre", "tr") || (n.Opens == "" && slices.ContainsFunc(n.Children, func(c *pagetree.Node) bool { return c.IsText() && isLeaf(c) }))
}

// phoneDiffers places an item of a repeat that a phone shows and the first not, or the other way round.
func (w *writer) phoneDiffers(first, item *pagetree.Node) string {
	if (first.Mobile == nil) == (item.Mobile == nil) {
		return ""
	}
	return w.place(item)
}

// unwrap passes through the elements that only hold one other and add nothing to see.
func (w *writer) unwrap(n *pagetree.Node) *pagetree.Node {
	for !isLeaf(n) && !isControl(n) && n.Component == "" && n.OpenedBy == "" && !isRegion(n) && w.paint(n) == nil {
		i := slices.IndexFunc(n.Children, func(c *pagetree.Node) bool { return w.facts[c.ID].leaves > 0 })
		if i < 0 || w.facts[n.Children[i].ID].leaves != w.facts[n.ID].leaves || n.Children[i].IsText() || n.Role == "heading" {
			break
		}
		n = n.Children[i]
	}
	return n
}

func (w *writer) node(n *pagetree.Node, depth int) {
	n = w.unwrap(n)
	f := w.facts[n.ID]
	if isLeaf(n) || (f.leaves <= w.leaves && !f.structured) || (isSentence(n) && !f.structured) {
		w.add(depth, w.title(n), w.inline(n), w.place(n), w.look(n))
		return
	}
	if w.title(n) == "" && w.look(n) == "" && !isControl(n) {
		w.children(n, depth)
		return
	}
	w.add(depth, w.title(n), w.control(n, ""), w.place(n), w.look(n))
	w.children(n, depth+1)
}
