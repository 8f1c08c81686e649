package content

import (
	"cmp"
	"regexp"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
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

// isBelowFirstScreen reports whether a picture can wait. Those of one list all go by where it begins, so that they stay alike.
func isBelowFirstScreen(n *dom.Node) bool {
	const firstScreen = 900
	if n.Seen == nil || (n.Seen.Desktop == nil && n.Seen.Mobile != nil && n.Seen.Mobile.Y <= firstScreen) {
		return false
	}
	top := n
	if item := n.Closest(dom.Tagged("li", "article", "tr")); item != nil && item.Parent.Seen != nil && item.Parent.Seen.Desktop != nil && n.Seen.Desktop != nil {
		top = item.Parent
	}
	return top.Seen.Desktop == nil || top.Seen.Desktop.Y > firstScreen
}
