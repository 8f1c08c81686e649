// Package ident tells a value from a name by its form. It answers two questions
// about a path segment or a key: is this an id, and is this someone's data?
package ident

import (
	"regexp"
	"strings"
	"sync"
)

// Kind is the form of a value.
type Kind string

// The kinds. What has the form of no value is a Name.
const (
	Name        Kind = ""            // orders, oauth2, top-10-boats
	Number      Kind = "number"      // 42
	UUID        Kind = "uuid"        // 7f3c2a10-5b1e-4c9d-9a77-0e6f1d2b3c4d
	Hash        Kind = "hash"        // 3f78685
	Random      Kind = "random"      // a nanoid, a ULID, cus_NffrFeUfNV2Hib
	Email       Kind = "email"       // ann@example.com
	Date        Kind = "date"        // 2026-01-02, 2026-01
	Coordinates Kind = "coordinates" // 35.68,139.76
	Code        Kind = "code"        // ORD-17, invoice20260102
)

// lazily spares the guard, which starts for each of an agent's commands, the compiling.
func lazily(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

var (
	uuid        = lazily(`^(?i)[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)
	email       = lazily(`^[^\s/]+@([\pL\d-]+\.)+\pL{2,}$`)
	versionedAt = lazily(`(?i)\.(png|jpe?g|gif|svg|webp|avif|m?js|css|json|map|woff2?)$`) // logo@2x.png
	date        = lazily(`^\d{4}-\d\d(-\d\d|$)`)
	coordinates = lazily(`^-?\d+(\.\d+)?([,;]-?\d+(\.\d+)?)*$`)
	unspaced    = lazily(`^[\w~=.:-]+$`)
	serial      = lazily(`\d{5}|^[A-Z]{2,}-\d+$`)
	// A short hash has a letter between two figures, or starts with one of each.
	shortHash = lazily(`\d[a-f]+\d|^\d+[a-f]|^[a-f]\d`)
	// A run is what would be one word or one number, if the text were made of words.
	run   = lazily(`[A-Z]?[a-z]+|[A-Z]+|\d+`)
	words = lazily(`^(([A-Z]?[a-z]{1,19}([A-Z][a-z]{2,})*|[A-Z]{1,5}|[a-zA-Z]{0,6}\d{1,4})([-_.+:]+|$))+$`)
)

const digits = "0123456789"

// KindOf returns the form of text, which must not be percent-encoded.
func KindOf(text string) Kind {
	hasDigit := strings.ContainsAny(text, digits)
	switch {
	case strings.Contains(text, "@") && email().MatchString(text) && !versionedAt().MatchString(text):
		return Email
	case !hasDigit && text == strings.ToLower(text): // most names
		return Name
	case strings.Trim(text, digits) == "":
		return Number
	case uuid().MatchString(text):
		return UUID
	case hasDigit && isHash(text):
		return Hash
	case date().MatchString(text):
		return Date
	case coordinates().MatchString(text):
		return Coordinates
	case !unspaced().MatchString(text):
		return Name
	}
	choppy := isChoppy(text)
	switch {
	case choppy && !words().MatchString(text):
		return Random
	case choppy || serial().MatchString(text):
		return Code
	}
	return Name
}

// IsValue reports whether text has the form of any value, and so names no field and no resource.
func IsValue(text string) bool { return KindOf(text) != Name }

// IsID reports whether text picks out one record and tells a reader nothing.
// A date or a code does not: /news/2026-01-02-spring-fair says what the page is.
func IsID(text string) bool {
	kind := KindOf(text)
	return kind == Number || kind == UUID || kind == Hash || kind == Random || kind == Email
}

// MayBeToken reports whether text is long enough for a token, and reads as no words.
// It takes more than IsID does, so ask it only where a token is likely.
func MayBeToken(text string) bool {
	const shortest = 8
	return len(text) >= shortest && !words().MatchString(text)
}

func isHash(text string) bool {
	const shortest, usual = 6, 8
	isHex := strings.Trim(text, digits+"abcdefABCDEF") == ""
	return isHex && (len(text) >= usual || len(text) >= shortest && shortHash().MatchString(text))
}

// isChoppy reports whether text changes between figures, capitals and small letters more often than words do.
func isChoppy(text string) bool {
	runs, numbers, letters := run().FindAllString(text, -1), 0, 0
	for _, r := range runs {
		letters += len(r)
		if r[0] <= '9' {
			numbers++
		}
	}
	shortRuns, separated := 10*letters < 28*len(runs), strings.ContainsAny(text, "-_.")
	switch {
	case numbers >= 3:
		return letters >= 8
	case separated && text == strings.ToLower(text): // is_3d_enabled
		return false
	case numbers == 2 && letters >= 20 && !separated:
		return true
	case numbers > 0:
		return letters >= 10 && shortRuns
	}
	return letters >= 16 && shortRuns
}
