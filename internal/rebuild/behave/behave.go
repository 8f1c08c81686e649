// Package behave turns what a site's scripts were seen to do into widgets. Mark says which
// element has which job, and what its classes and styles depend on. After the styles are
// compiled, Place puts each widget's parts under one provider.
package behave

import (
	"slices"

	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

// state is a condition and its opposite.
type state struct{ on, off dom.When }

func stateOf(marker, on, off string) state {
	return state{dom.When{Marker: marker, Variant: on}, dom.When{Marker: ":not(" + marker + ")", Variant: off}}
}

// The states of an element that is itself a part. theme.css defines their variants.
var (
	open     = stateOf(`[data-state="open"]`, "data-open", "not-data-open")
	active   = stateOf(`[data-state="active"]`, "data-active", "not-data-active")
	scrolled = stateOf(`[data-scrolled]`, "data-scrolled", "not-data-scrolled")
	current  = stateOf(`[aria-current="page"]`, "current", "not-current")
)

// seenFrom is the state as an ancestor of the part sees it.
func (s state) seenFrom(ancestor, part *dom.Node) state {
	switch ancestor {
	case part:
		return s
	case part.Parent:
		return stateOf(":has(> "+s.on.Marker+")", "has-"+s.on.Variant, "")
	}
	return stateOf(":has("+s.on.Marker+")", "has-"+s.on.Variant, "")
}

func (s state) reversed() state { return state{s.off, s.on} }

// marker works on one page.
type marker struct {
	*dom.Page
	nodes map[int]*dom.Node
	// groups counts the page's widgets.
	groups  *int
	rewrite func(property, value string) string
}

// Mark returns the site with its behaviours marked. Its links must be the project's already, and rewrite gives a style the project's addresses.
func Mark(input *dom.Site, rewrite func(property, value string) string) *dom.Site {
	site := input.Clone()
	theme, switches := ThemeOf(site), themeSwitches(site)
	for _, page := range site.Pages {
		m := &marker{Page: page, nodes: page.Index(), groups: new(int), rewrite: rewrite}
		m.markTheme(theme, switches)
		for _, b := range page.Tree.Behaviours {
			switch b.Kind {
			case pagetree.Slides:
				m.markSlider(b)
			case pagetree.OnScroll:
				m.markScrolled(b)
			case pagetree.Reveal:
				m.markReveals(b)
			case pagetree.Sorting:
				m.markSorting(b)
			case pagetree.Pages:
				m.markPaging(b)
			}
		}
		m.markScenes()
		m.unpin()
		m.markStates()
		m.markChoices()
		m.markCurrent()
		m.markBackToTop()
		m.markForms()
		m.markLightboxes()
		m.markDisabledLinks()
		m.markButtonLists()
	}
	nameFilterParams(site)
	shareCurrent(site)
	shareMenus(site)
	return site
}

// find returns the nodes with those IDs that the document has.
func (m *marker) find(ids []int) (nodes []*dom.Node) {
	for _, id := range ids {
		if n := m.nodes[id]; n != nil && m.Root.Holds(n) && !slices.Contains(nodes, n) {
			nodes = append(nodes, n)
		}
	}
	return nodes
}

func (m *marker) newGroup() int {
	*m.groups++
	return *m.groups
}

func hasParts(n *dom.Node) bool { return n.Parts != nil }

func prop(name string, value any) dom.Prop { return dom.Prop{Name: name, Value: value} }
