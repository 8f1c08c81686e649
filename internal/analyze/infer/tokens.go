package infer

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// How many steps each scale keeps, the most used first.
const (
	maxSpacing     = 14
	maxRadii       = 8
	maxShadows     = 6
	maxBreakpoints = 12
	maxMotion      = 5
	maxStates      = 24
	maxProperties  = 600
)

// scale merges counts of values.
type scale struct {
	counts map[string]int
	facts  map[string]blueprint.Refs
}

func (s *scale) absorb(counts map[string]int, fact string) {
	if s.counts == nil {
		s.counts, s.facts = map[string]int{}, map[string]blueprint.Refs{}
	}
	for value, n := range counts {
		s.counts[value], s.facts[value] = s.counts[value]+n, cite(s.facts[value], fact)
	}
}

// mergeNeighbours makes one breakpoint, the more used, of max-width: 767px and min-width: 768px.
func (s *scale) mergeNeighbours() {
	var kept []string
	for _, value := range head(observe.MostUsed(s.counts), 4*maxBreakpoints) {
		if i := slices.IndexFunc(kept, func(k string) bool { return math.Abs(magnitude(k)-magnitude(value)) <= 1 }); i >= 0 {
			s.counts[kept[i]] += s.counts[value]
			delete(s.counts, value)
		} else {
			kept = append(kept, value)
		}
	}
}

// dropStrays removes hairlines, and the fractions that an em gives here and there.
func (s *scale) dropStrays() {
	total := 0
	for _, n := range s.counts {
		total += n
	}
	maps.DeleteFunc(s.counts, func(value string, n int) bool {
		return magnitude(value) < 2 || strings.Contains(value, ".") && n*25 < total
	})
}

// tokens returns the most used values, from the smallest up, each named for its value.
func (s *scale) tokens(prefix string, limit int) (tokens []blueprint.Token) {
	values := head(observe.MostUsed(s.counts), limit)
	slices.SortStableFunc(values, func(x, y string) int { return cmp.Compare(magnitude(x), magnitude(y)) })
	for _, value := range values {
		tokens = append(tokens, blueprint.Token{Name: prefix + tokenName(value), Value: value, UsageCount: s.counts[value], Refs: s.facts[value]})
	}
	return tokens
}

// magnitude is the number in a length or a duration, or a shadow's reach.
func magnitude(value string) float64 {
	n, _ := strconv.ParseFloat(strings.TrimRight(value, "pxms"), 64) // anything else counts as zero
	for _, layer := range observe.ShadowLayers(value) {
		n = max(n, layer.Blur+layer.Spread+layer.OffsetY)
	}
	return n
}

func tokenName(value string) string {
	if value == "9999px" {
		return "full"
	}
	return strings.ReplaceAll(strings.TrimRight(value, "pxms"), ".", "-")
}

func (b *builder) tokens() {
	t := &b.x.DesignTokens
	var breakpoints, spacing, radii, shadows, durations, easings scale
	for _, f := range b.Sheets {
		breakpoints.absorb(f.Value.Breakpoints, f.ID)
	}
	breakpoints.mergeNeighbours()
	t.Breakpoints = breakpoints.tokens("breakpoint-", maxBreakpoints)
	if !b.rendered() {
		b.needsBrowser(topic{blueprint.SectionTokens, "computed-styles", say("gap.computed-styles")})
		return
	}
	b.palette()
	b.typography()
	for _, p := range b.Screens {
		s, id := p.Scales.Value, p.Scales.ID
		spacing.absorb(s.Spacing, id)
		radii.absorb(s.Radii, id)
		shadows.absorb(s.Shadows, id)
		durations.absorb(s.Durations, id)
		easings.absorb(s.Easings, id)
	}
	spacing.dropStrays()
	t.Spacing, t.Radii, t.Motion = spacing.tokens("space-", maxSpacing), radii.tokens("radius-", maxRadii), durations.tokens("duration-", maxMotion)
	for i, token := range shadows.tokens("", maxShadows) {
		token.Name = fmt.Sprint("shadow-", i+1)
		t.Shadows = append(t.Shadows, blueprint.Shadow{Token: token, Layers: observe.ShadowLayers(token.Value)})
	}
	for i, token := range easings.tokens("", maxMotion) {
		token.Name = fmt.Sprint("easing-", i+1)
		t.Motion = append(t.Motion, token)
	}
	b.states()
	b.customProperties()
}

// states keeps one control for each way of changing.
func (b *builder) states() {
	seen := map[string]bool{}
	for _, p := range b.Screens {
		for _, s := range p.States.Value {
			if look := fmt.Sprint(s.State, s.Role, s.Changed); !seen[look] && len(s.Changed) > 0 && len(seen) < maxStates {
				seen[look], s.Refs = true, refs(p.States.ID)
				b.x.DesignTokens.States = append(b.x.DesignTokens.States, s)
			}
		}
	}
}

func (b *builder) customProperties() {
	all := map[string]blueprint.CustomProperty{}
	for _, p := range b.Screens {
		light, dark := p.Properties[snapshot.Desktop], p.Properties[snapshot.Dark]
		for _, name := range slices.Sorted(maps.Keys(light.Value)) {
			if _, known := all[name]; known || len(all) == maxProperties {
				continue
			}
			property := blueprint.CustomProperty{Name: name, Value: light.Value[name], Refs: refs(light.ID)}
			if value := dark.Value[name]; value != "" && value != property.Value {
				property.DarkValue, property.Refs = value, refs(light.ID, dark.ID)
			}
			all[name] = property
		}
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		b.x.DesignTokens.CustomProperties = append(b.x.DesignTokens.CustomProperties, all[name])
	}
}
