package controls

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/content"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/looks"
)

// Control is a recorded state or behaviour, with the way to it.
type Control struct {
	// kind is a pagetree.StateKind or BehaviourKind.
	kind string
	// steps are the controls to work, from the outermost to its own.
	steps []step
	// moved is true in a window that it was not recorded in.
	moved bool

	// A state has panels with these words, or else only hides something.
	hasPanels bool
	words     map[string]bool
	inTab     bool
	// isList is true for a select that a script drew. The browser's own does as well.
	isList bool

	// A behaviour has an effect. With scroll, the page is scrolled that far and nothing is pressed.
	effect *effect
	scroll int
}

type step struct {
	name  string
	mark  mark
	hover bool
}

func (c *Control) own() *step { return &c.steps[len(c.steps)-1] }

func (c *Control) is(kinds ...pagetree.StateKind) bool {
	return slices.Contains(kinds, pagetree.StateKind(c.kind))
}

// Key is the same for a control that several screens share.
func (c *Control) Key() string {
	own := c.own().mark
	return fmt.Sprint(c.kind, own.Label, len(c.steps), own.Box.X, own.Box.Y, len(c.words))
}

// IsNavigation reports whether it is the menu of a phone.
func (c *Control) IsNavigation() bool { return c.is(pagetree.Navigation) }

// Plan lists the controls to work in a view: snapshot.Desktop, snapshot.Mobile or a further width. What was recorded
// there is worked. So is a desktop's menu or dialog in any view, since it must find its place at each width.
func Plan(tree *pagetree.Tree, view string) (plan []*Control) {
	for i := range tree.States {
		state, outer := &tree.States[i], tree.State(tree.States[i].Within)
		c := &Control{kind: string(state.Kind), moved: state.View != view, steps: stepsTo(tree, state, view)}
		c.hasPanels, c.words, c.inTab = len(state.Panels) > 0, panelWords(tree, state), outer != nil && outer.Kind == pagetree.Tab
		c.isList = slices.ContainsFunc(state.Panels, func(id int) bool {
			return tree.Nodes[id].Find(func(n *pagetree.Node) bool { return n.Attrs["role"] == "option" }) != nil
		})
		floats := c.is(pagetree.Menu, pagetree.Dialog, pagetree.Navigation)
		if len(c.steps) > 0 && (!c.moved || floats && state.View == snapshot.Desktop) {
			plan = append(append(plan, c), c.closing(tree, state)...)
		}
	}
	plan = append(plan, behaviours(tree, view)...)
	slices.SortStableFunc(plan, func(a, b *Control) int { return cmp.Compare(a.turn(), b.turn()) })
	return plan
}

// closing is the press on a phone menu's own close button, if it has one.
func (c *Control) closing(tree *pagetree.Tree, state *pagetree.State) []*Control {
	if c.moved || !c.is(pagetree.Navigation) {
		return nil
	}
	for _, id := range state.Closers {
		n := tree.Nodes[id]
		const button = 120 // a backdrop is wider
		if box := boxIn(n, state.ID, state.View); box != nil && box.Width < button {
			return []*Control{{kind: kindClose, steps: append(slices.Clone(c.steps), step{name: "close", mark: markOf(n, box)})}}
		}
	}
	return nil
}

const kindClose = "close"

// turn puts last what cannot be undone: a tab may hide other controls, and a theme changes all of them.
func (c *Control) turn() int {
	switch {
	case c.kind == string(pagetree.ThemeSwitch):
		return 3
	case c.is(pagetree.Tab) || c.inTab:
		return 2
	case c.effect != nil:
		return 1
	}
	return 0
}

// stepsTo is empty for a state that a visitor cannot open in a view.
func stepsTo(tree *pagetree.Tree, state *pagetree.State, view string) (steps []step) {
	const deepest = 4
	for ; state != nil && len(steps) < deepest; state = tree.State(state.Within) {
		if len(state.Triggers) == 0 || state.Hover && view == snapshot.Mobile {
			return nil
		}
		n := tree.Nodes[state.Triggers[0]]
		box := boxIn(n, state.Within, view)
		if box == nil {
			return nil
		}
		steps = slices.Insert(steps, 0, step{state.Name, markOf(n, box), state.Hover})
	}
	return steps
}

// markOf describes a node. box may be nil.
func markOf(n *pagetree.Node, box *blueprint.Box) mark {
	m := mark{Label: cmp.Or(n.Words(80), n.Name), Tag: n.Tag, Classes: n.Attrs["class"]}
	if box != nil {
		m.Box = looks.Rect{X: float64(box.X), Y: float64(box.Y), W: float64(box.Width), H: float64(box.Height)}
	}
	return m
}

// boxIn is where a trigger was seen. within is the state that shows it, if any.
func boxIn(n *pagetree.Node, within, view string) *blueprint.Box {
	for _, look := range n.Open {
		if look.State == within && look.Box != nil {
			return look.Box
		}
	}
	switch {
	case within != "":
		return n.Box()
	case view == snapshot.Mobile:
		return n.Mobile
	}
	return n.Desktop
}

func panelWords(tree *pagetree.Tree, state *pagetree.State) map[string]bool {
	words := map[string]bool{}
	for _, panel := range state.Panels {
		for n := range tree.Nodes[panel].All() {
			for _, text := range []string{n.Text, n.MobileText} {
				if key := content.Key(text); key != "" {
					words[key] = true
				}
			}
		}
	}
	return words
}
