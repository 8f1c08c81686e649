// Package css takes apart and writes the selectors and values of style sheets, in the form that Chromium gives them.
package css

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// skip returns where the string, escape or bracket that begins at i ends. For another byte that is i+1.
func skip(text string, i int) int {
	for depth := 0; i < len(text); {
		switch c := text[i]; c {
		case '\\':
			i++
		case '"', '\'':
			for i++; i < len(text) && text[i] != c; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case '(', '[':
			depth++
		case ')', ']':
			depth--
		}
		if i++; depth <= 0 {
			break
		}
	}
	return min(i, len(text))
}

// Split splits a value at the separators that stand outside brackets and strings, and trims the parts.
func Split(value string, separator byte) (parts []string) {
	start := 0
	add := func(end int) {
		if part := strings.TrimSpace(value[start:end]); part != "" {
			parts = append(parts, part)
		}
		start = end + 1
	}
	for i := 0; i < len(value); i = skip(value, i) {
		if value[i] == separator {
			add(i)
		}
	}
	add(len(value))
	return parts
}

// Words splits a value at its spaces.
func Words(value string) []string { return Split(value, ' ') }

// ReplaceCalls replaces each outermost call of the wanted functions by what replace makes of its name and arguments.
func ReplaceCalls(value string, wanted func(name string) bool, replace func(name, args string) string) string {
	if !strings.Contains(value, "(") {
		return value
	}
	var out strings.Builder
	for i := 0; i < len(value); {
		end := i
		for end < len(value) && isNameByte(value[end]) {
			end++
		}
		switch name := value[i:end]; {
		case end < len(value) && value[end] == '(' && wanted(name):
			closed := skip(value, end)
			out.WriteString(replace(name, strings.TrimSuffix(value[end+1:closed], ")")))
			i = closed
			continue
		case end < len(value) && value[end] == '(' && name == "url", end == i && (value[i] == '"' || value[i] == '\''):
			end = skip(value, end)
		case end == i:
			end++
		}
		out.WriteString(value[i:end])
		i = end
	}
	return out.String()
}

// Named makes the test of ReplaceCalls for one function.
func Named(function string) func(string) bool {
	return func(name string) bool { return name == function }
}

// ReplaceURLs replaces each url() by one with the address that replace gives, or by none if that is "".
func ReplaceURLs(value string, replace func(address string) string) string {
	return ReplaceCalls(value, Named("url"), func(_, args string) string {
		if address := replace(Unquote(strings.TrimSpace(args))); address != "" {
			return "url(" + Quote(address) + ")"
		}
		return "none"
	})
}

// URLs lists the addresses in a value.
func URLs(value string) (addresses []string) {
	ReplaceURLs(value, func(address string) string {
		addresses = append(addresses, address)
		return ""
	})
	return addresses
}

// ReplaceWords replaces the runs of a value that are neither punctuation nor inside a string or a url().
func ReplaceWords(value string, replace func(word string) string) string {
	var out strings.Builder
	for i := 0; i < len(value); {
		end := i
		for end < len(value) && (isNameByte(value[end]) || strings.IndexByte("#.%", value[end]) >= 0) {
			end++
		}
		isCall := end < len(value) && value[end] == '('
		switch {
		case isCall && value[i:end] == "url", end == i && (value[i] == '"' || value[i] == '\''):
			end = skip(value, end)
		case end == i:
			end++
		case !isCall:
			out.WriteString(replace(value[i:end]))
			i = end
			continue
		}
		out.WriteString(value[i:end])
		i = end
	}
	return out.String()
}

func isNameByte(c byte) bool {
	return c == '-' || c == '_' || c >= 0x80 || (c >= '0' && c <= '9') || (c|0x20 >= 'a' && c|0x20 <= 'z')
}

var escape = regexp.MustCompile(`(?s)\\([0-9a-fA-F]{1,6} ?|.)`)

// Unquote returns the text of a string or a name.
func Unquote(text string) string {
	if len(text) >= 2 && (text[0] == '"' || text[0] == '\'') && text[len(text)-1] == text[0] {
		text = text[1 : len(text)-1]
	}
	if !strings.Contains(text, `\`) {
		return text
	}
	return escape.ReplaceAllStringFunc(text, func(escaped string) string {
		if code, err := strconv.ParseInt(strings.TrimSpace(escaped[1:]), 16, 32); err == nil {
			return string(rune(code))
		}
		return escaped[1:]
	})
}

// Quote writes a string. What a reader could not see, such as an icon font's character, is escaped.
func Quote(text string) string {
	var out strings.Builder
	runes := []rune(text)
	for i, r := range runes {
		switch {
		case r == '"' || r == '\\':
			fmt.Fprintf(&out, `\%x `, r)
		case unicode.IsPrint(r):
			out.WriteRune(r)
		case i == len(runes)-1:
			fmt.Fprintf(&out, `\%x`, r)
		default:
			fmt.Fprintf(&out, `\%x `, r)
		}
	}
	return `"` + out.String() + `"`
}

// Name writes an identifier.
func Name(text string) string {
	var out strings.Builder
	for i, r := range text {
		leadingDigit := r >= '0' && r <= '9' && (i == 0 || (i == 1 && text[0] == '-'))
		switch {
		case leadingDigit || !unicode.IsPrint(r) || r == ' ':
			fmt.Fprintf(&out, `\%x `, r)
		case r < 0x80 && !isNameByte(byte(r)):
			out.WriteString(`\` + string(r))
		default:
			out.WriteRune(r)
		}
	}
	return out.String()
}

// Dimension splits "1.5rem" into its number and its unit.
func Dimension(value string) (number float64, unit string, ok bool) {
	digits := strings.TrimRight(value, "abcdefghijklmnopqrstuvwxyz%")
	number, err := strconv.ParseFloat(digits, 64)
	return number, value[len(digits):], err == nil && !math.IsInf(number, 0) && !math.IsNaN(number)
}

// Number writes a number with at most three decimals.
func Number(n float64) string { return strconv.FormatFloat(math.Round(n*1000)/1000+0, 'f', -1, 64) }

// ReplaceValues replaces the value of each declaration of a style attribute.
func ReplaceValues(style string, replace func(property, value string) string) string {
	declarations := Split(style, ';')
	for i, d := range declarations {
		if property, value, found := strings.Cut(d, ":"); found {
			declarations[i] = property + ": " + replace(property, strings.TrimSpace(value))
		}
	}
	return strings.Join(declarations, "; ")
}
