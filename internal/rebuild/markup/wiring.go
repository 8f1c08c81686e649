package markup

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tailwind"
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
	t.name = p.Toggles.name(words+" "+entry.Set+map[bool]string{true: " open"}[t.startsOpen], entry, kebab, words)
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

var (
	controlWord = regexp.MustCompile(`\b(dropdown|menu|link|button|toggle|toggler|trigger|open|show|modal|dialog|tab)\b`)
	dotsIcon    = regexp.MustCompile(`^(ellipsis|dots|kebab|three dots|more)\b`)
)

// stateNoun names a state after its trigger.
func (p *page) stateNoun(state *pagetree.State) string {
	subject := tree.Words(state.Name, 3)
	if len(state.Triggers) > 0 && state.Kind != pagetree.Tab {
		trigger := p.Nodes[state.Triggers[0]]
		plain := func(words string) string { return strings.TrimSpace(controlWord.ReplaceAllString(words, "")) }
		label := dotsIcon.ReplaceAllString(plain(tree.Words(tree.Label(trigger), 3)), "actions")
		if subject = cmp.Or(label, subject); trigger.Name == "" && !strings.Contains(tree.Words(trigger.Words(40), 6), label) {
			subject = cmp.Or(plain(tree.IDNoun(trigger)), subject)
		}
		if isPerson := personMark.MatchString(marksOf(trigger) + trigger.Attrs["aria-label"]); isPerson && state.Kind == pagetree.Menu && trigger.Find(isImage) != nil {
			subject = "user"
		}
	}
	if state.Kind == pagetree.Navigation {
		subject = "phone"
	}
	return tree.Words(subject+" "+string(state.Kind), 4)
}

func isImage(n *pagetree.Node) bool { return n.Pictures(pagetree.Image, pagetree.Backdrop) }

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
