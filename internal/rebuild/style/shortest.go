package style

import (
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

// shortest says a sheet's rules without repeating itself. It only looks at neighbours, so the cascade stays as it is.
func shortest(rules []Rule) []Rule {
	return joinDeclarations(joinSelectors(withoutRestated(joinDeclarations(rules))))
}

// joinDeclarations makes one rule of neighbours that style the same elements.
func joinDeclarations(rules []Rule) (joined []Rule) {
	for _, r := range rules {
		last := len(joined) - 1
		if last < 0 || !slices.Equal(joined[last].Within, r.Within) || !slices.Equal(joined[last].Selectors, r.Selectors) {
			joined = append(joined, r)
			continue
		}
		joined[last].Declarations = append(dom.Without(joined[last].Declarations, func(old Declaration) bool {
			return slices.ContainsFunc(r.Declarations, func(d Declaration) bool { return d.Name == old.Name && (d.Important || !old.Important) })
		}), r.Declarations...)
	}
	return joined
}

// joinSelectors makes one rule of neighbours that say the same.
func joinSelectors(rules []Rule) (joined []Rule) {
	for _, r := range rules {
		last := len(joined) - 1
		// A browser drops a list that has a part which it does not know.
		if last >= 0 && slices.Equal(joined[last].Within, r.Within) && slices.Equal(joined[last].Declarations, r.Declarations) && !strings.Contains(r.Selectors[0]+joined[last].Selectors[0], "::-") {
			joined[last].Selectors = slices.Compact(append(joined[last].Selectors, r.Selectors...))
			joined[last].isUsedOnce = joined[last].isUsedOnce && r.isUsedOnce
		} else {
			joined = append(joined, r)
		}
	}
	return joined
}

// withoutRestated drops what a media query says again, unchanged, of the rule that it follows.
func withoutRestated(rules []Rule) (short []Rule) {
	var plain Rule
	var since []Declaration // of plain and the queries after it
	for _, r := range rules {
		switch {
		case len(r.Within) == 0:
			plain, since = r, slices.Clone(r.Declarations)
		case !slices.Equal(r.Selectors, plain.Selectors):
			plain = Rule{}
		default:
			since = append(since, r.Declarations...)
			r.Declarations = dom.Without(r.Declarations, func(d Declaration) bool {
				isRival := func(other Declaration) bool { return other != d && mayOverlap(other.Name, d.Name) }
				return slices.Contains(plain.Declarations, d) && !slices.ContainsFunc(since, isRival)
			})
		}
		if len(r.Declarations) > 0 {
			short = append(short, r)
		}
	}
	return short
}

// kin gives the family of the properties whose first word is not their shorthand's, or their logical twin's.
var kin = map[string]string{
	"top": "inset", "right": "inset", "bottom": "inset", "left": "inset", "line": "font", "align": "place", "justify": "place",
	"row": "gap", "column": "gap", "columns": "gap", "grid": "gap", "inline": "width", "block": "height", "white": "text",
}

// mayOverlap reports whether setting one property may change another, as margin does margin-top.
func mayOverlap(a, b string) bool {
	family := func(property string) string {
		first, _, _ := strings.Cut(property, "-")
		if kin[first] != "" {
			return kin[first]
		}
		return first
	}
	return family(a) == family(b) || a == "all" || b == "all" || family(a) == "" || family(b) == ""
}
