package tailwind

import (
	"cmp"
	_ "embed"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/extract-system-blueprint/esb/internal/base/css"
)

//go:embed keywords.txt
var keywordText string

// keywords gives the utility for "property: keyword".
var keywords = sync.OnceValue(func() map[string]string {
	table := map[string]string{}
	for line := range strings.Lines(keywordText) {
		words := strings.Fields(line)
		for i := 2; i < len(words) && words[0] != "#"; i++ {
			keyword, end, _ := strings.Cut(words[i], "=")
			utility, isWhole := strings.CutPrefix(cmp.Or(end, keyword), "=")
			if !isWhole && words[1] != "-" {
				utility = words[1] + "-" + utility
			}
			table[words[0]+": "+strings.ReplaceAll(keyword, "_", " ")] = utility
		}
	}
	return table
})

// Declarations are longhands and their values.
type Declarations map[string]string

// Utilities says the declarations as classes. What has no utility becomes an arbitrary property.
func (t *Theme) Utilities(given Declarations) (classes []string) {
	d := maps.Clone(given)
	type ranked struct{ property, class string }
	var all []ranked
	add := func(property, class string) {
		if class != "" {
			all = append(all, ranked{property, class})
		}
	}
	for _, merge := range merges {
		merge(t, d, add)
	}
	for _, property := range slices.Sorted(maps.Keys(d)) {
		add(property, t.utility(property, d[property]))
	}
	slices.SortStableFunc(all, func(a, b ranked) int { return cmp.Compare(rank(a.property), rank(b.property)) })
	for _, r := range all {
		classes = append(classes, r.class)
	}
	return slices.Compact(classes)
}

// order is that of Tailwind's own sorting: place, box, layout, border, fill, padding, type, effects.
var order = strings.Fields("pointer-events visibility position inset top right bottom left isolation z-index order grid-column-start grid-column grid-row-start grid-row float clear margin box-sizing display aspect " +
	"height max-height min-height width max-width min-width flex-basis flex-shrink flex-grow transform translate cursor list grid flex align justify gap overflow " +
	"border-radius border background object padding text-align vertical font-family font-size line-height font letter white-space color text opacity box-shadow outline filter transition")

func rank(property string) int {
	if i := slices.IndexFunc(order, func(start string) bool { return strings.HasPrefix(property, start) }); i >= 0 {
		return i
	}
	return len(order)
}

var (
	lengthPrefixes = map[string]string{
		"width": "w", "height": "h", "min-width": "min-w", "min-height": "min-h", "max-width": "max-w", "max-height": "max-h", "flex-basis": "basis", "text-indent": "indent",
	}
	colourPrefixes = map[string]string{
		"color": "text", "background-color": "bg", "fill": "fill", "stroke": "stroke", "text-decoration-color": "decoration", "outline-color": "outline",
		"accent-color": "accent", "caret-color": "caret",
	}
	// bracketPrefixes are for properties whose other values stand in brackets.
	bracketPrefixes = map[string]string{
		"grid-template-columns": "grid-cols", "grid-template-rows": "grid-rows", "aspect-ratio": "aspect", "transform": "transform", "transform-origin": "origin",
		"background-size": "bg-size", "background-position": "bg-position", "object-position": "object", "flex": "flex", "z-index": "z", "order": "order",
		"opacity": "opacity", "line-height": "leading", "letter-spacing": "tracking", "box-shadow": "shadow", "content": "content", "grid-column": "col", "grid-row": "row",
		"vertical-align": "align", "filter": "filter", "backdrop-filter": "backdrop-filter", "font-size": "text", "column-count": "columns",
		"grid-auto-columns": "auto-cols", "grid-auto-rows": "auto-rows",
	}
	equalTracks = regexp.MustCompile(`^repeat\((\d+), ?minmax\(0(px)?, ?1fr\)\)$`)
	spanning    = regexp.MustCompile(`^span (\d+)( / (span \d+|auto))?$`)
	oneBlur     = regexp.MustCompile(`^blur\(([\d.]+px)\)$`)
	oneTerm     = regexp.MustCompile(`^calc\(([\d.]+[a-z%]+)\)$`)
	ratio       = regexp.MustCompile(`^\d+ / \d+$`)
)

func (t *Theme) utility(property, value string) string {
	if property == "transform" && IsIdentity(value) {
		value = "none"
	} else if property == "transform" && value != "none" && !strings.Contains(value, "var(") {
		value = strings.Join(slices.DeleteFunc(css.Words(value), IsIdentity), " ")
	}
	if class := keywords()[property+": "+value]; class != "" {
		return class
	}
	if isKeyword(value) && value != "none" && (value != "inherit" || colourPrefixes[property] == "") {
		return t.arbitrary(property, value)
	}
	if prefix := colourPrefixes[property]; prefix != "" && !strings.HasPrefix(value, "url(") {
		if value == "none" {
			return prefix + "-none"
		}
		return prefix + "-" + t.colour(value)
	}
	if prefix := lengthPrefixes[property]; prefix != "" {
		return t.length(prefix, value)
	}
	if class := t.scaled(property, value); class != "" {
		return class
	}
	switch prefix := bracketPrefixes[property]; {
	case property == "background-image" && (strings.HasPrefix(value, "url(") || strings.HasPrefix(value, "linear-")):
		return "bg-[" + t.inBrackets(property, value) + "]"
	case property == "background-image":
		return "bg-[image:" + t.inBrackets(property, value) + "]"
	case property == "font-size" && strings.Contains(value, "var("):
		return "text-[length:" + t.inBrackets(property, value) + "]"
	case property == "font-size" && !strings.ContainsAny(value, "0123456789"), property == "box-shadow" && strings.Contains(value, "var("), prefix == "":
		return t.arbitrary(property, value)
	case property == "box-shadow":
		return "shadow-[" + t.inBrackets(property, tidyShadow(value)) + "]"
	default:
		return prefix + "-[" + t.inBrackets(property, value) + "]"
	}
}

// scaled returns the utility of a value that is on its property's scale, or "".
func (t *Theme) scaled(property, value string) string {
	n, unit, isNumber := css.Dimension(value)
	isWhole := isNumber && unit == "" && n == math.Trunc(n) && math.Abs(n) < 1e6
	named := func(prefix, name string) string {
		if name == "" {
			return ""
		}
		return prefix + "-" + name
	}
	token := func(name string) string {
		if !t.settled {
			return "token"
		}
		return name
	}
	switch property {
	case "font-size":
		if px, ok := t.pixels(value); ok {
			return "text-" + cmp.Or(token(t.sizeNames[snapSize(px)]), "["+css.Number(px)+"px]")
		}
		return named("text", t.fluidSizes.nameOf(value))
	case "background-image":
		return named("bg", t.gradientNames[value])
	case "font-family":
		return named("font", token(t.fontNames[value]))
	case "font-weight":
		return named("font", weights[value])
	case "line-height":
		if step, ok := t.step(value); ok && step != "px" {
			return "leading-" + step
		}
		return named("leading", cmp.Or(leadings[Tidy(value)], t.refitted(property, value)))
	case "letter-spacing":
		return named("tracking", cmp.Or(trackings[Tidy(value)], t.refitted(property, value)))
	case "box-shadow":
		if shadow := tidyShadow(value); shadow != "none" {
			return named("shadow", token(t.shadowNames[shadow]))
		}
		return "shadow-none"
	case "opacity":
		if percent := math.Round(n * 100); isNumber && unit == "" {
			return "opacity-" + css.Number(percent)
		}
	case "grid-column-start", "grid-column-end", "grid-row-start", "grid-row-end":
		if isWhole {
			return signed(strings.NewReplacer("grid-", "", "column", "col").Replace(property), css.Number(n))
		}
	case "z-index", "order", "column-count", "-webkit-line-clamp":
		if prefix := cmp.Or(bracketPrefixes[property], "line-clamp"); isWhole {
			return signed(prefix, css.Number(n))
		}
	case "grid-template-columns", "grid-template-rows":
		if found := equalTracks.FindStringSubmatch(value); found != nil {
			return bracketPrefixes[property] + "-" + found[1]
		}
	case "grid-column", "grid-row":
		if found := spanning.FindStringSubmatch(value); found != nil {
			return bracketPrefixes[property] + "-span-" + found[1]
		}
	case "aspect-ratio":
		if ratio.MatchString(value) {
			return "aspect-" + strings.ReplaceAll(value, " ", "")
		}
	case "filter", "backdrop-filter":
		if found := oneBlur.FindStringSubmatch(value); found != nil {
			return strings.TrimSuffix(property, "filter") + "blur-" + cmp.Or(blurs[value], "["+found[1]+"]")
		}
	case "outline-offset", "text-underline-offset":
		if isNumber && (unit == "px" || n == 0) && n == math.Trunc(n) {
			return signed(strings.TrimPrefix(property, "text-"), css.Number(n))
		}
	}
	return ""
}

func signed(prefix, end string) string {
	if rest, negative := strings.CutPrefix(end, "-"); negative {
		return "-" + prefix + "-" + rest
	}
	return prefix + "-" + end
}

var (
	sizeWords      = map[string]string{"auto": "auto", "fit-content": "fit", "min-content": "min", "max-content": "max", "100dvh": "dvh", "100svh": "svh"}
	takesFractions = regexp.MustCompile(`^(w|h|size|basis|m(in|ax)-[wh]|inset.*|top|right|bottom|left|translate.*)$`)
)

// length is a utility such as p-4, w-1/2 or -top-px.
func (t *Theme) length(prefix, value string) string {
	value = oneTerm.ReplaceAllString(value, "$1")
	px, isFixed := t.pixels(value)
	switch isScreen := (value == "100vh" && strings.HasSuffix(prefix, "h")) || (value == "100vw" && strings.HasSuffix(prefix, "w")); {
	case isScreen:
		return prefix + "-screen"
	case value == "none" || (sizeWords[value] != "" && (value == "auto" || takesFractions.MatchString(prefix))):
		return prefix + "-" + cmp.Or(sizeWords[value], value)
	case prefix == "max-w" && isFixed && widths[px] != "" && t.Rem == 16:
		return prefix + "-" + widths[px]
	case !isFixed && spacedPrefix.MatchString(prefix) && t.gaps.nameOf(value) != "":
		return prefix + "-" + t.gaps.nameOf(value)
	}
	if step, ok := t.step(value); ok {
		return signed(prefix, step)
	} else if part, ok := fraction(value); ok && takesFractions.MatchString(prefix) {
		return signed(prefix, part)
	} else if isFixed {
		value = css.Number(math.Round(px*100)/100) + "px"
	}
	return prefix + "-[" + t.inBrackets("", value) + "]"
}

func (t *Theme) arbitrary(property, value string) string {
	return "[" + property + ":" + t.inBrackets(property, value) + "]"
}

var bracketed = strings.NewReplacer("_", `\_`, ", ", ",", " / ", "/", " ", "_", `"`, "'", "\n", "_")

// inBrackets writes a value without spaces and double quotes, as a class must be.
func (t *Theme) inBrackets(property, value string) string {
	var addresses []string
	value = css.ReplaceCalls(t.Value(property, value), css.Named("url"), func(_, address string) string {
		addresses = append(addresses, "url("+strings.NewReplacer(" ", "%20", "(", "%28", ")", "%29", "'", "%27", `"`, "%22").Replace(css.Unquote(address))+")")
		return "\x00"
	})
	if !strings.Contains(value, "calc(") && !strings.Contains(value, `"`) {
		value = bracketed.Replace(value)
	} else {
		value = strings.NewReplacer("_", `\_`, " ", "_", `"`, "'").Replace(value)
	}
	for _, address := range addresses {
		value = strings.Replace(value, "\x00", address, 1)
	}
	return value
}

// IsOffScale reports whether a class spells a value out.
func IsOffScale(class string) bool { return strings.Contains(class, "[") }

var utilityLike = regexp.MustCompile(`^-?(container|truncate|sr-only|not-sr-only|border|rounded|shadow|outline|ring|filter|blur|invert|grayscale|sepia|transform|transition|ordinal|table-(\w+-)?\w+|` +
	`([mp][trblxyse]?|[whz]|size|gap(-[xy])?|m(in|ax)-[wh]|inset|top|right|bottom|left|start|end|order|col|row|basis|flex|grow|shrink|opacity|leading|indent|duration|delay|scale|rotate|` +
	`columns|border(-[trblxyse])?|outline|ring|stroke|line-clamp|block|inline|tab|zoom)-(\d[\d./]*|auto|full|px|screen|none|first|last|fit|min|max)|` +
	`(rounded|shadow|max-w|w|blur)(-[trblse]{1,2})?-(\d?x[sl]|sm|md|lg|full|none)|rounded-[trblse]|border-[trblxyse]|(grid-cols|col-span|space-[xy])-.*|` +
	`(text|bg|border|fill|stroke|from|to|via|accent|outline|ring|shadow|divide|caret|decoration|placeholder)-(white|black|transparent|current|inherit|[a-z]+-\d{2,3}))$`)

// Claims reports whether Tailwind would make a utility of a class, whatever the site's own rule for it says.
func (t *Theme) Claims(class string) bool {
	if utilityLike.MatchString(class) || strings.ContainsAny(class, ":[/") || slices.Contains(slices.Collect(maps.Values(keywords())), class) {
		return true
	}
	prefix, end, _ := strings.Cut(class, "-")
	group := map[string]string{"font": "--font-", "shadow": "--shadow-"}[prefix]
	if slices.Contains(strings.Fields("text bg border fill stroke from to via accent outline ring shadow divide caret decoration placeholder"), prefix) {
		group = cmp.Or(group, "--color-")
	}
	isScaleWord := slices.Contains(slices.Concat(slices.Collect(maps.Values(weights)), []string{"sans", "serif", "mono"}), end) && prefix == "font"
	return isScaleWord || slices.ContainsFunc(t.tokens, func(token Token) bool {
		return token.Name == group+end || (prefix == "text" && token.Name == "--text-"+end)
	})
}
