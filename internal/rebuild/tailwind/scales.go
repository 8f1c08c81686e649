package tailwind

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/base/css"
)

var (
	textSizes = map[float64]string{12: "xs", 14: "sm", 16: "base", 18: "lg", 20: "xl", 24: "2xl", 30: "3xl", 36: "4xl", 48: "5xl", 60: "6xl", 72: "7xl", 96: "8xl", 128: "9xl"}
	radii     = map[float64]string{2: "xs", 4: "sm", 6: "md", 8: "lg", 12: "xl", 16: "2xl", 24: "3xl", 32: "4xl"}
	widths    = map[float64]string{320: "xs", 384: "sm", 448: "md", 512: "lg", 576: "xl", 672: "2xl", 768: "3xl", 896: "4xl", 1024: "5xl", 1152: "6xl", 1280: "7xl"}
	weights   = map[string]string{"100": "thin", "200": "extralight", "300": "light", "400": "normal", "normal": "normal", "500": "medium", "600": "semibold", "700": "bold", "bold": "bold", "800": "extrabold", "900": "black"}
	leadings  = map[string]string{"1": "none", "1.25": "tight", "1.375": "snug", "1.5": "normal", "1.625": "relaxed", "2": "loose"}
	trackings = map[string]string{"-0.05em": "tighter", "-0.025em": "tight", "0": "normal", "normal": "normal", "0.025em": "wide", "0.05em": "wider", "0.1em": "widest"}
	blurs     = map[string]string{"blur(4px)": "xs", "blur(8px)": "sm", "blur(12px)": "md", "blur(16px)": "lg", "blur(24px)": "xl", "blur(40px)": "2xl", "blur(64px)": "3xl"}
)

func snapSize(px float64) float64 { return math.Round(px*10) / 10 }

// settleSizes makes the site's own type scale. Sizes keep Tailwind's names if they all have one.
func (t *Theme) settleSizes() {
	const most, mostBelow, mostAbove = 16, 4, 10
	sizes := slices.DeleteFunc(byUse(t.sizes, cmp.Compare[float64]), func(px float64) bool { return px == 0 || (t.sizes[px] < 2 && textSizes[px] == "") })
	sizes = sizes[:min(len(sizes), most)]
	t.sizeNames = maps.Clone(textSizes)
	if slices.ContainsFunc(sizes, func(px float64) bool { return textSizes[px] == "" }) {
		slices.Sort(sizes)
		base := slices.Index(sizes, slices.MinFunc(sizes, func(a, b float64) int { return cmp.Compare(math.Abs(a-t.BodySize), math.Abs(b-t.BodySize)) }))
		t.sizeNames = map[float64]string{}
		for i, px := range sizes {
			if step := i - base; step >= -mostBelow && step <= mostAbove {
				t.sizeNames[px] = stepName(step)
			}
		}
	}
	t.tokens = append(t.tokens, Token{"--text-*", "initial"})
	for _, px := range slices.Sorted(maps.Keys(t.sizeNames)) {
		value := css.Number(px) + "px"
		if t.Rem == 16 {
			value = fmt.Sprint(math.Round(px/16*1e5)/1e5, "rem")
		}
		if t.sizes[px] > 0 || px <= 36 {
			t.tokens = append(t.tokens, Token{"--text-" + t.sizeNames[px], value})
		}
	}
}

func stepName(step int) string {
	switch {
	case step < -2:
		return fmt.Sprint(-step-1, "xs")
	case step > 2:
		return fmt.Sprint(step-1, "xl")
	}
	return []string{"xs", "sm", "base", "lg", "xl"}[step+2]
}

// screens are the usual breakpoints, each with a second name for a site that has two near it.
var screens = []struct {
	width int
	names []string
}{{400, []string{"xs", "phone"}}, {600, []string{"sm", "phablet"}}, {768, []string{"md", "tablet"}}, {1000, []string{"lg", "laptop"}}, {1240, []string{"xl", "desktop"}}, {1500, []string{"2xl", "wide"}}}

func (t *Theme) settleEdges() {
	t.edgeNames = map[int]string{}
	used := make([]int, len(screens))
	for _, width := range byUse(t.edges, cmp.Compare[int]) {
		nearest := 0
		for i, screen := range screens {
			if math.Abs(float64(screen.width-width)) < math.Abs(float64(screens[nearest].width-width)) {
				nearest = i
			}
		}
		if names := screens[nearest].names; used[nearest] < len(names) && (used[nearest] == 0 || t.edges[width] > 2) {
			t.edgeNames[width] = names[used[nearest]]
			used[nearest]++
		}
	}
	if len(t.edgeNames) > 0 {
		t.tokens = append(t.tokens, Token{"--breakpoint-*", "initial"})
	}
	for _, width := range slices.Sorted(maps.Keys(t.edgeNames)) {
		t.tokens = append(t.tokens, Token{"--breakpoint-" + t.edgeNames[width], fmt.Sprint(width, "px")})
	}
}

// Range is the variants for the widths from one on and below another. Zero is no bound.
func (t *Theme) Range(from, below int) (variants string) {
	if from > 0 {
		variants = cmp.Or(t.edgeNames[from], fmt.Sprintf("min-[%dpx]", from)) + ":"
	}
	if below > 0 {
		variants += "max-" + cmp.Or(t.edgeNames[below], fmt.Sprintf("[%dpx]", below)) + ":"
	}
	return variants
}

// spacesInRem tells a site whose rem follows the window, and whose gaps are mostly in rem. Its spacing scale stays so.
func (t *Theme) spacesInRem() bool { return t.Rem == 0 && t.gapUnits["rem"] > t.gapUnits["px"] }

// step is a length's place on the spacing scale. Halves are 2 px, and quarters serve the sites that count in fives.
func (t *Theme) step(value string) (string, bool) {
	px, ok := t.pixels(value)
	if n, unit, isNumber := css.Dimension(value); t.spacesInRem() && px != 1 {
		px, ok = n*16, isNumber && (n == 0 || (unit == "rem" && math.Abs(n*16) > 1.5 && n*16 == math.Round(n*16)))
	}
	whole := math.Round(px)
	isEven, isRound := math.Mod(whole, 2) == 0, math.Mod(whole, 5) == 0 || math.Abs(whole) == 3
	switch {
	case !ok || math.Abs(px-whole) > 0.21:
		return "", false
	case whole == 1:
		return "px", true
	case whole == -1:
		return "-px", true
	}
	return css.Number(whole / 4), isEven || isRound
}

// fraction is a percentage as Tailwind writes it: "1/3" or "full".
func fraction(value string) (string, bool) {
	percent, unit, ok := css.Dimension(value)
	for _, parts := range []float64{1, 2, 3, 4, 5, 6, 10, 12} {
		if count := math.Round(percent / 100 * parts); ok && unit == "%" && math.Abs(count/parts*100-percent) < 0.01 {
			if parts > 1 {
				return fmt.Sprint(count, "/", parts), true
			}
			name, known := map[float64]string{0: "0", 1: "full", -1: "-full"}[count]
			return name, known
		}
	}
	return "", false
}

// onScale keeps the first six values, sorts them by size, and gives each a step's name, around the middle of the scale.
func onScale(values []string, size func(string) float64) (kept, names []string) {
	steps := []string{"xs", "sm", "md", "lg", "xl", "2xl"}
	kept = values[:min(len(values), len(steps))]
	slices.SortStableFunc(kept, func(a, b string) int { return cmp.Compare(size(a), size(b)) })
	return kept, steps[(len(steps)-len(kept))/2:]
}
