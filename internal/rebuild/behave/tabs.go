package behave

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
)

// tab is one choice of a set, with the items that show for it. The first is chosen at rest, and has no opening of its own.
type tab struct {
	trigger *dom.Node
	items   []*dom.Node
	// opening is the press on it. For the one that is chosen at rest, leftFor is a press on another.
	opening, leftFor *opening
	value            string
	// twins are the triggers for the same choice in a second row, as a page may have for phones.
	twins []tab
}

// tabSet is a row of triggers that choose among the children of one element.
type tabSet struct {
	*marker
	tabs  []tab
	group int
}

// markTabs makes sets of the tabs, and returns those that fit none.
func (m *marker) markTabs(all []*opening) (rest []*opening) {
	for len(all) > 0 {
		first := all[0]
		members := dom.Without(all, func(o *opening) bool { return o != first && !o.isInSetOf(first) })
		all = dom.Without(all, func(o *opening) bool { return slices.Contains(members, o) })
		if set := m.tabSetOf(members); set == nil {
			rest = append(rest, members...)
		} else if set.hasPanelEach() {
			set.markTabs()
		} else {
			set.markFilter()
		}
	}
	return rest
}

// holder is the element whose children the press shows and hides, or nil.
func (o *opening) holder() *dom.Node {
	changed := o.panels
	if len(changed) == 0 {
		changed = o.find(o.Tree.Concealed(o.ID))
	}
	if len(changed) == 0 {
		return nil
	}
	return slices.MaxFunc(changed, func(a, b *dom.Node) int { return cmp.Compare(len(a.Words()), len(b.Words())) }).Parent
}

// concealed are the items that make way for this tab's.
func (o *opening) concealed() []*dom.Node {
	holder := o.holder()
	if holder == nil {
		return nil
	}
	return dom.Without(holder.Elements(), func(n *dom.Node) bool { return n.Seen == nil || wasAdded(n) || !n.Seen.HidesIn(o.ID) })
}

func (o *opening) isInSetOf(first *opening) bool {
	own, theirs := o.triggers[0], first.triggers[0]
	isInRow := own.Parent == theirs.Parent || own.Parent.Parent == theirs.Parent.Parent
	replacesSame := slices.ContainsFunc(o.concealed(), func(n *dom.Node) bool { return slices.Contains(first.concealed(), n) })
	return first.holder() != nil && o.holder() == first.holder() && (isInRow || replacesSame)
}

// deselected is the trigger that was chosen before this one.
func (o *opening) deselected() *dom.Node {
	trigger, holder := o.triggers[0], o.holder()
	isItem := func(n *dom.Node) bool {
		return slices.ContainsFunc(slices.Concat(o.panels, o.concealed()), func(item *dom.Node) bool { return item.Holds(n) })
	}
	var best *dom.Node
	for _, edit := range o.Edits {
		n := o.nodes[edit.Node]
		if n == nil || n.Holds(trigger) || (holder.Holds(n) && !holder.Holds(trigger)) || isItem(n) {
			continue
		}
		// A page may have a second row for phones, which follows this one.
		found := n.Find(dom.Tagged(trigger.Tag))
		if found != nil && !trigger.Holds(found) && (best == nil || !dom.Around(found, trigger).Holds(dom.Around(best, trigger))) {
			best = found
		}
	}
	return best
}

// tabSetOf says which items each tab shows. It is nil where the presses are no set of choices.
func (m *marker) tabSetOf(members []*opening) *tabSet {
	var items, gone []*dom.Node
	for _, o := range members {
		items = append(items, o.concealed()...)
	}
	if items == nil {
		return nil
	}
	resting := dom.Without(members[0].holder().Elements(), func(n *dom.Node) bool { return !slices.Contains(items, n) })
	set := &tabSet{marker: m, tabs: []tab{{trigger: members[0].deselected(), items: resting, leftFor: members[0]}}}
	for _, o := range members {
		if set.addTwin(o) {
			continue
		}
		shown := dom.Without(o.panels, func(n *dom.Node) bool { return n.Parent != o.holder() })
		// A framework that has removed the first panel does not remove it again for the next tab.
		if !slices.ContainsFunc(shown, wasAdded) {
			gone = nil
		}
		gone = append(gone, o.concealed()...)
		kept := dom.Without(resting, func(n *dom.Node) bool { return slices.Contains(gone, n) })
		set.tabs = append(set.tabs, tab{trigger: o.triggers[0], items: slices.Concat(kept, shown), opening: o})
	}
	values := naming.NewScope(naming.Kebab)
	for i, t := range set.tabs {
		if t.trigger == nil || hasParts(t.trigger) || slices.ContainsFunc(t.items, isItem) {
			return nil
		}
		set.tabs[i].value = values.Take(valueOf(t.trigger.Words()), valueOf(t.trigger.FirstText()), fmt.Sprint("tab ", i+1))
	}
	set.group = m.newGroup()
	return set
}

// addTwin takes a press in a second row on a choice that the set has. The first twin also tells which is chosen there at rest.
func (s *tabSet) addTwin(o *opening) bool {
	at := slices.IndexFunc(s.tabs, func(t tab) bool { return t.opening != nil && t.trigger.Words() == o.triggers[0].Words() })
	if at < 0 || o.triggers[0].Words() == "" {
		return false
	}
	s.tabs[at].twins = append(s.tabs[at].twins, tab{trigger: o.triggers[0], opening: o})
	if resting := o.deselected(); resting != nil && resting != s.tabs[0].trigger && s.tabs[0].twins == nil {
		s.tabs[0].twins = []tab{{trigger: resting, leftFor: o}}
	}
	return true
}

// valueOf names a choice by its label, or gives "".
func valueOf(label string) string {
	if strings.EqualFold(label, "all") || label == "すべて" || label == "全て" {
		return "all"
	}
	return naming.OfText(label, false)
}

func isItem(n *dom.Node) bool { return partNamed(n, "Tabs") >= 0 || partNamed(n, "Filter") >= 0 }

// showing lists the tabs for which an item shows.
func (s *tabSet) showing(item *dom.Node) []tab {
	return dom.Without(s.tabs, func(t tab) bool { return !slices.Contains(t.items, item) })
}

func (s *tabSet) hasPanelEach() bool {
	return !slices.ContainsFunc(s.tabs, func(t tab) bool {
		return len(t.items) != 1 || len(s.showing(t.items[0])) > 1 || hasParts(t.items[0]) || t.twins != nil
	})
}

// inChosen holds inside the trigger of the chosen tab.
var inChosen = stateOf(`:is([aria-selected="true"] *, [aria-pressed="true"] *)`, "chosen", "not-chosen")

// editsFor are those that tell a tab's looks when it is chosen from those when it is not, and the state that they hold in.
func (s *tabSet) editsFor(t tab, n, part *dom.Node) ([]snapshot.Edit, state) {
	o, holds := t.opening, active.seenFrom(n, part)
	if n != part && part.Holds(n) {
		holds = inChosen
	}
	if o == nil {
		o, holds = t.leftFor, holds.reversed()
	}
	return dom.Without(o.Edits, func(edit snapshot.Edit) bool { return s.nodes[edit.Node] != n }), holds
}

// follow makes an element's looks depend on whether a part of the tab is active.
func (s *tabSet) follow(t tab, n, part *dom.Node) {
	edits, holds := s.editsFor(t, n, part)
	for _, edit := range edits {
		apply(n, edit, holds)
	}
}

func (s *tabSet) markTriggers(name string) (triggers []*dom.Node) {
	for _, choice := range s.tabs {
		for _, t := range append([]tab{choice}, choice.twins...) {
			for n := range t.trigger.All() {
				s.follow(t, n, t.trigger)
			}
			if len(t.trigger.Parent.Elements()) == 1 {
				s.follow(t, t.trigger.Parent, t.trigger)
			}
			markTrigger(t.trigger, s.group, name, prop("value", choice.value))
			t.trigger.Remove("aria-pressed")
		}
		triggers = append(triggers, choice.trigger)
	}
	return triggers
}

func (s *tabSet) markItem(t tab, item *dom.Node, name string, props ...dom.Prop) {
	s.follow(t, item, item)
	item.Remove("aria-labelledby", "tabindex", "data-state")
	if item.Attr("role") == "tabpanel" {
		item.Remove("role")
	}
	item.AddSwitch(active.off, "style", "display: none")
	item.AddPart(s.group, name, props...)
}

func (s *tabSet) markTabs() {
	for _, t := range s.tabs {
		s.markItem(t, t.items[0], "TabsContent", prop("value", t.value))
		if t.trigger.Parent.Is("li") {
			t.trigger.Parent.Set("role", "presentation")
		}
	}
	list := dom.Around(s.markTriggers("TabsTrigger")...)
	list.Remove("role")
	list.AddPart(s.group, "TabsList", prop("defaultValue", s.tabs[0].value))
}

// markFilter takes a set in which a choice shows several items, or an item belongs to several choices.
func (s *tabSet) markFilter() {
	for _, t := range s.tabs[1:] {
		for _, twin := range t.twins {
			twin.opening.dropAdded()
		}
	}
	for _, item := range s.tabs[1].opening.holder().Elements() {
		var tags []string
		tabs := s.showing(item)
		for _, t := range tabs {
			tags = append(tags, t.value)
		}
		if tags != nil {
			s.markItem(tabs[0], item, "FilterItem", prop("tags", strings.Join(tags, " ")))
		}
	}
	triggers := s.markTriggers("FilterTrigger")
	dom.Around(triggers...).Remove("role")
	triggers[0].AddProp("FilterTrigger", prop("defaultValue", s.tabs[0].value))
}
