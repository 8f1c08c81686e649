package infer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const (
	maxFonts     = 8
	maxTypeSteps = 16
)

func families(stack string) (names []string) {
	for _, name := range observe.FontFamilies(stack) {
		names = append(names, brief(name, 80))
	}
	return names
}

// setText is a text style on one screen. Its share is of that screen's text, so that a long page has no more say than a short one.
type setText struct {
	observe.TextStyle
	family, fact string
	share        float64
}

func (b *builder) textStyles() (styles []setText) {
	for _, p := range b.Screens {
		total := 0
		for _, s := range p.Text.Value {
			total += s.Letters
		}
		for _, s := range p.Text.Value {
			if stack := families(s.Stack); stack != nil && !observe.IsIconFont(s.Stack) {
				styles = append(styles, setText{s, stack[0], p.Text.ID, float64(s.Letters) / float64(max(total, 500))})
			}
		}
	}
	return styles
}

// byShare returns the keys of the styles, the one with most text first. The zero key stands for none.
func byShare[K cmp.Ordered](styles []setText, key func(setText) K) []K {
	var none K
	shares := map[K]float64{}
	for _, s := range styles {
		shares[key(s)] += s.share
	}
	delete(shares, none)
	return observe.MostUsed(shares)
}

func where[T any](items []T, passes func(T) bool) (kept []T) {
	for _, item := range items {
		if passes(item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func isHeading(s setText) bool { return strings.HasPrefix(s.Use, "h") }

func (b *builder) typography() {
	styles := b.textStyles()
	prose := where(styles, func(s setText) bool { return s.Use == "" })
	if prose == nil {
		prose = styles
	}
	b.fonts(styles, prose)
	b.typeScale(styles, prose)
}

func (b *builder) fonts(styles, prose []setText) {
	fonts := &b.x.DesignTokens.Fonts
	add := func(name string, among []setText, limit int) {
		for _, family := range head(byShare(among, func(s setText) string { return s.family }), limit) {
			if len(*fonts) == maxFonts || slices.ContainsFunc(*fonts, func(f blueprint.Font) bool { return f.Family == family }) {
				continue
			}
			same := where(styles, func(s setText) bool { return s.family == family })
			f := blueprint.Font{Name: cmp.Or(name, fmt.Sprint("font-", len(*fonts)+1)), Family: family, Stack: families(byShare(same, func(s setText) string { return s.Stack })[0])}
			for _, s := range same {
				f.Weights, f.UsageCount, f.Refs = append(f.Weights, s.Weight), f.UsageCount+s.Elements, cite(f.Refs, s.fact)
			}
			f.Weights = slices.Compact(slices.Sorted(slices.Values(f.Weights)))
			*fonts = append(*fonts, f)
		}
	}
	add("body", prose, 1)
	add("heading", where(styles, isHeading), 1)
	add("code", where(styles, func(s setText) bool { return s.Use == "code" }), 1)
	add("", styles, maxFonts)
}

func (b *builder) typeScale(styles, prose []setText) {
	type step struct {
		size float64
		blueprint.TypeStep
	}
	var steps []step
	size := func(s setText) float64 { return s.Size }
	add := func(name string, px float64, among []setText) {
		same := where(among, func(s setText) bool { return s.Size == px })
		look := func(s setText) string { return fmt.Sprint(s.family, s.Weight, s.LineHeight) }
		usual := byShare(same, look)[0]
		s := same[slices.IndexFunc(same, func(s setText) bool { return look(s) == usual })]
		t := blueprint.TypeStep{Name: name, FontSize: observe.Pixels(px), LineHeight: s.LineHeight, FontWeight: s.Weight, Family: s.family, Sample: s.Sample, Refs: refs(s.fact)}
		for _, s := range same {
			t.UsageCount, t.Refs = t.UsageCount+s.Elements, cite(t.Refs, s.fact)
		}
		steps = append(steps, step{px, t})
	}
	for _, px := range head(byShare(prose, size), 1) {
		add("body", px, prose)
	}
	for _, tag := range []string{"h1", "h2", "h3", "h4", "h5", "h6"} {
		headings := where(styles, func(s setText) bool { return s.Use == tag })
		for _, px := range head(byShare(headings, size), 1) {
			add(tag, px, headings)
		}
	}
	for _, px := range byShare(styles, size) {
		// Nested percentages give sizes that differ by a fraction of a pixel.
		if len(steps) < maxTypeSteps && !slices.ContainsFunc(steps, func(s step) bool { return max(s.size-px, px-s.size) < 0.5 }) {
			add("text-"+tokenName(observe.Pixels(px)), px, styles)
		}
	}
	slices.SortStableFunc(steps, func(x, y step) int { return cmp.Compare(y.size, x.size) })
	for _, s := range steps {
		b.x.DesignTokens.TypeScale = append(b.x.DesignTokens.TypeScale, s.TypeStep)
	}
}
