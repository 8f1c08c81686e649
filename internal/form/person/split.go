package person

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// takeReading returns a name without what follows it in brackets or after a
// slash, and keeps that if it is the reading.
func (r *reader) takeReading(value string) string {
	at := strings.IndexAny(value, "(（/／")
	if at <= 0 {
		return value
	}
	if aside := strings.Trim(value[at:], "()（）/／ "); !vocab.Only(vocab.Narrow(aside), unicode.Hiragana, unicode.Katakana) || !r.set(NameKana, aside) {
		r.leftOver(aside)
	}
	return strings.TrimSpace(value[:at])
}

func isSurname(word string) bool { return vocab.Surnames.Sole(word) != "" }

// startsAsName reports whether kana start with the reading of the person's surname.
func (r *reader) startsAsName(kana string) bool {
	hits := vocab.Surnames.Scan(r.person[FamilyName] + r.person[Name])
	return len(hits) > 0 && strings.HasPrefix(vocab.Hiragana(kana), hits[0].Concept)
}

func (r *reader) splitNames() {
	p := r.person
	r.splitName(Name, FamilyName, GivenName, func(whole string) string {
		if hits := vocab.Surnames.Scan(whole); len(hits) > 0 && hits[0].Start == 0 {
			return whole[:hits[0].End]
		}
		return ""
	})
	r.splitName(NameKana, FamilyNameKana, GivenNameKana, func(whole string) string {
		reading := vocab.Surnames.Sole(p[FamilyName])
		if strings.HasPrefix(vocab.Hiragana(whole), reading) {
			return whole[:len(reading)]
		}
		return ""
	})
}

// splitName parts a whole name at its space, or after the surname that it starts with.
func (r *reader) splitName(whole, family, given Key, surname func(string) string) {
	p := r.person
	text := vocab.Narrow(p[whole])
	words := strings.Fields(text)
	switch {
	case text == "":
		return
	case p[family] != "" && p[given] != "":
	case p[family] != "" && len(words) == 1 && !strings.HasPrefix(text, p[family]):
		p[given] = text
	case len(words) > 1 && vocab.Japanese(text):
		p[family], p[given] = words[0], strings.Join(words[1:], " ")
	case len(words) > 1 && strings.HasSuffix(words[0], ","):
		p[family], p[given] = strings.TrimSuffix(words[0], ","), strings.Join(words[1:], " ")
	case len(words) > 1:
		p[family], p[given] = words[len(words)-1], strings.Join(words[:len(words)-1], " ")
	default:
		first := surname(text)
		if first == "" || first == text {
			r.notes = append(r.notes, fmt.Sprintf("%s %q has no space, so it fits only a form with one box for it; put a space after the family name", whole, text))
			return
		}
		p[family], p[given] = first, text[len(first):]
		r.notes = append(r.notes, fmt.Sprintf("%s %q was split after the common surname %s; a space in it overrules that", whole, text, first))
	}
	delete(p, whole)
}

func cutPrefecture(address string) (prefecture, rest string) {
	if hits := vocab.Places.Scan(address); len(hits) > 0 && strings.HasPrefix(address, hits[0].Concept) {
		return hits[0].Concept, strings.TrimSpace(address[len(hits[0].Concept):])
	}
	return "", address
}

// splitAddress moves the parts of a whole address to their own keys.
func (r *reader) splitAddress() {
	p := r.person
	if full := vocab.Places.Sole(p[Prefecture]); full != "" && vocab.Japanese(p[Prefecture]) {
		p[Prefecture] = full
	}
	rest := p[Address]
	if code := vocab.Pattern("postal").FindString(plain(rest)); code != "" && strings.HasPrefix(plain(rest), code) {
		r.set(PostalCode, code)
		rest = strings.TrimSpace(string([]rune(rest)[len([]rune(code)):]))
	}
	if !vocab.Japanese(rest) {
		p[Address] = r.splitWestern(rest)
		return
	}
	if prefecture, after := cutPrefecture(rest); prefecture != "" && r.set(Prefecture, prefecture) {
		rest = after
	}
	if city := cmp.Or(p[City], vocab.Pattern("city").FindString(rest)); strings.HasPrefix(rest, city) && r.set(City, city) {
		rest = strings.TrimSpace(rest[len(city):])
	}
	if m := vocab.Pattern("street").FindStringSubmatch(rest); m != nil && r.set(Building, m[2]) {
		rest = m[1]
	}
	p[Address] = rest
}

func (r *reader) splitWestern(address string) string {
	if m := vocab.Pattern("western-city").FindStringSubmatch(address); m != nil && r.person[City] == "" {
		address = m[1]
		r.set(City, m[2])
		r.set(Prefecture, m[3])
		r.set(PostalCode, m[4])
	}
	if m := vocab.Pattern("western-unit").FindStringSubmatch(address); m != nil && m[0] != address && r.set(Building, m[1]) {
		address = strings.TrimSuffix(address, m[0])
	}
	return address
}
