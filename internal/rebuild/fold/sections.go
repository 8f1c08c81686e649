package fold

import (
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

// How many elements are worth a file, and how many make a file long.
const (
	smallestSection = 7
	longFile        = 36
)

// foldSections gives the parts of long templates files of their own.
func (f *folder) foldSections() {
	for _, layout := range f.Layouts {
		layout.Body = f.split(layout.Body, "", 0, nil)
	}
	for _, page := range f.Pages {
		if view.Size(page.Body) > longFile*2/3 {
			page.Body = f.split(page.Body, page.Name, 0, page.Collection)
		}
	}
	for i := 0; i < len(f.Components); i++ { // it grows
		c := f.Components[i]
		c.Body = f.split(c.Body, strings.TrimSuffix(strings.Join(naming.Words(c.Name), " "), " section"), longFile, c.Entry)
	}
}

// split takes named parts out of the nodes, from the top down, until no more than limit elements are left.
// Where the nodes show an entry of a collection, and are long, a part may take that entry.
func (f *folder) split(nodes sequence, owner string, limit int, shown *view.Collection) sequence {
	isOutOfReach := func(field *view.Field) bool {
		return shown == nil || field.Owner != shown.Shape || view.Size(nodes) <= longFile
	}
	left, whole, isFirst := view.Size(nodes), view.Size(nodes), owner != "" && limit == 0
	// A part that is nearly the whole, in tenths, would only move the file.
	most := 7
	if limit == 0 {
		most = 9
	}
	var visit func(nodes sequence, isSlotted bool) sequence
	visit = func(nodes sequence, isSlotted bool) sequence {
		done := make(sequence, len(nodes))
		for i, n := range nodes {
			size := n.Size()
			isPart := n.Kind <= view.Widget && !isSlotted && (size*10 < whole*most || owner == "") && !n.Is("main", "tbody", "tr", "td") && (limit > 0 || !isStack(n))
			isLarge := size >= smallestSection+limit/8 || (owner == "" && size >= 4 && isLandmark(n))
			if done[i] = n; left <= limit || !isLarge || n.Is("pre") {
				continue
			}
			free := view.FreeFields(sequence{n})
			if isPart && !slices.ContainsFunc(free, isOutOfReach) && !view.Any(sequence{n}, func(d *view.Node) bool { return d.Kind == view.Outlet || d.Is("RecordView") }) {
				if name := f.nameSection(n, owner, isFirst); name != "" {
					c := &view.Component{Name: name, Props: &view.Shape{}, Body: sequence{n}, Serial: f.next()}
					if free != nil {
						c.Entry = shown
					}
					f.Components, left = append(f.Components, c), left-size
					done[i], isFirst = &view.Node{Kind: view.Call, Component: c, Source: n.Source}, isFirst && isLandmark(n)
					continue
				}
			}
			done[i] = n.With(n.Attrs, visit(n.Children, takesChild(n)))
		}
		return done
	}
	return visit(nodes, false)
}

// isStack tells a wrapper around several sections from a section.
func isStack(n *view.Node) bool {
	sections := 0
	for _, child := range n.Children {
		if child.Size() >= smallestSection && (child.Is("section", "main") || (view.Any(sequence{child}, func(d *view.Node) bool { return d.Is("h2") }) && !n.Is("section"))) {
			sections++
		}
	}
	isSites := func(child *view.Node, tag string) bool { return child.Source.Is(tag) && !child.Source.IsInContent() }
	holdsShell := (len(n.Children) > 2 && isSites(n.Children[0], "header")) || (len(n.Children) > 1 && isSites(n.Children[len(n.Children)-1], "footer"))
	return !isLandmark(n) && (sections > 1 || holdsShell || (len(n.Children) == 1 && isStack(n.Children[0])))
}
