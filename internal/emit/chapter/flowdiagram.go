package chapter

import (
	"slices"

	"github.com/extract-system-blueprint/esb/internal/emit/diagram"
	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const (
	maxFlowScreens = 24
	maxFlowPending = 10
)

// flowDiagram draws a tree of shortest ways, since shared navigation would join every screen to every other.
func (b *Book) flowDiagram() *diagram.Diagram {
	d := &diagram.Diagram{}
	nodes := b.addScreens(d)
	screens := len(d.Nodes)
	ways := make([][]diagram.Edge, screens)
	var inContent []diagram.Edge
	var pending []blueprint.Transition
	for _, t := range b.ScreenFlow {
		from, hasFrom := nodes[t.From]
		to, hasTo := nodes[t.To]
		switch e := (diagram.Edge{From: from, To: to, Label: t.Label}); {
		case hasFrom && t.To == "":
			pending = append(pending, t)
		case hasFrom && hasTo && from != to:
			if ways[from] = append(ways[from], e); t.Via != "navigation" && to != 0 {
				inContent = append(inContent, e)
			}
		}
	}
	for _, e := range shortestWays(ways) {
		d.Join(e)
	}
	limit := len(d.Edges) + min(screens/2, few)
	for _, e := range inContent {
		if i := slices.IndexFunc(d.Edges, func(o diagram.Edge) bool { return o.From == e.To && o.To == e.From }); i >= 0 {
			d.Edges[i].Both = true
		} else if len(d.Edges) < limit && !slices.ContainsFunc(d.Edges, func(o diagram.Edge) bool { return o.From == e.From && o.To == e.To }) {
			d.Join(e)
		}
	}
	b.addLogin(d, nodes)
	routes := grouped(pending, func(t blueprint.Transition) string { return t.ToRoute })
	room := min(maxFlowPending, maxFlowScreens+4-len(d.Nodes))
	for _, same := range head(routes, room) {
		t := same[0]
		d.Join(diagram.Edge{From: nodes[t.From], To: d.Add(diagram.Node{Title: Readable(t.ToRoute), Note: doc.Clip(t.Label, 30), Class: diagram.Gap}), Dashed: true})
	}
	if rest := len(routes) - room; rest > 0 {
		more := diagram.Node{Title: b.T("diagram.more-uncaptured", rest), Class: diagram.Gap}
		d.Join(diagram.Edge{From: nodes[routes[room][0].From], To: d.Add(more), Dashed: true})
	}
	if len(d.Nodes) == 0 {
		d.Add(diagram.Node{Title: b.T("diagram.no-screen"), Class: diagram.Gap})
	}
	return d
}

// addScreens adds a node for each screen or, where they are too many, for each template. It returns the nodes by screen id.
func (b *Book) addScreens(d *diagram.Diagram) map[string]int {
	groups := grouped(b.screensByWorth(), func(s *blueprint.Screen) string {
		if len(b.Screens) > maxFlowScreens && s != &b.Screens[0] {
			return "template " + s.TemplateID
		}
		return s.ID
	})
	if len(groups) > maxFlowScreens {
		groups = append(groups[:maxFlowScreens-1:maxFlowScreens-1], slices.Concat(groups[maxFlowScreens-1:]...))
	}
	nodes := map[string]int{}
	for _, group := range groups {
		pages := 0
		for _, s := range group {
			pages, nodes[s.ID] = pages+s.PageCount, len(d.Nodes)
		}
		n := diagram.Node{Title: b.routeOf(group[0]), Note: doc.Clip(group[0].Title, 30), Class: diagram.Fact}
		if len(group) > 1 {
			n.Title += b.T("diagram.more-screens", len(group)-1)
		}
		if pages > 1 {
			n.Note = b.T("diagram.stands-for", b.Count("count.pages", pages))
		}
		d.Add(n)
	}
	return nodes
}

// shortestWays searches breadth first from the entry, then from each node that it did not reach.
func shortestWays(ways [][]diagram.Edge) []diagram.Edge {
	var tree []diagram.Edge
	reached := make([]bool, len(ways))
	for start := range ways {
		if reached[start] {
			continue
		}
		reached[start] = true
		for queue := []int{start}; len(queue) > 0; queue = queue[1:] {
			for _, e := range ways[queue[0]] {
				if !reached[e.To] {
					reached[e.To], tree, queue = true, append(tree, e), append(queue, e.To)
				}
			}
		}
	}
	return tree
}
