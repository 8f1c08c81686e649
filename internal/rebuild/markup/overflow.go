package markup

import (
	"slices"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

// spreadOverflow serves the rows from whose end a script takes items until the rest fit, as it
// does for a "more" menu. The tree hides them all below one width. Here each shows from where it has room.
func (p *page) spreadOverflow() {
	for _, row := range p.Nodes {
		items := row.Elements()
		first := slices.IndexFunc(items, p.isLeftOutOnPhone)
		if first < 1 || row.Desktop == nil || row.Mobile == nil || !inOneRow(items) || slices.ContainsFunc(items[first:], func(n *pagetree.Node) bool { return !p.isLeftOutOnPhone(n) }) {
			continue
		}
		var needed int
		for _, item := range items[first:] {
			needed = item.Desktop.X + item.Desktop.Width - row.Desktop.X + p.MobileWidth - row.Mobile.Width
			p.moveEdge(item, max(needed, p.MobileWidth+1))
		}
		for _, more := range row.Up.Elements() {
			if more.Desktop == nil && more.Opens != "" {
				p.moveEdge(more, max(needed, p.MobileWidth+1))
			}
		}
	}
}

// isLeftOutOnPhone tells a node that the phone's load lacks, from one that a rule of the site hides.
func (p *page) isLeftOutOnPhone(n *pagetree.Node) bool {
	return n.Desktop != nil && n.Absent == snapshot.Mobile
}

func inOneRow(items []*pagetree.Node) bool {
	return !slices.ContainsFunc(items, func(n *pagetree.Node) bool {
		return n.Desktop == nil || items[0].Desktop == nil || n.Desktop.Y >= items[0].Desktop.Y+items[0].Desktop.Height
	})
}

// moveEdge moves the width at which a node's display changes between the two loads.
func (p *page) moveEdge(n *pagetree.Node, to int) {
	style := p.StyleOf(n)
	narrow, wide := pagetree.Value(style, p.MobileWidth, "display"), pagetree.Value(style, p.DesktopWidth, "display")
	style = without(style, "display")
	for _, b := range []snapshot.Block{{BelowWidth: to, Declarations: map[string]string{"display": narrow}}, {MinWidth: to, Declarations: map[string]string{"display": wide}}} {
		if b.Declarations["display"] != "" {
			style = append(style, b)
		}
	}
	p.restyle(n, style)
}
