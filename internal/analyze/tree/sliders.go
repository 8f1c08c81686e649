package tree

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/jsonfile"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
)

var (
	// trackClass is what slider libraries call the parent of their slides.
	trackClass   = regexp.MustCompile(`(^| )(swiper-wrapper|slick-track|splide__list|owl-stage|owl-wrapper|flickity-slider|glide__slides|w-slider-mask|carousel-inner|embla__container|tns-slider)( |$)`)
	sliderWord   = regexp.MustCompile(`(?i)slide|carousel|bx-viewport|flex-viewport`)
	pixelWidth   = regexp.MustCompile(`(^|[; ])width: ?[\d.]+px`)
	cloneClass   = regexp.MustCompile(`(?i)clone|duplicate( |$)`)
	previousWord = regexp.MustCompile(`(?i)prev(ious)?([^a-z]|$)|arrow[-_]*left|前[への]|←`)
	nextWord     = regexp.MustCompile(`(?i)next([^a-z]|$)|arrow[-_]*right|次[への]|→`)
	dotsWord     = regexp.MustCompile(`(?i)dots|pagination|pager|indicators|bullets|slider-nav|control-nav`)
)

func isTrack(n *pagetree.Node) bool {
	if n.Up == nil || n.Up.Up == nil || len(n.Elements()) < 2 {
		return false
	}
	isMoved := strings.Contains(n.Attrs["style"], "translate") || (n.Up.Attrs["class"] == "bx-viewport")
	isNamed := sliderWord.MatchString(marks(n, 2))
	// A script that lays a slider out gives each slide a width in pixels.
	isSized := !slices.ContainsFunc(n.Elements(), func(slide *pagetree.Node) bool { return !pixelWidth.MatchString(slide.Attrs["style"]) })
	isLaidOut := (isMoved && (isNamed || isSized)) || (isNamed && isSized && pixelWidth.MatchString(n.Attrs["style"]))
	return trackClass.MatchString(n.Attrs["class"]) || (isLaidOut && !slices.ContainsFunc(n.Elements(), isTrack) && isRow(n.Elements()))
}

// isRow reports whether the nodes are alike, and no two of those in sight stand above each other.
func isRow(nodes []*pagetree.Node) bool {
	return !slices.ContainsFunc(nodes, func(n *pagetree.Node) bool {
		first, box := nodes[0].Desktop, n.Desktop
		return n.Tag != nodes[0].Tag || (first != nil && box != nil && box.Y >= first.Y+first.Height)
	})
}

func sliderOf(track *pagetree.Node) pagetree.Behaviour {
	slider := &pagetree.Slider{Track: track.ID}
	for _, slide := range track.Elements() {
		switch {
		case cloneClass.MatchString(slide.Attrs["class"]):
			slider.Loop = true
		case slide.Absent == "" && !slide.Has("aria-live"):
			slider.Slides = append(slider.Slides, slide.ID)
		}
	}
	root := track.Up
	const reach = 4 // how far above its slides a slider's controls may be
	for above, steps := track, 0; above.Up != nil && above.Up.Up != nil && steps <= reach; above, steps = above.Up, steps+1 {
		if above.Find(func(n *pagetree.Node) bool { return n != track && !track.Holds(n) && isTrack(n) }) != nil {
			break
		}
		readSettings(above, slider)
		if before := len(slider.Previous) + len(slider.Next) + len(slider.Dots); steps > 0 && findControls(above, track, slider) > before {
			root = above
		}
	}
	if len(slider.Slides) < 2 {
		return pagetree.Behaviour{}
	}
	return pagetree.Behaviour{Kind: pagetree.Slides, Nodes: []int{root.ID}, Slider: slider}
}

// readSettings takes what the library said, or what Bootstrap's and Webflow's attributes do.
func readSettings(n *pagetree.Node, slider *pagetree.Slider) {
	var said pagetree.Slider
	_ = jsonfile.Decode([]byte(n.Attrs[sliderMark]), "", &said) // most nodes have no such mark
	if n.Attrs["data-ride"] == "carousel" || n.Attrs["data-bs-ride"] == "carousel" || n.Attrs["data-autoplay"] == "true" {
		const usual = 5000
		if said.IntervalMS, _ = strconv.Atoi(n.Attrs["data-interval"] + n.Attrs["data-bs-interval"] + n.Attrs["data-delay"]); said.IntervalMS <= 0 {
			said.IntervalMS = usual
		}
	}
	slider.Loop = slider.Loop || said.Loop || n.Attrs["data-infinite"] == "true" || strings.Contains(n.Attrs["class"], "carousel-inner")
	slider.IntervalMS = max(slider.IntervalMS, said.IntervalMS)
}

// findControls fills in the controls that are still missing from those under root, and counts all.
func findControls(root, track *pagetree.Node, slider *pagetree.Slider) int {
	first := func(word *regexp.Regexp, fits func(*pagetree.Node) bool) *pagetree.Node {
		return root.Find(func(n *pagetree.Node) bool {
			name := marks(n, 1) + n.Attrs["aria-label"]
			if n.Is("button") {
				name += " " + n.Words(2)
			}
			return !n.IsText() && word.MatchString(name) && !track.Holds(n) && !n.Holds(track) && fits(n)
		})
	}
	isArrow := func(n *pagetree.Node) bool {
		href := n.Attrs["href"]
		return len(n.Words(40)) < 20 && (href == "" || strings.Contains(href, "#") || strings.HasPrefix(href, "javascript:") || strings.HasPrefix(n.Attrs["class"], "bx-"))
	}
	if arrow := first(previousWord, isArrow); arrow != nil && slider.Previous == nil {
		slider.Previous = []int{arrow.ID}
	}
	if arrow := first(nextWord, isArrow); arrow != nil && slider.Next == nil {
		slider.Next = []int{arrow.ID}
	}
	holdsDots := func(n *pagetree.Node) bool {
		dots := n.Elements()
		return len(dots) > 1 && !slices.ContainsFunc(dots, func(dot *pagetree.Node) bool {
			return dot.Tag != dots[0].Tag || dotsWord.MatchString(dot.Attrs["class"]) && len(dot.Elements()) > 1
		})
	}
	if row := first(dotsWord, holdsDots); row != nil && slider.Dots == nil {
		for _, dot := range row.Elements() {
			slider.Dots = append(slider.Dots, dot.ID)
		}
	}
	return len(slider.Previous) + len(slider.Next) + len(slider.Dots)
}
