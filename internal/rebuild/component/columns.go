package component

import (
	"slices"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/markup"
)

// run is one child, or several in a row that are the items of a list.
type run []*markup.Element

// space is what must follow each of its elements.
func (r run) space() (space markup.Space) {
	for _, e := range r {
		space = max(space, e.Space)
	}
	return space
}

// runs groups an element's children.
func runs(e *markup.Element) (all []run) {
	for children := e.Children; len(children) > 0; {
		count, space := 1, children[0].Space
		for count < len(children) && space.Agrees(children[count].Space) && continues(children[:count], children[count]) {
			count, space = count+1, max(space, children[count].Space)
		}
		if (count == 2 && !isPair(children[0], children[1])) || isOrnament(children[:count]) {
			count = 1
		}
		all, children = append(all, children[:count]), children[count:]
	}
	return all
}

// isOrnament tells a few empty boxes, such as the bars of a menu button, which are no list of anything.
func isOrnament(r run) bool {
	const few = 4
	return len(r) <= few && !slices.ContainsFunc(r, func(e *markup.Element) bool { return len(e.Children)+len(e.Attrs) > 0 })
}

// isPair reports whether two are enough for a list. They must be more alike than the items of a longer one.
func isPair(a, b *markup.Element) bool {
	const tiny = 3
	return a.Likeness(b) == 1 || a.Tag == "li" || (a.Size() >= tiny && a.Likeness(b) >= 0.85)
}

// continues reports whether next is one more item of a list.
func continues(list run, next *markup.Element) bool {
	first, last := list[0], list[len(list)-1]
	if first.Identity() != next.Identity() || isOwnColumn(first) || first.HoldsOutlet() || next.HoldsOutlet() {
		return false
	}
	// The larger they are, the more of them is the same by chance, and the more a wrong merge costs.
	alike := 0.62
	if large := 24; max(first.Size(), next.Size()) > large && first.Tag != "li" && first.Tag != "tr" {
		alike = 0.8
	}
	return max(first.Likeness(next), last.Likeness(next)) >= alike
}

// isOwnColumn tells the elements whose neighbours mean something else, however alike they look.
func isOwnColumn(e *markup.Element) bool {
	return e.Tag == markup.Text || e.Tag == "td" || e.Tag == "br"
}

// columns lines up the children of elements that one piece of code stands for.
func columns(parents []*markup.Element) (parts []*part) {
	for _, parent := range parents {
		own := runs(parent)
		pairs := tree.Align(len(parts), len(own), func(i, j int) float64 { return fit(parts[i], own[j], len(parts) == len(own) && i == j) })
		merged := make([]*part, len(pairs))
		for k, pair := range pairs {
			if pair.A >= 0 {
				merged[k] = parts[pair.A]
			} else {
				merged[k] = &part{under: map[*markup.Element][]*markup.Element{}, holdsOutlet: own[pair.B][0].HoldsOutlet()}
			}
			if column := merged[k]; pair.B >= 0 {
				column.under[parent], column.elements = own[pair.B], append(column.elements, own[pair.B]...)
				column.list, column.space = column.list || len(own[pair.B]) > 1, max(column.space, own[pair.B].space())
			}
		}
		parts = merged
	}
	for _, column := range parts {
		column.optional = len(column.under) < len(parents)
	}
	return parts
}

// fit is how well a run belongs in a column, or 0.
func fit(column *part, r run, samePlace bool) float64 {
	e, other := column.first(), r[0]
	switch {
	case column.holdsOutlet != other.HoldsOutlet() || e.Identity() != other.Identity():
		return 0
	case column.holdsOutlet:
		return 1000
	case !column.space.Agrees(r.space()):
		return 0
	}
	likeness := max(e.Likeness(other), column.elements[len(column.elements)-1].Likeness(other))
	sameKind := e.Kind() == other.Kind() && (e.Kind() != "" || samePlace)
	isSameSlot := samePlace && (e.Tag == "td" || e.Size()+other.Size() <= 4)
	if likeness < 0.5 && !sameKind && !isSameSlot {
		return 0
	}
	if samePlace {
		likeness += 0.1
	}
	return 0.2 + likeness
}
