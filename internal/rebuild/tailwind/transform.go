package tailwind

import (
	"cmp"
	"maps"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// transformParts says which of our own longhands each function's arguments give, in the order that the browser applies them.
var transformParts = map[string]struct {
	rank  int
	names []string
}{
	"translate": {0, []string{"translate-x", "translate-y"}}, "translate3d": {0, []string{"translate-x", "translate-y"}},
	"translateX": {0, []string{"translate-x"}}, "translateY": {0, []string{"translate-y"}}, "translateZ": {0, nil},
	"rotate": {1, []string{"rotate"}},
	"scale":  {2, []string{"scale-x", "scale-y"}}, "scale3d": {2, []string{"scale-x", "scale-y"}},
	"scaleX": {2, []string{"scale-x"}}, "scaleY": {2, []string{"scale-y"}},
}

// normaliseTransform splits a transform into the parts that utilities set, where that means the same.
func normaliseTransform(d declarations, _ string) {
	for _, name := range []string{"translate", "scale"} {
		if value := d[name]; value != "" && value != "none" {
			maps.Copy(d, decompose(name+"("+strings.Join(tsx.SplitCSS(value, ' '), ",")+")"))
		}
		delete(d, name)
	}
	if d["rotate"] == "none" {
		delete(d, "rotate")
	}
	if parts := decompose(d["transform"]); parts != nil && d["translate-x"]+d["translate-y"]+d["rotate"]+d["scale-x"] == "" {
		maps.Copy(d, parts)
		delete(d, "transform")
	}
}

// decompose returns nil for a transform that the parts cannot say.
func decompose(transform string) declarations {
	parts, rank := declarations{}, 0
	for _, call := range tsx.SplitCSS(strings.TrimSuffix(transform, "none"), ' ') {
		name, inner, _ := strings.Cut(strings.TrimSuffix(call, ")"), "(")
		part, known := transformParts[name]
		if strings.HasPrefix(name, "skew") && inner == "0deg" {
			continue
		}
		args := tsx.SplitCSS(inner, ',')
		if !known || part.rank < rank || len(args) == 0 {
			return nil
		}
		if rank = part.rank; name == "scale" && len(args) == 1 {
			args = append(args, args[0])
		}
		for i, longhand := range part.names[:min(len(part.names), len(args))] {
			if parts[longhand] != "" {
				return nil
			}
			if percent, ok := strings.CutSuffix(args[i], "%"); ok && rank == 2 {
				args[i] = number(parse(percent) / 100)
			}
			parts[longhand] = cmp.Or(map[string]string{"0%": "0px"}[args[i]], args[i])
		}
	}
	return parts
}
