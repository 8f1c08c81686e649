package tree

import (
	"slices"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

// rowOf is the element that holds a trigger and others like it, or nil.
func rowOf(trigger *pagetree.Node) *pagetree.Node {
	item := trigger
	if len(item.Up.Elements()) == 1 && item.Up.Up != nil {
		item = item.Up
	}
	items := item.Up.Elements()
	if len(items) < 2 || slices.ContainsFunc(items, func(n *pagetree.Node) bool { return n.Tag != item.Tag }) {
		return nil
	}
	return item.Up
}

// choosesItems tells tabs and filters that no role or class names. Their triggers stand in a row, and some press
// among them moves a mark along that row and hides words elsewhere.
func (o opening) choosesItems() bool {
	row := rowOf(o.trigger)
	if row == nil || o.state.Hover || o.trigger.Has("aria-expanded") || o.trigger.Words(2) == "" || slices.ContainsFunc(o.panels, row.Holds) {
		return false
	}
	return slices.ContainsFunc(o.States, func(s pagetree.State) bool {
		if len(s.Triggers) == 0 || s.View != o.state.View || !row.Holds(o.Nodes[s.Triggers[0]]) {
			return false
		}
		trigger := o.Nodes[s.Triggers[0]]
		marksOther := func(edit snapshot.Edit) bool {
			n := o.Nodes[edit.Node]
			return row.Holds(n) && !n.Holds(trigger) && !trigger.Holds(n) && edit.Attribute != "style"
		}
		isItem := func(id int) bool {
			n := o.Nodes[id]
			return !row.Holds(n) && !n.Holds(row) && !isTrack(n.Up) && n.Find(func(d *pagetree.Node) bool { return d.Words(2) != "" || d.Is("img") }) != nil
		}
		return slices.ContainsFunc(s.Edits, marksOther) && slices.ContainsFunc(o.Concealed(s.ID), isItem)
	})
}
