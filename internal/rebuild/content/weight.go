package content

import (
	"cmp"
	"regexp"
	"strconv"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

// fileUse is how the site uses one of the project's files.
type fileUse struct {
	// uses counts all that refer to it, and measured the pictures among those whose boxes were seen.
	uses, measured int
	// needed is the width that is sharp in all those boxes, and natural the file's own.
	needed, natural int
}

// measurePicture notes how large a picture shows, on a desktop of twice the density and a phone of three times.
func (c *Content) measurePicture(n *dom.Node) {
	picture, use := pictureOf(n), c.files[n.Attr("src")]
	if use == nil || n.Has("srcset") || picture.Width*picture.Height == 0 || n.Seen.Desktop == nil {
		return
	}
	// A picture that is cropped to its box is wider than the box.
	widthIn := func(box *blueprint.Box) int { return max(box.Width, box.Height*picture.Width/picture.Height) }
	use.needed = max(use.needed, 2*widthIn(n.Seen.Desktop), 3*widthIn(cmp.Or(n.Seen.Mobile, &blueprint.Box{})))
	use.measured, use.natural = use.measured+1, picture.Width
}

var photo = regexp.MustCompile(`(?i)\.(jpe?g|png)$`)

// Widths gives a width for each photo that is much larger than it is ever shown. The styles must be compiled, since they may show it too.
func (c *Content) Widths() map[string]int {
	const step = 100
	widths := map[string]int{}
	for address, use := range c.files {
		if width := (use.needed/step + 1) * step; use.measured == use.uses && photo.MatchString(address) && width*5 <= use.natural*4 {
			widths[address] = width
		}
	}
	return widths
}

// isBelowFirstScreen reports whether a picture can wait. One that is hidden goes by the box around it, and those
// of one list by where it begins, so that they stay alike.
func isBelowFirstScreen(n *dom.Node) bool {
	const firstScreen = 900
	if n.Seen == nil {
		return false
	} else if item := n.Closest(dom.Tagged("li", "article", "tr")); item != nil {
		n = item.Parent
	}
	shown := n.Closest(func(a *dom.Node) bool { return a.Seen != nil && a.Seen.Box() != nil })
	return shown != nil && shown.Seen.Box().Y > firstScreen
}

// keepRoom reports whether a picture has its room before it loads. It gives a photo its size, where that changes nothing else.
func keepRoom(page *dom.Page, n *dom.Node) bool {
	const largestIcon = 200 // so small a file is not worth loading late
	picture, t := pictureOf(n), page.Tree
	if n.Has("width") || n.Has("height") || picture.Width <= largestIcon || !photo.MatchString(n.Attr("src")) || page.Grafted {
		return n.Has("width") && n.Has("height")
	}
	always := func(property string, holds func(value string) bool) bool {
		return holds(pagetree.Value(t.StyleOf(n.Seen), t.DesktopWidth, property)) && holds(pagetree.Value(t.StyleOf(n.Seen), t.MobileWidth, property))
	}
	isUnset := func(value string) bool { return value == "" || value == "none" }
	isOneFile := !n.Has("srcset") && !n.Parent.Is("picture")
	if isOneFile && always("height", func(value string) bool { return value == "auto" }) && always("max-height", isUnset) {
		n.Set("width", strconv.Itoa(picture.Width))
		n.Set("height", strconv.Itoa(picture.Height))
		return true
	}
	return always("height", func(value string) bool { return value != "" && value != "auto" })
}
