package tailwind

import (
	"regexp"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

// customVariants are the conditions that Tailwind has no word for. Keyboard focus opens what the pointer does.
var customVariants = map[string]string{
	"parent-hover":      ":is(:hover, :focus-within) > &",
	"grandparent-hover": ":is(:hover, :focus-within) > * > &",
	"ancestor-hover":    ":is(:hover, :focus-within) > * > * > &",
	"after-checked":     ":checked + &",
	"current":           `&:where([aria-current="page"], [aria-current="page"] *)`,
	"in-current":        `&:where(.current-scope:has([aria-current="page"]), .current-scope:has([aria-current="page"]) *)`,
}

var stateVariants = map[string]string{
	"hover": "hover", "focus": "focus", "focus-visible": "focus-visible", "focus-within": "focus-within", "checked": "checked", "previous-checked": "after-checked",
	"ancestor-hover-1": "parent-hover", "ancestor-hover-2": "grandparent-hover", "ancestor-hover-3": "ancestor-hover",
}

var containerQuery = regexp.MustCompile(`^([a-z][a-z-]* )?(not )?\((min-width:|max-width:|width [<>]=?) ([\d.]+(?:px|rem|em))\)$`)

// variantOf names a block's condition, or returns "" if the project cannot have it.
func (s *Sheet) variantOf(b snapshot.Block) string {
	if b.Container == "" {
		return stateVariants[b.State]
	}
	groups := containerQuery.FindStringSubmatch(strings.Replace(b.Container, "not (", " not (", 1))
	if groups == nil {
		groups = containerQuery.FindStringSubmatch(b.Container)
	}
	if groups == nil {
		s.Dropped["@container"]++
		return ""
	}
	below := strings.Contains(groups[3], "max") || strings.Contains(groups[3], "<")
	variant := "@min-[" + groups[4] + "]"
	if negated := groups[2] != "" || groups[1] == "not "; below != negated {
		variant = "@max-[" + groups[4] + "]"
	}
	if name := strings.TrimSpace(groups[1]); name != "" && name != "not" {
		variant += "/" + name
	}
	return variant
}

// UseVariant makes the layer define a variant, if it is one of the project's own.
func (s *Sheet) UseVariant(name string) {
	if name = strings.TrimSuffix(name, ":"); customVariants[name] != "" {
		s.variants[name] = true
	}
}
