package style

import (
	"regexp"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

// sided matches the properties whose side follows the direction of writing.
var sided = regexp.MustCompile(`^[a-z].*(-inline(-start|-end|-width|-style|-color|$)|-(start|end)-(start|end)-)`)

func isRightToLeft(page *dom.Page) bool {
	return page.Root.Attr("dir") == "rtl" || page.Body().Attr("dir") == "rtl"
}

// readDirections notes how the site's pages are written.
func (c *compiler) readDirections() {
	c.rightToLeft = isRightToLeft(c.site.Pages[0])
	c.runsBothWays = slices.ContainsFunc(c.site.Pages, func(page *dom.Page) bool { return isRightToLeft(page) != c.rightToLeft })
}

// byDirection returns the rule, or a copy for each direction where its "start" is the left on some pages and the right on others.
func (c *compiler) byDirection(r rule) []*rule {
	r.isRightToLeft = c.rightToLeft
	if !c.runsBothWays || !slices.ContainsFunc(r.source.Declarations, func(d snapshot.Declaration) bool { return sided.MatchString(d.Name) }) {
		return []*rule{&r}
	}
	var copies []*rule
	for _, direction := range []string{"ltr", "rtl"} {
		only := r
		only.selector, only.isRightToLeft = slices.Clone(r.selector), direction == "rtl"
		subject := &only.selector[len(only.selector)-1]
		end := slices.IndexFunc(subject.Parts, func(part css.Simple) bool { return part.Kind == css.PseudoElement })
		if end < 0 {
			end = len(subject.Parts)
		}
		test := css.ParseSelectors(":where(:dir(" + direction + "))")[0].Subject().Parts
		subject.Parts = slices.Concat(subject.Parts[:end], test, subject.Parts[end:])
		copies = append(copies, &only)
	}
	return copies
}
