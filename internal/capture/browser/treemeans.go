package browser

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

var pictureTags = []string{"img", "svg", "canvas", "video", "iframe", "object", "embed"}

// addMeans gives each picture the mean colour of its box in the screenshot.
func addMeans(styled *snapshot.Styled, screenshot image.Image) {
	if screenshot == nil {
		return
	}
	backdrops := make([]bool, len(styled.Styles))
	for i, style := range styled.Styles {
		backdrops[i] = slices.ContainsFunc(style, func(b snapshot.Block) bool { return strings.Contains(b.Declarations["background-image"], "url(") })
	}
	for i := range styled.Nodes {
		n := &styled.Nodes[i]
		isPicture := backdrops[n.Style] || slices.Contains(pictureTags, n.Tag)
		if n.Hidden || n.Box == nil || n.OpenedBy > 0 || !isPicture {
			continue
		}
		box := image.Rect(int(n.Box[0]), int(n.Box[1]), int(n.Box[0]+n.Box[2]), int(n.Box[1]+n.Box[3]))
		n.Mean = meanColor(screenshot, box.Intersect(screenshot.Bounds()))
	}
}

func meanColor(picture image.Image, box image.Rectangle) string {
	const samplesPerSide = 40
	var r, g, b, count uint32
	for y := box.Min.Y; y < box.Max.Y; y += box.Dy()/samplesPerSide + 1 {
		for x := box.Min.X; x < box.Max.X; x += box.Dx()/samplesPerSide + 1 {
			pr, pg, pb, _ := picture.At(x, y).RGBA()
			r, g, b, count = r+pr>>8, g+pg>>8, b+pb>>8, count+1
		}
	}
	if count == 0 {
		return ""
	}
	return fmt.Sprintf("#%02x%02x%02x", r/count, g/count, b/count)
}
