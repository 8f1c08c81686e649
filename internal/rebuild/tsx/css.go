package tsx

import (
	"regexp"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/css"
)

// Declaration writes a CSS declaration on its line or lines, indented by depth.
func Declaration(depth int, property, value string) string {
	value, isImportant := strings.CutSuffix(spelt(value), " !important")
	items := css.Split(value, ',')
	var body Doc = concat{" ", cssWords(value)}
	if len(items) > 1 {
		parts, several := make([]Doc, len(items)), false
		for i, item := range items {
			// Prettier reads the dash of "a, -apple-system" as a word of its own.
			isSigned := i > 0 && signedName.MatchString(item)
			parts[i], several = cssWords(item), several || isSigned || len(css.Split(item, ' ')) > 1
			if i < len(items)-1 {
				parts[i] = concat{parts[i], ","}
			}
		}
		if body = grouped(indent(space, fill(join(space, parts)))); several && !strings.HasPrefix(property, "--") {
			body = indent(hardline, join(hardline, parts))
		}
	}
	if room := lineWidth - 2*depth - 3; strings.HasPrefix(property, "grid-template") && len(property)+len(value) > room {
		body = indent(hardline, join(hardline, gridLines(value, room)))
	}
	end := ";"
	if isImportant {
		end = " !important;"
	}
	var d Doc = concat{property + ":", body, end}
	for range depth {
		d = concat{"  ", indented{d}}
	}
	return Print(d) + "\n"
}

var (
	// verbatim matches the strings and addresses of a value, and else what lies between them.
	verbatim     = regexp.MustCompile(`"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|url\([^"')]*\)|[^"'u]+|.`)
	barePoint    = regexp.MustCompile(`(^|[^\w.])\.(\d)`)
	lastZeros    = regexp.MustCompile(`(\.\d*[1-9])0+(\D|$)|(\d)\.0+(\D|$)`)
	productSigns = regexp.MustCompile(`\s*([*/])\s*`)
	signedName   = regexp.MustCompile(`^-[a-zA-Z]`)
	nthSum       = regexp.MustCompile(`(:nth-[a-z-]+\(-?\d*n)([+-])(\d)`)
)

// spelt writes numbers, strings and products as Prettier does. A browser has done so but in values with variables.
func spelt(value string) string {
	value = verbatim.ReplaceAllStringFunc(value, func(part string) string {
		switch {
		case part[0] == '\'' && len(part) > 1 && !strings.ContainsAny(part, `"\`):
			return `"` + part[1:len(part)-1] + `"`
		case strings.ContainsAny(part[:1], `"'u`):
			return part
		}
		return lastZeros.ReplaceAllString(barePoint.ReplaceAllString(part, "${1}0.$2"), "$1$2$3$4")
	})
	return css.ReplaceCalls(value, css.Named("calc"), func(_, args string) string { return "calc(" + productSigns.ReplaceAllString(args, " $1 ") + ")" })
}

func cssWords(value string) Doc {
	words := css.Split(value, ' ')
	if len(words) == 1 {
		return cssWord(words[0])
	}
	var parts fill
	for i, word := range words {
		switch isOperator := len(word) == 1 && strings.ContainsAny(word, "+-*/"); {
		case i > 0 && isOperator:
			parts[len(parts)-1] = concat{parts[len(parts)-1], " " + word}
		case i > 0:
			parts = append(parts, space, cssWord(word))
		default:
			parts = append(parts, cssWord(word))
		}
	}
	return grouped(indent(parts))
}

func cssWord(word string) Doc {
	if text, isString := strings.CutPrefix(word, `"`); isString && strings.Count(text, `\"`) > strings.Count(text, "'") && !strings.Contains(text, `\\`) {
		// Prettier takes the quotes that need fewer escapes.
		return "'" + strings.NewReplacer(`\"`, `"`, "'", `\'`).Replace(strings.TrimSuffix(text, `"`)) + "'"
	}
	name, rest, isCall := strings.Cut(word, "(")
	if !isCall || name == "url" || strings.Contains(name, `"`) || !strings.HasSuffix(rest, ")") {
		return word
	}
	var args []Doc
	for _, arg := range css.Split(rest[:len(rest)-1], ',') {
		args = append(args, cssWords(arg))
	}
	return grouped(name+"(", indent(softline, join(concat{",", space}, args)), softline, ")")
}

// gridLines breaks a grid's template, whose lines Prettier keeps: a row of areas on each, or as many tracks as fit.
func gridLines(value string, room int) (lines []Doc) {
	var current string
	words := css.Split(value, ' ')
	for i, word := range words {
		isLastChance := lines == nil && i == len(words)-1 // a value of one line would be laid out anew
		if current != "" && (word[0] == '"' || len(current)+len(word) >= room || isLastChance) {
			lines, current = append(lines, cssWords(current)), ""
		}
		current = strings.TrimSpace(current + " " + word)
	}
	return append(lines, cssWords(current))
}

// Selector writes one selector, indented by depth and followed by end. A long one breaks at its combinators and in its brackets.
func Selector(depth int, selector, end string) string {
	var d Doc = concat{selectorDoc(nthSum.ReplaceAllString(selector, "$1 $2 $3")), end}
	for range depth {
		d = concat{"  ", indented{d}}
	}
	return Print(d) + "\n"
}

func selectorDoc(selector string) Doc {
	var parts concat
	words := css.Words(selector)
	count := len(words) - 1
	for i, word := range words {
		if i > 0 && strings.Trim(words[i-1], ">+~") == "" {
			parts = append(parts, " ")
		} else if i > 0 {
			parts = append(parts, space)
		}
		for _, simple := range simpleSelectors(word) {
			parts, count = append(parts, simpleDoc(simple)), count+1
		}
	}
	if count > 2 {
		return grouped(indent(parts))
	}
	return grouped(parts)
}

// simpleSelectors cuts a compound such as "a.b:not(.c)" before each of its own dots, colons and brackets.
func simpleSelectors(compound string) (parts []string) {
	depth, start, quote := 0, 0, byte(0)
	for i := 0; i < len(compound); i++ {
		c := compound[i]
		if begins := strings.IndexByte(".#:[", c) >= 0 && depth == 0 && i > start && compound[i-1] != ':'; begins {
			parts, start = append(parts, compound[start:i]), i
		}
		switch {
		case c == '\\':
			i++
		case quote != 0 && c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case c == '(' || c == '[':
			depth++
		case c == ')' || c == ']':
			depth--
		}
	}
	return append(parts, compound[start:])
}

func simpleDoc(simple string) Doc {
	name, rest, isCall := strings.Cut(simple, "(")
	if !isCall || simple[0] != ':' || strings.HasPrefix(name, ":nth-") || !strings.HasSuffix(rest, ")") {
		return simple
	}
	var args []Doc
	for _, arg := range css.Split(rest[:len(rest)-1], ',') {
		args = append(args, selectorDoc(arg))
	}
	return concat{name, grouped("(", indent(softline, join(concat{",", space}, args)), softline, ")")}
}
