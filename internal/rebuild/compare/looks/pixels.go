package looks

import (
	"image"
	"image/draw"
	"math"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
)

// A picture is compared in square cells, whose mean colours agree within inkTolerance a channel.
const (
	cellSize     = 6
	inkTolerance = 16
)

type rgb [3]uint8

func (c rgb) within(o rgb, tolerance int) bool {
	for i := range c {
		if d := int(c[i]) - int(o[i]); d > tolerance || -d > tolerance {
			return false
		}
	}
	return true
}

func (c rgb) colour() observe.Color {
	return observe.Color{R: float64(c[0]) / 255, G: float64(c[1]) / 255, B: float64(c[2]) / 255, A: 1}
}

// pixels is a screenshot with the mean colour of each of its cells.
type pixels struct {
	*image.RGBA
	width, height int
	cells         grid[rgb]
	// background is the commonest colour of a cell.
	background rgb
}

func newPixels(picture image.Image) *pixels {
	rgba, ok := picture.(*image.RGBA)
	if !ok {
		rgba = image.NewRGBA(picture.Bounds())
		draw.Draw(rgba, rgba.Rect, picture, image.Point{}, draw.Src)
	}
	p := &pixels{RGBA: rgba, width: rgba.Rect.Dx(), height: rgba.Rect.Dy()}
	p.cells = newGrid[rgb](p.width, p.height)
	counts := map[rgb]int{}
	most := 0
	for i := range p.cells.values {
		c, _ := p.cellAt(i%p.cells.columns*cellSize, i/p.cells.columns*cellSize)
		p.cells.values[i] = c
		if counts[c]++; counts[c] > most {
			p.background, most = c, counts[c]
		}
	}
	return p
}

// cellAt is the mean of a cell with its corner anywhere, and false outside the picture.
func (p *pixels) cellAt(x, y int) (rgb, bool) {
	return p.mean(image.Rect(x, y, x+cellSize, y+cellSize).Intersect(p.Rect), 1)
}

func (p *pixels) mean(area image.Rectangle, stride int) (rgb, bool) {
	var r, g, b, n int
	for y := area.Min.Y; y < area.Max.Y; y += stride {
		row := p.Pix[p.PixOffset(area.Min.X, y):p.PixOffset(area.Max.X, y)]
		for i := 0; i+2 < len(row); i += 4 * stride {
			r, g, b, n = r+int(row[i]), g+int(row[i+1]), b+int(row[i+2]), n+1
		}
	}
	if n == 0 {
		return rgb{}, false
	}
	return rgb{uint8((r + n/2) / n), uint8((g + n/2) / n), uint8((b + n/2) / n)}, true
}

func (p *pixels) clip(r Rect) image.Rectangle {
	return image.Rect(int(math.Round(r.X)), int(math.Round(r.Y)), int(math.Round(r.right())), int(math.Round(r.bottom()))).Intersect(p.Rect)
}

// meanOf samples a large area, so that nested pictures cost no more than small ones.
func (p *pixels) meanOf(r Rect) (rgb, bool) {
	const samplesAcross = 128
	area := p.clip(r)
	return p.mean(area, 1+min(area.Dx(), area.Dy())/samplesAcross)
}

// shows reports whether the screenshot reaches r.
func (p *pixels) shows(r Rect) bool { return !p.clip(r).Empty() }

// isFlat reports whether the screenshot has one colour all over r.
func (p *pixels) isFlat(r Rect) bool {
	const noise = 3
	area := p.clip(r)
	if area.Empty() {
		return false
	}
	first := rgb(p.Pix[p.PixOffset(area.Min.X, area.Min.Y):])
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := p.Pix[p.PixOffset(area.Min.X, y):p.PixOffset(area.Max.X, y)]
		for i := 0; i < len(row); i += 4 {
			if !first.within(rgb(row[i:]), noise) {
				return false
			}
		}
	}
	return true
}

// grid holds a value for each cell of a page.
type grid[T any] struct {
	columns, rows int
	values        []T
}

func newGrid[T any](width, height int) grid[T] {
	columns, rows := (width+cellSize-1)/cellSize, (height+cellSize-1)/cellSize
	return grid[T]{columns, rows, make([]T, columns*rows)}
}

// at returns outside for a cell that the grid does not have.
func (g grid[T]) at(column, row int, outside T) T {
	if column < 0 || row < 0 || column >= g.columns || row >= g.rows {
		return outside
	}
	return g.values[row*g.columns+column]
}

// fill sets every cell that r touches.
func (g grid[T]) fill(r Rect, value T) {
	left, right := max(0, int(r.X/cellSize)), min(g.columns, int(math.Ceil(r.right()/cellSize)))
	for row := max(0, int(r.Y/cellSize)); row < min(g.rows, int(math.Ceil(r.bottom()/cellSize))); row++ {
		for column := left; column < right; column++ {
			g.values[row*g.columns+column] = value
		}
	}
}

func rgbOf(c observe.Color) rgb {
	return rgb{uint8(math.Round(c.R * 255)), uint8(math.Round(c.G * 255)), uint8(math.Round(c.B * 255))}
}
