// Package component finds the components in a site's elements, and writes them:
// what repeats becomes one component over data, and what is long is split.
package component

import (
	"cmp"
	"container/heap"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/markup"
	"github.com/extract-system-blueprint/esb/internal/rebuild/mockapi"
)

// Component is one function of the project.
type Component struct {
	Name   string
	folder string
	noun   string
	hints  []string
	root   *part
	// callers are the parts that call it.
	callers []*part
	// parent is the component that the first of them is in.
	parent *Component
	// layout is, for a page, the part that calls its layout.
	layout *part

	feeder *feeder

	bound bool
	// props differ between its instances. Content is the same in all, and is words or lists.
	props, content []*slot
	tables         []*table
	names          map[string]bool
	// inline is true for one so small that it is written where it is called.
	inline bool
	sole   *slot
}

// part is a place in a component, and stands for one element of each instance.
type part struct {
	elements []*markup.Element
	children []*part
	// under gives the elements that stand here for each of the parent's: none if it is optional, any number in a list.
	under          map[*markup.Element][]*markup.Element
	list, optional bool
	space          markup.Space
	holdsOutlet    bool
	// call is set where the place is another component's.
	call  *Component
	done  bool
	owner *Component
	// fills is true for the root of a component, and for the only thing inside such a part.
	fills bool

	classes []string
	variant *table
	attrs   []*slot
	// data is a call's: a list, an object of props, or whether it is shown.
	data *slot
	// fed is true for a list that, in some instance, comes from the API.
	fed bool
}

func (p *part) first() *markup.Element { return p.elements[0] }

// spaced reports whether a space follows the part.
func (p *part) spaced() bool { return p.space == markup.Spaced }

// Page is a page of the site: its shell, with an Outlet, and what goes there.
type Page struct {
	// Noun names it, and Hints tell it from others.
	Noun    string
	Hints   []string
	Shell   *markup.Element
	Content *markup.Element
}

// Layout is the pages whose shells are one component.
type Layout struct {
	Noun  string
	Pages []*Page
}

// Project is all the components of a site.
type Project struct {
	// Pages gives each page's component.
	Pages      map[*Page]*Component
	components []*Component
	feeder     *feeder
	// waiting are the parts whose insides are not yet worked out, the largest first. Kin has them by kind.
	waiting partHeap
	kin     map[string][]*part
}

// Factor finds the components. None is estimated at more than budget lines. The names in taken are not used.
// A list that was drawn from an answer that the mock knows is fed from it.
func Factor(layouts []Layout, budget int, taken map[string]bool, mock *mockapi.Mock) (*Project, error) {
	p := &Project{Pages: map[*Page]*Component{}, kin: map[string][]*part{}}
	p.feeder = &feeder{mock: mock, names: map[string]bool{}, known: map[string]*fedList{}}
	for _, layout := range layouts {
		var shells []*markup.Element
		for _, page := range layout.Pages {
			shells = append(shells, page.Shell)
		}
		shared := p.add("layouts", layout.Noun+" layout", nil, &part{elements: shells, holdsOutlet: true})
		for _, page := range layout.Pages {
			c := p.add("pages", page.Noun+" page", page.Hints, &part{elements: []*markup.Element{page.Content}})
			c.layout = &part{elements: []*markup.Element{page.Shell}, call: shared, under: map[*markup.Element][]*markup.Element{page.Content: {page.Shell}}}
			p.Pages[page] = c
		}
	}
	for p.waiting.Len() > 0 {
		p.settle(heap.Pop(&p.waiting).(waiting).part)
	}
	for i := 0; i < len(p.components); i++ {
		p.shorten(p.components[i].root, p.components[i], budget)
	}
	p.name(taken)
	for _, layout := range layouts {
		for _, page := range layout.Pages {
			if err := p.Pages[page].prove(page); err != nil {
				return nil, err
			}
		}
	}
	return p, nil
}

func (p *Project) add(folder, noun string, hints []string, root *part) *Component {
	c := &Component{folder: folder, noun: noun, hints: hints, root: root, feeder: p.feeder}
	p.components = append(p.components, c)
	root.fills, root.owner = true, c
	p.open(root)
	return c
}

// open works out the parts inside one, and lets them wait for their turn.
func (p *Project) open(outer *part) {
	outer.children = columns(outer.elements)
	for _, inner := range outer.children {
		inner.fills, inner.owner = outer.fills && len(outer.children) == 1, outer.owner
		key := inner.first().Identity() + " " + inner.first().Kind()
		p.kin[key] = append(p.kin[key], inner)
		largest := slices.MaxFunc(inner.elements, func(a, b *markup.Element) int { return a.Size() - b.Size() })
		heap.Push(&p.waiting, waiting{inner, largest.Size(), p.waiting.pushed})
	}
}

// The smallest subtrees that are worth a component: when they repeat, and as a named part of a page.
const (
	minRepeated = 5
	minPart     = 8
)

// settle decides whether a part is a call. Larger parts come first, so all that could be its twins are waiting by now.
func (p *Project) settle(first *part) {
	if first.done {
		return
	}
	first.done = true
	twins := append([]*part{first}, p.twinsOf(first)...)
	e := first.first()
	named := e.Part && e.Size() >= minPart && !first.fills
	if first.holdsOutlet || (len(twins) == 1 && !first.list && !first.optional && !named) {
		p.open(first)
		return
	}
	root := &part{}
	for _, twin := range twins {
		root.elements = append(root.elements, twin.elements...)
	}
	noun, hints := nounOf(root.elements, first.list)
	c := p.add("components", noun, hints, root)
	for _, twin := range twins {
		twin.call, twin.done = c, true
	}
	c.callers, c.parent = twins, first.owner
}

// twinsOf finds, anywhere on the site, the waiting parts that look like this one.
func (p *Project) twinsOf(first *part) (twins []*part) {
	const small = 12
	e, alike, least := first.first(), 0.85, minRepeated
	// The site's own class vouches for small items, such as those of its menus.
	if first.list && e.Size() <= small && e.Node != nil && tree.ClassNoun(e.Node) != "" {
		alike, least = 0.6, 2
	}
	if first.holdsOutlet || e.Size() < least {
		return nil
	}
	key := e.Identity() + " " + e.Kind()
	p.kin[key] = slices.DeleteFunc(p.kin[key], func(other *part) bool { return other.done })
	for _, other := range p.kin[key] {
		if o := other.first(); !other.holdsOutlet && o.Size() >= least && (other.list || least == minRepeated) && e.Likeness(o) >= alike {
			twins = append(twins, other)
		}
	}
	return twins
}

type waiting struct {
	*part
	size, turn int
}

type partHeap struct {
	items  []waiting
	pushed int
}

func (h *partHeap) Len() int      { return len(h.items) }
func (h *partHeap) Swap(i, j int) { h.items[i], h.items[j] = h.items[j], h.items[i] }
func (h *partHeap) Push(x any)    { h.items, h.pushed = append(h.items, x.(waiting)), h.pushed+1 }

func (h *partHeap) Less(i, j int) bool {
	return cmp.Or(h.items[j].size-h.items[i].size, h.items[i].turn-h.items[j].turn) < 0
}

func (h *partHeap) Pop() any {
	last := h.items[len(h.items)-1]
	h.items = h.items[:len(h.items)-1]
	return last
}
