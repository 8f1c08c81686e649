package tree

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

// addStates records what each press changed. Presses that show the same panel are one state.
func (b *builder) addStates() {
	for _, l := range []*load{b.desktop, b.mobile} {
		if l == nil {
			continue
		}
		for i, added := range l.nodes {
			if added.node != nil && l.isAdded(i) {
				added.node.Style = b.intern(slices.Concat(b.StyleOf(added.node), notDisplayed))
			}
		}
		ids := make([]string, len(l.States)+1) // by number
		for i, opened := range l.States {
			ids[i+1] = b.addState(l, opened, ids[opened.Within])
		}
	}
}

// before returns how a node is just before a state's press.
func (l *load) before(opened snapshot.Opened, node int) snapshot.Change {
	for within := opened.Within; within > 0; within = l.States[within-1].Within {
		changes := l.States[within-1].Changes
		if i := slices.IndexFunc(changes, func(c snapshot.Change) bool { return c.Node == node }); i >= 0 {
			return changes[i]
		}
	}
	n := l.Nodes[node]
	return snapshot.Change{Node: node, Style: n.Style, Hidden: n.Hidden || n.OpenedBy > 0}
}

func (b *builder) addState(l *load, opened snapshot.Opened, within string) string {
	trigger := l.nodes[opened.Trigger].node
	if trigger == nil || trigger.Up == nil {
		return ""
	}
	edits := l.editsOf(opened.Edits)
	// One button may fold a sidebar on a desktop, and open a drawer on a phone.
	if known := b.State(trigger.Opens); known != nil && (known.View == l.view.Name || slices.Equal(known.Edits, edits)) {
		return known.ID
	}
	state := pagetree.State{ID: fmt.Sprint("s", len(b.States)+1), View: l.view.Name, Triggers: []int{trigger.ID}, Within: within, Hover: opened.Hover}
	state.Delayed, state.Edits = opened.Delayed, edits
	if opened.Group > 0 {
		state.Group = fmt.Sprint(l.view.Name, "-", opened.Group)
	}
	changes := slices.DeleteFunc(slices.Clone(opened.Changes), func(c snapshot.Change) bool { return l.nodes[c.Node].node == nil })
	revealed := map[*pagetree.Node]bool{}
	for _, c := range changes {
		added := l.Nodes[c.Node].OpenedBy > 0
		revealed[l.nodes[c.Node].node] = l.before(opened, c.Node).Hidden && (!c.Hidden || added)
	}
	for _, c := range changes {
		if n := l.nodes[c.Node].node; revealed[n] && n.Up.Closest(func(a *pagetree.Node) bool { return revealed[a] }) == nil {
			state.Panels = append(state.Panels, n.ID)
		}
	}
	slices.Sort(state.Panels)
	if same := b.stateShowing(state.Panels); same != nil && trigger.Opens == "" && b.showsSame(same, &state, revealed) {
		same.Triggers, trigger.Opens = append(same.Triggers, trigger.ID), same.ID
		return same.ID
	}
	for _, id := range state.Panels {
		b.Nodes[id].OpenedBy = cmp.Or(b.Nodes[id].OpenedBy, state.ID)
	}
	for _, c := range changes {
		if n := l.nodes[c.Node].node; !b.closesParent(l, opened, c) {
			n.Open = append(n.Open, pagetree.OpenLook{State: state.ID, Style: b.openStyle(l, opened, c), Box: boxOf(c.Box, c.Hidden)})
		}
	}
	b.States, trigger.Opens = append(b.States, state), cmp.Or(trigger.Opens, state.ID)
	return state.ID
}

// editsOf names the edited nodes by their IDs.
func (l *load) editsOf(recorded []snapshot.Edit) (edits []snapshot.Edit) {
	for _, edit := range recorded {
		if edit.Node >= 0 && edit.Node < len(l.nodes) && l.nodes[edit.Node].node != nil {
			edit.Node = l.nodes[edit.Node].node.ID
			edits = append(edits, edit)
		}
	}
	return edits
}

// closesParent reports whether a change only undoes the state around this one, as when a menu's item opens a dialog.
func (*builder) closesParent(l *load, opened snapshot.Opened, c snapshot.Change) bool {
	resting := l.Nodes[c.Node]
	return opened.Within > 0 && resting.OpenedBy == 0 && c.Style == resting.Style && c.Hidden == resting.Hidden
}

// openStyle is what a change does to a node's style.
func (b *builder) openStyle(l *load, opened snapshot.Opened, c snapshot.Change) int {
	before, after := l.Styles[l.before(opened, c.Node).Style], l.Styles[c.Style]
	if l.isAdded(c.Node) {
		before = slices.Concat(after, notDisplayed)
	} else if c.Removed {
		after = slices.Concat(before, notDisplayed)
	}
	return b.intern(pagetree.Difference(before, after))
}

// isAdded tells the outermost element of what a press added to the document.
func (l *load) isAdded(node int) bool {
	n := l.Nodes[node]
	return node > 0 && n.OpenedBy > 0 && l.Nodes[n.Parent].OpenedBy != n.OpenedBy && n.Tag != snapshot.TagText
}

func (b *builder) stateShowing(panels []int) *pagetree.State {
	for i := range slices.Backward(b.States) {
		if len(panels) > 0 && slices.Contains(b.States[i].Panels, panels[0]) {
			return &b.States[i]
		}
	}
	return nil
}

// showsSame reports whether two presses that share a panel open one thing. A library may fill one dialog anew
// for each trigger, and the buttons of a filter share some of their items.
func (b *builder) showsSame(known, next *pagetree.State, revealed map[*pagetree.Node]bool) bool {
	first, second := b.Nodes[known.Triggers[0]], b.Nodes[next.Triggers[0]]
	if first == second || (rowOf(first) != nil && rowOf(first) == rowOf(second) && !slices.Equal(known.Panels, next.Panels)) {
		return false
	}
	var had, has strings.Builder
	for _, n := range b.Nodes {
		if !n.Added || n.Up.Added || !slices.ContainsFunc(next.Panels, func(id int) bool { return b.Nodes[id].Holds(n) }) {
			continue
		}
		const enough = 200
		if revealed[n] {
			has.WriteString(n.Words(enough))
		} else if slices.ContainsFunc(n.Open, func(look pagetree.OpenLook) bool { return look.State == known.ID }) {
			had.WriteString(n.Words(enough))
		}
	}
	return has.Len() == 0 || had.String() == has.String()
}

// addOverlays makes a state of each dialog that was taken off the page for its picture.
func (b *builder) addOverlays() {
	for _, n := range b.Nodes {
		if n.Up == nil || !n.Has(overlayMark) || n.Up.Closest(func(a *pagetree.Node) bool { return a.Has(overlayMark) }) != nil {
			continue
		}
		shown := b.StyleOf(n)
		n.Style = b.intern(slices.Concat(shown, notDisplayed))
		if n.Words(10) == "" {
			continue // a backdrop
		}
		n.OpenedBy = fmt.Sprint("s", len(b.States)+1)
		n.Open = append(n.Open, pagetree.OpenLook{State: n.OpenedBy, Style: b.intern(pagetree.Difference(b.StyleOf(n), shown))})
		b.States = append(b.States, pagetree.State{ID: n.OpenedBy, Kind: pagetree.Dialog, View: snapshot.Desktop, Panels: []int{n.ID}})
	}
}

const overlayMark = "data-esb-overlay"

// opening is a state with its nodes at hand.
type opening struct {
	*builder
	state   *pagetree.State
	trigger *pagetree.Node
	panels  []*pagetree.Node
}

// stateRules decide a state's kind. The first that holds wins.
var stateRules = []struct {
	kind  pagetree.StateKind
	holds func(opening) bool
}{
	{pagetree.Tab, opening.selectsTab},
	{pagetree.Tab, opening.choosesItems},
	{pagetree.Toggle, opening.showsLittle},
	{pagetree.Navigation, opening.isPhoneMenu},
	{pagetree.Dialog, opening.coversPage},
	{pagetree.Menu, opening.floats},
	{pagetree.Accordion, func(opening) bool { return true }},
}

func (b *builder) nameStates() {
	for i := range b.States {
		o := opening{builder: b, state: &b.States[i]}
		for _, id := range o.state.Panels {
			o.panels = append(o.panels, b.Nodes[id])
		}
		if len(o.state.Triggers) == 0 {
			o.state.Name = cmp.Or(Heading(o.panels[0]), o.panels[0].Words(40))
			continue
		}
		o.trigger = b.Nodes[o.state.Triggers[0]]
		for _, rule := range stateRules {
			if rule.holds(o) {
				o.state.Kind = rule.kind
				break
			}
		}
		o.state.Name = cmp.Or(Label(o.trigger), Noun(o.trigger), string(o.state.Kind))
		if o.state.Kind == pagetree.Dialog {
			o.state.Name = cmp.Or(Heading(o.panels[0]), o.state.Name)
		}
	}
}

var tabClass = regexp.MustCompile(`(?i)(^|[-_ ])tabs?([-_ ]|$)`)

func (o opening) selectsTab() bool {
	toggle := o.trigger.Attrs["data-toggle"] + o.trigger.Attrs["data-bs-toggle"]
	named := tabClass.MatchString(o.trigger.Attrs["class"]+" "+o.trigger.Up.Attrs["class"]) && !o.floats()
	return len(o.panels) > 0 && (o.trigger.Role == "tab" || toggle == "tab" || toggle == "pill" || named) && !o.unfolds()
}

// unfolds tells an accordion that calls its heads tabs: the panel is under its own head, and no other makes way.
func (o opening) unfolds() bool {
	siblings := o.trigger.Up.Elements()
	next := slices.Index(siblings, o.trigger) + 1
	makesWay := func(n *pagetree.Node) bool {
		return !o.trigger.Holds(n) && n.Box() != nil && n.HidesIn(o.state.ID)
	}
	return next < len(siblings) && slices.Contains(o.panels, siblings[next]) && !slices.ContainsFunc(o.Nodes, makesWay)
}

// showsLittle is true where a press rearranges the page, or only swaps its own icon.
func (o opening) showsLittle() bool {
	return !slices.ContainsFunc(o.panels, func(panel *pagetree.Node) bool {
		return !o.trigger.Holds(panel) || o.positioned(panel, "absolute", "fixed")
	}) || !o.anyInside(func(n *pagetree.Node) bool { return n.Role != "" || strings.TrimSpace(n.Text) != "" })
}

func (o opening) anyInside(test func(*pagetree.Node) bool) bool {
	return slices.ContainsFunc(o.panels, func(panel *pagetree.Node) bool { return panel.Find(test) != nil })
}

func (o opening) isPhoneMenu() bool {
	links := 0
	o.anyInside(func(n *pagetree.Node) bool {
		if n.Role == "link" {
			links++
		}
		return false
	})
	const headerHeight = 200
	return o.state.View == snapshot.Mobile && o.state.Within == "" && o.trigger.Mobile != nil && o.trigger.Mobile.Y < headerHeight && links >= 2 && !o.floatsSmall()
}

func (o opening) coversPage() bool {
	declared := o.anyInside(func(n *pagetree.Node) bool { return n.Role == "dialog" || n.Role == "alertdialog" })
	return !o.floatsSmall() && (declared || slices.ContainsFunc(o.panels, func(n *pagetree.Node) bool { return o.positioned(n, "fixed") }))
}

// floatsSmall tells a popover, which may be fixed and call itself a dialog too.
func (o opening) floatsSmall() bool {
	const large = 600
	tall := func(n *pagetree.Node) bool { return n.Box() != nil && n.Box().Height >= large }
	modal := func(n *pagetree.Node) bool { return n.Is("dialog") || n.Attrs["aria-modal"] == "true" }
	popup := o.state.View == snapshot.Desktop || o.trigger.Has("aria-haspopup")
	return popup && o.floats() && !slices.ContainsFunc(o.panels, tall) && !o.anyInside(modal)
}

func (o opening) floats() bool {
	return slices.ContainsFunc(o.panels, func(n *pagetree.Node) bool {
		only := n.Elements()
		return o.positioned(n, "absolute", "fixed") || (len(only) == 1 && o.positioned(only[0], "absolute", "fixed"))
	})
}

func (o opening) positioned(n *pagetree.Node, values ...string) bool {
	style, width := o.StyleOf(n), o.DesktopWidth
	if o.state.View == snapshot.Mobile {
		width = o.MobileWidth
	}
	for _, look := range n.Open {
		if look.State == o.state.ID {
			style = slices.Concat(style, o.Styles[look.Style])
		}
	}
	return slices.Contains(values, pagetree.Value(style, width, "position"))
}
