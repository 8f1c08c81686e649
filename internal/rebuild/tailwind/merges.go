package tailwind

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/colour"
	"github.com/extract-system-blueprint/esb/internal/base/css"
)

// A merge says several longhands in fewer utilities, and takes them out of the declarations.
type merge func(t *Theme, d Declarations, add func(property, class string))

var merges = []merge{
	mergeFont, mergeShorthands,
	sided("margin-*", "m", "m*"), sided("padding-*", "p", "p*"), sided("scroll-margin-*", "scroll-m", "scroll-m*"),
	mergeInset, mergeSize, mergeGap, mergeBorder, mergeOutline, mergeRadius, mergeTransition, mergeAnimation, mergeTransform,
}

// Sides are a box's, in the order of CSS.
var Sides = []string{"top", "right", "bottom", "left"}

// take removes the properties and returns their values, "" for one that is not there.
func (d Declarations) take(properties ...string) []string {
	values := make([]string, len(properties))
	for i, property := range properties {
		values[i] = d[property]
		delete(d, property)
	}
	return values
}

func (d Declarations) has(properties ...string) bool {
	return !slices.ContainsFunc(properties, func(property string) bool { return d[property] == "" })
}

// Around lists a pattern's property for each side.
func Around(pattern string) []string {
	properties := make([]string, len(Sides))
	for i, side := range Sides {
		properties[i] = strings.Replace(pattern, "*", side, 1)
	}
	return properties
}

// bySide calls say for the fewest groups of sides that cover the values: "" for all, "x", "y", or one side's letter.
func bySide(values []string, say func(sides, value string)) {
	if values[0] != "" && len(slices.Compact(slices.Clone(values))) == 1 {
		say("", values[0])
		return
	}
	for _, axis := range []int{1, 0} {
		name := "yx"[axis : axis+1]
		if values[axis] != "" && values[axis] == values[axis+2] {
			say(name, values[axis])
			continue
		}
		for _, i := range []int{axis, axis + 2} {
			if values[i] != "" {
				say(Sides[i][:1], values[i])
			}
		}
	}
}

func zeroed(values []string, initial string) []string {
	for i, value := range values {
		if value == "initial" || value == "unset" {
			values[i] = initial
		}
	}
	return values
}

func sided(pattern, all, one string) merge {
	return func(t *Theme, d Declarations, add func(string, string)) {
		bySide(zeroed(d.take(Around(pattern)...), "0px"), func(sides, value string) {
			prefix := strings.Replace(one, "*", sides, 1)
			if sides == "" {
				prefix = cmp.Or(all, prefix)
			}
			add(pattern, t.length(prefix, value))
		})
	}
}

func mergeInset(t *Theme, d Declarations, add func(string, string)) {
	prefixes := map[string]string{"": "inset", "x": "inset-x", "y": "inset-y", "t": "top", "r": "right", "b": "bottom", "l": "left"}
	bySide(zeroed(d.take(Sides...), "auto"), func(sides, value string) { add(prefixes[sides], t.length(prefixes[sides], value)) })
}

// mergeFont writes the "font: inherit" of a reset as one class, or else without the longhands that hardly any site sets.
func mergeFont(_ *Theme, d Declarations, add func(string, string)) {
	usual := []string{"font-family", "font-size", "font-weight", "font-style", "font-feature-settings", "line-height"}
	if d["font-kerning"] != "inherit" {
		return
	}
	maps.DeleteFunc(d, func(property, value string) bool {
		return strings.HasPrefix(property, "font-") && value == "inherit" && !slices.Contains(usual, property)
	})
	if !slices.ContainsFunc(usual, func(property string) bool { return d[property] != "inherit" }) {
		d.take(usual...)
		add("font-family", "[font:inherit]")
	}
}

func mergeSize(t *Theme, d Declarations, add func(string, string)) {
	if value := d["width"]; value != "" && value == d["height"] && !isKeyword(value) && !strings.Contains(value, "v") {
		add("height", t.length("size", d.take("width", "height")[0]))
	}
}

func mergeGap(t *Theme, d Declarations, add func(string, string)) {
	gaps := d.take("row-gap", "column-gap")
	for i, gap := range gaps {
		if gap == "normal" || (isKeyword(gap) && gap != "inherit") {
			gaps[i] = "0px"
		}
	}
	bySide(slices.Concat(gaps, gaps), func(axis, value string) { add("gap", t.length(strings.TrimSuffix("gap-"+axis, "-"), value)) })
}

// placedKey is set in declarations that alone say where an item stands in its grid.
const placedKey = "(only place)"

// OnlyPlace says that no other rule places the element in its grid, so that an end line can be left out.
func (d Declarations) OnlyPlace() { d[placedKey] = "yes" }

// mergeShorthands joins the longhands that Tailwind knows only as one property.
func mergeShorthands(_ *Theme, d Declarations, _ func(string, string)) {
	if d.has("overflow-x") && d["overflow-x"] == d["overflow-y"] {
		d["overflow"] = d.take("overflow-x", "overflow-y")[0]
	}
	if flex := d["flex-grow"] + " " + cmp.Or(d["flex-shrink"], "1") + " " + d["flex-basis"]; keywords()["flex: "+flex] != "" {
		d.take("flex-grow", "flex-shrink", "flex-basis")
		d["flex"] = flex
	}
	if d.has("background-position-x", "background-position-y") {
		d["background-position"] = strings.Join(d.take("background-position-x", "background-position-y"), " ")
	}
	for _, axis := range []string{"grid-column", "grid-row"} {
		start, startErr := strconv.Atoi(d[axis+"-start"])
		end, endErr := strconv.Atoi(d[axis+"-end"])
		if startErr == nil && endErr == nil && end == start+1 && d[placedKey] != "" {
			d.take(axis + "-end")
		} else if d.has(axis+"-start") && (startErr != nil || endErr != nil || end < 0) {
			d[axis] = strings.TrimSuffix(strings.Join(d.take(axis+"-start", axis+"-end"), " / "), " / ")
		}
	}
	d.take(placedKey)
	if d["word-break"] == "break-word" { // the old spelling
		d.take("word-break")
		d["overflow-wrap"] = "anywhere"
	}
	spaces := map[string]string{
		"collapse wrap": "normal", "collapse nowrap": "nowrap", " nowrap": "nowrap", "preserve nowrap": "pre", "preserve wrap": "pre-wrap", "preserve ": "pre-wrap",
		"preserve-breaks wrap": "pre-line", "preserve-breaks ": "pre-line",
	}
	if keyword := spaces[d["white-space-collapse"]+" "+d["text-wrap-mode"]]; keyword != "" {
		d.take("white-space-collapse", "text-wrap-mode")
		d["white-space"] = keyword
	}
	if d.has("-webkit-line-clamp") && d["display"] == "-webkit-box" {
		d.take("display", "-webkit-box-orient", "overflow")
	}
	if d["outline-style"] == "none" || d["outline-width"] == "0px" {
		d.take("outline-width", "outline-color")
		d["outline-style"] = "none"
	}
	if d.has("-webkit-border-horizontal-spacing", "-webkit-border-vertical-spacing") {
		d["border-spacing"] = strings.Join(slices.Compact(d.take("-webkit-border-horizontal-spacing", "-webkit-border-vertical-spacing")), " ")
	}
}

// mergeBorder relies on a width's utility making the border solid.
func mergeBorder(t *Theme, d Declarations, add func(string, string)) {
	widths, styles, colours := d.take(Around("border-*-width")...), d.take(Around("border-*-style")...), d.take(Around("border-*-color")...)
	drawn := ""
	for i := range Sides {
		if px, ok := t.pixels(widths[i]); styles[i] == "none" || styles[i] == "initial" || styles[i] == "hidden" || (ok && px == 0) {
			widths[i], styles[i], colours[i] = "0px", "", ""
		}
		drawn = cmp.Or(drawn, styles[i])
	}
	// A class such as border-dashed draws every side that has a width, and with no reset each has one.
	isEven := true
	for i := range Sides {
		isEven = isEven && (styles[i] == drawn || widths[i] == "0px")
	}
	if bare := slices.IndexFunc(widths, func(width string) bool { return width == "" }); !isEven && bare >= 0 && drawn != "solid" && d[aloneKey] != "" {
		isEven = !slices.ContainsFunc(styles, func(style string) bool { return style != "" && style != drawn })
		for i := range Sides {
			if isEven && styles[i] == "" {
				widths[i] = "0px"
			}
		}
	}
	isSaid := false
	for i, side := range Sides {
		if needsStyle := styles[i] != "" && (styles[i] != "solid" || widths[i] == ""); needsStyle && !isEven {
			add("border", t.arbitrary("border-"+side+"-style", styles[i]))
		} else if needsStyle {
			isSaid = true
		}
	}
	prefix := func(sides string) string { return strings.TrimSuffix("border-"+sides, "-") }
	bySide(widths, func(sides, value string) {
		switch px, ok := t.pixels(cmp.Or(map[string]string{"thin": "1px", "medium": "3px", "initial": "3px", "thick": "5px"}[value], value)); {
		case ok && px > 0 && px < 2: // a browser rounds a border down to whole pixels
			add("border", prefix(sides))
		case ok:
			add("border", prefix(sides)+"-"+css.Number(math.Floor(px)))
		default:
			add("border", prefix(sides)+"-[length:"+t.inBrackets("", value)+"]")
		}
	})
	if isSaid {
		add("border-style", t.utility("border-style", drawn))
	}
	// A side that has no border may as well have the others' colour.
	if used := slices.Compact(slices.DeleteFunc(slices.Clone(colours), func(c string) bool { return c == "" })); len(used) == 1 {
		isWhole := true
		for i := range Sides {
			isWhole = isWhole && (colours[i] != "" || widths[i] == "0px" || d[aloneKey] != "")
		}
		if isWhole {
			colours = slices.Repeat(used, len(Sides))
		}
	}
	d.take(aloneKey)
	bySide(zeroed(colours, "currentcolor"), func(sides, value string) { add("border-tint", prefix(sides)+"-"+t.colour(value)) })
}

// mergeOutline relies on a width's utility making the outline solid.
func mergeOutline(_ *Theme, d Declarations, add func(string, string)) {
	if c, ok := colour.Parse(d["outline-color"]); ok && c.A == 0 && d["outline-style"] == "solid" {
		d.take("outline-width", "outline-style", "outline-color", "outline-offset")
		add("outline", "outline-hidden")
	} else if n, unit, ok := css.Dimension(d["outline-width"]); ok && unit == "px" && n == math.Trunc(n) && d["outline-style"] == "solid" {
		d.take("outline-width", "outline-style")
		add("outline", "outline-"+css.Number(n))
	}
}

// aloneKey is set in declarations that give an element's only border.
const aloneKey = "(only border)"

// OnlyBorder says that the element has no border but the one in these declarations.
func (d Declarations) OnlyBorder() { d[aloneKey] = "yes" }

func mergeRadius(t *Theme, d Declarations, add func(string, string)) {
	corners := zeroed(d.take("border-top-left-radius", "border-top-right-radius", "border-bottom-right-radius", "border-bottom-left-radius"), "0px")
	say := func(where, value string) {
		px, ok := t.pixels(value)
		end := "[" + t.inBrackets("", value) + "]"
		switch {
		case (value == "50%" || value == "100%" || strings.Contains(value, "infinity") || (ok && px >= roundest)) && where == "":
			end = "full"
		case ok && px == 0:
			end = "none"
		case ok:
			end = cmp.Or(stockRadius(px), t.refitted("border-radius", value), "["+css.Number(px)+"px]")
		}
		add("border-radius", "rounded"+where+"-"+end)
	}
	if corners[0] != "" && len(slices.Compact(slices.Clone(corners))) == 1 {
		say("", corners[0])
		return
	}
	for i, side := range []string{"-t", "-r", "-b", "-l"} {
		if next := (i + 1) % len(corners); corners[i] != "" && corners[i] == corners[next] {
			say(side, corners[i])
			corners[i], corners[next] = "", ""
		}
	}
	for i, corner := range []string{"-tl", "-tr", "-br", "-bl"} {
		if corners[i] != "" {
			say(corner, corners[i])
		}
	}
}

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
