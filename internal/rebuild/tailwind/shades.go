package tailwind

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/base/colour"
)

// shade is a lighter or darker brand colour. It is written as a mix, so that it follows when the brand colour is changed.
type shade struct {
	colour.Colour
	name string
	// percent is the brand colour's share of the mix, and with is the rest: "black" or "white".
	percent int
	with    string
}

func (s shade) mix() string {
	return fmt.Sprintf("color-mix(in srgb, var(--color-primary) %d%%, %s)", s.percent, s.with)
}

// ladders name the shades on each side of the brand colour, the nearest first.
var ladders = []struct {
	end   colour.Colour
	with  string
	steps []string
}{
	{colour.Black, "black", []string{"primary dark", "primary darker", "primary darkest"}},
	{colour.White, "white", []string{"primary light", "primary lighter", "primary lightest"}},
}

// shadesOfPrimary picks the most used shades that look like no colour with a name, and names them in their order.
func (t *Theme) shadesOfPrimary(used, named []colour.Colour) (all []shade) {
	primary, has := t.Roles["primary"]
	if !has || t.colourNames[primary] != "primary" {
		return nil
	}
	named = slices.Clone(named)
	for _, ladder := range ladders {
		var shades []shade
		for _, c := range used {
			if len(shades) == len(ladder.steps) || c.Hue() == "gray" || indexOfTwin(named, c) >= 0 {
				continue
			}
			percent, isMix := shareIn(c, primary, ladder.end)
			if mixed := primary.Mix(percent, ladder.end); isMix && indexOfTwin(named, mixed) < 0 {
				shades, named = append(shades, shade{Colour: c, percent: percent, with: ladder.with}), append(named, c, mixed)
			}
		}
		slices.SortStableFunc(shades, func(a, b shade) int { return cmp.Compare(b.percent, a.percent) })
		for i, s := range shades {
			if s.name = t.names.Free(ladder.steps[i:]...); s.name != "" {
				all = append(all, s)
			}
		}
	}
	return all
}

// shareIn is the percentage of primary that comes nearest to c when it is mixed with end, and whether that is near enough.
func shareIn(c, primary, end colour.Colour) (best int, isMix bool) {
	const near = 3.5
	best = 95
	for percent := 5; percent < 95; percent++ {
		if primary.Mix(percent, end).Distance(c) < primary.Mix(best, end).Distance(c) {
			best = percent
		}
	}
	return best, primary.Mix(best, end).Distance(c) <= near
}
