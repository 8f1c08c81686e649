package tailwind

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/css"
)

func mergeTransition(_ *Theme, d Declarations, add func(string, string)) {
	values := d.take("transition-property", "transition-duration", "transition-timing-function", "transition-delay", "transition-behavior")
	milliseconds := func(list string) float64 {
		n, unit, _ := css.Dimension(append(css.Split(list, ','), "")[0])
		return math.Round(n * map[string]float64{"s": 1000, "ms": 1}[unit])
	}
	properties, duration := css.Split(cmp.Or(values[0], "all"), ','), milliseconds(values[1])
	only := func(ends ...string) bool {
		return !slices.ContainsFunc(properties, func(p string) bool {
			return !slices.ContainsFunc(ends, func(end string) bool { return strings.HasSuffix(p, end) }) && !strings.HasPrefix(p, "--")
		})
	}
	paint := []string{"color", "background", "border", "fill", "stroke"}
	switch {
	case values[0] == "none":
		add("transition", "transition-none")
		return
	case duration <= 0:
		return
	case only("opacity"):
		add("transition", "transition-opacity")
	case only("transform", "translate", "scale", "rotate"):
		add("transition", "transition-transform")
	case only(paint...):
		add("transition", "transition-colors")
	case only(append(paint, "opacity", "transform", "translate", "scale", "rotate", "shadow", "filter")...):
		add("transition", "transition")
	default:
		add("transition", "transition-all")
	}
	const usual = 150
	if duration != usual {
		add("~duration", "duration-"+css.Number(duration))
	}
	if values[2] != "ease-in-out" {
		add("~ease", keywords()["transition-timing-function: "+values[2]])
	}
}

// mergeAnimation writes an animation as its shorthand, less the parts that say nothing.
func mergeAnimation(t *Theme, d Declarations, add func(string, string)) {
	name := d["animation-name"]
	if !d.has("animation-name", "animation-duration") || name == "none" || len(css.Split(name, ',')) > 1 || cmp.Or(d["animation-timeline"], "auto") != "auto" {
		return
	}
	d.take("animation-timeline", "animation-range-start", "animation-range-end")
	needed := d.take("animation-name", "animation-duration")
	rest := d.take("animation-timing-function", "animation-delay", "animation-iteration-count", "animation-direction", "animation-fill-mode", "animation-play-state")
	idle := strings.Fields("ease 0s 1 normal none running")
	rest = slices.DeleteFunc(rest, func(value string) bool { return value == "" || slices.Contains(idle, value) })
	add("animation", "animate-["+t.inBrackets("animation", strings.Join(append(needed, rest...), " "))+"]")
}

// soleKey is set in declarations whose transform no other rule or animation replaces.
const soleKey = "(sole transform)"

// SoleTransform says that the transform may be written with the translate, rotate and scale properties.
func (d Declarations) SoleTransform() { d[soleKey] = "yes" }

func mergeTransform(t *Theme, d Declarations, add func(string, string)) {
	isSole := d.take(soleKey)[0] != ""
	steps := css.Words(d["transform"])
	if !isSole || len(steps) == 0 {
		return
	}
	var classes []string
	last := 0
	for _, step := range steps {
		name, args, _ := strings.Cut(strings.TrimSuffix(step, ")"), "(")
		values := append(css.Split(args, ','), "0", "0")
		n, unit, isNumber := css.Dimension(values[0])
		place := slices.IndexFunc([]string{"translate", "rotate", "scale"}, func(kind string) bool { return strings.HasPrefix(name, kind) })
		switch {
		case IsIdentity(step):
			continue
		case place < last:
			return // those properties apply in that order
		case name == "translate" || name == "translateX" || name == "translateY" || (name == "translate3d" && Tidy(values[2]) == "0"):
			if name == "translateY" {
				values = []string{"0", values[0]}
			}
			for i, axis := range []string{"translate-x", "translate-y"} {
				if amount, _, ok := css.Dimension(values[i]); !ok || amount != 0 {
					classes = append(classes, t.length(axis, values[i]))
				}
			}
		case (name == "rotate" || name == "rotateZ") && unit == "deg" && isNumber && n == math.Trunc(n):
			classes = append(classes, signed("rotate", css.Number(n)))
		case (name == "scale" || name == "scale3d") && unit == "" && isNumber && (len(values) == 3 || values[0] == values[1]):
			classes = append(classes, signed("scale", css.Number(math.Round(n*100))))
		case (name == "scaleX" || name == "scaleY") && unit == "" && isNumber && !slices.ContainsFunc(classes, func(class string) bool { return strings.Contains(class, "scale") }):
			classes = append(classes, signed("scale-"+strings.ToLower(name[len("scale"):]), css.Number(math.Round(n*100))))
		default:
			return
		}
		last = place
	}
	d.take("transform")
	for _, class := range classes {
		add("transform", class)
	}
}

// IsIdentity reports whether a transform moves nothing.
func IsIdentity(transform string) bool {
	return !slices.ContainsFunc(css.Words(transform), func(step string) bool {
		name, args, _ := strings.Cut(strings.TrimSuffix(step, ")"), "(")
		if step == "none" || step == "matrix(1, 0, 0, 1, 0, 0)" {
			return false
		}
		return name == "matrix" || name == "perspective" || args == "" || slices.ContainsFunc(css.Split(args, ','), func(arg string) bool {
			n, _, ok := css.Dimension(arg)
			if strings.HasPrefix(name, "scale") {
				n--
			}
			return !ok || n != 0
		})
	})
}
