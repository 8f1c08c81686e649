package style

import (
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

// spacing is Tailwind's own space-y, whose rule gives children margins by their place.
var spacing = regexp.MustCompile(`^space-[xy]-\d[\d.]*$`)

func spacingOf(m match) (class string) {
	m.rule.selector.Has(func(p css.Simple) bool {
		if p.Kind == css.Class && spacing.MatchString(p.Name[strings.LastIndex(p.Name, ":")+1:]) && m.rule.when.variant == "" {
			class = p.Name[strings.LastIndex(p.Name, ":")+1:]
		}
		return class != ""
	})
	return class
}

// liftSpacing leaves space-y on the parent as the utility that it is, unless a child has a margin of its own to compete with it.
func (c *compiler) liftSpacing(parent *element) {
	hasMargin := func(m match) bool {
		return spacingOf(m) == "" && m.rule.selector.Has(isNaming) && slices.ContainsFunc(m.rule.source.Declarations, func(d snapshot.Declaration) bool { return strings.HasPrefix(d.Name, "margin") })
	}
	if !slices.ContainsFunc(parent.Classes, func(class string) bool { return strings.Contains(class, "space-") }) ||
		slices.ContainsFunc(parent.children, func(child *element) bool { return slices.ContainsFunc(child.matches, hasMargin) }) {
		return
	}
	for _, child := range parent.children {
		child.matches = slices.DeleteFunc(child.matches, func(m match) bool {
			lifted := liftedClass{m.rule.when, spacingOf(m)}
			if isIdle := strings.HasSuffix(lifted.class, "-0") && lifted.from == 0; lifted.class != "" && !isIdle && !slices.Contains(parent.lifted, lifted) {
				parent.lifted = append(parent.lifted, lifted)
				c.theme.NoteRange(lifted.from, lifted.below)
			}
			return lifted.class != ""
		})
	}
}

// liftedClass is a utility that the site had already.
type liftedClass struct {
	condition
	class string
}
