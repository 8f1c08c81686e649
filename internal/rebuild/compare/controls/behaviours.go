package controls

import (
	"math"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/compare/looks"
)

// propertyScroll is that of a page whose pinned parts do not change as the original's do when it is scrolled.
const propertyScroll = "on-scroll"

// effect is what working a control that opens nothing should do.
type effect struct {
	// happens tells it from the original's attempt, and matches from the rebuild's beside that.
	happens func(model *attempt) bool
	matches func(model, a *attempt) bool
	// property and expected go into the difference.
	property, expected string
}

// effects leaves out what appears on scrolling, which the looks cover, and charts.
var effects = map[pagetree.BehaviourKind]effect{
	pagetree.Slides: {
		func(model *attempt) bool { return len(model.Shown) > 0 },
		func(_, a *attempt) bool { return len(a.Shown) > 0 },
		propertyDead, "another slide",
	},
	pagetree.Sorting: {
		func(model *attempt) bool { return len(model.Shown)+model.Moved > 0 },
		func(_, a *attempt) bool { return len(a.Shown)+a.Moved > 0 },
		propertyDead, "the rows in another order",
	},
	pagetree.Pages: {
		func(model *attempt) bool { return len(model.Shown) > 0 },
		func(model, a *attempt) bool { return 2*len(a.Shown) >= len(model.Shown) },
		propertyDead, "the next rows",
	},
	pagetree.ThemeSwitch: {
		func(model *attempt) bool { return math.Abs(model.Lightened) > 0.2 },
		func(model, a *attempt) bool { return a.Lightened/model.Lightened > 0.6 },
		propertyDead, "the other theme",
	},
	pagetree.OnScroll: {
		func(model *attempt) bool { return len(model.scrolled.come())+len(model.scrolled.gone()) > 0 },
		func(model, a *attempt) bool { return model.scrolled.keptIn(a.scrolled.After) >= 0.7 },
		propertyScroll, "a change",
	},
}

// behaviours lists those to try in a view: all on the desktop, and a slider on the phone too.
func behaviours(tree *pagetree.Tree, view string) (plan []*Control) {
	for _, b := range tree.Behaviours {
		effect, known := effects[b.Kind]
		if !known || view != snapshot.Desktop && (view != snapshot.Mobile || b.Kind != pagetree.Slides) {
			continue
		}
		triggers := b.Nodes
		switch {
		case b.Slider != nil:
			triggers = slices.Concat(b.Slider.Next, b.Slider.Dots[min(1, len(b.Slider.Dots)):])
		case b.Paging != nil:
			triggers = nil
			if second := tree.Nodes[b.Paging.Pager].Find(func(n *pagetree.Node) bool { return n.Is("a", "button") && n.Words(2) == "2" }); second != nil {
				triggers = []int{second.ID}
			}
		case b.Kind == pagetree.Sorting: // the first column is often sorted already
			triggers = triggers[min(1, len(triggers)-1):]
		}
		for _, id := range triggers {
			n := tree.Nodes[id]
			c := &Control{kind: string(b.Kind), effect: &effect, moved: view != snapshot.Desktop}
			if b.Kind == pagetree.OnScroll {
				const wellPast = 300
				c.scroll = b.After + wellPast
			}
			if box := boxIn(n, "", view); box != nil || c.scroll > 0 {
				c.steps = []step{{name: strings.TrimSpace(string(b.Kind) + " " + n.Attrs["class"]), mark: markOf(n, box)}}
				plan = append(plan, c)
				break
			}
		}
	}
	return plan
}

// paint is a text or a fill that is pinned to the window.
type paint struct {
	Text bool       `json:"text"`
	Box  looks.Rect `json:"box"`
	// RGBA are from 0 to 1.
	RGBA [4]float64 `json:"rgba"`
}

func (p paint) isLike(o paint) bool {
	const near, sameColour = 24, 0.15
	for i := range p.RGBA {
		if math.Abs(p.RGBA[i]-o.RGBA[i]) > sameColour {
			return false
		}
	}
	if p.Text {
		return o.Text && math.Abs(p.Box.Y-o.Box.Y) <= near && offset(p.Box, o.Box) <= 4*near // other words push it along
	}
	return !o.Text && offset(p.Box, o.Box) <= near && math.Abs(p.Box.H-o.Box.H) <= near/2 && p.Box.W < 2*o.Box.W && o.Box.W < 2*p.Box.W
}

// scrolled is what is pinned at the top of a page, and further down.
type scrolled struct {
	Before []paint `json:"before"`
	After  []paint `json:"after"`
}

func notIn(these, others []paint) []paint {
	return slices.DeleteFunc(slices.Clone(these), func(p paint) bool { return slices.ContainsFunc(others, p.isLike) })
}

func (s scrolled) come() []paint { return notIn(s.After, s.Before) }
func (s scrolled) gone() []paint { return notIn(s.Before, s.After) }

// keptIn is the share of the changes that another scrolled page has too. They weigh by their width.
func (s scrolled) keptIn(other []paint) float64 {
	width := func(paints []paint) (sum float64) {
		for _, p := range paints {
			sum += p.Box.W
		}
		return sum
	}
	come, gone := s.come(), s.gone()
	return (width(come) - width(notIn(come, other)) + width(notIn(gone, other))) / (width(come) + width(gone))
}
