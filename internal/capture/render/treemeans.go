package render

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
		box := rectangle(n.Box).Intersect(screenshot.Bounds())
		if n.Mean = meanColor(screenshot, box, leavesOn(styled.Nodes, i)); n.Mean == "" {
			n.Mean = meanColor(screenshot, box, nil)
		}
	}
}

func rectangle(box []float64) image.Rectangle {
	return image.Rect(int(box[0]), int(box[1]), int(box[0]+box[2]), int(box[1]+box[3]))
}

// leavesOn returns the boxes of the first texts, fields and pictures that stand on a node.
func leavesOn(nodes []snapshot.StyledNode, at int) (boxes []image.Rectangle) {
	const enough = 200
	for i := at + 1; i < len(nodes) && nodes[i].Parent >= at && len(boxes) < enough; i++ {
		if isLeaf := i+1 == len(nodes) || nodes[i+1].Parent != i; isLeaf && !nodes[i].Hidden && nodes[i].Box != nil {
			boxes = append(boxes, rectangle(nodes[i].Box))
		}
	}
	return boxes
}

// meanColor returns "" if all of the box is covered.
func meanColor(picture image.Image, box image.Rectangle, covered []image.Rectangle) string {
	const samplesPerSide = 40
	var r, g, b, count uint32
	for y := box.Min.Y; y < box.Max.Y; y += box.Dy()/samplesPerSide + 1 {
		for x := box.Min.X; x < box.Max.X; x += box.Dx()/samplesPerSide + 1 {
			if slices.ContainsFunc(covered, image.Pt(x, y).In) {
				continue
			}
			pr, pg, pb, _ := picture.At(x, y).RGBA()
			r, g, b, count = r+pr>>8, g+pg>>8, b+pb>>8, count+1
		}
	}
	if count == 0 {
		return ""
	}
	return fmt.Sprintf("#%02x%02x%02x", r/count, g/count, b/count)
}
