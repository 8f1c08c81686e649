package fold

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

// A wrapper is a box with many classes, or a few boxes inside each other, that stands around different content in several places.
const (
	deepestWrapper = 3
	fewestWrapped  = 3
	// shortestWrapper is the length of its classes.
	shortestWrapper = 70
)

// foldWrappers makes a component with children of each wrapper: single boxes first, and of those the most used.
func (f *folder) foldWrappers() {
	bodies := f.bodies()
	for depth := 1; depth <= deepestWrapper; depth++ {
		groups := map[string]sequence{}
		var keys []string
		for _, body := range bodies {
			for _, n := range boxesIn(*body, false) {
				if key := wrapperKey(n, depth); key != "" {
					if groups[key] == nil {
						keys = append(keys, key)
					}
					groups[key] = append(groups[key], n)
				}
			}
		}
		slices.SortStableFunc(keys, func(a, b string) int { return cmp.Compare(len(groups[b]), len(groups[a])) })
		calls := map[*view.Node]*view.Node{}
		for _, key := range keys {
			f.wrapperOf(groups[key], depth, calls)
		}
		for _, body := range bodies {
			*body = replaceWrappers(*body, calls, depth, false)
		}
	}
}

// boxesIn lists the elements that a component may stand for.
func boxesIn(nodes sequence, isSlotted bool) (boxes sequence) {
	for _, n := range nodes {
		if isBox(n) && !isSlotted {
			boxes = append(boxes, n)
		}
		if !n.Is("pre", "svg") {
			boxes = append(boxes, boxesIn(n.Children, takesChild(n))...)
		}
	}
	return boxes
}

func isBox(n *view.Node) bool {
	isPlain := !slices.ContainsFunc(n.Attrs, func(a view.Attr) bool { return a.Value.Type != view.String || (a.Name != "class" && a.Name != "id") })
	return n.Kind == view.Element && n.Is("div", "section", "article", "ul", "li", "dl") && isPlain && view.Size(n.Children) > 0
}

// wrapperKey is equal for nodes whose outer boxes have the same tags and classes. It is "" where those are too few or too plain.
func wrapperKey(n *view.Node, depth int) (key string) {
	length := 0
	for left := depth; ; left, n = left-1, n.Children[0] {
		if !isBox(n) || (left > 1 && len(n.Children) != 1) {
			return ""
		}
		key, length = key+"<"+n.Tag+" "+n.Attr("class").Text, length+len(n.Attr("class").Text)
		if left == 1 && (length < shortestWrapper || n.Attr("class").Text == "") {
			return ""
		} else if left == 1 {
			return key
		}
	}
}

// hollowed is the outer boxes of a node, with an outlet in place of what they hold.
func hollowed(n *view.Node, depth int) *view.Node {
	if depth == 0 {
		return &view.Node{Kind: view.Outlet}
	}
	return n.With(n.Attrs, sequence{hollowed(n.Children[0], depth-1)})
}

func heldBy(n *view.Node, depth int) sequence {
	if depth == 1 {
		return n.Children
	}
	return heldBy(n.Children[0], depth-1)
}

// wrapperOf makes a component of the boxes if they are many and it has a good name. It adds their calls, which lack their children.
func (f *folder) wrapperOf(boxes sequence, depth int, calls map[*view.Node]*view.Node) {
	// The boxes of a wrapper that is already taken are not counted again.
	taken := map[*view.Node]bool{}
	for n := range calls {
		for left := depth; left > 0; left, n = left-1, n.Children[0] {
			taken[n] = true
		}
	}
	boxes = dom.Without(boxes, func(n *view.Node) bool {
		return taken[n] || (depth > 1 && (calls[n.Children[0]] != nil || calls[heldBy(n, depth-1)[0]] != nil))
	})
	if len(boxes) < fewestWrapped {
		return
	}
	column := make(sequence, len(boxes))
	for i, n := range boxes {
		column[i] = hollowed(n, depth)
	}
	m := f.newMerger(len(column))
	body := m.node(column)
	name := f.names.Free(f.wrapperNames(body, boxes)...)
	if name == "" {
		return
	}
	m.nameFields("children")
	c := &view.Component{Name: name, Props: m.shape, Body: sequence{body}, Serial: f.next()}
	f.Components = append(f.Components, c)
	for i, record := range m.records {
		calls[boxes[i]] = callOf(c, record, boxes[i])
	}
}

func callOf(c *view.Component, props view.Record, at *view.Node) *view.Node {
	call := &view.Node{Kind: view.Call, Component: c, Source: at.Source}
	for _, p := range c.Props.Fields {
		if props[p].Type != view.Absent {
			call.Attrs = append(call.Attrs, view.Attr{Name: fmt.Sprint(p.Serial), Value: props[p]})
		}
	}
	return call
}

func replaceWrappers(nodes sequence, calls map[*view.Node]*view.Node, depth int, isSlotted bool) sequence {
	replaced := make(sequence, len(nodes))
	for i, n := range nodes {
		if call := calls[n]; call != nil && !isSlotted {
			replaced[i] = call.With(call.Attrs, replaceWrappers(heldBy(n, depth), calls, depth, false))
		} else {
			replaced[i] = n.With(n.Attrs, replaceWrappers(n.Children, calls, depth, takesChild(n)))
		}
	}
	return replaced
}

// wrapperKinds name a wrapper by the starts of its classes. It must have one of each group.
var wrapperKinds = []struct {
	name   string
	starts [][]string
}{
	{"card", [][]string{{"rounded", "shadow"}, {"bg-", "border"}, {"p-", "px-", "py-"}}},
	{"container", [][]string{{"mx-auto", "container", "grid-cols-[minmax"}}},
	{"grid", [][]string{{"grid"}}},
	{"stack", [][]string{{"flex-col"}}},
	{"row", [][]string{{"flex"}}},
}

// wrapperNames suggests names: the author's, where all the boxes have it, or else one for what its classes do.
func (f *folder) wrapperNames(body *view.Node, boxes sequence) []string {
	var classes []string
	for n := range view.All(body) {
		classes = append(classes, strings.Fields(n.Attr("class").Text)...)
	}
	lacks := func(starts []string) bool {
		return !slices.ContainsFunc(classes, func(class string) bool {
			return slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(class, start) })
		})
	}
	kind := map[string]string{"section": "section", "ul": "list", "li": "item"}[body.Tag]
	for _, known := range wrapperKinds {
		if kind == "" && !slices.ContainsFunc(known.starts, lacks) {
			kind = known.name
		}
	}
	own := f.markName(boxes[0])
	if dom.IsVague(own) || slices.ContainsFunc(boxes, func(n *view.Node) bool { return f.markName(n) != own }) {
		own = ""
	}
	if own != "" {
		return []string{naming.Join(own, cmp.Or(kind, "box"))}
	}
	names := naming.Within(kind, f.sharedScopes(boxes)...)
	if kind == "row" || kind == "stack" || kind == "item" || kind == "list" || kind == "grid" {
		return names[1:] // a site has many
	}
	return names
}
