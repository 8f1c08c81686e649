package tailwind

import (
	"regexp"
	"slices"
	"strings"
)

var (
	spacedProperty = regexp.MustCompile(`^(margin|padding|(row-|column-)?gap)`)
	spacedPrefix   = regexp.MustCompile(`^([mp][trblxy]?|gap(-[xy])?)$`)
	fluidLength    = regexp.MustCompile(`^(min|max|clamp)\(`)
	fixedTerm      = regexp.MustCompile(`[\d.]+(px|rem)`)
)

// fluid is the lengths of one kind that follow the window, such as clamp(1rem, 4vw, 3rem).
type fluid struct {
	uses  map[string]int
	names map[string]string
}

func newFluid() *fluid { return &fluid{uses: map[string]int{}, names: map[string]string{}} }

func (f *fluid) note(value string) {
	if fluidLength.MatchString(value) && !strings.Contains(value, "var(") {
		f.uses[Tidy(value)]++
	}
}

func (f *fluid) nameOf(value string) string { return f.names[Tidy(value)] }

// settleFluid names the lengths that are used that often, from the smallest to the largest.
func (t *Theme) settleFluid(f *fluid, variable string, often int) {
	shared := slices.DeleteFunc(byUse(f.uses, strings.Compare), func(value string) bool { return f.uses[value] < often })
	shared, steps := onScale(shared, t.largestTerm)
	for i, value := range shared {
		f.names[value] = "fluid-" + steps[i]
		t.tokens = append(t.tokens, Token{variable + f.names[value], value})
	}
}

func (t *Theme) largestTerm(value string) (largest float64) {
	for _, term := range fixedTerm.FindAllString(value, -1) {
		px, _ := t.pixels(term)
		largest = max(largest, px)
	}
	return largest
}
