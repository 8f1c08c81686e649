package vocab

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

// spellings turns each variant that spellings.txt lists into its usual form.
var spellings = func() *strings.Replacer {
	pairs := []string{"\u200b", ""}
	for usual, variants := range entries(spellingsFile) {
		for variant := range strings.SplitSeq(variants, ", ") {
			pairs = append(pairs, variant, usual)
		}
	}
	return strings.NewReplacer(pairs...)
}()

// Fold gives text the one spelling in which words are compared: NFKC, lower
// case, single spaces, and none inside Japanese, where 氏　名 is only layout.
func Fold(text string) string {
	var b strings.Builder
	var last rune
	space := false
	for _, r := range norm.NFKC.String(text) {
		if unicode.IsSpace(r) {
			space = last != 0
			continue
		}
		if space && (!isJapanese(last) || !isJapanese(r)) {
			b.WriteByte(' ')
		}
		b.WriteRune(unicode.ToLower(r))
		last, space = r, false
	}
	return spellings.Replace(b.String())
}

// Words folds a name, id or class, and parts it at capitals, digits and signs.
func Words(code string) string {
	var b strings.Builder
	var last rune
	for _, r := range code {
		switch {
		case !unicode.IsLetter(r) && !unicode.IsDigit(r):
			r = ' '
		case unicode.IsUpper(r) && unicode.IsLower(last), unicode.IsDigit(r) != unicode.IsDigit(last):
			b.WriteByte(' ')
		}
		b.WriteRune(r)
		last = r
	}
	return Fold(b.String())
}

func isJapanese(r rune) bool {
	return r >= 0x3000 && (r == 'ー' || unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana))
}

// Japanese reports whether text holds kana or kanji.
func Japanese(text string) bool { return strings.ContainsFunc(text, isJapanese) }

// Only reports whether text has letters, all of them in the scripts.
func Only(text string, scripts ...*unicode.RangeTable) bool {
	return strings.ContainsFunc(text, unicode.IsLetter) &&
		!strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) && r != 'ー' && !unicode.In(r, scripts...) })
}

const kanaDistance = 'ァ' - 'ぁ'

func shift(text string, from, to, by rune) string {
	return strings.Map(func(r rune) rune {
		if from <= r && r <= to {
			return r + by
		}
		return r
	}, text)
}

// Katakana turns hiragana into katakana.
func Katakana(text string) string { return shift(text, 'ぁ', 'ゖ', kanaDistance) }

// Hiragana turns full-width katakana into hiragana.
func Hiragana(text string) string { return shift(text, 'ァ', 'ヶ', -kanaDistance) }

// Wide makes letters, digits, signs, spaces and kana full-width.
func Wide(text string) string { return Composed(width.Widen.String(text)) }

// Narrow makes letters, digits, signs and spaces half-width, and kana full-width.
func Narrow(text string) string { return Composed(width.Fold.String(text)) }

// Composed joins letters with their marks, which macOS saves apart (NFD), and leaves the old forms of kanji.
func Composed(text string) string {
	if norm.NFC.IsNormalString(text) {
		return text
	}
	return Pattern("marked-letter").ReplaceAllStringFunc(text, norm.NFC.String)
}

// NarrowKana makes katakana half-width too.
func NarrowKana(text string) string { return width.Narrow.String(norm.NFD.String(text)) }

// Digits returns the digits of text, half-width.
func Digits(text string) string {
	return strings.Map(func(r rune) rune {
		if '0' <= r && r <= '9' {
			return r
		}
		return -1
	}, Narrow(text))
}

// Bare returns the folded letters and digits of text, by which two spellings
// of one value are the same.
func Bare(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, Fold(text))
}
