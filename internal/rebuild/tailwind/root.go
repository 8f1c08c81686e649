package tailwind

import (
	"cmp"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

// rootSize says what becomes of a site's rem. One that is fixed is worked into pixels, and the project's
// stays the browser's. One that changes with the window does so in the project too, where it is 16 px on a
// desktop: then a length needs one class, and not one for each width.
type rootSize struct {
	// rems are what the site's is worth at each of the page's widths.
	rems []string
	// project is the html element's font size at each, or nil to leave it alone.
	project []string
}

func rootSizeOf(t *pagetree.Tree, widths []int) (r rootSize) {
	sizeAt := func(width int) string {
		return fontSize(scaleAt("16px", "16px"), cmp.Or(pagetree.Value(t.StyleOf(t.Nodes[0]), width, "font-size"), "16px"))
	}
	for _, width := range widths {
		r.rems = append(r.rems, sizeAt(width))
	}
	desktop, unit, _ := split(sizeAt(t.DesktopWidth))
	if isFixed := unit == "px" && len(slices.Compact(slices.Clone(r.rems))) == 1; isFixed {
		return r
	}
	// A size that no number gives is most often the usual 62.5%, or near it.
	if desktop = cmp.Or(map[string]float64{"px": desktop, "vw": desktop * float64(t.DesktopWidth) / 100}[unit], 10); unit != "px" {
		desktop = nearestOf(desktop, 10, 16)
	}
	for i, size := range r.rems {
		scaled := "calc(" + size + " * " + number(16/desktop) + ")"
		if v, unit, ok := split(size); ok {
			scaled = fixed(v*16/desktop, -5) + unit
		}
		r.rems[i], r.project = rems(desktop), append(r.project, scaled)
	}
	return r
}

// nearestOf gives the root size that a design's lengths are whole pixels at.
func nearestOf(size, small, large float64) float64 {
	if size < (small+large)/2 {
		return small
	}
	return large
}

// oneRem is the font size that the body inherits.
func (r rootSize) oneRem() string {
	if r.project != nil {
		return "1rem"
	}
	return "16px"
}

// addTo gives the html element's declarations its size.
func (r rootSize) addTo(steps []declarations) {
	for i, size := range r.project {
		steps[i]["font-size"] = size
	}
}
