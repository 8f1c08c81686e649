package tailwind

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Unquote returns the text of a CSS string.
func Unquote(literal string) string {
	return cssEscape.ReplaceAllStringFunc(strings.TrimSuffix(strings.TrimPrefix(literal, `"`), `"`), func(escape string) string {
		if code, err := strconv.ParseUint(strings.TrimSpace(escape[1:]), 16, 21); err == nil {
			return string(rune(code))
		}
		return escape[1:]
	})
}

// defused puts a word joiner, which shows nothing, into what Vite looks for in
// the built style sheet with no regard to strings.
var defused = strings.NewReplacer("@", "@\u2060", "/*", "/\u2060*", "*/", "*\u2060/", "\u2060", "")

// Quote writes a CSS string in which only letters, digits and plain marks stand for themselves.
func Quote(text string) string {
	var b strings.Builder
	escaped := false
	for _, r := range defused.Replace(text) {
		// An escape would swallow a space after it.
		if escaped = !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./:+#", r) && (r != ' ' || escaped); escaped {
			fmt.Fprintf(&b, `\%06x`, r)
		} else {
			b.WriteRune(r)
		}
	}
	return `"` + b.String() + `"`
}

// SafeValue returns a value that cannot be more than a value, or "".
func SafeValue(value string) string {
	if unsafeCSS.MatchString(cssString.ReplaceAllString(value, "")) {
		return ""
	}
	return cssString.ReplaceAllStringFunc(value, func(literal string) string { return Quote(Unquote(literal)) })
}
