package tailwind

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/css"
)

// A site that rounds its cards by 10px has a scale of its own. As its author would in theme.css,
// we give such a value the nearest rung of Tailwind's scale that the site has no other use for.

type rung struct {
	name string
	size float64
	// value is the site's own, or "" while the step is Tailwind's.
	value  string
	isUsed bool
}

// scale is one of Tailwind's, with the values that a site uses beside it.
type scale struct {
	variable string
	steps    []rung
	sizes    map[string]float64
	uses     map[string]int
}

func newScale(variable string, sizes map[string]float64) *scale {
	s := &scale{variable: variable, sizes: map[string]float64{}, uses: map[string]int{}}
	for name, size := range sizes {
		s.steps = append(s.steps, rung{name: name, size: size, isUsed: size == 0})
	}
	slices.SortFunc(s.steps, func(a, b rung) int { return cmp.Compare(a.size, b.size) })
	return s
}

// note counts a value. stock is the step that Tailwind has for it, or "".
func (s *scale) note(value string, size float64, stock string) {
	if at := slices.IndexFunc(s.steps, func(st rung) bool { return st.name == stock }); at >= 0 {
		s.steps[at].isUsed = true
	} else if stock == "" {
		s.sizes[value] = size
		s.uses[value]++
	}
}

// settle refits the steps, for the most used value first, and keeps them in order.
func (s *scale) settle() (tokens []Token) {
	for _, value := range byUse(s.uses, strings.Compare) {
		size := s.sizes[value]
		above, isThere := slices.BinarySearchFunc(s.steps, size, func(st rung, size float64) int { return cmp.Compare(st.size, size) })
		free := slices.DeleteFunc([]int{above - 1, above}, func(i int) bool { return i < 0 || i >= len(s.steps) || s.steps[i].isUsed || (isThere && i < above) })
		if s.uses[value] > 1 && len(free) > 0 {
			nearest := slices.MinFunc(free, func(a, b int) int {
				return cmp.Compare(math.Abs(s.steps[a].size-size), math.Abs(s.steps[b].size-size))
			})
			s.steps[nearest] = rung{s.steps[nearest].name, size, value, true}
		}
	}
	for _, st := range s.steps {
		if st.value != "" {
			tokens = append(tokens, Token{s.variable + st.name, st.value})
		}
	}
	return tokens
}

// nameOf is the step that a value was given, or "".
func (s *scale) nameOf(value string) string {
	if at := slices.IndexFunc(s.steps, func(st rung) bool { return st.value == value }); at >= 0 && value != "" {
		return s.steps[at].name
	}
	return ""
}

// newScales gives the scale of each property that has one.
func newScales() map[string]*scale {
	sized := func(names map[string]string) map[string]float64 {
		sizes := map[string]float64{}
		for value, name := range names {
			if n, _, ok := css.Dimension(value); ok && name != "none" { // leading-none is fixed
				sizes[name] = n
			}
		}
		return sizes
	}
	corners := map[string]float64{}
	for px, name := range radii {
		corners[name] = px
	}
	return map[string]*scale{
		"border-radius": newScale("--radius-", corners), "line-height": newScale("--leading-", sized(leadings)), "letter-spacing": newScale("--tracking-", sized(trackings)),
	}
}

func stockRadius(px float64) string { return cmp.Or(radii[math.Round(px)], radii[math.Round(px)-1]) }

// roundest is the radius from which a box is a pill.
const roundest = 100

func (t *Theme) noteScaled(property, value string) {
	const em = 16
	n, unit, isNumber := css.Dimension(value)
	px, isFixed := t.pixels(value)
	switch {
	case property == "line-height" && isNumber && (unit == "" || unit == "em") && n > 1:
		t.scales[property].note(Tidy(value), n, leadings[Tidy(value)])
	case property == "letter-spacing" && unit == "em":
		t.scales[property].note(Tidy(value), n, trackings[Tidy(value)])
	case property == "letter-spacing" && isFixed:
		t.scales[property].note(Tidy(value), px/em, trackings[Tidy(value)])
	case strings.HasSuffix(property, "radius") && isFixed && px > 0 && px < roundest:
		// A box's four corners count as one use.
		if stock := stockRadius(px); stock != "" || property == "border-radius" || property == "border-top-left-radius" {
			t.scales["border-radius"].note(css.Number(px)+"px", px, stock)
		}
	}
}

// refitted is the step that a value of a property was given, or "".
func (t *Theme) refitted(property, value string) string {
	if px, isFixed := t.pixels(value); isFixed && property == "border-radius" {
		value = css.Number(px) + "px"
	}
	if s := t.scales[property]; s != nil {
		return s.nameOf(Tidy(value))
	}
	return ""
}

func (t *Theme) settleScales() {
	if corners := t.scales["border-radius"]; t.Rem != 16 { // Tailwind's own are in rem
		for i, st := range corners.steps {
			corners.steps[i].value = css.Number(st.size) + "px"
		}
	}
	for _, property := range []string{"line-height", "letter-spacing", "border-radius"} {
		t.tokens = append(t.tokens, t.scales[property].settle()...)
	}
}
