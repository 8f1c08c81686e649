package style

import (
	"fmt"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

// followWidth puts a media query around a rule for a class that a script gives the html or the body element only on a phone,
// or only on a desktop. The element then has the class at every width, once the rules are matched for the last time.
func (c *compiler) followWidth(r *keptRule) {
	var widths []dom.When
	// found reports whether a part is such a class on the rule's pages, and notes the widths at which the rule holds.
	found := func(part css.Simple, isNegated bool) (isFound bool) {
		for _, e := range r.hits {
			for _, root := range []*dom.Node{e.page.Root, e.page.Body()} {
				switches := switchesFor(root, part)
				if part.Kind != css.Class || len(switches) != 1 || switches[0].When.Marker != "" {
					continue
				}
				when := switches[0].When
				if isNegated {
					when = dom.When{From: when.Below, Below: when.From}
				} else if !slices.Contains(c.deviceClasses[root], part.Name) {
					c.deviceClasses[root] = append(c.deviceClasses[root], part.Name)
				}
				widths, isFound = append(widths, when), true
			}
		}
		return isFound
	}
	selector := slices.Clone(r.selector)
	for i, compound := range selector {
		selector[i].Parts = slices.DeleteFunc(slices.Clone(compound.Parts), func(part css.Simple) bool {
			if part.Name == "not" && len(part.Inner) == 1 && len(part.Inner[0]) == 1 && len(compound.Parts) > 1 {
				return found(part.Inner[0][0].Parts[0], true)
			}
			found(part, false)
			return false
		})
	}
	if widths == nil {
		return
	}
	if r.selector, r.widths = selector, fmt.Sprintf("@media (min-width: %dpx)", widths[0].From); widths[0].Below > 0 {
		r.widths = fmt.Sprintf("@media (max-width: %dpx)", widths[0].Below-1)
	}
}
