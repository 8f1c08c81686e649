package behave

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

var (
	chosenClass   = regexp.MustCompile(`(?i)active|current|selected`)
	passingClass  = regexp.MustCompile(`(?i)(visible|next|prev|disabled|center|duplicate)(-|$)`)
	sliderOwnAttr = []string{"aria-hidden", "aria-live", "aria-describedby", "aria-controls", "aria-disabled", "aria-current", "aria-selected", "aria-pressed", "role", "tabindex", "disabled", "inert"}
)

// markSlider lays a slider out as Embla needs: a window that clips, around a row whose slides each have a share of it.
func (m *marker) markSlider(b pagetree.Behaviour) {
	track, slides := m.nodes[b.Slider.Track], m.find(b.Slider.Slides)
	if track == nil || len(slides) < 2 || track.Parent == nil || hasParts(track.Parent) {
		return
	}
	window, group := track.Parent, m.newGroup()
	if slices.ContainsFunc(track.Classes, func(class string) bool { return class == "carousel-inner" || class == "w-slider-mask" }) {
		window, track = track, &dom.Node{Tag: "div"}
		window.SetChildren(track)
		track.AddStyle("height: 100%")
	}
	wide := measure(window, slides, func(n *pagetree.Node) *blueprint.Box { return n.Desktop })
	narrow := measure(window, slides, func(n *pagetree.Node) *blueprint.Box { return n.Mobile })
	wide = cmp.Or(wide, narrow, &row{share: "100%"})
	narrow = cmp.Or(narrow, wide)
	track.SetChildren(slides...)
	track.Remove("aria-live", "role")
	dropStyles(track, "width", "transform", "transition", "left", "opacity", "padding")
	track.AddStyle("display: flex; transition: none; transform: none")
	dropStyles(window, "height", "width", "padding")
	if !m.showsBeyond(window, slides) {
		window.AddStyle("overflow: hidden")
	}
	model := slides[wide.first].Clone() // the slide itself is among those that change
	for _, slide := range slides {
		isMarked := func(n *dom.Node) bool { return n != slide && slices.ContainsFunc(n.Classes, chosenClass.MatchString) }
		if revealLike(slide, model); slide.Find(isMarked) == nil {
			activateLike(slide, model)
		}
	}
	shownAs := slides[wide.first].Classes
	for _, slide := range slides {
		// Each slide takes the looks of the one that was shown, since Embla moves them and hides none.
		slide.Classes = dom.Without(slide.Classes, func(class string) bool { return chosenClass.MatchString(class) || passingClass.MatchString(class) })
		slide.Classes = append(slices.Clip(slide.Classes), dom.Without(shownAs, func(class string) bool { return !chosenClass.MatchString(class) })...)
		slide.Switches = dom.Without(slide.Switches, func(s dom.Switch) bool { return s.Name == "class" })
		slide.Remove(append([]string{"aria-label"}, sliderOwnAttr...)...)
		dropStyles(slide, "width", "position", "left", "top", "z-index", "opacity", "trans", "float", "display", "visibility", "list-style")
		slide.AddStyle("flex: 0 0 " + narrow.share + "; min-width: 0px; position: relative; left: auto; box-sizing: border-box; transition: none")
		if wide.share != narrow.share {
			slide.AddSwitch(dom.When{From: m.Tree.PhoneBelow}, "style", "flex-basis: "+wide.share)
		}
		if slices.Contains(slide.Classes, "carousel-item") {
			slide.AddStyle("margin-right: 0px")
		}
		for inner := range slide.All() {
			if inner.Attr("tabindex") == "-1" {
				inner.Remove("tabindex")
			}
			if inner.Seen != nil && slide.Seen.Attrs["aria-hidden"] == "true" { // some libraries hide each thing in a slide out of sight
				inner.Remove("aria-hidden")
			}
		}
	}
	window.AddPart(group, "CarouselViewport", sliderSettings(b.Slider, wide)...)
	for name, ids := range map[string][]int{"CarouselPrevious": b.Slider.Previous, "CarouselNext": b.Slider.Next} {
		for _, arrow := range dom.Without(m.find(ids), hasParts) {
			arrow.Classes = dom.Without(arrow.Classes, regexp.MustCompile(`disabled`).MatchString)
			arrow.Remove(append([]string{"href"}, sliderOwnAttr...)...)
			arrow.AddPart(group, name)
		}
	}
	markDots(m.find(b.Slider.Dots), group)
}

// showsBeyond reports whether the author lets the next slides show beside the window, up to the edge of a box that clips them.
func (m *marker) showsBeyond(window *dom.Node, slides []*dom.Node) bool {
	if window.Seen == nil || window.Seen.Desktop == nil || m.Tree.Value(window.Seen, "overflow-x") != "visible" {
		return false
	}
	room := window.Seen.Desktop
	return slices.ContainsFunc(slides, func(n *dom.Node) bool { return n.Seen.Desktop != nil && n.Seen.Desktop.X >= room.X+room.Width })
}

// activateLike gives the parts of a slide the classes by which a script showed those of the present slide, such as its caption.
func activateLike(twin, shown *dom.Node) {
	children := twin.Elements()
	for i, child := range shown.Elements() {
		if i < len(children) && children[i].Tag == child.Tag {
			marks := dom.Without(child.Classes, func(class string) bool { return !chosenClass.MatchString(class) })
			children[i].Classes = slices.Concat(children[i].Classes, marks)
			activateLike(children[i], child)
		}
	}
}

func sliderSettings(slider *pagetree.Slider, shown *row) (props []dom.Prop) {
	if slider.Loop {
		props = append(props, prop("loop", true))
	}
	if shown.centred {
		props = append(props, prop("align", "center"))
	} else if shown.inset > 0 {
		props = append(props, prop("align", shown.inset))
	}
	if shown.start > 0 {
		props = append(props, prop("startIndex", shown.start))
	}
	if slider.IntervalMS > 0 {
		props = append(props, prop("autoplay", slider.IntervalMS))
	}
	return props
}

func markDots(dots []*dom.Node, group int) {
	var chosen []string
	for _, dot := range dots {
		for _, class := range dot.Classes {
			if chosenClass.MatchString(class) && !slices.Contains(chosen, class) {
				chosen = append(chosen, class)
			}
		}
	}
	for i, dot := range dom.Without(dots, hasParts) {
		control := cmp.Or(dot.Find(dom.Tagged("button", "a")), dot)
		dot.Classes = dom.Without(dot.Classes, chosenClass.MatchString)
		dot.Switches = nil
		for _, class := range chosen {
			dot.AddSwitch(active.seenFrom(dot, control).on, "class", class)
		}
		for n := range dot.All() {
			n.Remove(append([]string{"href", "id", "aria-label"}, sliderOwnAttr...)...)
		}
		dot.Parent.Remove("role")
		control.Remove("type")
		control.AddPart(group, "CarouselDot", prop("index", i))
	}
}

// row is a slider as one view showed it.
type row struct {
	// share is a slide's width, for any window.
	share string
	// first is the first slide in sight, and start the one that the row is aligned to.
	first, start int
	centred      bool
	// inset is the share of the window in which the slide before shows.
	inset float64
}

// roomIn is the box that a window leaves to its row, and the padding at each side in which the next slides show.
func roomIn(window *dom.Node, boxOf func(*pagetree.Node) *blueprint.Box) (room blueprint.Box, padding string) {
	room = *boxOf(window.Seen)
	for _, d := range css.Split(window.Attr("style"), ';') {
		if words := css.Words(d); len(words) == 3 && words[0] == "padding:" {
			side, unit, _ := css.Dimension(words[2])
			if padding = css.Number(2*side) + unit; unit == "%" {
				side *= float64(room.Width) / 100
			}
			room.X, room.Width = room.X+int(side), room.Width-int(2*side)
		}
	}
	return room, padding
}

func measure(window *dom.Node, slides []*dom.Node, boxOf func(*pagetree.Node) *blueprint.Box) *row {
	const rounding = 3 // how many pixels a script's whole numbers may be off by
	if window.Seen == nil || boxOf(window.Seen) == nil {
		return nil
	}
	room, padding := roomIn(window, boxOf)
	first := slices.IndexFunc(slides, func(n *dom.Node) bool {
		box := boxOf(n.Seen)
		return box != nil && box.X >= room.X-rounding && box.X < room.X+room.Width-rounding
	})
	if first < 0 {
		return nil
	}
	box := boxOf(slides[first].Seen)
	r := &row{first: first, start: first}
	if inset := box.X - room.X; inset > rounding {
		middle := slices.IndexFunc(slides, func(n *dom.Node) bool {
			b := boxOf(n.Seen)
			return b != nil && math.Abs(float64(2*b.X+b.Width-2*room.X-room.Width)) <= 2*rounding
		})
		r.centred, r.start = middle >= 0, max(first, middle)
	}
	gap := 0.0
	if first+1 < len(slides) && boxOf(slides[first+1].Seen) != nil {
		if between := boxOf(slides[first+1].Seen).X - box.X - box.Width; between > rounding {
			gap = float64(between)
		}
	}
	width := float64(room.Width)
	if track := slides[first].Seen.Up; r.centred && boxOf(track) != nil && boxOf(track).Width < room.Width {
		width = float64(boxOf(track).Width)
	}
	// Libraries show a number of slides such as 3 or 2.5.
	fits := func(count float64) bool {
		return count >= 1 && math.Abs((width+gap)/count-gap-float64(box.Width)) <= rounding
	}
	perView := (width + gap) / (float64(box.Width) + gap)
	if fits(math.Round(perView)) {
		perView = math.Round(perView)
	}
	switch perView = math.Round(perView*10) / 10; {
	case fits(perView) && room.X > boxOf(window.Seen).X:
		r.share = "calc((100% - " + padding + " - " + css.Number(gap*(perView-1)) + "px) / " + css.Number(perView) + ")"
		r.share = strings.Replace(r.share, " - 0px", "", 1)
		r.inset = math.Round(100*float64(room.X-boxOf(window.Seen).X)/float64(boxOf(window.Seen).Width)) / 100
	case fits(perView) && (gap == 0 || perView == 1):
		r.share = css.Number(100/perView) + "%"
	case fits(perView):
		r.share = "calc((100% - " + css.Number(gap*(perView-1)) + "px) / " + css.Number(perView) + ")"
	default:
		r.share = css.Number(math.Round(1000*float64(box.Width)/(width+float64(boxOf(window.Seen).Width-room.Width)))/10) + "%"
	}
	return r
}

var backwards = regexp.MustCompile(`(?i)prev|left|back|前`)

// asSliderControl takes an arrow or a dot that the site's author added to a slider, and that only a press showed to be one.
func (o *opening) asSliderControl() bool {
	trigger := o.triggers[0]
	if trigger.Find(func(n *dom.Node) bool { return partNamed(n, "CarouselDot") >= 0 }) != nil {
		return true
	}
	for _, edit := range o.Edits {
		track := o.nodes[edit.Node]
		if track == nil || track.Parent == nil || edit.Attribute != "style" || partNamed(track.Parent, "CarouselViewport") < 0 || track.Holds(trigger) {
			continue
		}
		group := track.Parent.Parts[partNamed(track.Parent, "CarouselViewport")].Group
		row := trigger.Closest(func(n *dom.Node) bool { return n.Parent == nil || len(n.Parent.Elements()) > 1 }).Parent
		switch isDot := row != nil && !row.Holds(track) && len(row.Elements()) == len(track.Elements()); {
		case hasParts(trigger):
		case isDot:
			markDots(row.Elements(), group)
		case backwards.MatchString(strings.Join(trigger.Marks, " ") + trigger.Attr("aria-label")):
			trigger.AddPart(group, "CarouselPrevious")
		default:
			trigger.AddPart(group, "CarouselNext")
		}
		return true
	}
	return false
}
