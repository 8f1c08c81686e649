package behave

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
)

// tab is one choice. The first of a set is the one that shows at rest, and has no opening of its own.
type tab struct {
	trigger, panel *dom.Node
	opening        *opening
}

// markTabs makes sets of the tabs, and returns those that fit none.
func (m *marker) markTabs(all []*opening) (rest []*opening) {
	for len(all) > 0 {
		first := all[0]
		shown := first.concealed()
		set := dom.Without(all, func(o *opening) bool { return o != first && (shown == nil || o.concealed() != shown) })
		all = dom.Without(all, func(o *opening) bool { return slices.Contains(set, o) })
		tabs := []tab{{trigger: first.deselected(shown), panel: shown}}
		for _, o := range set {
			tabs = append(tabs, tab{o.triggers[0], o.largestPanel(), o})
		}
		if slices.ContainsFunc(tabs, func(t tab) bool {
			return t.trigger == nil || t.panel == nil || hasParts(t.trigger) || hasParts(t.panel)
		}) {
			rest = append(rest, set...)
			continue
		}
		m.markTabSet(tabs)
	}
	return rest
}

func (o *opening) largestPanel() *dom.Node {
	if len(o.panels) == 0 {
		return nil
	}
	return slices.MaxFunc(o.panels, func(a, b *dom.Node) int { return cmp.Compare(len(a.Words()), len(b.Words())) })
}

// concealed is the panel that makes way for this one.
func (o *opening) concealed() *dom.Node {
	panel := o.largestPanel()
	if panel == nil || panel.Parent == nil {
		return nil
	}
	i := slices.IndexFunc(panel.Parent.Children, func(n *dom.Node) bool {
		return n.Seen != nil && !n.IsText() && n.Seen.HidesIn(o.ID)
	})
	if i < 0 {
		return nil
	}
	return panel.Parent.Children[i]
}

// deselected is the trigger that was chosen before this one.
func (o *opening) deselected(shown *dom.Node) *dom.Node {
	trigger := o.triggers[0]
	for _, edit := range o.Edits {
		n := o.nodes[edit.Node]
		if n == nil || shown == nil || n.Holds(trigger) || shown.Parent.Holds(n) && !shown.Parent.Holds(trigger) || shown.Holds(n) || o.largestPanel().Holds(n) {
			continue
		}
		if found := n.Find(dom.Tagged(trigger.Tag)); found != nil {
			return found
		}
	}
	return nil
}

func (m *marker) markTabSet(tabs []tab) {
	group, values := m.newGroup(), naming.NewScope(naming.Kebab)
	var triggers []*dom.Node
	for i, t := range tabs {
		s, edits := active, tabs[max(1, i)].opening.Edits
		if i == 0 {
			s = s.reversed()
		}
		for _, edit := range edits {
			switch n := m.nodes[edit.Node]; {
			case n == t.panel || n == t.trigger:
				apply(n, edit, s)
			case n == t.trigger.Parent && len(n.Elements()) == 1:
				outer := active.seenFrom(n, t.trigger)
				if i == 0 {
					outer = outer.reversed()
				}
				apply(n, edit, outer)
			}
		}
		value := prop("value", values.Take(naming.OfText(t.trigger.Words(), false), fmt.Sprint("tab ", i+1)))
		markTrigger(t.trigger, group, "TabsTrigger", value)
		t.trigger.Remove("id")
		t.panel.Remove("role", "aria-labelledby", "tabindex", "data-state")
		t.panel.AddSwitch(active.off, "style", "display: none")
		t.panel.AddPart(group, "TabsContent", value)
		if t.trigger.Parent.Is("li") {
			t.trigger.Parent.Set("role", "presentation")
		}
		triggers = append(triggers, t.trigger)
	}
	list := dom.Around(triggers...)
	list.Remove("role")
	list.AddPart(group, "TabsList", prop("defaultValue", tabs[0].panel.Parts[0].Props[0].Value))
}
