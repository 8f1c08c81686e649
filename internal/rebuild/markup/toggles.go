package markup

import (
	"cmp"
	"maps"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

// toggle is a state of the tree as the project will have it.
type toggle struct {
	state    *pagetree.State
	kind     pagetree.StateKind
	triggers []*pagetree.Node
	panels   []*pagetree.Node
	deltas   map[*pagetree.Node]snapshot.Style
	// startsOpen is true where the page shows it open, so that the press closed it.
	startsOpen bool
	// root holds a toggle that keeps its own state. The others have a name, and tabs a set too.
	root      *pagetree.Node
	name, set string
	// pair is, for one that gets a root of its own making, the sibling before its panel. That root has the class group.
	pair  *pagetree.Node
	group string
}

func (t *toggle) stateID() string {
	if t == nil {
		return ""
	}
	return t.state.ID
}

// toggles makes one of each state that has a trigger, and one more for the tab that each set begins with.
func (p *page) toggles() (all []*toggle) {
	deltas := map[string]map[*pagetree.Node]snapshot.Style{}
	for _, n := range p.Nodes {
		for _, look := range n.Open {
			if deltas[look.State] == nil {
				deltas[look.State] = map[*pagetree.Node]snapshot.Style{}
			}
			if len(p.Styles[look.Style]) > 0 && !n.Is("html", "body") {
				deltas[look.State][n] = p.Styles[look.Style]
			}
		}
	}
	sets, setNames := map[*pagetree.Node]string{}, map[string]bool{}
	for i := range p.States {
		state := &p.States[i]
		t := &toggle{state: state, kind: state.Kind, triggers: p.nodes(state.Triggers), panels: p.nodes(state.Panels), deltas: deltas[state.ID]}
		if len(t.triggers) == 0 {
			continue
		}
		if state.Hover {
			p.openOnHover(t)
			continue
		}
		if t.kind == pagetree.Toggle {
			p.readAsClosing(t)
		}
		if t.kind == pagetree.Toggle || t.kind == pagetree.Navigation {
			all = append(all, t)
			continue
		}
		rest := t.confine()
		if list := t.triggers[0].Up.Closest(func(a *pagetree.Node) bool { return len(a.Elements()) > 1 }); t.kind == pagetree.Tab {
			if sets[list] == "" {
				sets[list] = tree.Unique(setNames, kebab, "tabs", append(nounsAround(list), tree.Words(state.Name, 2))...)
				all = append(all, p.firstTab(t, list, rest, sets[list])...)
			}
			t.set = sets[list]
		}
		all = append(all, t)
	}
	return all
}

func (p *page) nodes(ids []int) (nodes []*pagetree.Node) {
	for _, id := range ids {
		nodes = append(nodes, p.Nodes[id])
	}
	return nodes
}

// confine keeps the changes in and around the trigger and the panels, and returns the others:
// those of the sibling that closed when this one opened.
func (t *toggle) confine() (rest map[*pagetree.Node]snapshot.Style) {
	own := t.panels
	if t.kind != pagetree.Dialog {
		own = slices.Concat(t.triggers, t.panels)
	}
	scope := commonAncestor(slices.Concat(t.triggers, t.panels))
	rest = map[*pagetree.Node]snapshot.Style{}
	for n, delta := range t.deltas {
		if !slices.ContainsFunc(own, func(o *pagetree.Node) bool {
			return o.Holds(n) || (n.Holds(o) && scope.Holds(n) && (n != scope || t.kind != pagetree.Tab))
		}) {
			rest[n] = delta
			delete(t.deltas, n)
		}
	}
	return rest
}

// concealed lists the outermost nodes that a state's changes take out of sight.
func concealed(state string, deltas map[*pagetree.Node]snapshot.Style) []*pagetree.Node {
	var nodes []*pagetree.Node
	for n := range deltas {
		gone := slices.ContainsFunc(n.Open, func(look pagetree.OpenLook) bool { return look.State == state && look.Box == nil })
		if gone && cmp.Or(n.Desktop, n.Mobile) != nil {
			nodes = append(nodes, n)
		}
	}
	return outermost(nodes)
}

// readAsClosing takes a press that only hides the part beside its trigger for an accordion that starts open.
func (p *page) readAsClosing(t *toggle) {
	hidden := concealed(t.state.ID, t.deltas)
	if len(hidden) == 1 && len(t.triggers) == 1 && hidden[0].ID > t.triggers[0].ID && steps(t.triggers[0], hidden[0].Up) <= 2 {
		t.kind, t.panels, t.startsOpen = pagetree.Accordion, hidden, true
	}
}

// firstTab makes the toggle of the tab that was selected at rest, from how another one deselects it.
func (p *page) firstTab(other *toggle, list *pagetree.Node, deltas map[*pagetree.Node]snapshot.Style, set string) []*toggle {
	trigger := list.Find(func(d *pagetree.Node) bool {
		return d.Tag == other.triggers[0].Tag && d.Opens == "" && steps(d, list) == steps(other.triggers[0], list) && d.Box() != nil
	})
	if trigger == nil {
		return nil
	}
	state := *other.state
	state.Name = tree.Label(trigger)
	return []*toggle{{state: &state, kind: pagetree.Tab, triggers: []*pagetree.Node{trigger}, panels: concealed(state.ID, deltas), deltas: deltas, startsOpen: true, set: set}}
}

// canKeepOwnState reports whether the root is the toggle's alone, and the nearest above its trigger.
func (t *toggle) canKeepOwnState(scopes map[*pagetree.Node]int) bool {
	const reach = 3
	trigger := t.triggers[0]
	nearest := trigger.Closest(func(a *pagetree.Node) bool { return scopes[a] > 0 })
	isPlain := !t.root.Is("html", "body", "form", "a", "button") && (t.root.Opens == "" || t.root == trigger)
	return len(t.triggers) == 1 && scopes[t.root] == 1 && nearest == t.root && isPlain && steps(trigger, t.root) <= reach
}

// siblingBefore returns the element just before an accordion's panel, if the trigger and all that changes lie in those two.
func (t *toggle) siblingBefore() *pagetree.Node {
	if t.kind != pagetree.Accordion || len(t.panels) != 1 || len(t.triggers) != 1 || t.panels[0].Up.Is("ul", "ol", "tr", "tbody") {
		return nil
	}
	siblings := t.panels[0].Up.Elements()
	i := slices.Index(siblings, t.panels[0])
	if i < 1 || !siblings[i-1].Holds(t.triggers[0]) || t.deltas[t.panels[0].Up] != nil {
		return nil
	}
	return siblings[i-1]
}

// holders are the nodes that say whether the toggle is open, for those inside them to follow.
func (t *toggle) holders() []*pagetree.Node {
	if t.root != nil {
		return []*pagetree.Node{t.root}
	}
	return outermost(slices.AppendSeq(slices.Clone(t.triggers), maps.Keys(t.deltas)))
}

func commonAncestor(nodes []*pagetree.Node) *pagetree.Node {
	return nodes[0].Closest(func(a *pagetree.Node) bool {
		return !slices.ContainsFunc(nodes, func(n *pagetree.Node) bool { return !a.Holds(n) })
	})
}

// steps counts the levels from a node up to one of its ancestors.
func steps(n, ancestor *pagetree.Node) (count int) {
	for ; n != nil && n != ancestor; n = n.Up {
		count++
	}
	return count
}

// outermost returns, in document order, the nodes that lie in no other of them.
func outermost(nodes []*pagetree.Node) (tops []*pagetree.Node) {
	slices.SortFunc(nodes, func(a, b *pagetree.Node) int { return a.ID - b.ID })
	for _, n := range nodes {
		if len(tops) == 0 || !tops[len(tops)-1].Holds(n) {
			tops = append(tops, n)
		}
	}
	return tops
}
