package tailwind

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// unseenProperty matches what changes nothing that a visitor sees, or what a starter is better without.
var unseenProperty = regexp.MustCompile(`^(animation|scroll-|scrollbar-(color|width)|overscroll|overflow-(anchor|clip)|touch-|user-|text-(rendering|size|decoration-skip|autospace|spacing|emphasis|box)|` +
	`-webkit-(font|tap|user|box-(align|pack|flex|dir|ord|dec)|print|locale|rtl)|-moz|font-(variant-(alt|east|emoji|pos)|optical|size-adjust|synthesis|language|palette|display)|` +
	`transition-(delay|behavior|timing)|backface|perspective|transform-(style|box)|(page-)?break-(before|after)|orphans|widows|quotes|speak|fill|stroke|caret|accent|image-|` +
	`forced-|anchor|position-|interpolate|field-sizing|unicode-bidi|contain$|empty-cells|mask-(mode|origin|clip|composite)|background-blend|all$|d$|offset|shape-|paint-)`)

// synonyms give the one spelling of a value that utilities know.
var synonyms = map[string]declarations{
	"font-weight":     {"normal": "400", "bold": "700"},
	"text-align":      {"start": "left", "end": "right", "-webkit-left": "left", "-webkit-right": "right", "-internal-center": "center"},
	"align-items":     {"start": "flex-start", "end": "flex-end", "stretch": "normal"},
	"justify-content": {"start": "flex-start", "left": "flex-start", "end": "flex-end", "right": "flex-end", "stretch": "normal"},
	"align-self":      {"start": "flex-start", "end": "flex-end"},
	"appearance":      {"button": "auto", "textfield": "auto", "menulist": "auto", "searchfield": "auto"},
	"row-gap":         {"normal": "0px"},
	"column-gap":      {"normal": "0px"},
	"letter-spacing":  {"0px": "normal"},
	"overflow-x":      {"overlay": "auto"},
	"overflow-y":      {"overlay": "auto"},
	"vertical-align":  {"0px": "baseline"},
	"font-stretch":    {"100%": "normal"},
	"content":         {"normal": "none", `" "`: `""`},
}

// normalise brings declarations to the form that utilities are chosen from: pixels
// for what is fixed, no keywords for defaults, and nothing that has no effect.
func normalise(d declarations, tag tags, inherited declarations, rem string) declarations {
	for name, value := range d {
		if replaced := resolveKeyword(name, value, inherited, tag); replaced == "" || unseenProperty.MatchString(name) {
			delete(d, name)
		} else {
			d[name] = replaced
		}
	}
	for name, value := range browserValues[tag.was] {
		d[name] = cmp.Or(d[name], value)
	}
	if tag.was != tag.now && d["display"] == "" {
		d["display"] = startingValue(tag.was, "display")
	}
	if d["content"] == "none" && strings.HasPrefix(tag.now, "::") {
		return declarations{"content": "none"}
	} else if !strings.HasPrefix(tag.now, "::") {
		delete(d, "content")
	}
	normaliseLengths(d, tag, inherited, rem)
	for _, step := range []func(declarations, string){normaliseBorders, normaliseBackground, normaliseTransform, normaliseBox, normaliseOutline} {
		step(d, tag.now)
	}
	for name, value := range d {
		if synonym := synonyms[name][value]; synonym != "" {
			d[name] = synonym
		}
	}
	if strings.HasPrefix(d["color"], "currentcolor") {
		d["color"] = "inherit"
	}
	return d
}

// resolveKeyword replaces initial, unset and revert. It returns "" where saying nothing does the same.
func resolveKeyword(name, value string, inherited declarations, tag tags) string {
	own := tagValues[tag.now][name] != ""
	switch {
	case value == "-webkit-match-parent":
		return inherited[name]
	case value == "inherit" && inheritedProperties[name] && own && name != "color":
		return cmp.Or(inherited[name], value)
	case value == "initial" && inheritedProperties[name]:
		return cmp.Or(rootValues[name], "normal")
	case value == "initial" && strings.HasSuffix(name, "-width") && strings.HasPrefix(name, "border"):
		return "medium"
	case value == "initial" || (value == "unset" && own && name != "display" && !inheritedProperties[name]):
		return initialValues[name]
	case value == "unset" || strings.HasPrefix(value, "revert"):
		return ""
	}
	return value
}

func normaliseLengths(d declarations, tag tags, inherited declarations, rem string) {
	size := inherited["font-size"]
	if tag.now == "html" {
		size = rem
	} else if own := cmp.Or(d["font-size"], tagValues[tag.now]["font-size"]); own != "" && own != "inherit" {
		size = fontSize(scaleAt(rem, inherited["font-size"]), own)
	}
	if d["font-size"] != "" || tagValues[tag.now]["font-size"] != "" || tag.now == "html" || tag.now == "body" {
		d["font-size"] = size
	}
	own := scaleAt(rem, size)
	if percent, ok := strings.CutSuffix(d["line-height"], "%"); ok {
		d["line-height"] = number(parse(percent)/100) + "em"
	}
	for name, value := range d {
		if name != "font-size" && name != "content" && name != "font-family" {
			d[name] = own.resolve(value)
		}
	}
}

var borderKeywords = declarations{"thin": "1px", "medium": "3px", "thick": "5px", "": "3px"}

// normaliseBorders keeps the sides that are drawn, and gives them one style, as Tailwind does.
func normaliseBorders(d declarations, tag string) {
	if d["border-top-style"] == "outset" || d["border-top-style"] == "inset" {
		if tagValues[tag]["appearance"] == "auto" && d["appearance"] != "none" && d["background-image"] == "" && isNativeFill(d["background-color"]) {
			d["native"] = "yes"
			maps.DeleteFunc(d, func(name, _ string) bool { return strings.HasPrefix(name, "border-") || name == "background-color" })
			return
		}
	}
	for _, side := range sides {
		prefix := "border-" + side
		style, width := cmp.Or(d[prefix+"-style"], "none"), cmp.Or(borderKeywords[d[prefix+"-width"]], d[prefix+"-width"])
		delete(d, prefix+"-style")
		if px, fixed := pixels(width); fixed && px > 0 {
			width = number(max(1, float64(int(px)))) + "px" // as the browser draws it
		}
		if style == "none" || style == "hidden" || width == "0px" {
			delete(d, prefix+"-color")
			d[prefix+"-width"] = "0px"
			continue
		}
		if d[prefix+"-width"] = width; style != "solid" {
			d["border-style"] = style
		}
	}
	if d["border-image-source"] == "" || d["border-image-source"] == "none" {
		maps.DeleteFunc(d, func(name, _ string) bool { return strings.HasPrefix(name, "border-image") })
	}
}

// isNativeFill tells the browser's own backgrounds of buttons and fields.
func isNativeFill(color string) bool {
	return slices.Contains([]string{"", "#efefefff", "#ffffffff", "#efefef4d"}, color)
}

func normaliseBackground(d declarations, _ string) {
	for _, layer := range []string{"background", "mask"} {
		position := layer + "-position"
		xs, ys := d[position+"-x"]+d["-webkit-"+position+"-x"], d[position+"-y"]+d["-webkit-"+position+"-y"]
		maps.DeleteFunc(d, func(name, _ string) bool { return strings.Contains(name, position+"-") })
		if cmp.Or(d[layer+"-image"], "none") == "none" {
			clip := d["background-clip"]
			maps.DeleteFunc(d, func(name, _ string) bool { return strings.HasPrefix(name, layer+"-") && name != "background-color" })
			if clip == "text" || clip == "content-box" {
				d["background-clip"] = clip
			}
			continue
		}
		var places []string
		x, y := tsx.SplitCSS(cmp.Or(xs, "0%"), ','), tsx.SplitCSS(cmp.Or(ys, "0%"), ',')
		for i := 0; i < max(len(x), len(y)) && min(len(x), len(y)) > 0; i++ {
			places = append(places, place(x[i%len(x)], y[i%len(y)]))
		}
		d[position] = strings.Join(places, ", ")
		for name, value := range d {
			if strings.HasPrefix(name, layer+"-") && strings.Contains(value, "initial") {
				value = strings.ReplaceAll(value, "initial", cmp.Or(initialValues[name], "auto"))
			}
			if layers := slices.Compact(tsx.SplitCSS(value, ',')); strings.HasPrefix(name, layer+"-") && !strings.HasSuffix(name, "-image") && len(layers) == 1 {
				value = layers[0]
			}
			d[name] = value
		}
	}
}

// place joins the two axes of a position. If one has an offset from an edge, both must name theirs.
func place(x, y string) string {
	if x == "initial" {
		return "0% 0%"
	}
	named := func(axis, edge string) string {
		if len(tsx.SplitCSS(x+" "+y, ' ')) > 2 && (axis[0] < 'a' || strings.HasPrefix(axis, "calc")) {
			return edge + " " + axis
		}
		return axis
	}
	return named(x, "left") + " " + named(y, "top")
}

// normaliseBox says content-box where the site left it so and it matters, and drops what cannot apply.
func normaliseBox(d declarations, tag string) {
	has := func(names ...string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return d[name] != "" && d[name] != initialValues[name] && d[name] != "0px" })
	}
	wide := has("width", "min-width", "max-width", "flex-basis") && has("padding-left", "padding-right", "border-left-width", "border-right-width")
	tall := has("height", "min-height", "max-height") && has("padding-top", "padding-bottom", "border-top-width", "border-bottom-width")
	if d["box-sizing"] = cmp.Or(d["box-sizing"], "content-box"); !wide && !tall || strings.HasPrefix(tag, "::p") {
		delete(d, "box-sizing")
	}
	if cmp.Or(d["position"], startingValue(tag, "position")) == "static" {
		for _, side := range sides {
			delete(d, side)
		}
	}
	if d["justify-content"] == "flex-start" && !strings.HasSuffix(d["display"], "grid") {
		delete(d, "justify-content")
	}
	if cmp.Or(d["text-decoration-line"], "none") == "none" {
		maps.DeleteFunc(d, func(name, _ string) bool {
			return strings.HasPrefix(name, "text-decoration-") && name != "text-decoration-line"
		})
	}
	if duration := d["transition-duration"]; strings.Trim(duration, "0ms., ") == "" || d["transition-property"] == "none" {
		delete(d, "transition-duration")
	}
	delete(d, "transition-property")
}

// normaliseOutline keeps the browser's focus ring wherever the site only took it away.
func normaliseOutline(d declarations, _ string) {
	if style := cmp.Or(d["outline-style"], "none"); style == "none" || style == "auto" || d["outline-width"] == "0px" || d["outline-color"] == transparent {
		maps.DeleteFunc(d, func(name, _ string) bool { return strings.HasPrefix(name, "outline") })
	}
}
