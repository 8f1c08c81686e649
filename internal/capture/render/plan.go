package render

import (
	"time"

	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

// How long a load may wait for the network and still be kept.
const (
	// negligibleDelay is less than one pause of the default policy, and than any timeout that a page would set.
	negligibleDelay = 200 * time.Millisecond
	// usualDelay is what any visitor's load may wait.
	usualDelay = time.Second
)

// plan says how one view is loaded, and what is recorded of it. Every view has a layout.
type plan struct {
	name        string
	size        browser.Size
	phone, dark bool
	// leads marks the view that loads first. The others go by its appearance, and leave its controls alone.
	leads bool
	// tolerance is how long a load may wait and still be kept. With patientWithImages, those do not count.
	tolerance         time.Duration
	patientWithImages bool

	vitals  bool // the largest paint and the layout shift
	picture bool
	details bool // the DOM, links, globals, hover styles and roles
	tree    bool // the nodes and their styles, at rest
	presses bool // what the controls open, and then the style sheets' rules
	scrolls bool // what scrolling does to the parts that stay in the window
}

// plans returns those of the desktop, the phone and the dark theme.
// With no pauses, a load waits only as a visitor's would.
func plans(opts Options, unpaced bool) (desktop, phone, dark plan) {
	tolerance, tree := negligibleDelay, !opts.NoTree
	if unpaced {
		tolerance = usualDelay
	}
	desktop = plan{
		name: snapshot.Desktop, size: opts.Desktop, leads: true, tolerance: tolerance, patientWithImages: unpaced,
		picture: opts.Screenshots, details: !opts.NoDetails, tree: tree, presses: tree, scrolls: tree,
	}
	// Any waiting would show in the vitals.
	phone = plan{
		name: snapshot.Mobile, size: browser.MobileSize, phone: true, tolerance: negligibleDelay,
		vitals: true, picture: opts.Screenshots, tree: tree, presses: tree,
	}
	dark = plan{name: snapshot.Dark, size: opts.Desktop, dark: true, tolerance: tolerance, picture: opts.Screenshots, tree: tree}
	return desktop, phone, dark
}
