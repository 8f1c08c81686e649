package outline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/markdown"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

// place gives a node's id and its boxes.
func (w *writer) place(n *pagetree.Node) string {
	box := func(b *blueprint.Box) string { return fmt.Sprintf("%d,%d %d×%d", b.X, b.Y, b.Width, b.Height) }
	text := fmt.Sprintf("· n%d", n.ID)
	switch {
	case n.Desktop != nil && n.Mobile != nil:
		return text + " " + w.lang.T("outline.both", box(n.Desktop), box(n.Mobile))
	case n.Desktop != nil && w.MobileWidth > 0:
		return text + " " + w.lang.T("outline.desktop-only", box(n.Desktop))
	case n.Mobile != nil:
		return text + " " + w.lang.T("outline.phone-only", box(n.Mobile))
	case n.Box() != nil:
		return text + " " + box(n.Box())
	}
	return text
}

// look gives the declarations that one would notice first.
func (w *writer) look(n *pagetree.Node) string {
	if n.IsText() || n.Pictures(pagetree.Icon) {
		return ""
	}
	declarations := w.paint(n)
	if len(n.Children) > 1 {
		wide, narrow := w.flow(n, w.DesktopWidth), w.flow(n, w.MobileWidth)
		if w.MobileWidth > 0 && narrow != wide && n.Mobile != nil {
			declarations = append(declarations, "display: "+wide, "phone: "+narrow)
		} else if wide != "block" && w.facts[n.ID].leaves > w.leaves {
			declarations = append(declarations, "display: "+wide)
		}
	}
	if len(declarations) == 0 {
		return ""
	}
	return markdown.Code(strings.Join(declarations, "; "))
}

func (w *writer) flow(n *pagetree.Node, width int) string {
	value := func(property string) string { return pagetree.Value(w.StyleOf(n), width, property) }
	switch display := value("display"); {
	case strings.HasSuffix(display, "flex"):
		return strings.TrimSpace("flex " + strings.TrimPrefix(value("flex-direction"), "row"))
	case strings.HasSuffix(display, "grid"):
		return strings.TrimSpace("grid " + value("grid-template-columns"))
	}
	return "block"
}

var unseenValues = []string{"", "0px", "none", "initial", "unset", "inherit", "#00000000"}

// paint lists a node's background and its borders, by side.
func (w *writer) paint(n *pagetree.Node) (declarations []string) {
	authored := slices.DeleteFunc(slices.Clone(w.StyleOf(n)), func(b snapshot.Block) bool { return b.Origin == snapshot.FromBrowser })
	value := func(property string) string {
		if v := pagetree.Value(authored, w.DesktopWidth, property); !slices.Contains(unseenValues, v) {
			return v
		}
		return ""
	}
	if color := value("background-color"); color != "" {
		declarations = append(declarations, "background: "+opaque(color))
	}
	var borders []string
	for _, side := range []string{"top", "right", "bottom", "left"} {
		if property := "border-" + side; value(property+"-width") != "" && value(property+"-style") != "" && w.Value(n, property+"-color") != "#00000000" {
			borders = append(borders, strings.TrimSpace(fmt.Sprintf("%s: %s %s", property, value(property+"-width"), opaque(value(property+"-color")))))
		}
	}
	if len(borders) == 4 && borders[0][len("border-top"):] == borders[3][len("border-left"):] && borders[1][len("border-right"):] == borders[2][len("border-bottom"):] {
		borders = []string{strings.Replace(borders[0], "-top", "", 1)}
	}
	if position := value("position"); position == "fixed" || position == "sticky" {
		borders = append(borders, "position: "+position)
	}
	return append(declarations, borders...)
}

func opaque(color string) string {
	if len(color) == len("#rrggbbaa") {
		return strings.TrimSuffix(color, "ff")
	}
	return color
}
