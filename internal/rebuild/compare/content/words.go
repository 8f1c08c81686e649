package content

import (
	"index/suffixarray"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Lack is a text of one page that another does not have.
type Lack struct {
	Text string
	// Instead is the text that seems to have taken its place, if any.
	Instead string
}

// Lacking finds the expected texts that got does not have, however its tags part them.
func Lacking(expected, got []string) (lacks []Lack) {
	missing := Without(expected, got)
	if len(missing) == 0 {
		return nil
	}
	// Only what no other text accounts for may stand for one.
	spare := Without(got, expected)
	byWord := suffixarray.New([]byte(spaced(strings.Join(spare, " "))))
	byLetter := suffixarray.New([]byte(Key(strings.Join(spare, ""))))
	var gone []string
	for _, text := range missing {
		const unmistakable = 12 // "18" must not be found in "180", but a sentence may be set letter by letter
		asWords := len(byWord.Lookup([]byte(spaced(text)), 1)) > 0
		asLetters := Letters(text) >= unmistakable && !endsInNumber(text) && len(byLetter.Lookup([]byte(Key(text)), 1)) > 0
		if !asWords && !asLetters {
			gone = append(gone, text)
		}
	}
	instead := replacements(expected, got, gone, spare)
	for _, text := range gone {
		lacks = append(lacks, Lack{text, instead[text]})
	}
	return lacks
}

func endsInNumber(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	last, _ := utf8.DecodeLastRuneInString(text)
	return unicode.IsDigit(first) || unicode.IsDigit(last)
}

// replacements pairs each text that is gone with the new one that stands as far after the same unchanged text.
func replacements(expected, got, gone, fresh []string) map[string]string {
	type position struct {
		after    string
		nth, far int
	}
	positions := func(texts, changed []string) map[position]string {
		isChanged, seen, found := map[string]bool{}, map[string]int{}, map[position]string{}
		for _, text := range changed {
			isChanged[text] = true
		}
		var at position
		for _, text := range texts {
			if isChanged[text] {
				found[at] = text
				at.far++
			} else {
				seen[text]++
				at = position{text, seen[text], 0}
			}
		}
		return found
	}
	instead, now := map[string]string{}, positions(got, fresh)
	for at, text := range positions(expected, gone) {
		instead[text] = max(instead[text], now[at]) // the same choice in each run, where a text stands twice
	}
	return instead
}

// spaced puts one space around each word, each sign, and each letter of a script that has no spaces.
func spaced(text string) string {
	var b strings.Builder
	for _, r := range text {
		isWord := unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
		if isWord && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai) {
			b.WriteRune(r)
		} else {
			b.WriteString(" " + string(r) + " ")
		}
	}
	return " " + oneLine(b.String()) + " "
}

// Letters counts all but white space.
func Letters(texts ...string) (n int) {
	for _, text := range texts {
		n += utf8.RuneCountInString(Key(text))
	}
	return n
}

// Excerpts cuts two texts down to about length letters each, beginning just before they first differ.
func Excerpts(a, b string, length int) (string, string) {
	first, second := []rune(a), []rune(b)
	same := 0
	for same < min(len(first), len(second)) && first[same] == second[same] {
		same++
	}
	from := 0
	if max(len(first), len(second)) > length {
		from = max(0, same-length/4)
	}
	cut := func(letters []rune) string {
		text := string(letters[from:min(len(letters), from+length)])
		if from > 0 {
			text = "…" + text
		}
		if from+length < len(letters) {
			text += "…"
		}
		return text
	}
	return cut(first), cut(second)
}
