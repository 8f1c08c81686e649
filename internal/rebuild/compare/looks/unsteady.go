package looks

import (
	"slices"
	"strings"
)

// Unsteady is the part of a view that differs from one load to the next. Its nil value is no part.
type Unsteady struct{ cells grid[bool] }

// Between finds what differs between two loads of one page. Where most of it does, the
// second load has failed, or this machine draws the page otherwise: nothing is then excused.
func Between(first, second *Shot) *Unsteady {
	u := newUnsteady(first)
	for i, c := range first.pixels.cells.values {
		column, row := i%u.cells.columns, i/u.cells.columns
		u.cells.values[i] = !c.within(second.pixels.cells.at(column, row, c), inkTolerance)
	}
	// A mark that changed is unsteady all over, also where two pictures happen to agree.
	partners := map[*mark]*mark{}
	for _, p := range match(first.marks, second.marks, second.page.H-first.page.H) {
		partners[p.a], partners[p.b] = p.b, p.a
	}
	var changed []Rect
	for _, m := range slices.Concat(first.marks, second.marks) {
		o := partners[m]
		if o == nil || m.words != o.words || m.paint.distance(&o.paint) > sameColour || m.kind == picture && u.share(m.box) > 0.02 {
			changed = append(changed, m.box)
		}
	}
	for _, box := range changed {
		u.cells.fill(box, true)
	}
	// A band of moving logos may be most of a page's marks, and little of their weight.
	var byCount, byWeight tally
	for _, m := range first.marks {
		covered := u.covers(m.box)
		byCount.count(covered)
		byWeight.add(m.weight, keptIf(covered, 0))
	}
	if min(byCount.share(), byWeight.share()) > 0.5 {
		return nil
	}
	return u
}

func newUnsteady(s *Shot) *Unsteady { return &Unsteady{newGrid[bool](s.pixels.width, s.pixels.height)} }

// withCarousels adds the original's carousels that the rebuild has something in place of.
// Two loads often catch the same slide.
func (u *Unsteady) withCarousels(original, rebuild *Shot) *Unsteady {
	if len(original.carousels) == 0 {
		return u
	}
	more := u.copyFor(original)
	for _, box := range original.carousels {
		if rebuild.pixels.shows(box) && !rebuild.pixels.isFlat(box) {
			more.cells.fill(box, true)
		}
	}
	return more
}

// Without adds the places of s that show one of these files, which a replay did not have.
func (u *Unsteady) Without(s *Shot, files []string) *Unsteady {
	if len(files) == 0 {
		return u
	}
	more := u.copyFor(s)
	for i := range s.tree.nodes {
		st, n := s.tree.style(i), &s.tree.nodes[i]
		if st == nil {
			continue
		}
		sources := st.backgroundImage + " " + n.Attrs["src"] + " " + n.Attrs["srcset"]
		if slices.ContainsFunc(files, func(file string) bool { return strings.Contains(sources, file) }) {
			box, _ := s.tree.box(i)
			more.cells.fill(box, true)
		}
	}
	return more
}

func (u *Unsteady) copyFor(s *Shot) *Unsteady {
	more := newUnsteady(s)
	if u != nil {
		copy(more.cells.values, u.cells.values)
	}
	return more
}

func (u *Unsteady) coversCell(column, row int) bool {
	return u != nil && u.cells.at(column, row, false)
}

func (u *Unsteady) covers(r Rect) bool { return u != nil && u.share(r) > 0.6 }

// share samples how much of r is unsteady.
func (u *Unsteady) share(r Rect) float64 {
	const samples = 16
	var t tally
	for i := range samples * samples {
		x, y := r.X+r.W*(float64(i%samples)+0.5)/samples, r.Y+r.H*(float64(i/samples)+0.5)/samples
		t.count(u.coversCell(int(x/cellSize), int(y/cellSize)))
	}
	return t.share()
}

// Share is how much of the view is unsteady, from 0 to 1.
func (u *Unsteady) Share() float64 {
	if u == nil || len(u.cells.values) == 0 {
		return 0
	}
	var t tally
	for _, unsteady := range u.cells.values {
		t.count(unsteady)
	}
	return t.share()
}
