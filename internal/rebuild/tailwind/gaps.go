package tailwind

import (
	"regexp"
	"slices"
	"strings"
)

var (
	spacedProperty = regexp.MustCompile(`^(margin|padding|(row-|column-)?gap)`)
	spacedPrefix   = regexp.MustCompile(`^([mp][trblxy]?|gap(-[xy])?)$`)
	fluid          = regexp.MustCompile(`^(min|max|clamp)\([^()]*\)$`)
	fixedTerm      = regexp.MustCompile(`[\d.]+(px|rem)`)
)

// noteGap counts a margin, padding or gap that follows the window, such as clamp(1rem, 4vw, 3rem).
func (t *Theme) noteGap(property, value string) {
	if spacedProperty.MatchString(property) && fluid.MatchString(value) {
		t.gaps[Tidy(value)]++
	}
}

// settleGaps names the fluid gaps that recur, from the smallest to the largest.
func (t *Theme) settleGaps() {
	const often = 5 // more than the four sides of one box
	shared := slices.DeleteFunc(byUse(t.gaps, strings.Compare), func(gap string) bool { return t.gaps[gap] < often })
	shared, steps := onScale(shared, t.largestTerm)
	t.gapNames = map[string]string{}
	for i, gap := range shared {
		t.gapNames[gap] = "fluid-" + steps[i]
		t.tokens = append(t.tokens, Token{"--spacing-" + t.gapNames[gap], gap})
	}
}

func (t *Theme) largestTerm(value string) (largest float64) {
	for _, term := range fixedTerm.FindAllString(value, -1) {
		px, _ := t.pixels(term)
		largest = max(largest, px)
	}
	return largest
}
