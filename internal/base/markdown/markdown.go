// Package markdown keeps a site's text as text in the Markdown that we write.
package markdown

import (
	"regexp"
	"strings"
)

// Code falls back on escaped text, since a code span has no escapes that every reader honours.
func Code(text string) string {
	if strings.ContainsAny(text, "`|<>") {
		return Escape(text)
	}
	return "`" + text + "`"
}

var (
	escaper = strings.NewReplacer(`\`, `\\`, "`", "\\`", "*", `\*`, "[", `\[`, "]", `\]`, "~", `\~`, "$", `\$`,
		"<", "&lt;", ">", "&gt;", "|", "&#124;", "://", `\://`, "www.", `www\.`, "@", `\@`)
	entityStart = regexp.MustCompile(`&([#\w])`)
	// An underscore inside a word, as in user_id, is no emphasis.
	underscores = regexp.MustCompile(`[\pL\pN]?_[\pL\pN_]*`)
)

// Escape is for a document that people read rendered: it escapes all that any reader takes for markup.
func Escape(text string) string {
	return underscores.ReplaceAllStringFunc(escaper.Replace(entityStart.ReplaceAllString(text, "&amp;$1")), func(word string) string {
		if word[0] != '_' && word[len(word)-1] != '_' {
			return word
		}
		return strings.ReplaceAll(word, "_", `\_`)
	})
}
