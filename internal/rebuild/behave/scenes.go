package behave

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

// markScenes takes a page whose sections each fill the window and lie on top of one another, until a script
// takes them away one by one as the page is scrolled. Without that, nobody would see any but the first.
func (m *marker) markScenes() {
	const fewest, window = 3, 600
	isScene := func(n *dom.Node) bool {
		if n.Seen == nil || n.Seen.Desktop == nil || m.Tree.Value(n.Seen, "position") != "fixed" {
			return false
		}
		return n.Seen.Desktop.Width*10 >= m.Tree.DesktopWidth*9 && n.Seen.Desktop.Height >= window && n.Words() != ""
	}
	layer := func(n *dom.Node) int {
		z, _ := strconv.Atoi(m.Tree.Value(n.Seen, "z-index")) // "auto" is 0
		return z
	}
	for n := range m.Body().All() {
		if len(n.Children) < fewest || n.Seen == nil || n.Seen.Desktop == nil || n.Seen.Desktop.Height < fewest*window {
			continue
		}
		scenes := slices.Clone(dom.Without(n.Elements(), func(child *dom.Node) bool { return !isScene(child) }))
		if len(scenes) < fewest {
			continue
		}
		slices.Reverse(scenes) // of two in one layer, the later is on top
		slices.SortStableFunc(scenes, func(a, b *dom.Node) int { return cmp.Compare(layer(b), layer(a)) })
		for i, scene := range scenes[:len(scenes)-1] {
			end := 100 * (i + 1) / len(scenes)
			scene.Classes = append(slices.Clip(scene.Classes), dom.SceneClass)
			scene.AddStyle(fmt.Sprintf("animation-range-start: %d%%; animation-range-end: %d%%", end-50/len(scenes), end))
		}
	}
}

// unpin takes from a section the sizes that GSAP's ScrollTrigger measured in order to pin it, which fit one window only.
func (m *marker) unpin() {
	for spacer := range m.Body().All() {
		if !slices.Contains(spacer.Classes, "pin-spacer") {
			continue
		}
		if pinned := spacer.Elements(); len(pinned) == 1 && pinned[0].Seen != nil && m.Tree.Value(pinned[0].Seen, "position") != "fixed" {
			dropStyles(spacer, "display", "width", "height", "order", "place-self", "grid-area", "float", "flex", "inset", "overflow", "box-sizing")
			dropStyles(pinned[0], "width", "max-width", "height", "max-height", "inset", "padding", "translate", "rotate", "scale", "transform")
		}
	}
}
