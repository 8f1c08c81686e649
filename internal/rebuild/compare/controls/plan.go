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

// Control is a recorded state, with the way to it.
type Control struct {
	state *pagetree.State
	// steps are the controls to work, from the outermost to its own.
	steps []step
	// moved is true in a window that it was not recorded in.
	moved bool
	// words are the texts of its panels.
	words map[string]bool
}

type step struct {
	name  string
	mark  mark
	hover bool
}

// Key is the same for a control that several screens share.
func (c *Control) Key() string {
	own := c.steps[len(c.steps)-1].mark
	return fmt.Sprint(c.state.Kind, c.state.Name, len(c.steps), own.Box.X, own.Box.Y, len(c.words))
}

// IsNavigation reports whether it is the menu of a phone.
func (c *Control) IsNavigation() bool { return c.state.Kind == pagetree.Navigation }

// Plan lists the controls to press in a view: snapshot.Desktop, snapshot.Mobile or a further width. What was recorded
// there is pressed. So is a desktop's menu or dialog in any view, since it must find its place at each width.
func Plan(tree *pagetree.Tree, view string) (plan []*Control) {
	for i := range tree.States {
		state := &tree.States[i]
		floats := slices.Contains([]pagetree.StateKind{pagetree.Menu, pagetree.Dialog, pagetree.Navigation}, state.Kind)
		c := &Control{state: state, moved: state.View != view, steps: stepsTo(tree, state, view), words: panelWords(tree, state)}
		if len(c.steps) > 0 && (!c.moved || floats && state.View == snapshot.Desktop) {
			plan = append(plan, c)
		}
	}
	// A tab cannot be closed again, and may hide other controls.
	rank := func(c *Control) int { return slices.Index([]bool{!c.leavesTabOpen(tree), true}, true) }
	slices.SortStableFunc(plan, func(a, b *Control) int { return cmp.Compare(rank(a), rank(b)) })
	return plan
}

func (c *Control) leavesTabOpen(tree *pagetree.Tree) bool {
	outer := tree.State(c.state.Within)
	return c.state.Kind == pagetree.Tab || outer != nil && outer.Kind == pagetree.Tab
}

// stepsTo is empty for a state that a visitor cannot open in a view.
func stepsTo(tree *pagetree.Tree, state *pagetree.State, view string) (steps []step) {
	const deepest = 4
	for ; state != nil && len(steps) < deepest; state = tree.State(state.Within) {
		if len(state.Triggers) == 0 || state.Hover && view == snapshot.Mobile {
			return nil
		}
		n := tree.Nodes[state.Triggers[0]]
		box := boxIn(n, state, view)
		if box == nil {
			return nil
		}
		m := mark{
			Box:   looks.Rect{X: float64(box.X), Y: float64(box.Y), W: float64(box.Width), H: float64(box.Height)},
			Label: cmp.Or(n.Words(80), n.Name), Tag: n.Tag, Classes: n.Attrs["class"],
		}
		steps = slices.Insert(steps, 0, step{state.Name, m, state.Hover})
	}
	return steps
}

// boxIn is where a state's trigger was seen.
func boxIn(n *pagetree.Node, state *pagetree.State, view string) *blueprint.Box {
	for _, look := range n.Open {
		if look.State == state.Within && look.Box != nil {
			return look.Box
		}
	}
	switch {
	case state.Within != "":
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
