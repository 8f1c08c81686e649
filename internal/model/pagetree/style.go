package pagetree

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

// Unset takes a declaration away, as a value in an OpenLook.
const Unset = "unset"

// Resting reports whether a block holds with no state, container query or theme.
func Resting(b snapshot.Block) bool { return b.State == "" && b.Container == "" && b.Theme == "" }

// HoldsAt reports whether a block's widths include one.
func HoldsAt(b snapshot.Block, width int) bool {
	return width >= b.MinWidth && (b.BelowWidth == 0 || width < b.BelowWidth)
}

// At returns the declarations of an element, or of its pseudo-element, at rest in a window of that width.
func At(style snapshot.Style, width int, pseudo string) map[string]string {
	declarations := map[string]string{}
	for _, b := range style {
		if b.Pseudo == pseudo && Resting(b) && HoldsAt(b, width) {
			maps.Copy(declarations, b.Declarations)
		}
	}
	return declarations
}

// Value is one property of At, for the element itself, or "".
func Value(style snapshot.Style, width int, property string) string {
	for _, b := range slices.Backward(style) {
		if value, ok := b.Declarations[property]; ok && b.Pseudo == "" && Resting(b) && HoldsAt(b, width) {
			return value
		}
	}
	return ""
}

// Edges returns 0 and each width at which one of the styles changes, in order.
func Edges(styles ...snapshot.Style) []int {
	edges := []int{0}
	for _, style := range styles {
		for _, b := range style {
			edges = append(edges, b.MinWidth, b.BelowWidth)
		}
	}
	slices.Sort(edges)
	return slices.Compact(edges)
}

// Pseudos returns "" and the pseudo-elements that the styles have, in order.
func Pseudos(styles ...snapshot.Style) []string {
	pseudos := []string{""}
	for _, style := range styles {
		for _, b := range style {
			pseudos = append(pseudos, b.Pseudo)
		}
	}
	slices.Sort(pseudos)
	return slices.Compact(pseudos)
}

// Blocks is the reverse of At: it makes blocks like the given one from the declarations that hold from each edge on.
func Blocks(like snapshot.Block, edges []int, steps []map[string]string) (blocks []snapshot.Block) {
	for from, step := range steps {
		byEnd := map[int]map[string]string{}
		for name, value := range step {
			if from > 0 && steps[from-1][name] == value {
				continue
			}
			to := from + 1
			for to < len(steps) && steps[to][name] == value {
				to++
			}
			if byEnd[to] == nil {
				byEnd[to] = map[string]string{}
			}
			byEnd[to][name] = value
		}
		for _, to := range slices.Sorted(maps.Keys(byEnd)) {
			like.MinWidth, like.BelowWidth, like.Declarations = edges[from], 0, byEnd[to]
			if to < len(edges) {
				like.BelowWidth = edges[to]
			}
			blocks = append(blocks, like)
		}
	}
	return blocks
}

// Difference returns what must be laid over a style, at rest, to make it the other.
func Difference(from, to snapshot.Style) (delta snapshot.Style) {
	edges := Edges(from, to)
	for _, pseudo := range Pseudos(from, to) {
		steps := make([]map[string]string, len(edges))
		for i, width := range edges {
			before, after := At(from, width, pseudo), At(to, width, pseudo)
			steps[i] = maps.Clone(after)
			for name, value := range before {
				switch after[name] {
				case value:
					delete(steps[i], name)
				case "":
					steps[i][name] = Unset
				}
			}
		}
		delta = append(delta, Blocks(snapshot.Block{Pseudo: pseudo}, edges, steps)...)
	}
	return delta
}

var cssURL = regexp.MustCompile(`url\("(?:[^"\\]|\\.)*"\)`)

// ReplaceURLs replaces each url() in a value by what replace makes of its address.
func ReplaceURLs(value string, replace func(address string) string) string {
	if !strings.Contains(value, "url(") {
		return value
	}
	return cssURL.ReplaceAllStringFunc(value, func(call string) string { return replace(call[len(`url("`) : len(call)-len(`")`)]) })
}
