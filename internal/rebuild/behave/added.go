package behave

// What a press added to the document is not on the page at rest. So it stays only while some control shows and hides it.

import (
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

func wasAdded(n *dom.Node) bool { return n.Seen != nil && n.Seen.Added }

// addedUnder returns the outermost elements, from root down, that some press added.
func addedUnder(root *dom.Node) (added []*dom.Node) {
	if wasAdded(root) {
		return []*dom.Node{root}
	}
	for _, child := range root.Elements() {
		added = append(added, addedUnder(child)...)
	}
	return added
}

// addedRoots are the outermost elements that this press added: panels, and what it put into a panel that was there.
func (o *opening) addedRoots() (roots []*dom.Node) {
	for _, panel := range o.panels {
		roots = append(roots, dom.Without(addedUnder(panel), func(n *dom.Node) bool { return n != panel && !o.shows(n) })...)
	}
	return roots
}

// shows reports whether it was this press that added an element.
func (o *opening) shows(added *dom.Node) bool {
	return slices.ContainsFunc(added.Seen.Open, func(look pagetree.OpenLook) bool { return look.State == o.ID })
}

// replaced are the siblings of an added element that the press took out of the document.
func (o *opening) replaced(added *dom.Node) []*dom.Node {
	isRemoval := func(look pagetree.OpenLook) bool {
		return look.State == o.ID && look.Box == nil && pagetree.Value(o.Tree.Styles[look.Style], o.Tree.DesktopWidth, "display") == "none"
	}
	return dom.Without(added.Parent.Elements(), func(n *dom.Node) bool {
		return n.Seen == nil || wasAdded(n) || !slices.ContainsFunc(n.Seen.Open, isRemoval)
	})
}

// takePlaces moves each element that replaces one like it next to that one. The tree has what was added after all its siblings.
func (o *opening) takePlaces() {
	var taken []*dom.Node
	for _, added := range dom.Without(o.addedRoots(), func(n *dom.Node) bool { return n.Parent == nil }) {
		old := o.replaced(added)
		at := slices.IndexFunc(old, func(n *dom.Node) bool {
			return n.Tag == added.Tag && slices.Equal(n.Marks, added.Marks) && !slices.Contains(taken, n)
		})
		if at >= 0 {
			taken = append(taken, old[at])
			added.ReplaceWith()
			old[at].ReplaceWith(old[at], added)
		}
	}
}

func (o *opening) dropAdded() {
	for _, n := range o.addedRoots() {
		n.ReplaceWith()
	}
}

// dropStrays takes away what no state shows, such as the second backdrop of a dialog that two buttons open.
func (m *marker) dropStrays() {
	var panels []*dom.Node
	for _, s := range m.Tree.States {
		panels = append(panels, m.find(s.Panels)...)
	}
	for _, n := range addedUnder(m.Body()) {
		isShown := func(panel *dom.Node) bool { return n.Holds(panel) || (panel.Holds(n) && len(n.Seen.Open) > 0) }
		if !slices.ContainsFunc(panels, isShown) || isRedrawn(n) {
			n.ReplaceWith()
		}
	}
}

// isRedrawn tells an element that a press, such as "Refresh", put in the place of one just like it.
func isRedrawn(added *dom.Node) bool {
	isGone := func(look pagetree.OpenLook) bool { return look.Box == nil }
	return slices.ContainsFunc(added.Parent.Elements(), func(old *dom.Node) bool {
		return old.Seen != nil && !wasAdded(old) && slices.ContainsFunc(old.Seen.Open, isGone) && outline(old) == outline(added)
	})
}

// outline is the tags, classes, pictures and words under a node.
func outline(root *dom.Node) string {
	var all strings.Builder
	for n := range root.All() {
		all.WriteString(n.Tag + strings.Join(n.Classes, " ") + n.Attr("src") + n.Drawing + n.Text + "\n")
	}
	return all.String()
}

// dropAlwaysShown takes away what no widget hides, such as a bar that came with a ticked checkbox.
func (m *marker) dropAlwaysShown() {
	for _, n := range addedUnder(m.Body()) {
		if n.Closest(opensAndCloses) == nil {
			n.ReplaceWith()
		}
	}
}

func opensAndCloses(n *dom.Node) bool {
	hides := func(s dom.Switch) bool { return s.When.Marker != "" && s.Value == "display: none" }
	return n.Is("details", "dialog") || n.Has("popover") || slices.ContainsFunc(n.Switches, hides) || slices.ContainsFunc(n.Parts, isContent)
}

// isContent tells a part that exists only while its widget is open.
func isContent(part dom.Part) bool {
	return strings.HasSuffix(part.Name, "Content") || part.Name == "DialogOverlay"
}

// isOthers tells what an unrelated press added and left open, so that this one only closed it.
func (o *opening) isOthers(n *dom.Node) bool {
	if !wasAdded(n) || len(n.Seen.Open) == 0 || o.shows(n) {
		return false
	}
	isOwner := func(look pagetree.OpenLook) bool { return look.State == n.Seen.Open[0].State }
	return n.Seen.Open[0].State != o.Within && !slices.ContainsFunc(o.triggers[0].Seen.Open, isOwner)
}
