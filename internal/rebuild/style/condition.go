package style

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/css"
)

// unsayable is the variant of a condition that no utility can say.
const unsayable = "?"

// condition says when a rule applies. The zero value is always.
type condition struct {
	// variant is "", Tailwind's variants joined by colons, or unsayable.
	variant string
	// It holds for widths from and below these. Zero is no bound.
	from, below int
}

func (a condition) holdsAt(width int) bool {
	return width >= a.from && (a.below == 0 || width < a.below)
}

func (a condition) end() int {
	if a.below == 0 {
		return math.MaxInt
	}
	return a.below
}

func (a condition) overlaps(b condition) bool { return max(a.from, b.from) < min(a.end(), b.end()) }

// and returns the condition that both hold, and whether they can.
func (a condition) and(b condition, possible bool) (condition, bool) {
	if !possible || !a.overlaps(b) {
		return a, false
	}
	if a.from = max(a.from, b.from); b.end() < a.end() {
		a.below = b.below
	}
	switch {
	case b.variant == "" || b.variant == a.variant:
	case a.variant == "":
		a.variant = b.variant
	case a.variant == unsayable || b.variant == unsayable:
		a.variant = unsayable
	default:
		all := strings.Split(a.variant+":"+b.variant, ":")
		slices.Sort(all)
		if slices.ContainsFunc(all, func(v string) bool { return slices.Contains(all, "not-"+v) }) {
			return a, false
		}
		a.variant = strings.Join(slices.Compact(all), ":")
	}
	return a, true
}

// not is the opposite of a condition that sometimes holds.
func (a condition) not() condition {
	switch {
	case a.variant == "" && a.from == 0:
		return condition{from: a.below}
	case a.variant == "" && a.below == 0:
		return condition{below: a.from}
	case a.from > 0 || a.below > 0 || a.variant == unsayable || strings.Contains(a.variant, ":") || strings.HasPrefix(a.variant, "group"):
		return condition{variant: unsayable}
	}
	if positive, isNegated := strings.CutPrefix(a.variant, "not-"); isNegated {
		return condition{variant: positive}
	}
	return condition{variant: "not-" + a.variant}
}

// within reports whether the state is sure to hold whenever another does.
func within(variant, other string) bool {
	if variant == "" {
		return true
	} else if variant == unsayable || other == unsayable {
		return false
	}
	return variant == other || !slices.ContainsFunc(strings.Split(variant, ":"), func(v string) bool { return !slices.Contains(strings.Split(other, ":"), v) })
}

var (
	widthFeature = regexp.MustCompile(`^\((?:([^<>=]+) ([<>]=?) )?width(?: ([<>]=?) ([^<>=]+))?\)$`)
	plainWidth   = strings.NewReplacer("min-width:", "width >=", "max-width:", "width <=")
	features     = map[string]string{
		"screen": "", "all": "", "only": "", "and": "", "(hover: hover)": "", "(any-hover: hover)": "", "(-webkit-min-device-pixel-ratio: 0)": "", "(min-resolution: 0.001dpcm)": "",
		"print": "print", "(prefers-color-scheme: dark)": "dark", "(prefers-color-scheme: light)": "not-dark", "(orientation: portrait)": "portrait", "(orientation: landscape)": "landscape",
		"(prefers-reduced-motion: reduce)": "motion-reduce", "(prefers-reduced-motion)": "motion-reduce", "(prefers-reduced-motion: no-preference)": "motion-safe",
	}
	// neverTrue matches the hacks for other browsers, and the media that no browser is.
	neverTrue = regexp.MustCompile(`-ms-|-moz-|^(not all$|speech|aural|tv|projection|handheld|tty|braille|embossed|none)|\\`)
)

// conditionOf reads an at-rule, and reports whether it can ever hold.
func conditionOf(at string) (condition, bool) {
	queries, isMedia := strings.CutPrefix(at, "@media ")
	if !isMedia {
		return condition{variant: unsayable}, !strings.HasPrefix(at, "@scope")
	}
	var possible []condition
	for _, query := range css.Split(queries, ',') {
		if when, holds := queryCondition(query); holds && !slices.Contains(possible, when) {
			possible = append(possible, when)
		}
	}
	if len(possible) > 1 { // "print, screen and (min-width: 768px)" is about the width
		possible = slices.DeleteFunc(possible, func(when condition) bool { return when.variant == "print" })
	}
	if len(possible) == 0 {
		return condition{}, false
	}
	for _, widest := range possible {
		if !slices.ContainsFunc(possible, func(p condition) bool {
			return !within(widest.variant, p.variant) || p.from < widest.from || p.end() > widest.end()
		}) {
			return widest, true
		}
	}
	return condition{variant: unsayable}, true
}

func queryCondition(query string) (when condition, holds bool) {
	if neverTrue.MatchString(query) {
		return when, false
	}
	if rest, isNegated := strings.CutPrefix(query, "not "); isNegated {
		if when, holds = queryCondition(rest); !holds {
			return condition{}, true
		}
		return when.not(), when != condition{}
	}
	holds = true
	for _, word := range css.Words(query) {
		variant, known := features[word]
		part, isWidth := widthCondition(word)
		switch {
		case word == "or":
			return condition{variant: unsayable}, true
		case known:
			part.variant = variant
		case !isWidth:
			part.variant = unsayable
		}
		when, holds = when.and(part, holds)
	}
	return when, holds
}

func widthCondition(feature string) (when condition, ok bool) {
	found := widthFeature.FindStringSubmatch(plainWidth.Replace(feature))
	if found == nil {
		return when, false
	}
	flipped := strings.NewReplacer("<", ">", ">", "<").Replace(found[2])
	for _, bound := range [][2]string{{flipped, found[1]}, {found[3], found[4]}} {
		if bound[0] == "" {
			continue
		}
		px, unit, ok := css.Dimension(strings.TrimSpace(bound[1]))
		if !ok {
			return condition{}, false
		} else if strings.HasSuffix(unit, "em") {
			px *= 16
		}
		edge := int(math.Floor(px)) + 1
		if bound[0] == ">=" || bound[0] == "<" {
			edge = int(math.Ceil(px))
		}
		const narrowest, widest = 280, 4000 // of windows
		if bound[0][0] == '>' && edge > narrowest {
			when.from = edge
		} else if bound[0][0] == '<' && edge < widest {
			when.below = max(edge, 1)
		}
	}
	return when, true
}
