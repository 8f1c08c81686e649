package observe

import (
	"errors"
	"strings"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

// TreeMethod is the method of the fact that vouches for a screen's tree.json.
const TreeMethod = "page-tree"

var pageTree = define(TreeMethod, blueprint.SectionScreens, ofWhole(func(s *Source) (summary blueprint.Tree, _ error) {
	t, err := s.tree()
	if err != nil {
		return summary, err
	}
	data, err := t.Encode()
	summary = blueprint.Tree{Hash: snapshot.Hash(data), SnapshotID: s.id, Nodes: len(t.Nodes), MissingTexts: len(t.Missing)}
	for _, n := range t.Nodes {
		if n.IsText() && n.Box() != nil {
			summary.Texts++
		}
	}
	for _, state := range t.States {
		opened := blueprint.ScreenState{ID: state.ID, Kind: string(state.Kind), Name: state.Name, View: state.View}
		if len(state.Triggers) > 0 {
			opened.Trigger = t.Nodes[state.Triggers[0]].Box()
		}
		for _, id := range state.Panels {
			opened.Words = clip(opened.Words+" "+t.Nodes[id].Words(2*labelLength), 2*labelLength)
		}
		summary.States = append(summary.States, opened)
	}
	return summary, err
}))

// buildTree returns a render's masked tree.
func (s *Source) buildTree() (*pagetree.Tree, error) {
	if s.render == nil {
		return nil, errNothing
	}
	t, err := tree.Build(s.store, s.render)
	if errors.Is(err, tree.ErrNone) {
		return nil, errNothing
	} else if err != nil {
		return nil, err
	}
	tree.Mask(t)
	return t, nil
}

// placed identifies an element across the layout and the tree.
type placed struct {
	tag, class string
	box        blueprint.Box
}

// repeat is the items of one component that stand side by side.
type repeat struct {
	component *pagetree.Component
	items     []*pagetree.Node
}

// repeats finds the tree's components among the page's elements, by the first item of each group.
func (v *surveyor) repeats(t *pagetree.Tree) map[*html.Node]*repeat {
	elements := map[placed]*html.Node{}
	for n := range v.elements(v.body) {
		if at := (placed{n.Data, strings.TrimSpace(v.looks[n].Attrs["class"]), coarse(v.box(n))}); elements[at] == nil {
			elements[at] = n
		}
	}
	found := map[*html.Node]*repeat{}
	for i := range t.Components {
		component, groups := &t.Components[i], map[*pagetree.Node]*repeat{}
		for _, id := range component.Nodes {
			item := t.Nodes[id]
			if item.Desktop == nil {
				continue
			}
			row := item.Up
			for row.Up != nil && len(row.Elements()) == 1 {
				row = row.Up
			}
			if group := groups[row]; group != nil && component.Name != "Card" && component.Kind != "chart" {
				group.items = append(group.items, item)
			} else if n := elements[placed{item.Tag, strings.TrimSpace(item.Attrs["class"]), coarse(item.Desktop)}]; n != nil {
				groups[row] = &repeat{component, []*pagetree.Node{item}}
				found[n] = groups[row]
			}
		}
	}
	return found
}

// coarse keeps a box's place, without what two ways of measuring may round differently.
func coarse(b *blueprint.Box) blueprint.Box { return blueprint.Box{X: b.X / 2, Y: b.Y / 2} }

// span is the box around the items in one view.
func (r *repeat) span(view func(*pagetree.Node) *blueprint.Box) (all *blueprint.Box) {
	for _, item := range r.items {
		switch b := view(item); {
		case b == nil:
		case all == nil:
			all = new(*b)
		default:
			right, bottom := max(all.X+all.Width, b.X+b.Width), max(all.Y+all.Height, b.Y+b.Height)
			all.X, all.Y = min(all.X, b.X), min(all.Y, b.Y)
			all.Width, all.Height = right-all.X, bottom-all.Y
		}
	}
	return all
}

// maxTreeComponents is how many a page with a tree lists. tree.json has them all.
const maxTreeComponents = 80

// treeComponents lists the tree's components in document order. Forms, tables and
// their like keep the counts and names that the markup gives.
func (v *surveyor) treeComponents(t *pagetree.Tree) (list []blueprint.Element) {
	repeats := v.repeats(t)
	marked := map[string]blueprint.Element{}
	for _, e := range v.markedComponents() {
		if e.Role != "card" && e.Role != "list" && e.Role != "chart" {
			marked[e.Tag+" "+e.Locator] = e
		}
	}
	for n := range v.body.Descendants() {
		r := repeats[n]
		if n.Type != html.ElementNode || len(list) == maxTreeComponents || (r == nil && !mayBeMarked(n)) {
			continue
		}
		e, isMarked := marked[n.Data+" "+v.locator(n)]
		switch {
		case isMarked:
		case r == nil || r.component.Kind == "menu" || n.Data == "tr":
			continue
		default:
			e = v.describe(n, "c", 0, r.component.Kind, boxStyle)
			if e.Name = tree.Heading(r.items[0]); e.Role != "chart" {
				e.Count = len(r.items)
			}
			if len(r.items) > 1 || e.Name == "" {
				e.Name = v.caption(n.Parent)
			}
			e.Desktop = r.span(func(n *pagetree.Node) *blueprint.Box { return n.Desktop })
			e.Mobile = r.span(func(n *pagetree.Node) *blueprint.Box { return n.Mobile })
		}
		if e.ID = elementID("c", len(list)); r != nil {
			e.Component = r.component.Name
		}
		list = append(list, e)
	}
	return list
}

// mayBeMarked spares most elements the making of a locator.
func mayBeMarked(n *html.Node) bool {
	return htmltree.Is(n, "form", "table", "dialog", "nav", "ul", "ol") || htmltree.Has(n, "role") || named(n, "modal")
}
