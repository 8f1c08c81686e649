package report

import (
	"cmp"
	"image"
	"math"

	"github.com/extract-system-blueprint/esb/internal/emit/doc"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// The largest that a crop is shown, in CSS pixels.
const (
	cropWidth  = 340
	cropHeight = 170
)

// crop is a component as a screenshot shows it. The page cuts it out, so there is no file for it.
type crop struct {
	ID, Name, Role string
	// Count is how often the screen has the component.
	Count int
	// Of is nil for a component that no screenshot shows. Area is the part of it, and Size how large that is shown.
	Of   *shot
	Area image.Rectangle
	Size image.Point
}

// Crops has one for each kind of component of a screen, from the first example that can be seen.
func (p *page) Crops(s *blueprint.Screen, pictures shots) []*crop {
	var all []*crop
	kinds := map[string]*crop{}
	for _, e := range s.Layout.Components {
		kind := cmp.Or(e.Component, e.Role+" "+e.Name)
		if kinds[kind] == nil {
			kinds[kind] = &crop{ID: e.ID, Name: doc.Clip(cmp.Or(e.Component, e.Name), 60), Role: p.Term(e.Role)}
			all = append(all, kinds[kind])
		}
		c := kinds[kind]
		c.Count++
		c.cutFrom(pictures.Desktop, e.Desktop)
		c.cutFrom(pictures.Mobile, e.Mobile)
	}
	return all
}

// cutFrom takes the crop from a box, unless it has one. Of a tall box it takes the top.
func (c *crop) cutFrom(picture *shot, box *blueprint.Box) {
	const margin = 6
	if c.Of != nil || picture == nil || box == nil {
		return
	}
	height := min(box.Height, max(box.Width*3/4, 2*cropHeight))
	whole, area := image.Rectangle{Max: picture.Size}, image.Rect(box.X, box.Y, box.X+box.Width, box.Y+height)
	if !area.Overlaps(whole) {
		return
	}
	c.Of, c.Area = picture, area.Inset(-margin).Intersect(whole)
	w, h := float64(c.Area.Dx()), float64(c.Area.Dy())
	scale := min(1, cropWidth/w, cropHeight/h)
	c.Size = image.Pt(int(math.Ceil(w*scale)), int(math.Ceil(h*scale)))
}
