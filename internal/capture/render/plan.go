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
	// unpaced is true where the gate makes no pauses, so that a load waits only as a visitor's would.
	unpaced bool

	vitals  bool // the largest paint and the layout shift
	picture bool
	details bool // the DOM, links, globals, hover styles and roles
	tree    bool // the nodes and their styles, at rest
	presses bool // what the controls open, and then the style sheets' rules
	scrolls bool // what scrolling does to the parts that stay in the window
	sorts   bool // which heads of tables sort the rows, and what their further pages hold
}

// plans returns those of the desktop, the phone and the dark theme.
func plans(opts Options, unpaced bool) (desktop, phone, dark plan) {
	common := plan{size: opts.Desktop, unpaced: unpaced, picture: opts.Screenshots, tree: !opts.NoTree}
	desktop, phone, dark = common, common, common

	desktop.name, desktop.leads = snapshot.Desktop, true
	desktop.details = !opts.NoDetails
	desktop.presses, desktop.scrolls, desktop.sorts = common.tree, common.tree, common.tree

	phone.name, phone.size, phone.phone = snapshot.Mobile, browser.MobileSize, true
	phone.vitals, phone.presses = true, common.tree

	dark.name, dark.dark = snapshot.Dark, true
	return desktop, phone, dark
}

// spoilsVitals reports whether a page that has just arrived waited for so long that it shows in its vitals.
func (p plan) spoilsVitals(d browser.Delay) bool { return p.vitals && d.All > negligibleDelay }

// spoilsView reports whether a page that lies open may show the effect of waiting.
func (p plan) spoilsView(d browser.Delay) bool {
	if p.unpaced {
		return d.ButImages > usualDelay
	}
	return d.All > negligibleDelay
}
