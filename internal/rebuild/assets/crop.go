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

// Crop makes a still of a canvas from the screenshot, and returns its address.
func (s *Shelf) Crop(render *snapshot.Render, view, name string, box blueprint.Box) string {
	if render.View(view) == nil {
		return ""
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
		return ""
	}
	still := image.NewRGBA(area)
	draw.Draw(still, area, whole, area.Min, draw.Src)
	var out bytes.Buffer
	if png.Encode(&out, still) != nil {
		return ""
	}
	return s.Put("/images/"+name+".png", out.Bytes())
}
