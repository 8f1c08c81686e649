package fold

import (
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

func overlap(a, b []string) float64 {
	shared := 0
	for _, item := range a {
		if slices.Contains(b, item) {
			shared++
		}
	}
	if len(a)+len(b) == 0 {
		return 1
	}
	return float64(shared) / float64(len(a)+len(b)-shared)
}

func classOverlap(a, b *view.Node) float64 {
	return overlap(strings.Fields(a.Attr("class").Text), strings.Fields(b.Attr("class").Text))
}

// likeness is the share of their upper elements that two nodes have in common.
func likeness(a, b *view.Node) float64 {
	return overlap(outline(a, "", 4, nil), outline(b, "", 4, nil))
}

func outline(n *view.Node, above string, depth int, paths []string) []string {
	const most = 40
	if n.Kind == view.Text || depth < 0 || len(paths) > most || n.Is("br") {
		return paths
	}
	if above += "/" + n.Tag; !slices.Contains(paths, above) {
		paths = append(paths, above)
	}
	for _, child := range n.Children[:min(len(n.Children), most)] {
		paths = outline(child, above, depth-1, paths)
	}
	return paths
}

func isAlike(a, b *view.Node) bool {
	if a.Kind == view.Text || b.Kind == view.Text {
		return a.Key() == b.Key()
	}
	const little, half = 0.2, 0.45
	switch {
	case !isSameKind(a, b):
		return false
	case a.Is("li", "tr"): // their tag says that they are items
		return likeness(a, b) >= little
	}
	shared := likeness(a, b)
	return shared == 1 || (shared >= half && classOverlap(a, b) >= half)
}

func isTwin(a, b *view.Node) bool {
	return isAlike(a, b) && classOverlap(a, b) == 1 && likeness(a, b) == 1 && a.Size() == b.Size()
}
