package style

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tailwind"
)

// obsolete matches what only old browsers needed, and hints that change nothing which a visitor sees.
var obsolete = regexp.MustCompile(`^(-ms-|-moz-|-o-|-webkit-box-(align|pack|flex|direction|ordinal|lines)|-webkit-(overflow-scrolling|user-drag|locale|tap-highlight)|will-change$|speak|text-rendering$|` +
	`content-visibility$|contain-intrinsic|view-transition|orphans$|widows$)`)

func isObsolete(property string) bool { return obsolete.MatchString(property) }

var (
	leftToRight = logicalNames("left", "right")
	rightToLeft = logicalNames("right", "left")
)

func logicalNames(start, end string) *strings.Replacer {
	return strings.NewReplacer("inset-inline-start", start, "inset-inline-end", end, "inset-block-start", "top", "inset-block-end", "bottom",
		"inline-start", start, "inline-end", end, "block-start", "top", "block-end", "bottom", "inline-size", "width", "block-size", "height",
		"start-start", "top-"+start, "start-end", "top-"+end, "end-start", "bottom-"+start, "end-end", "bottom-"+end)
}

// physical names the side that a logical property means in horizontal text.
func physical(property string, isRightToLeft bool) string {
	if strings.HasPrefix(property, "--") {
		return property
	} else if isRightToLeft {
		return rightToLeft.Replace(property)
	}
	return leftToRight.Replace(property)
}

var corners = []string{"border-top-left-radius", "border-top-right-radius", "border-bottom-right-radius", "border-bottom-left-radius"}

// spread are the shorthands whose one to four values go round the sides.
var spread = map[string][]string{
	"margin": tailwind.Around("margin-*"), "padding": tailwind.Around("padding-*"), "inset": tailwind.Sides, "border-radius": corners,
	"border-width": tailwind.Around("border-*-width"), "border-style": tailwind.Around("border-*-style"), "border-color": tailwind.Around("border-*-color"),
	"gap": {"row-gap", "column-gap"}, "overflow": {"overflow-x", "overflow-y"}, "place-items": {"align-items", "justify-items"}, "place-content": {"align-content", "justify-content"},
	"margin-inline": {"margin-inline-start", "margin-inline-end"}, "margin-block": {"margin-block-start", "margin-block-end"},
	"padding-inline": {"padding-inline-start", "padding-inline-end"}, "padding-block": {"padding-block-start", "padding-block-end"},
	"inset-inline": {"inset-inline-start", "inset-inline-end"}, "inset-block": {"inset-block-start", "inset-block-end"},
}

var otherShorthands = map[string]string{
	"flex": "flex-grow flex-shrink flex-basis", "flex-flow": "flex-direction flex-wrap", "white-space": "white-space-collapse text-wrap-mode",
	"background":          "background-image background-position-x background-position-y background-size background-repeat background-attachment background-origin background-clip background-color",
	"background-position": "background-position-x background-position-y",
	"transition":          "transition-property transition-duration transition-timing-function transition-delay",
	"text-decoration":     "text-decoration-line text-decoration-style text-decoration-color", "list-style": "list-style-position list-style-image list-style-type",
	"outline": "outline-color outline-style outline-width", "animation": "animation-name animation-duration animation-delay animation-iteration-count animation-fill-mode",
	"font": "font-style font-weight font-size line-height font-family",
}

// longhandsOf is for a style attribute, of which the browser did not say.
func longhandsOf(property string) []string {
	if side, isBorder := strings.CutPrefix(property, "border-"); isBorder && slices.Contains(tailwind.Sides, side) {
		return []string{property + "-width", property + "-style", property + "-color"}
	} else if property == "border" {
		return slices.Concat(spread["border-width"], spread["border-style"], spread["border-color"])
	} else if spread[property] != nil {
		return spread[property]
	}
	return strings.Fields(otherShorthands[property])
}

func isWideKeyword(value string) bool {
	return slices.Contains([]string{"inherit", "initial", "unset", "revert", "revert-layer"}, value)
}

var (
	lineStyles = strings.Fields("none hidden solid dashed dotted double groove ridge inset outset auto")
	whiteSpace = map[string]string{"normal": "collapse wrap", "nowrap": "collapse nowrap", "pre": "preserve nowrap", "pre-wrap": "preserve wrap", "pre-line": "preserve-breaks wrap"}
)

// expand gives the value of each of a declaration's longhands. It fails on a shorthand that we cannot take apart.
func expand(d *decl, value string) (parts []string, ok bool) {
	words, count := css.Words(value), len(d.longhands)
	switch {
	case count == 1:
		return []string{value}, true
	case d.Parts != nil:
		return d.Parts, true
	case isWideKeyword(value) || len(words) == 0:
		return slices.Repeat([]string{cmp.Or(value, "unset")}, count), true
	case d.Name != "transition" && (len(css.Split(value, ',')) > 1 || slices.Contains(words, "/")):
		return nil, false
	case spread[d.Name] != nil || (strings.HasSuffix(d.Name, "-color") && count == 2):
		if len(words) == 3 {
			words = append(words, words[1])
		}
		return slices.Repeat(words, count)[:count], len(words) <= count && (len(words) == count || !strings.Contains(value, "var(") || isOneValue(words))
	}
	byEnd, ok := expandWords(d.Name, value, words)
	for _, longhand := range d.longhands {
		parts = append(parts, cmp.Or(byEnd[longhand[strings.LastIndex(longhand, "-")+1:]], "initial"))
		if strings.HasPrefix(longhand, "border-image") {
			parts[len(parts)-1] = "initial"
		}
	}
	return parts, ok
}

// isOneValue reports whether each variable among the words is known to be a single colour.
func isOneValue(words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool {
		return strings.HasPrefix(word, "var(") && !strings.HasPrefix(word, "var(--color-")
	})
}

// expandWords sorts a shorthand's words by the last word of their longhand's name.
func expandWords(property, value string, words []string) (byEnd map[string]string, ok bool) {
	byEnd = map[string]string{}
	isLength := func(word string) bool { _, _, ok := css.Dimension(word); return ok || strings.HasPrefix(word, "calc(") }
	switch {
	case !isOneValue(words):
		return nil, false
	case strings.HasPrefix(property, "border") || property == "outline":
		for _, word := range words {
			switch {
			case slices.Contains(lineStyles, word):
				byEnd["style"] = word
			case isLength(word) || word == "thin" || word == "medium" || word == "thick":
				byEnd["width"] = word
			default:
				byEnd["color"] = word
			}
		}
	case property == "background" && len(words) == 1:
		if value == "none" || strings.Contains(value, "gradient(") || strings.HasPrefix(value, "url(") {
			byEnd["image"] = value
		} else {
			byEnd["color"] = value
		}
	case property == "background-position" && len(words) == 2:
		byEnd["x"], byEnd["y"] = words[0], words[1]
	case property == "flex" && len(words) == 3:
		byEnd["grow"], byEnd["shrink"], byEnd["basis"] = words[0], words[1], words[2]
	case property == "flex" && len(words) == 1 && (value == "1" || value == "none" || value == "auto"):
		return expandWords(property, "", strings.Fields(map[string]string{"1": "1 1 0%", "none": "0 0 auto", "auto": "1 1 auto"}[value]))
	case property == "white-space" && whiteSpace[value] != "":
		byEnd["collapse"], byEnd["mode"], _ = strings.Cut(whiteSpace[value], " ")
	case (property == "text-decoration" || property == "list-style") && len(words) == 1:
		byEnd["line"], byEnd["type"] = value, value
	case property == "transition":
		var properties []string
		for _, layer := range css.Split(value, ',') {
			words := css.Words(layer)
			if i := slices.IndexFunc(words, isLength); i >= 0 {
				byEnd["duration"] = cmp.Or(byEnd["duration"], words[i])
			}
			if isLength(words[0]) {
				words[0] = "all"
			}
			properties = append(properties, words[0])
		}
		byEnd["property"] = strings.Join(properties, ", ")
	default:
		return nil, false
	}
	return byEnd, true
}
