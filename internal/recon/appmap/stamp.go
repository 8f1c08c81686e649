package appmap

import (
	"regexp"
	"strings"
)

// StampLength is how many digits the timestamp has that marks what a run types.
const StampLength = 10

// Spelling is the ten characters that stand for the digits 0 to 9.
type Spelling string

// The spellings. The letters have no vowel among them, so they form no word by chance.
const (
	Digits    Spelling = "0123456789"
	LowerCase Spelling = "bcdfghjkmn"
	UpperCase Spelling = "BCDFGHJKMN"
)

// Tail returns the last n digits of a stamp in this spelling.
func (s Spelling) Tail(stamp string, n int) string {
	return strings.Map(func(digit rune) rune { return rune(s[digit-'0']) }, stamp[max(0, len(stamp)-n):])
}

// ShortestTail is the length from which a tail is unlikely to stand in a text by chance.
const ShortestTail = 3

// Tail is a text that holds the end of a stamp, because its field takes no whole one: "SKU-1356" or "CFHJ".
type Tail struct {
	Before, After string
	Spelling      Spelling
	Length        int
}

// cutStamp is what is left of a stamp in a field that is too short for it.
var cutStamp = regexp.MustCompile(`^(R|recon-?)(\d{3,9})$`)

// FindTail finds the longest end of the stamp in a text that lacks the whole stamp.
func FindTail(text, stamp string) (_ Tail, found bool) {
	if stamp == "" || strings.Contains(text, stamp) {
		return Tail{}, false
	}
	if m := cutStamp.FindStringSubmatch(text); m != nil && strings.Contains(stamp, m[2]) {
		return Tail{Before: m[1], Spelling: Digits, Length: len(m[2])}, true
	}
	for _, s := range []Spelling{Digits, LowerCase, UpperCase} {
		for n := len(stamp); n >= ShortestTail; n-- {
			before, after, found := strings.Cut(text, s.Tail(stamp, n))
			// Digits inside a longer number are no tail.
			if found && (s != Digits || (strings.TrimRight(before, string(s)) == before && strings.TrimLeft(after, string(s)) == after)) {
				return Tail{before, after, s, n}, true
			}
		}
	}
	return Tail{}, false
}

// Restamp returns the text as it reads with another stamp.
func Restamp(text, old, stamp string) string {
	if t, found := FindTail(text, old); found {
		return t.Before + t.Spelling.Tail(stamp, t.Length) + t.After
	}
	if old == "" {
		return text
	}
	return strings.ReplaceAll(text, old, stamp)
}
