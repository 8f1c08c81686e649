package markdown

import (
	"regexp"
	"strings"
)

var (
	breaks = regexp.MustCompile(`[\s\p{Cc}\p{Zl}\p{Zp}]+`)
	// Agents read the source, so only what would act as markup is escaped:
	// /items/[id] and first_name stay as they are.
	markup = regexp.MustCompile("[\\\\|`*<~]|&#?\\w+;")
	// Emphasis needs an underscore that can close it.
	closer = regexp.MustCompile(`[^\s_]_+($|[^\pL\pN_])`)
)

// Cell makes a site's text one line that Markdown shows as it is, for a file that agents read.
func Cell(s string) string {
	s = markup.ReplaceAllString(strings.TrimSpace(breaks.ReplaceAllString(s, " ")), `\$0`)
	if closer.MatchString(s) {
		s = strings.ReplaceAll(s, "_", `\_`)
	}
	return strings.ReplaceAll(s, "](", `]\(`)
}

// CodeCell makes a selector a code span, so that it can be copied as it is.
func CodeCell(s string) string {
	if s == "" || strings.ContainsAny(s, "`|\n") {
		return Cell(s)
	}
	return "`" + s + "`"
}
