package observe

import (
	"cmp"
	"strings"
)

// visibleCanvas returns the canvas, unless it shows only in the gutters between
// panes of one other colour. That colour is then the page's background.
func (p *page) visibleCanvas(canvas string) string {
	const columns, rows = 97, 199 // primes, so that no grid of the page falls in step
	width, height := max(p.view.PageWidth, p.view.Width, 1), max(p.view.PageHeight, 1)
	var cells [rows][columns]string
	// cell is the first one whose centre is at or past a coordinate.
	cell := func(at, length, count int) int { return min(max((2*at*count+length-1)/(2*length), 0), count) }
	for n := range p.elements(p.body) {
		hex := p.color(n, "background-color")
		if !strings.HasSuffix(hex, "ff") || strings.HasPrefix(p.style(n, "z-index"), "-") {
			continue
		}
		b := p.box(n)
		for y := cell(b.Y, height, rows); y < cell(b.Y+b.Height, height, rows); y++ {
			for x := cell(b.X, width, columns); x < cell(b.X+b.Width, width, columns); x++ {
				cells[y][x] = hex
			}
		}
	}
	shares := map[string]float64{}
	for _, row := range cells {
		for _, hex := range row {
			shares[cmp.Or(hex, p.canvas())] += 1.0 / (rows * columns)
		}
	}
	if most := MostUsed(shares)[0]; shares[canvas] < 0.1 && shares[most] > 0.5 {
		return most
	}
	return canvas
}
