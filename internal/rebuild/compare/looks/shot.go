// Package looks says how alike two stored views of a page look. It works on
// boxes, computed styles and pixels, so the two may have other markup, words
// and pictures.
package looks

import (
	"bytes"
	"fmt"
	"image/png"
	"math"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

// Shot is one view, ready to be compared.
type Shot struct {
	// Picture is the screenshot as a PNG.
	Picture []byte

	page   Rect
	tree   *tree
	pixels *pixels
	canvas paint
	// marks and runs are in document order.
	marks     []*mark
	runs      []run
	carousels []Rect
	// unshown gives the element of each text that has no box. It is made when first needed.
	unshown map[string]int
}

// Load reads a view that has a screenshot from its store.
func Load(store *snapshot.Store, view *snapshot.View) (*Shot, error) {
	if view.Screenshot == "" {
		return nil, fmt.Errorf("the %s view has no screenshot", view.Name)
	}
	layout, err := store.Layout(view.Layout)
	if err != nil {
		return nil, err
	}
	data, err := store.Body(view.Screenshot)
	if err != nil {
		return nil, err
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", snapshot.Path(view.Screenshot), err)
	}
	s := &Shot{Picture: data, page: Rect{0, 0, float64(view.PageWidth), float64(view.PageHeight)}, pixels: newPixels(picture)}
	if s.tree, err = newTree(layout); err != nil {
		return nil, fmt.Errorf("%s: %w", snapshot.Path(view.Layout), err)
	}
	s.survey()
	return s, nil
}

// Size is that of the screenshot.
func (s *Shot) Size() (width, height int) { return s.pixels.width, s.pixels.height }

// Rect is a place on a page, in CSS pixels.
type Rect struct{ X, Y, W, H float64 }

func (r Rect) right() float64  { return r.X + r.W }
func (r Rect) bottom() float64 { return r.Y + r.H }
func (r Rect) area() float64   { return r.W * r.H }

func (r Rect) moved(dx, dy float64) Rect { return Rect{r.X + dx, r.Y + dy, r.W, r.H} }

func (r Rect) grown(by float64) Rect { return Rect{r.X - by, r.Y - by, r.W + 2*by, r.H + 2*by} }

func (r Rect) intersect(o Rect) Rect {
	x, y := max(r.X, o.X), max(r.Y, o.Y)
	return Rect{x, y, max(0, min(r.right(), o.right())-x), max(0, min(r.bottom(), o.bottom())-y)}
}

// Union is the smallest Rect around both. It takes the zero Rect for no place.
func (r Rect) Union(o Rect) Rect {
	if r == (Rect{}) {
		return o
	} else if o == (Rect{}) {
		return r
	}
	x, y := min(r.X, o.X), min(r.Y, o.Y)
	return Rect{x, y, max(r.right(), o.right()) - x, max(r.bottom(), o.bottom()) - y}
}

// near reports whether no edge is further than by from its counterpart.
func (r Rect) near(o Rect, by float64) bool {
	return max(math.Abs(r.X-o.X), math.Abs(r.Y-o.Y), math.Abs(r.right()-o.right()), math.Abs(r.bottom()-o.bottom())) <= by
}
