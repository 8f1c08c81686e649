package tailwind

import "strings"

// pairs reads "name:value;name:value". A name with * stands for the four sides.
func pairs(text string) declarations {
	d := declarations{}
	for pair := range strings.SplitSeq(text, ";") {
		name, value, _ := strings.Cut(strings.TrimSpace(pair), ":")
		for _, side := range sides {
			d[strings.Replace(name, "*", side, 1)] = value
		}
	}
	return d
}

func byTag(rows map[string]string) map[string]declarations {
	all := map[string]declarations{}
	for names, text := range rows {
		for tag := range strings.FieldsSeq(names) {
			if all[tag] == nil {
				all[tag] = declarations{}
			}
			for name, value := range pairs(text) {
				all[tag][name] = value
			}
		}
	}
	return all
}

func set(words string) map[string]bool {
	all := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		all[word] = true
	}
	return all
}

var sides = []string{"top", "right", "bottom", "left"}

const transparent = "#00000000"

// initialValues hold for any element under Tailwind's preflight.
var initialValues = pairs(`display:inline;position:static;*:auto;z-index:auto;float:none;clear:none;box-sizing:border-box;margin-*:0px;padding-*:0px;
	width:auto;height:auto;min-width:auto;min-height:auto;max-width:none;max-height:none;aspect-ratio:auto;overflow-x:visible;overflow-y:visible;
	flex-direction:row;flex-wrap:nowrap;flex-grow:0;flex-shrink:1;flex-basis:auto;order:0;row-gap:0px;column-gap:0px;
	align-items:normal;align-self:auto;align-content:normal;justify-content:normal;justify-items:normal;justify-self:auto;
	grid-template-columns:none;grid-template-rows:none;grid-template-areas:none;grid-auto-flow:row;grid-auto-rows:auto;grid-auto-columns:auto;
	grid-column-start:auto;grid-column-end:auto;grid-row-start:auto;grid-row-end:auto;column-count:auto;column-width:auto;
	border-*-width:0px;border-*-color:currentcolor;border-style:solid;
	border-top-left-radius:0px;border-top-right-radius:0px;border-bottom-right-radius:0px;border-bottom-left-radius:0px;
	background-color:#00000000;background-image:none;background-size:auto;background-position:0% 0%;background-repeat:repeat;background-clip:border-box;
	background-origin:padding-box;background-attachment:scroll;box-shadow:none;opacity:1;filter:none;backdrop-filter:none;mix-blend-mode:normal;isolation:auto;
	transform:none;translate-x:0px;translate-y:0px;rotate:0deg;scale-x:1;scale-y:1;transform-origin:center center;clip:auto;clip-path:none;mask-image:none;
	object-fit:fill;object-position:50% 50%;vertical-align:baseline;text-overflow:clip;text-decoration-line:none;text-decoration-color:currentcolor;
	text-decoration-style:solid;text-decoration-thickness:auto;table-layout:auto;appearance:none;resize:none;content:"";container-type:normal;container-name:none;
	outline-style:none;outline-offset:0px;contain:none;-webkit-line-clamp:none;-webkit-box-orient:horizontal;zoom:1;native:no`)

var inheritedProperties = set(`color font-family font-size font-weight font-style line-height letter-spacing word-spacing text-align text-transform text-indent text-shadow
	white-space-collapse text-wrap-mode text-wrap-style word-break overflow-wrap line-break hyphens visibility cursor pointer-events list-style-type list-style-position list-style-image
	border-collapse border-spacing caption-side writing-mode text-orientation direction font-feature-settings font-variation-settings font-variant-numeric font-variant-caps
	font-variant-ligatures text-underline-offset color-scheme tab-size font-stretch font-kerning -webkit-text-fill-color`)

// rootValues are what the html element inherits.
var rootValues = pairs(`color:#000000ff;font-size:16px;font-weight:400;font-style:normal;letter-spacing:normal;word-spacing:normal;text-align:left;text-transform:none;
	text-indent:0px;text-shadow:none;white-space-collapse:collapse;text-wrap-mode:wrap;text-wrap-style:auto;word-break:normal;overflow-wrap:normal;line-break:auto;hyphens:manual;
	visibility:visible;cursor:auto;pointer-events:auto;list-style-position:outside;list-style-image:none;caption-side:top;writing-mode:horizontal-tb;direction:ltr;
	font-feature-settings:normal;font-variation-settings:normal;font-variant-numeric:normal;font-variant-caps:normal;font-variant-ligatures:normal;
	text-underline-offset:auto;color-scheme:normal;tab-size:4;font-stretch:normal;font-kerning:auto`)

// tagValues are what the browser and preflight together give some elements.
var tagValues = byTag(map[string]string{
	"html body div p h1 h2 h3 h4 h5 h6 ul ol menu dl dt dd section article aside nav header footer main form fieldset legend figure figcaption " +
		"blockquote pre hr address details hgroup search option optgroup img svg": "display:block",
	"li summary":                   "display:list-item",
	"button input select textarea": "display:inline-block;appearance:auto;text-transform:none;text-indent:0px;text-shadow:none",
	"progress meter":               "display:inline-block;appearance:auto",
	"html":                         "line-height:1.5;font-family:preflight",
	"table":                        "display:table;border-collapse:collapse;border-spacing:2px;text-indent:0px",
	"thead":                        "display:table-header-group;vertical-align:middle",
	"tbody":                        "display:table-row-group;vertical-align:middle",
	"tfoot":                        "display:table-footer-group;vertical-align:middle",
	"tr":                           "display:table-row;vertical-align:inherit",
	"td th":                        "display:table-cell;vertical-align:inherit",
	"th":                           "font-weight:700;text-align:center-unless-set",
	"caption":                      "display:table-caption;text-align:center",
	"col":                          "display:table-column",
	"colgroup":                     "display:table-column-group",
	"hr":                           "border-top-width:1px;height:0px;overflow-x:hidden;overflow-y:hidden",
	"b strong":                     "font-weight:bolder",
	"i em cite address var dfn":    "font-style:italic",
	"u ins":                        "text-decoration-line:underline",
	"s del":                        "text-decoration-line:line-through",
	"mark":                         "background-color:#ffff00ff;color:#000000ff",
	"code kbd samp pre":            "font-family:preflight-mono",
	"pre":                          "white-space-collapse:preserve;text-wrap-mode:nowrap",
	"small":                        "font-size:80%",
	"sub sup":                      "font-size:75%;line-height:0;position:relative",
	"sub":                          "bottom:-0.25em",
	"sup":                          "top:-0.5em",
	"ul ol menu":                   "list-style-type:none",
	"img svg":                      "vertical-align:middle",
	"img":                          "max-width:100%",
	"svg":                          "overflow-x:hidden;overflow-y:hidden",
	"a":                            "cursor:pointer",
	"button":                       "text-align:center;cursor:pointer",
	"input select textarea":        "text-align:left",
	"label":                        "cursor:default",
	"fieldset":                     "min-width:min-content",
	"textarea":                     "resize:vertical",
	"ruby":                         "display:ruby",
	"rt":                           "display:ruby-text;font-size:50%",
	"::placeholder":                "color:preflight",
})

// browserValues are what preflight takes from an element, and the tree does not record.
var browserValues = byTag(map[string]string{
	"html": "line-height:normal;font-family:initial",
	"img svg canvas video iframe object embed": "display:inline;vertical-align:baseline;max-width:none",
	"sub sup":          "line-height:inherit;position:static",
	"sub":              "vertical-align:sub",
	"sup":              "vertical-align:super",
	"strike":           "text-decoration-line:line-through",
	"dialog center":    "display:block",
	"::placeholder":    "color:#757575ff",
	"::before ::after": "content:none",
})

// startingValue is what an element of the project has without a class, or "" if that is not known.
func startingValue(tag, property string) string {
	if value, ok := tagValues[tag][property]; ok {
		return value
	}
	return initialValues[property]
}

// Untouched returns the values of an element's inherited properties that need no class.
func Untouched(tag string) map[string]string { return tagValues[tag] }
