package robots

import (
	"bytes"
	"unicode/utf8"
)

// IsUTF8 reports whether the values of a robots.txt are UTF-8, as RFC 9309
// demands. Comments decide nothing, so their encoding does not count.
func IsUTF8(text []byte) bool {
	const utf16OrISO2022 = "\x00\x1b"
	for _, line := range bytes.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		rule, _, _ := bytes.Cut(line, []byte("#"))
		if _, value, _ := bytes.Cut(rule, []byte(":")); !utf8.Valid(value) || bytes.ContainsAny(value, utf16OrISO2022) {
			return false
		}
	}
	return true
}
