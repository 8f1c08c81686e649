package tailwind

import (
	"slices"
	"strings"
)

// family is some longhands that one utility sets together, if their values agree.
type family struct {
	prefix string
	names  []string
	write  func(s *Sheet, prefix, value string) string
}

func boxFamilies(prefix, joint, pattern string, write func(*Sheet, string, string) string) []family {
	of := func(suffix string, names ...string) family {
		for i, side := range names {
			names[i] = strings.Replace(pattern, "*", side, 1)
		}
		if suffix != "" {
			suffix = joint + suffix
		}
		return family{prefix + suffix, names, write}
	}
	return []family{of("", "top", "right", "bottom", "left"), of("x", "left", "right"), of("y", "top", "bottom"), of("t", "top"), of("r", "right"), of("b", "bottom"), of("l", "left")}
}

func one(prefix, names string, write func(*Sheet, string, string) string) []family {
	return []family{{prefix, strings.Fields(names), write}}
}

// keywords is the family of one property whose utilities are listed as "value=class". A class of * repeats the value.
func keywords(name, list string) []family {
	classes := map[string]string{}
	for entry := range strings.SplitSeq(list, ",") {
		values, class, _ := strings.Cut(strings.TrimSpace(entry), "=")
		for value := range strings.SplitSeq(values, "|") {
			classes[value] = strings.ReplaceAll(class, "*", value)
		}
	}
	return one("", name, func(_ *Sheet, _, value string) string { return classes[value] })
}

func corners(prefix string, names ...string) []family {
	for i, name := range names {
		names[i] = "border-" + name + "-radius"
	}
	return []family{{prefix, names, (*Sheet).radius}}
}

// families are in the order in which classes are written. The first that takes a longhand wins.
var families = slices.Concat(
	keywords("container-type", "inline-size=@container,normal=@container-normal"),
	keywords("position", "static|relative|absolute|fixed|sticky=*"),
	one("inset", "top right bottom left", (*Sheet).spacing), one("inset-x", "left right", (*Sheet).spacing), one("inset-y", "top bottom", (*Sheet).spacing),
	one("top", "top", (*Sheet).spacing), one("right", "right", (*Sheet).spacing), one("bottom", "bottom", (*Sheet).spacing), one("left", "left", (*Sheet).spacing),
	one("z", "z-index", whole), one("order", "order", whole),
	one("col", "grid-column-start grid-column-end", gridSpan), one("col-start", "grid-column-start", whole), one("col-end", "grid-column-end", whole),
	one("row", "grid-row-start grid-row-end", gridSpan), one("row-start", "grid-row-start", whole), one("row-end", "grid-row-end", whole),
	keywords("float", "left|right|none=float-*"), keywords("clear", "left|right|both|none=clear-*"),
	boxFamilies("m", "", "margin-*", (*Sheet).spacing),
	keywords("box-sizing", "border-box=box-border,content-box=box-content"),
	keywords("display", "none=hidden,block|inline|inline-block|flex|inline-flex|grid|inline-grid|contents|flow-root|list-item|table|inline-table|table-cell|table-row|"+
		"table-caption|table-row-group|table-header-group|table-footer-group=*"),
	one("aspect", "aspect-ratio", aspect),
	one("size", "width height", (*Sheet).size), one("h", "height", (*Sheet).spacing), one("max-h", "max-height", (*Sheet).spacing), one("min-h", "min-height", (*Sheet).spacing),
	one("w", "width", (*Sheet).spacing), one("max-w", "max-width", (*Sheet).spacing), one("min-w", "min-width", (*Sheet).spacing),
	one("shrink", "flex-shrink", factor), one("grow", "flex-grow", factor), one("basis", "flex-basis", (*Sheet).spacing),
	keywords("table-layout", "auto|fixed=table-*"), keywords("caption-side", "top|bottom=caption-*"), keywords("border-collapse", "collapse|separate=border-*"),
	one("border-spacing", "-webkit-border-horizontal-spacing -webkit-border-vertical-spacing", (*Sheet).spacing), one("border-spacing", "border-spacing", (*Sheet).spacing),
	keywords("transform-origin", "center center|50% 50%=origin-center,left top|0px 0px|0% 0%=origin-top-left,center top=origin-top,center bottom=origin-bottom,left center=origin-left,"+
		"right center=origin-right,right top=origin-top-right"),
	one("translate", "translate-x translate-y", (*Sheet).spacing), one("translate-x", "translate-x", (*Sheet).spacing), one("translate-y", "translate-y", (*Sheet).spacing),
	one("scale", "scale-x scale-y", percent), one("scale-x", "scale-x", percent), one("scale-y", "scale-y", percent), one("rotate", "rotate", degrees),
	keywords("transform", "none=transform-none"),
	keywords("cursor", "auto|default|pointer|wait|text|move|help|not-allowed|none|grab|grabbing|crosshair|zoom-in|col-resize=cursor-*"),
	keywords("pointer-events", "none|auto=pointer-events-*,all=pointer-events-auto"), keywords("resize", "none=resize-none,both=resize,vertical=resize-y,horizontal=resize-x"),
	keywords("list-style-position", "inside|outside=list-*"), keywords("list-style-type", "none|disc|decimal=list-*"), keywords("list-style-image", "none=list-image-none"),
	keywords("appearance", "none|auto=appearance-*"), one("columns", "column-count", whole), keywords("break-inside", "auto|avoid=break-inside-*"),
	keywords("grid-auto-flow", "row=grid-flow-row,column=grid-flow-col,dense=grid-flow-dense"),
	keywords("grid-auto-rows", "auto=auto-rows-auto,1fr|minmax(0px, 1fr)=auto-rows-fr,min-content=auto-rows-min,max-content=auto-rows-max"),
	one("grid-cols", "grid-template-columns", tracks), one("grid-rows", "grid-template-rows", tracks),
	keywords("flex-direction", "row|row-reverse=flex-*,column=flex-col,column-reverse=flex-col-reverse"), keywords("flex-wrap", "wrap|nowrap|wrap-reverse=flex-*"),
	keywords("align-content", "normal|center|stretch|start|end=content-*,flex-start=content-start,flex-end=content-end,space-between=content-between,space-around=content-around"),
	keywords("align-items", "center|baseline=items-*,flex-start=items-start,flex-end=items-end,normal=items-stretch"),
	keywords("justify-content", "center|normal=justify-*,flex-start=justify-start,flex-end=justify-end,space-between=justify-between,space-around=justify-around,space-evenly=justify-evenly"),
	keywords("justify-items", "start|end|center|stretch|normal=justify-items-*"),
	one("gap", "row-gap column-gap", (*Sheet).spacing), one("gap-x", "column-gap", (*Sheet).spacing), one("gap-y", "row-gap", (*Sheet).spacing),
	keywords("align-self", "auto|center|stretch|baseline=self-*,flex-start=self-start,flex-end=self-end"), keywords("justify-self", "auto|start|end|center|stretch=justify-self-*"),
	one("overflow", "overflow-x overflow-y", word), one("overflow-x", "overflow-x", word), one("overflow-y", "overflow-y", word),
	corners("rounded", "top-left", "top-right", "bottom-right", "bottom-left"),
	corners("rounded-t", "top-left", "top-right"), corners("rounded-b", "bottom-left", "bottom-right"), corners("rounded-l", "top-left", "bottom-left"), corners("rounded-r", "top-right", "bottom-right"),
	corners("rounded-tl", "top-left"), corners("rounded-tr", "top-right"), corners("rounded-br", "bottom-right"), corners("rounded-bl", "bottom-left"),
	boxFamilies("border", "-", "border-*-width", lineWidth), keywords("border-style", "solid|dashed|dotted|double=border-*"),
	boxFamilies("border", "-", "border-*-color", (*Sheet).paint),
	one("bg", "background-color", (*Sheet).paint), keywords("background-image", "none=bg-none"), keywords("background-size", "auto|cover|contain=bg-*"),
	keywords("background-attachment", "fixed|scroll|local=bg-*"), keywords("background-clip", "text=bg-clip-text,padding-box=bg-clip-padding,content-box=bg-clip-content,border-box=bg-clip-border"),
	keywords("background-position", "center center|50% 50%=bg-center,center top|50% 0%=bg-top,center bottom|50% 100%=bg-bottom,left center=bg-left,right center=bg-right,"+
		"0% 0%|left top|0px 0px=bg-top-left,right top=bg-top-right,right bottom=bg-bottom-right,left bottom=bg-bottom-left"),
	keywords("background-repeat", "repeat|no-repeat|repeat-x|repeat-y=bg-*"),
	keywords("mask-size", "auto|cover|contain=mask-*"), keywords("mask-repeat", "repeat|no-repeat=mask-*"), keywords("mask-position", "center center|50% 50%=mask-center,0% 0%=mask-top-left"),
	keywords("object-fit", "contain|cover|fill|none|scale-down=object-*"), keywords("object-position", "center center|50% 50%=object-center,center top=object-top,center bottom=object-bottom"),
	boxFamilies("p", "", "padding-*", (*Sheet).spacing),
	keywords("text-align", "left|center|right|justify=text-*"), one("indent", "text-indent", (*Sheet).spacing),
	keywords("vertical-align", "baseline|top|middle|bottom|text-top|text-bottom|sub|super=align-*"),
	one("font", "font-family", (*Sheet).font), one("text", "font-size", (*Sheet).textSize), one("leading", "line-height", (*Sheet).leading),
	one("font", "font-weight", (*Sheet).weight), one("tracking", "letter-spacing", (*Sheet).tracking),
	keywords("overflow-wrap", "normal|break-word|anywhere=wrap-*"), keywords("word-break", "normal=break-normal,break-all=break-all,keep-all=break-keep,break-word=wrap-anywhere"),
	keywords("text-overflow", "ellipsis|clip=text-*"), keywords("hyphens", "none|manual|auto=hyphens-*"), one("line-clamp", "-webkit-line-clamp", whole),
	keywords("white-space", "normal|nowrap|pre|pre-line|pre-wrap|break-spaces=whitespace-*"),
	keywords("text-wrap-mode", "wrap|nowrap=text-*"), keywords("text-wrap-style", "balance|pretty=text-*,auto=text-wrap"),
	one("text", "color", (*Sheet).paint), keywords("text-transform", "uppercase|lowercase|capitalize=*,none=normal-case"), keywords("font-style", "italic|oblique=italic,normal=not-italic"),
	keywords("font-variant-numeric", "tabular-nums=*,normal=normal-nums"), keywords("text-decoration-line", "underline|line-through|overline=*,none=no-underline"),
	one("decoration", "text-decoration-color", (*Sheet).paint), keywords("text-decoration-style", "solid|dotted|dashed|wavy|double=decoration-*"),
	one("decoration", "text-decoration-thickness", wholePixels), one("underline-offset", "text-underline-offset", wholePixels),
	keywords("color-scheme", "normal|light|dark=scheme-*,light dark=scheme-light-dark"), one("opacity", "opacity", percent),
	keywords("visibility", "visible=visible,hidden=invisible,collapse=collapse"), keywords("isolation", "isolate=isolate,auto=isolation-auto"),
	keywords("mix-blend-mode", "normal|multiply|screen|overlay|darken|lighten|difference=mix-blend-*"),
	one("shadow", "box-shadow", (*Sheet).shadow), one("outline", "outline-width", wholePixels), one("outline-offset", "outline-offset", wholePixels),
	one("outline", "outline-color", (*Sheet).paint), keywords("outline-style", "solid|dashed|dotted|none=outline-*"),
	keywords("filter", "none=filter-none,grayscale(1)|grayscale(100%)=grayscale"), keywords("backdrop-filter", "none=backdrop-filter-none"),
	one("transition duration", "transition-duration", duration), keywords("content", `none=content-none`),
)

// familiesOf gives the families that begin with each longhand, as indexes.
var familiesOf = func() map[string][]int {
	index := map[string][]int{}
	for i, f := range families {
		index[f.names[0]] = append(index[f.names[0]], i)
	}
	return index
}()
