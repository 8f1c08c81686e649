package observe

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const (
	maxScaleValues = 24
	maxSpacing     = 200
)

// Scales counts, for each computed value, the visible elements that have it.
type Scales struct {
	Spacing   map[string]int `json:"spacing"`
	Radii     map[string]int `json:"radii"`
	Shadows   map[string]int `json:"shadows"`
	Durations map[string]int `json:"durations"`
	Easings   map[string]int `json:"easings"`
}

var (
	scales = define("style-scales", blueprint.SectionTokens, ofView((*page).scales))
	states = define("style-states", blueprint.SectionTokens, ofWhole(controlStates))
)

// Left and right margins are left out: centring resolves them to arbitrary lengths.
var spacingProperties = strings.Fields("padding-top padding-right padding-bottom padding-left margin-top margin-bottom row-gap column-gap")

func (p *page) scales() Scales {
	s := Scales{map[string]int{}, map[string]int{}, map[string]int{}, map[string]int{}, map[string]int{}}
	// Elements share a few hundred styles, so each is read once.
	type kind struct {
		style int
		tag   string
	}
	first, counts := map[kind]*html.Node{}, map[kind]int{}
	for n := range p.elements(p.root) {
		style := kind{p.looks[n].Style, n.Data}
		first[style] = cmp.Or(first[style], n)
		counts[style]++
	}
	for style, n := range first {
		count := counts[style]
		var lengths []string
		for _, property := range spacingProperties {
			if v, ok := pixels(p.style(n, property)); ok && v >= 1 && v <= maxSpacing && !p.isDefaultSpacing(n, property) {
				lengths = appendNew(lengths, Pixels(v), len(spacingProperties))
			}
		}
		for _, length := range lengths {
			s.Spacing[length] += count
		}
		if radius := radiusOf(p.style(n, "border-radius")); radius != "" {
			s.Radii[radius] += count
		}
		if shadow := ShadowCSS(ShadowLayers(p.style(n, "box-shadow"))); shadow != "" {
			s.Shadows[shadow] += count
		}
		if duration := milliseconds(p.style(n, "transition-duration")); duration != "" {
			s.Durations[duration] += count
			s.Easings[splitList(p.style(n, "transition-timing-function"))[0]] += count
		}
		if duration := milliseconds(p.style(n, "animation-duration")); duration != "" && p.style(n, "animation-name") != "none" {
			s.Durations[duration] += count
		}
	}
	for _, scale := range []map[string]int{s.Spacing, s.Radii, s.Shadows, s.Durations, s.Easings} {
		for i, value := range MostUsed(scale) {
			if i >= maxScaleValues {
				delete(scale, value)
			}
		}
	}
	return s
}

// MostUsed returns the keys, the highest count first.
func MostUsed[K cmp.Ordered, N int | float64](counts map[K]N) []K {
	return slices.SortedFunc(maps.Keys(counts), func(a, b K) int { return cmp.Or(cmp.Compare(counts[b], counts[a]), cmp.Compare(a, b)) })
}

// radiusOf is the first rounded corner. Circles and pills are all 9999px.
func radiusOf(css string) string {
	for corner := range strings.FieldsSeq(css) {
		switch v, ok := pixels(corner); {
		case corner == "50%" || corner == "100%" || ok && v >= 100:
			return "9999px"
		case ok && v > 0:
			return Pixels(v)
		}
	}
	return ""
}

func milliseconds(css string) string {
	seconds, err := strconv.ParseFloat(strings.TrimSuffix(splitList(css)[0], "s"), 64)
	if err != nil || seconds < 0.01 {
		return ""
	}
	return strconv.Itoa(int(seconds*1000+0.5)) + "ms"
}

// splitList splits CSS at the commas that are outside brackets.
func splitList(css string) (items []string) {
	depth, from := 0, 0
	for i, c := range css {
		switch {
		case c == '(':
			depth++
		case c == ')':
			depth--
		case c == ',' && depth == 0:
			items, from = append(items, strings.TrimSpace(css[from:i])), i+1
		}
	}
	return append(items, strings.TrimSpace(css[from:]))
}

// ShadowLayers reads a computed box-shadow, or one from ShadowCSS, and leaves out layers that paint nothing.
func ShadowLayers(css string) (layers []blueprint.ShadowLayer) {
	if css == "none" || css == "" {
		return nil
	}
	for _, item := range splitList(css) {
		layer := blueprint.ShadowLayer{Color: paintHex(computedColor.FindString(item))}
		var lengths []float64
		for part := range strings.FieldsSeq(computedColor.ReplaceAllString(item, "")) {
			if v, ok := pixels(part); ok {
				lengths = append(lengths, hundredths(v))
			} else if part == "inset" {
				layer.Inset = true
			} else {
				layer.Color = paintHex(part)
			}
		}
		if len(lengths) == 4 && layer.Color != "" && !slices.Equal(lengths, make([]float64, 4)) {
			layer.OffsetX, layer.OffsetY, layer.Blur, layer.Spread = lengths[0], lengths[1], lengths[2], lengths[3]
			layers = append(layers, layer)
		}
	}
	return layers
}

// ShadowCSS writes layers as a box-shadow.
func ShadowCSS(layers []blueprint.ShadowLayer) string {
	items := make([]string, len(layers))
	for i, l := range layers {
		items[i] = strings.Join([]string{Pixels(l.OffsetX), Pixels(l.OffsetY), Pixels(l.Blur), Pixels(l.Spread), l.Color}, " ")
		if l.Inset {
			items[i] = "inset " + items[i]
		}
	}
	return strings.Join(items, ", ")
}

func controlStates(s *Source) (list []blueprint.State, _ error) {
	p, err := s.view(snapshot.Desktop)
	if err != nil {
		return nil, err
	}
	for _, state := range s.render.States {
		if state.Node < 0 || state.Node >= len(p.nodes) || p.nodes[state.Node] == nil || !p.shown(p.nodes[state.Node]) {
			continue
		}
		n, changed := p.nodes[state.Node], map[string]string{}
		for property, value := range withoutDefaultRing(state.Changed) {
			switch {
			case property == "box-shadow":
				value = cmp.Or(ShadowCSS(ShadowLayers(value)), "none")
			case strings.HasSuffix(property, "color"):
				// A border or an outline that is not drawn still follows the text's colour.
				if property != "color" && property != "background-color" && value == state.Changed["color"] {
					continue
				}
				value = cmp.Or(paintHex(value), "transparent")
			}
			changed[property] = clip(value, 200)
		}
		if len(changed) == 0 {
			continue
		}
		role := cmp.Or(controlRole(n), "link")
		if p.isButton(n) {
			role = "button"
		}
		list = append(list, blueprint.State{State: state.State, Role: role, Name: p.name(n), Locator: p.locator(n), Changed: changed})
	}
	if list == nil {
		return nil, errNothing
	}
	return list, nil
}
