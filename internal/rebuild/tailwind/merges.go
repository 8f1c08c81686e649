package tailwind

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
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
