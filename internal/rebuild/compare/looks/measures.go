package looks

import (
	"math"
	"strings"
)

// textsInPlace is the share of a's visible texts that b has within 6 px across
// and 8 px (or 1% of their offset) down, at the same size and colour.
func textsInPlace(a, b *Shot, skip *Unsteady) float64 {
	const band = 64
	type key struct {
		words string
		band  int
	}
	free := map[key][]*run{}
	for i := range b.runs {
		r := &b.runs[i]
		k := key{strings.ToLower(r.words), int(r.box.Y / band)}
		free[k] = append(free[k], r)
	}
	take := func(r *run) bool {
		reach := max(8, r.box.Y/100)
		for at := int((r.box.Y - reach) / band); at <= int((r.box.Y+reach)/band); at++ {
			others := free[key{strings.ToLower(r.words), at}]
			for i, o := range others {
				if o != nil && math.Abs(o.box.X-r.box.X) <= 6 && math.Abs(o.box.Y-r.box.Y) <= reach && sameType(r, o) {
					others[i] = nil
					return true
				}
			}
		}
		return false
	}
	var texts tally
	for i := range a.runs {
		if r := &a.runs[i]; !skip.covers(r.box) {
			texts.count(take(r))
		}
	}
	return texts.share()
}

// sameType allows for the rounding of rem sizes and of colours in another space.
func sameType(a, b *run) bool {
	const rounding = 2
	sameColour := a.paint.written == b.paint.written || rgbOf(a.paint.shown).within(rgbOf(b.paint.shown), rounding)
	return sameColour && math.Abs(a.size-b.size) <= 0.1
}

// inkAlike is the share of cells whose mean colours agree, among those that are
// not bare background in both pictures. Beyond its edge, a picture is bare.
func inkAlike(a, b *pixels, skip *Unsteady) float64 {
	bare := a.background
	var cells tally
	for row := range max(a.cells.rows, b.cells.rows) {
		for column := range max(a.cells.columns, b.cells.columns) {
			x, y := a.cells.at(column, row, bare), b.cells.at(column, row, bare)
			if inked := !x.within(bare, inkTolerance) || !y.within(bare, inkTolerance); inked && !skip.coversCell(column, row) {
				cells.count(x.within(y, inkTolerance))
			}
		}
	}
	return cells.share()
}

// tally is a weighted share, which is whole while there is nothing to count.
type tally struct{ right, all float64 }

func (t *tally) add(weight, share float64) { t.right, t.all = t.right+weight*share, t.all+weight }

func (t *tally) count(right bool) { t.add(1, keptIf(right, 0)) }

func (t *tally) share() float64 {
	if t.all == 0 {
		return 1
	}
	return t.right / t.all
}

// guide says, for one cell, where the other picture should have the same ink.
type guide struct {
	pair *pair
	// own is true inside a text or a picture, which a rebuild draws in its own way.
	own bool
}

// inkKept adds to t how much of from's ink is found in to, where the pairs say that it has moved.
// It sees what a layout does not: gradients, shadows, pseudo-elements and whatever covers a mark.
// The pairs lead from from to to, and are sorted from the largest down. It returns the cells that were not found.
func inkKept(t *tally, from, to *pixels, bare rgb, pairs []pair, skip *Unsteady) (lost []lostCell) {
	guides := newGrid[guide](from.width, from.height)
	for i := range pairs {
		p := &pairs[i]
		if p.a.kind == surface && p.b.kind == surface && !p.a.inPassage {
			guides.fill(p.a.box.grown(cellSize), guide{p, false})
		} else {
			guides.fill(p.a.place.Union(p.b.place.moved(0, -p.top())).grown(2), guide{p, true})
		}
	}
	above := make([]*pair, guides.columns)
	for i, ink := range from.cells.values {
		column, row, g := i%guides.columns, i/guides.columns, guides.values[i]
		if g.pair != nil {
			above[column] = g.pair
		}
		switch {
		case ink.within(bare, inkTolerance) || skip.coversCell(column, row):
		case isFound(ink, to, column*cellSize, row*cellSize, above[column]):
			t.add(1, 1)
		case g.own && g.pair.gain >= 1:
			t.add(1, 1)
		case g.own:
			t.add(1, g.pair.gain)
			lost = append(lost, lostCell{column, row, 1 - g.pair.gain, g.pair})
		default:
			t.add(1, 0)
			lost = append(lost, lostCell{column, row, 1, above[column]})
		}
	}
	return lost
}

func isFound(ink rgb, in *pixels, x, y int, guide *pair) bool {
	agrees := func(dx, dy float64) bool {
		c, ok := in.cellAt(x+int(math.Round(dx)), y+int(math.Round(dy)))
		return ok && c.within(ink, inkTolerance)
	}
	if found := agrees(0, 0); found || guide == nil {
		return found
	}
	left, right := guide.b.place.X-guide.a.place.X, guide.b.place.right()-guide.a.place.right()
	return agrees(0, guide.top()) || agrees(0, guide.bottom()) || agrees(left, guide.top()) || agrees(right, guide.bottom())
}
