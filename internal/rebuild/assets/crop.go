package assets

import (
	"bytes"
	"image"
	"image/draw"
	"image/png"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// screenshot holds the pictures of the render in hand, by hash.
type screenshot struct {
	render   *snapshot.Render
	pictures map[string]image.Image
}

// Crop makes a still of a canvas or a frame from the screenshot, and returns its address. It is
// centred if its sides are bare, as a pie chart's are: then a narrower box should cut, not squeeze it.
// The labels on it are painted out, since the page draws them again as text.
func (s *Shelf) Crop(render *snapshot.Render, view, noun string, box blueprint.Box, labels []blueprint.Box) (address string, centred bool) {
	if s == nil || render.View(view) == nil {
		return "", false
	}
	if s.shot.render != render {
		s.shot = screenshot{render, map[string]image.Image{}}
	}
	hash := render.View(view).Screenshot
	if _, tried := s.shot.pictures[hash]; !tried {
		data, _ := s.store.Body(hash) // without the screenshot there is no still
		s.shot.pictures[hash], _ = png.Decode(bytes.NewReader(data))
	}
	area, whole := box.Rect(), s.shot.pictures[hash]
	if whole == nil || !area.In(whole.Bounds()) {
		return "", false
	}
	still := image.NewRGBA(area)
	draw.Draw(still, area, whole, area.Min, draw.Src)
	for _, label := range labels {
		draw.Draw(still, label.Rect(), image.NewUniform(whole.At(label.X-1, label.Y)), image.Point{}, draw.Src)
	}
	var out bytes.Buffer
	if png.Encode(&out, still) != nil {
		return "", false
	}
	return s.put("image/png", out.Bytes(), noun, view), hasBareSides(whole, area)
}

func hasBareSides(picture image.Image, area image.Rectangle) bool {
	ground, margin := picture.At(area.Min.X+1, area.Min.Y+1), area.Dy()/40
	if area.Dx() > area.Dy() {
		margin += (area.Dx() - area.Dy()) / 3
	}
	for y := area.Min.Y + 1; y < area.Max.Y-1; y += 2 {
		for x := 1; x <= margin; x += 2 {
			if picture.At(area.Min.X+x, y) != ground || picture.At(area.Max.X-1-x, y) != ground {
				return false
			}
		}
	}
	return true
}
