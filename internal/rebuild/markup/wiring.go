package markup

import (
	"fmt"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tailwind"
)

// wiring says which nodes of a page take part in which toggles.
type wiring struct {
	roots, pairs, triggers, holders, closers map[*pagetree.Node]*toggle
	looks                                    map[*pagetree.Node][]tailwind.Opened
	// closed replaces the style of a node that the page shows open.
	closed map[*pagetree.Node]snapshot.Style
	groups map[*pagetree.Node][]string
}

func (w *wiring) styleOf(p *page, n *pagetree.Node) snapshot.Style {
	if style, ok := w.closed[n]; ok {
		return style
	}
	return p.StyleOf(n)
}

func (p *page) wire() {
	type byNode = map[*pagetree.Node]*toggle
	p.wiring = wiring{byNode{}, byNode{}, byNode{}, byNode{}, byNode{}, map[*pagetree.Node][]tailwind.Opened{}, map[*pagetree.Node]snapshot.Style{}, map[*pagetree.Node][]string{}}
	toggles := p.toggles()
	scopes := map[*pagetree.Node]int{}
	for _, t := range toggles {
		if t.kind == pagetree.Menu || t.kind == pagetree.Accordion {
			t.root = commonAncestor(slices.Concat(t.triggers, t.panels))
			scopes[t.root]++
		}
	}
	for _, t := range toggles {
		if t.root != nil && !t.canKeepOwnState(scopes) {
			t.root, t.pair = nil, t.siblingBefore()
		}
	}
	// Outer ones come first, so that inner ones name their groups apart from them.
	slices.SortStableFunc(toggles, func(a, b *toggle) int { return steps(a.holders()[0], nil) - steps(b.holders()[0], nil) })
	taken := map[string]bool{}
	for _, t := range toggles {
		p.connect(t, taken)
	}
}

// connect gives a toggle's nodes their parts in it.
func (p *page) connect(t *toggle, taken map[string]bool) {
	w := &p.wiring
	holders := t.holders()
	own, group := "data-open", "group-data-open/"
	switch isNative := t.triggers[0].Is("summary"); {
	case isNative:
		holders, own, group = []*pagetree.Node{t.triggers[0].Up}, "open", "group-open/"
	case t.root != nil:
		w.roots[t.root] = t
	case t.pair != nil:
		holders, w.pairs[t.pair], t.group = []*pagetree.Node{t.pair, t.panels[0]}, t, "group/item"
	default:
		if holders = p.freeHolders(t, holders); holders == nil {
			return
		}
		p.share(t, holders, taken)
	}
	for _, trigger := range t.triggers {
		if !trigger.Is("summary") {
			w.triggers[trigger] = t
		}
	}
	for _, holder := range holders {
		name, used := string(t.kind), false
		for holder.Closest(func(a *pagetree.Node) bool { return slices.Contains(w.groups[a], "group/"+name) }) != nil {
			name = "sub" + name
		}
		if t.pair != nil {
			name = "item"
		}
		for n := range holder.All() {
			delta, variant := t.deltas[n], group+name
			if delta == nil {
				continue
			}
			if (n == holder && t.pair == nil) || w.triggers[n] == t {
				variant = own
			}
			if used = used || variant != own; t.startsOpen {
				open := w.styleOf(p, n)
				w.closed[n] = slices.Concat(open, delta)
				delta = pagetree.Difference(w.closed[n], open)
			}
			w.looks[n] = append(w.looks[n], tailwind.Opened{Variant: variant, Delta: delta})
		}
		if used && t.pair == nil {
			w.groups[holder] = append(w.groups[holder], "group/"+name)
		}
	}
}

// hoverVariants are by the levels from a node up to the one under the pointer.
var hoverVariants = []string{"hover", "parent-hover", "grandparent-hover", "ancestor-hover"}

// openOnHover leaves to CSS what a script of the site's does under the pointer. The trigger stays a link.
func (p *page) openOnHover(t *toggle) {
	item := commonAncestor(slices.Concat(t.triggers, t.panels))
	for n, delta := range t.deltas {
		if levels := steps(n, item); item.Holds(n) && levels < len(hoverVariants) {
			p.wiring.looks[n] = append(p.wiring.looks[n], tailwind.Opened{Variant: hoverVariants[levels], Delta: delta})
		}
	}
}

var ordinals = strings.Fields("first second third fourth fifth sixth seventh eighth")

// share names a toggle whose parts lie apart.
func (p *page) share(t *toggle, holders []*pagetree.Node, taken map[string]bool) {
	w := &p.wiring
	holders = slices.DeleteFunc(slices.Clone(holders), func(n *pagetree.Node) bool { return slices.Contains(t.triggers, n) })
	noun := p.stateNoun(t.state)
	if t.kind == pagetree.Toggle && len(holders) > 0 && hasSidebarShape(holders[0], p.Tree) {
		noun = "sidebar"
	}
	if t.kind == pagetree.Tab && noun == string(t.kind) { // its label has no Latin words
		item := t.triggers[0].Closest(func(a *pagetree.Node) bool { return a.Up == nil || len(a.Up.Elements()) > 1 })
		if place := slices.Index(item.Up.Elements(), item); place < len(ordinals) {
			noun = ordinals[place] + " " + noun
		}
	}
	words := tree.Unique(taken, strings.TrimSpace, noun, nounsAround(t.triggers[0])...)
	entry := ToggleEntry{Kind: t.kind, StartsOpen: t.startsOpen, Set: t.set}
	t.name = p.Toggles.name(fmt.Sprint(words, " ", entry.Set, " ", t.startsOpen), entry, kebab, words)
	for _, n := range holders {
		w.holders[n] = t
	}
	if t.kind == pagetree.Dialog || t.kind == pagetree.Navigation {
		for _, panel := range t.panels {
			for n := range panel.All() {
				if isCloser(n) {
					w.closers[n] = t
				}
			}
		}
	}
}

// freeHolders moves each holder up to a box that has no other job. It returns nil if there
// is none, or if the toggle is only a second button for an earlier one, as a sidebar may have.
func (p *page) freeHolders(t *toggle, holders []*pagetree.Node) (free []*pagetree.Node) {
	w := &p.wiring
	for _, n := range holders {
		if earlier := w.holders[n]; earlier != nil && earlier.kind == pagetree.Toggle && t.kind == pagetree.Toggle {
			w.triggers[t.triggers[0]] = earlier
			return nil
		}
	}
	isFree := func(n *pagetree.Node) bool {
		hasJob := w.holders[n] != nil || w.roots[n] != nil || n.Opens != "" || n.Is("form", "a") || slices.Contains(voidTags, n.Tag)
		return slices.Contains(t.triggers, n) || (!hasJob && (n.Picture == nil || n.Picture.Kind == pagetree.Backdrop))
	}
	for _, n := range holders {
		if n = n.Closest(isFree); n == nil || n.Is("html", "body") {
			p.Losses[LostState]++
			return nil
		}
		free = append(free, n)
	}
	return outermost(free)
}
