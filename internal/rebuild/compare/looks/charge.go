package looks

import (
	"cmp"
	"slices"
)

// This file gives the points that no single pair loses to the faults that caused them.

// chargeDrift shares what was only pushed up or down the page among the faults that change its length.
func (c *comparison) chargeDrift(drifted Fault) {
	if drifted.Cost == 0 {
		return
	}
	var pushers []*Fault
	total := 0.0
	for i := range c.faults {
		if f := &c.faults[i]; slices.Contains([]string{Missing, Hidden, Extra, "top", "height"}, f.Property) {
			pushers, total = append(pushers, f), total+f.Cost
		}
	}
	if total == 0 {
		c.faults = append(c.faults, drifted)
		return
	}
	for _, f := range pushers {
		f.Cost += drifted.Cost * f.Cost / total
	}
}

// inkTally is how much ink was found. lost holds the original's cells that were not, and then the rebuild's.
type inkTally struct {
	tally
	lost [2][]lostCell
}

// lostCell is ink that the other picture lacks. near is the pair that it lies in or below, if any.
type lostCell struct {
	column, row int
	share       float64
	near        *pair
}

func (cell lostCell) box() Rect {
	return Rect{float64(cell.column * cellSize), float64(cell.row * cellSize), cellSize, cellSize}
}

// chargeInk gives each lost cell to the smallest fault that lies on it, or else to a wrong
// background. The rest become faults of their own, one for each element.
func (c *comparison) chargeInk(ink *inkTally, points float64) {
	if points <= 0 {
		return
	}
	perCell := points / (ink.all - ink.right)
	owners := [2]grid[int]{c.faultsByCell(0), c.faultsByCell(1)}
	canvas := c.judgeCanvas()
	stains, known := map[*mark]int{}, len(c.faults)
	for side, cells := range ink.lost {
		for _, cell := range cells {
			number := cmp.Or(owners[side].at(cell.column, cell.row, 0), canvas)
			if number == 0 {
				number = c.stain(stains, side, cell)
			}
			c.faults[number-1].Cost += perCell * cell.share
		}
	}
	for i := known; i < len(c.faults); i++ {
		c.describeStain(&c.faults[i])
	}
}

// faultsByCell holds, for each cell of the original (0) or the rebuild (1), the number of a fault from 1.
func (c *comparison) faultsByCell(side int) grid[int] {
	shot := []*Shot{c.original, c.rebuild}[side]
	box := func(i int) Rect { return [2]Rect{c.faults[i].InOriginal, c.faults[i].InRebuild}[side] }
	order := make([]int, len(c.faults))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int {
		return cmp.Or(cmp.Compare(box(j).area(), box(i).area()), cmp.Compare(c.faults[i].Cost, c.faults[j].Cost))
	})
	owners := newGrid[int](shot.Size())
	for n, i := range order {
		// Of the faults of one box, the dearest comes last.
		if isLast := n+1 == len(order) || box(order[n+1]) != box(i); isLast && box(i).area() > 0 {
			owners.fill(box(i).grown(cellSize), i+1)
		}
	}
	return owners
}

// judgeCanvas notes a wrong colour behind the page, and returns that fault's number, or 0.
func (c *comparison) judgeCanvas() int {
	a, b := &c.original.canvas, &c.rebuild.canvas
	// The same picture can come of another canvas with other boxes on it.
	if a.distance(b) <= sameColour || c.original.pixels.background.within(c.rebuild.pixels.background, 1) {
		return 0
	}
	f := Fault{Property: "background-color", Expected: Hex(a.shown), Got: Hex(b.shown), Label: "<body>", Selector: "body", OriginalSelector: "body"}
	f.recolour(a.shown, b.shown)
	c.faults = append(c.faults, f)
	return len(c.faults)
}

// stain adds a cell to the fault of the mark that it is near, and returns that fault's number.
func (c *comparison) stain(stains map[*mark]int, side int, cell lostCell) int {
	var p pair
	if cell.near != nil {
		p = *cell.near
	}
	if side == 1 {
		p.a, p.b = p.b, p.a
	}
	if stains[p.a] == 0 {
		f := Fault{Label: "<body>", Selector: "body", OriginalSelector: "body"}
		if p.a != nil {
			f.Label = c.original.label(p.a.node, p.a.caption)
			f.Selector, f.OriginalSelector = c.rebuild.tree.selector(p.b.node), c.original.tree.selector(p.a.node)
		}
		c.faults = append(c.faults, f)
		stains[p.a] = len(c.faults)
	}
	f, down := &c.faults[stains[p.a]-1], 0.0
	if p.a != nil {
		down = p.top()
	}
	inOriginal := cell.box().moved(0, -down*float64(side))
	f.InOriginal, f.InRebuild = f.InOriginal.Union(inOriginal), f.InRebuild.Union(inOriginal.moved(0, down))
	return stains[p.a]
}

// describeStain gives the mean colour of its place on either side.
func (c *comparison) describeStain(f *Fault) {
	mean := func(s *Shot, box Rect) string {
		if colour, shown := s.pixels.meanOf(box); shown {
			return Hex(colour.colour())
		}
		return "none"
	}
	f.Property, f.Expected, f.Got = Pixels, mean(c.original, f.InOriginal), mean(c.rebuild, f.InRebuild)
	f.Cause = Pixels + " " + f.OriginalSelector
}
