package plan

import (
	"strings"
	"unicode"

	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// Width is the rule for full-width and half-width characters.
type Width string

// The rules.
const (
	Auto Width = "auto"
	Full Width = "full"
	Keep Width = "keep"
)

// demand is the width that a form asks for.
type demand int

const (
	anyWidth demand = iota
	halfWidth
	fullWidth
)

// demandIn returns the one width that a folded text asks for, if it does not name both.
func demandIn(text string) demand {
	if vocab.Match("width-count", text) {
		return anyWidth
	}
	half, full := vocab.Match("half-width", text), vocab.Match("full-width", text)
	if banned := vocab.Pattern("width-ban").FindStringSubmatch(text); banned != nil {
		half, full = vocab.Match("full-width", banned[1]), vocab.Match("half-width", banned[1])
	}
	switch {
	case half == full:
		return anyWidth
	case half:
		return halfWidth
	}
	return fullWidth
}

func (f *field) demands(width demand) bool { return demandIn(f.hints) == width }

// prose returns the spellings of a text, the preferred one first.
func (p *planner) prose(f *field, text string, japanese bool) []string {
	switch {
	case p.Width == Keep:
		return []string{text}
	case p.Width == Full:
		return []string{vocab.Wide(text)}
	case !p.japanese:
		return []string{narrowLetters(text)}
	case f.demands(fullWidth):
		return []string{vocab.Wide(text)}
	case f.pageDemand() == fullWidth && !japanese:
		return []string{wideButCodes(text), narrowLetters(text)}
	case !japanese || f.demands(halfWidth), f.pageDemand() == halfWidth && vocab.Match("letter-or-digit", text):
		return []string{narrowLetters(text), vocab.Wide(text)}
	}
	return []string{wideButCodes(text), vocab.Wide(text), vocab.Narrow(text)}
}

// narrowLetters leaves the punctuation of Japanese sentences as it is.
func narrowLetters(text string) string {
	if !strings.ContainsAny(text, "。、") {
		return vocab.Narrow(text)
	}
	return vocab.Pattern("wide-letters").ReplaceAllStringFunc(text, vocab.Narrow)
}

// wideButCodes spares the links, e-mail addresses and phone numbers in a text,
// which its reader will want to click.
func wideButCodes(text string) string {
	var b strings.Builder
	from := 0
	for _, at := range vocab.Pattern("code-in-text").FindAllStringIndex(text, -1) {
		b.WriteString(vocab.Wide(text[from:at[0]]) + text[at[0]:at[1]])
		from = at[1]
	}
	return b.String() + vocab.Wide(text[from:])
}

// code spells an e-mail address, a URL or a number.
func (p *planner) code(f *field, text string) string {
	number := f.kind != kindEmail && f.kind != kindURL && f.e.Type != "number"
	if demanded := f.demands(fullWidth) || f.pageDemand() == fullWidth; p.Width == Full || (p.Width == Auto && number && demanded) {
		return vocab.Wide(text)
	}
	return text
}

// kana returns the spellings of a reading, in the script that the field asks for first.
func (p *planner) kana(f *field, text string) []string {
	text = vocab.Narrow(text)
	katakana, hiragana := vocab.Katakana(text), vocab.Hiragana(text)
	switch {
	case p.Width != Full && (demandIn(vocab.Without("letters-hint", f.hints)) == halfWidth || vocab.Match("narrow-kana", f.e.Attr("placeholder"))):
		return []string{vocab.NarrowKana(katakana), vocab.Wide(katakana)}
	case f.wantsHiragana():
		return append(p.prose(f, hiragana, true), vocab.Wide(katakana))
	}
	return append(p.prose(f, katakana, true), vocab.Wide(hiragana))
}

func (f *field) wantsHiragana() bool {
	if hiragana := vocab.Match("says-hiragana", f.hints); hiragana != vocab.Match("says-katakana", f.hints) {
		return hiragana
	}
	texts := []string{f.readingMark(), f.own.text, f.placeholder.text, f.over.text}
	for _, text := range texts {
		if hiragana := vocab.Match("hiragana", text); hiragana != vocab.Match("katakana", text) {
			return hiragana
		}
	}
	if onlyKana(f.sample) {
		return vocab.Only(f.sample, unicode.Hiragana)
	}
	if f.bare() && f.previous.kana {
		return f.previous.wantsHiragana()
	}
	return vocab.Match("hiragana", vocab.Fold(f.e.Name()))
}
