package markup

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

var (
	slideMark = regexp.MustCompile(`(?i)slide|carousel|swiper|owl-`)
	cloneMark = regexp.MustCompile(`(?i)clone|duplicate`)
)

// loosenSliders lays out again the rows whose slides a script has measured and moved in pixels.
// Each slide gets its share of the row, so that the row fits every width.
func (p *page) loosenSliders() {
	for _, track := range p.Nodes {
		if !isTrack(track) {
			continue
		}
		slides := slices.DeleteFunc(track.Elements(), isSpareClone)
		wide, narrow := p.measureRow(track, slides, snapshot.Desktop), p.measureRow(track, slides, snapshot.Mobile)
		if wide == nil || (narrow != nil && narrow.slide == wide.slide) {
			continue
		}
		narrow = cmp.Or(narrow, wide)
		byWidth := func(property string, value func(*slideRow) string) snapshot.Style {
			return snapshot.Style{
				{BelowWidth: max(1, p.PhoneBelow), Declarations: map[string]string{property: value(narrow)}},
				{MinWidth: p.PhoneBelow, Declarations: map[string]string{property: value(wide)}},
			}
		}
		track.Children = slices.DeleteFunc(track.Children, isSpareClone)
		p.restyle(track, slices.Concat(p.asFlexRow(track), byWidth("transform", (*slideRow).shift)))
		for _, slide := range slides {
			style := without(p.StyleOf(slide), "width", "float", "left", "top", "z-index", "opacity", "transform")
			p.restyle(slide, slices.Concat(with(style, map[string]string{"flex-shrink": "0", "box-sizing": "border-box"}), byWidth("width", (*slideRow).width)))
			slide.Inline = nil
		}
		if track.Inline = nil; slices.Contains(track.Up.Inline, "height") {
			p.restyle(track.Up, without(p.StyleOf(track.Up), "height"))
		}
	}
}

func isTrack(n *pagetree.Node) bool {
	slides := n.Elements()
	if len(slides) < 2 || n.Up == nil || slices.ContainsFunc(slides, func(s *pagetree.Node) bool { return !slices.Contains(s.Inline, "width") }) {
		return false
	}
	return slices.Contains(n.Inline, "transform") || slideMark.MatchString(marksOf(n)+marksOf(slides[0]))
}

// isSpareClone tells a copy, out of sight, by which a slider seems to have no end.
func isSpareClone(n *pagetree.Node) bool {
	return cloneMark.MatchString(marksOf(n)) && !isInSight(n, snapshot.Desktop) && !isInSight(n, snapshot.Mobile)
}

// isInSight is false too for a slide of which rounding leaves a sliver.
func isInSight(slide *pagetree.Node, view string) bool {
	box, window := boxIn(slide, view), boxIn(slide.Up.Up, view)
	if box == nil || window == nil {
		return false
	}
	shown := min(box.X+box.Width, window.X+window.Width) - max(box.X, window.X)
	return shown <= 0 || shown >= rounding // with none, the window does not clip
}

// rounding is how many pixels a script's whole numbers may be off by.
const rounding = 3

func (p *page) asFlexRow(track *pagetree.Node) snapshot.Style {
	style := slices.DeleteFunc(without(p.StyleOf(track), "width", "transform", "left", "top"), func(b snapshot.Block) bool { return b.Pseudo != "" })
	if p.Value(track, "display") == "flex" {
		return style
	}
	return with(style, map[string]string{"display": "flex", "align-items": "flex-start"})
}

// slideRow is a slider as one view had it, in pixels.
type slideRow struct {
	// room is the width that the slides share, and slide that of one, without the margins around it.
	room, slide, margins float64
	// between is the part of the margins that only stands between slides, and so is not left at the row's end.
	between float64
	// start is where the first slide lies.
	start float64
}

// measureRow returns nil for a slider that the view does not show, or not as one row.
func (p *page) measureRow(track *pagetree.Node, slides []*pagetree.Node, view string) *slideRow {
	width := map[string]int{snapshot.Desktop: p.DesktopWidth, snapshot.Mobile: p.MobileWidth}[view]
	pixels := func(n *pagetree.Node, property string) float64 { return p.pixels(n, width, property) }
	slides = slices.DeleteFunc(slices.Clone(slides), func(n *pagetree.Node) bool { return n.Absent == view })
	shown := slices.IndexFunc(slides, func(n *pagetree.Node) bool { return isInSight(n, view) })
	window := boxIn(track.Up, view)
	if shown < 0 {
		return nil
	}
	box := boxIn(slides[shown], view)
	isBelow := func(n *pagetree.Node) bool { return isInSight(n, view) && boxIn(n, view).Y >= box.Y+box.Height }
	if slices.ContainsFunc(slides, isBelow) {
		return nil
	}
	// Slides that fade lie on each other, the last on top.
	for shown+1 < len(slides) && boxIn(slides[shown+1], view) != nil && boxIn(slides[shown+1], view).X == box.X {
		shown++
	}
	padding := func(side string) float64 {
		var percent float64
		if _, err := fmt.Sscanf(pagetree.Value(p.StyleOf(track.Up), width, "padding-"+side), "%g%%", &percent); err == nil {
			return percent / 100 * float64(window.Width)
		}
		return pixels(track.Up, "padding-"+side)
	}
	first, inset := slides[shown], padding("left")
	r := &slideRow{room: float64(window.Width) - inset - padding("right"), slide: float64(box.Width)}
	if exact := pixels(first, "width"); math.Abs(exact-r.slide) < 1 {
		r.slide = exact
	}
	r.margins = pixels(first, "margin-left") + pixels(first, "margin-right")
	if r.margins == 0 && shown+1 < len(slides) && isInSight(slides[shown+1], view) { // they may be in another unit
		if gap := boxIn(slides[shown+1], view).X - box.X - box.Width; gap >= rounding {
			r.margins = float64(gap)
		}
	}
	if slices.Contains(first.Inline, "margin-right") {
		r.between = r.margins
	}
	r.start = float64(box.X-window.X) - inset - pixels(first, "margin-left") - float64(shown)*(r.slide+r.margins)
	return r
}

// width is a slide's, for any room.
func (r *slideRow) width() string {
	share := (r.slide + r.margins) / (r.room + r.between)
	if perView := math.Round(20/share) / 20; math.Abs(1/perView-share)*r.room < 1 {
		share = 1 / perView
	}
	return percentAndPixels(share, share*r.between-r.margins)
}

// shift is the row's transform, for any room.
func (r *slideRow) shift() string {
	if math.Abs(r.start) < rounding {
		return "none"
	}
	share := r.start / (r.room + r.between)
	return "translateX(" + percentAndPixels(share, share*r.between) + ")"
}

func percentAndPixels(share, px float64) string {
	percent := fmt.Sprint(math.Round(share*1e5)/1e3, "%")
	if px = math.Round(px*10) / 10; px == 0 {
		return percent
	}
	return strings.Replace(fmt.Sprint("calc(", percent, " + ", px, "px)"), "+ -", "- ", 1)
}
