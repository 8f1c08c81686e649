package tailwind

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/colour"
	"github.com/extract-system-blueprint/esb/internal/base/css"
)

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
