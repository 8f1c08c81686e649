package person

import (
	"strings"

	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// takeContacts returns the line without the e-mail address, URL and numbers in it.
func (r *reader) takeContacts(line string) string {
	narrow := plain(line)
	rest := narrow
	for _, key := range []Key{Email, URL} {
		for _, found := range vocab.Pattern(string(key)).FindAllString(rest, -1) {
			before, after, _ := strings.Cut(rest, found)
			if !r.set(key, found) {
				r.leftOver(found)
			}
			if word := lastWord(before); keyOf(word) == key {
				before = before[:strings.LastIndex(before, word)]
			}
			rest = before + after
		}
	}
	if rest = r.takeNumbers(rest); rest == narrow {
		return line
	}
	return strings.Trim(rest, " <>/,")
}

// takeNumbers reads each number by the words before it, or in brackets after it.
func (r *reader) takeNumbers(line string) (rest string) {
	from := 0
	for _, at := range vocab.Pattern("phone").FindAllStringIndex(line, -1) {
		number := line[at[0]:at[1]]
		if len(vocab.Digits(number)) < 10 || at[0] < from {
			continue
		}
		before, suffix := line[from:at[0]], vocab.Pattern("number-suffix").FindString(line[at[1]:])
		from = at[1] + len(suffix)
		said := vocab.Fields.Scan(vocab.Fold(before + suffix))
		initial := keyOf(strings.Trim(lastWord(before), ":."))
		stored := false
		switch {
		case said.Has("fax") || initial == Fax:
			if stored = r.set(Fax, number); said.Has("phone") || vocab.Match("shared-line", suffix) {
				r.set(Phone, number)
			}
		case said.Has("mobile") && !said.Has("phone") || initial == Mobile:
			stored = r.set(Mobile, number)
		default:
			stored = r.setPhone(number)
		}
		if !stored {
			r.leftOver(number)
		}
		if keyOf(before) == "" && !isHeading(before) {
			rest += before
		}
	}
	return rest + line[from:]
}

// wholeNumber reports whether the usual shapes cover the first number in text.
// Some countries group its digits otherwise.
func wholeNumber(text string) bool {
	text = plain(text)
	found, dialled := vocab.Digits(vocab.Pattern("phone").FindString(text)), vocab.Digits(vocab.Pattern("dialled").FindString(text))
	return len(found) >= 10 && (found == dialled || len(dialled) >= 20)
}

// setPhone keeps a second number only if it is a mobile one, or the first was.
func (r *reader) setPhone(number string) bool {
	mobile := func(number string) bool { return vocab.Match("mobile-number", vocab.Digits(number)) }
	if first := r.person[Phone]; mobile(first) && !mobile(number) && r.set(Mobile, first) {
		delete(r.person, Phone)
	}
	return r.set(Phone, number) || mobile(number) && r.set(Mobile, number)
}

// isHeading reports whether a label, such as 本社 or "Office", leaves it to its value to say what it is.
func isHeading(label string) bool { return vocab.Match("heading", vocab.Bare(label)) }
