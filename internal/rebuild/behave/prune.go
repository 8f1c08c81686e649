package behave

import (
	"slices"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

// Prune returns the site without what nothing can open, since its trigger has been given another job.
func Prune(input *dom.Site) *dom.Site {
	isOrphan := func(w *widget) bool {
		return slices.Contains([]string{"Disclosure", "Dialog", "Menu"}, w.family) && w.member(w.family+"Trigger") == nil
	}
	if !slices.ContainsFunc(input.Pages, func(page *dom.Page) bool { return slices.ContainsFunc(widgetsOf(page.Body()), isOrphan) }) {
		return input
	}
	site := input.Clone()
	for _, page := range site.Pages {
		// A panel that goes may take the triggers of others with it.
		for widgets := widgetsOf(page.Body()); slices.ContainsFunc(widgets, isOrphan); widgets = widgetsOf(page.Body()) {
			widgets[slices.IndexFunc(widgets, isOrphan)].closeForGood()
		}
	}
	return site
}

// closeForGood takes away what the widget opens, and leaves its other members as they are at rest.
func (w *widget) closeForGood() {
	isOwn := func(part dom.Part) bool { return part.Group == w.group }
	for _, n := range w.members {
		part := n.Parts[slices.IndexFunc(n.Parts, isOwn)]
		isHidden := slices.Contains(n.Switches, dom.Switch{Attr: dom.Attr{Name: "style", Value: "display: none"}, When: open.off})
		if isContent(part) || (part.Name == "DisclosurePart" && isHidden) {
			n.ReplaceWith()
			continue
		}
		if n.Parts = dom.Without(n.Parts, isOwn); len(n.Parts) == 0 {
			n.Parts = nil
		}
		if part.Name == "DisclosurePart" { // with no part it is never open, so its closed looks hold
			n.Switches = dom.Without(n.Switches, func(s dom.Switch) bool { return s.When.Marker == open.on.Marker })
		}
	}
}
