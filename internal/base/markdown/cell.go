package markdown

import (
	"regexp"
	"strings"
)

var (
	breaks = regexp.MustCompile(`[\s\p{Cc}\p{Zl}\p{Zp}]+`)
	// These would show the rest of the line in another order.
	directions = regexp.MustCompile(`[\x{061c}\x{200e}\x{200f}\x{202a}-\x{202e}\x{2066}-\x{2069}]`)
	// Agents read the source, so only what would act as markup is escaped:
	// /items/[id] and first_name stay as they are.
	markup = regexp.MustCompile("[\\\\|`*<~]|&#?\\w+;")
	// Emphasis needs an underscore that can close it.
	closer = regexp.MustCompile(`[^\s_]_+($|[^\pL\pN_])`)
	// GitHub makes a link of an address even if it is escaped, but not in a code span.
	address = regexp.MustCompile("(?i)(?:[a-z]+://|www\\.|[\\w.!#$%&'*+/=?^{}~-]+@[\\w-]+\\.)[^\\s\\\\|`<>\"]*")
)

// InOrder removes the characters that would show the rest of a line in another order.
func InOrder(s string) string { return directions.ReplaceAllString(s, "") }

func oneLine(s string) string { return strings.TrimSpace(breaks.ReplaceAllString(InOrder(s), " ")) }

// Cell makes a site's text one line that Markdown shows as it is, for a file that
// agents read. An address in it becomes a code span, and so no link.
func Cell(s string) string {
	s = oneLine(s)
	underscores := closer.MatchString(address.ReplaceAllString(s, "`"))
	var b strings.Builder
	done := 0
	for _, at := range address.FindAllStringIndex(s, -1) {
		b.WriteString(escapeLightly(s[done:at[0]], underscores) + "`" + s[at[0]:at[1]] + "`")
		done = at[1]
	}
	return b.String() + escapeLightly(s[done:], underscores)
}

// Address is Cell for an address that the user gave, which may be a link.
func Address(s string) string { return escapeLightly(oneLine(s), closer.MatchString(s)) }

func escapeLightly(s string, underscores bool) string {
	// An escaped backtick would still join that of a code span beside it.
	s = strings.ReplaceAll(markup.ReplaceAllString(s, `\$0`), "\\`", "&#96;")
	if underscores {
		s = strings.ReplaceAll(s, "_", `\_`)
	}
	return strings.ReplaceAll(s, "](", `]\(`)
}

// CodeCell makes a selector a code span, so that it can be copied as it is.
func CodeCell(s string) string {
	if s == "" || strings.ContainsAny(s, "`|\n") {
		return Cell(s)
	}
	return "`" + InOrder(s) + "`"
}
