package person

import (
	"cmp"
	"fmt"
	"strings"
	"unicode"

	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// cutAside parts a name from its reading or romaji, which follows in brackets,
// after a slash, or in another script.
func cutAside(value string) (name, aside string) {
	if at := strings.IndexAny(value, "(（/／"); at > 0 {
		return strings.TrimSpace(value[:at]), strings.Trim(value[at:], "()（）/／ ")
	}
	if m := vocab.Pattern("name-and-aside").FindStringSubmatch(value); m != nil {
		return m[1] + m[3], m[2] + m[4]
	}
	return value, ""
}

// takeReading returns a name without its aside, and keeps that under key if it is the reading.
func (r *reader) takeReading(value string, key Key) string {
	name, aside := cutAside(value)
	reading, more, _ := strings.Cut(strings.NewReplacer("）", "/", ")", "/", "／", "/").Replace(aside), "/")
	if vocab.Only(vocab.Narrow(reading), unicode.Hiragana, unicode.Katakana) && r.set(key, strings.ReplaceAll(reading, "・", " ")) {
		aside = more
	}
	r.leftOver(aside)
	return withoutHonours(name)
}

// withoutHonours takes "Dr." and "PhD" off a name.
func withoutHonours(name string) string { return vocab.Pattern("honours").ReplaceAllString(name, "") }

// splitEmployer parts a company and a department that were given under one label.
func (r *reader) splitEmployer() {
	p := r.person
	both := p[Company] + p[Department]
	if both == "" {
		return
	}
	words := phrases(both)
	company, department := words[0], strings.Join(words[1:], " ")
	if (p[Company] == "" || p[Department] == "") && vocab.Japanese(both) && vocab.Match("company", company) && !vocab.Match("legal-form", company) && vocab.Match("department", department) {
		p[Company], p[Department] = company, department
	} else if p[Company] == "" && vocab.Match("company", both) && !vocab.Match("department", both) {
		p[Company], p[Department] = both, ""
	}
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
		if m := vocab.Pattern("kana-given-name").FindStringSubmatch(whole); m != nil {
			return m[1]
		}
		return ""
	})
	r.splitName(NameKana, FamilyNameKana, GivenNameKana, func(whole string) string {
		reading := vocab.Surnames.Sole(p[FamilyName])
		if given := vocab.Hiragana(p[GivenName]); given != "" && strings.HasSuffix(vocab.Hiragana(whole), given) {
			return whole[:len(whole)-len(given)]
		}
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
	case p[family] != "" && len(words) == 1 && text != p[family]:
		p[given] = strings.TrimPrefix(text, p[family])
	case p[given] != "" && len(words) == 1 && text != p[given]:
		p[family] = strings.TrimSuffix(text, p[given])
	case len(words) > 1 && vocab.Japanese(text), len(words) == 2 && vocab.Match("surname-first", text):
		p[family], p[given] = words[0], strings.Join(words[1:], " ")
	case len(words) > 1 && strings.HasSuffix(words[0], ","):
		p[family], p[given] = strings.TrimSuffix(words[0], ","), strings.Join(words[1:], " ")
	case len(words) > 1:
		at := len(words) - 1
		for at > 1 && vocab.Match("surname-particle", words[at-1]) {
			at--
		}
		p[family], p[given] = strings.Join(words[at:], " "), strings.Join(words[:at], " ")
	default:
		first := surname(text)
		if first == "" || first == text {
			r.notes = append(r.notes, fmt.Sprintf("%s %q has no space, so it fits only a form with one box for it; put a space after the family name", whole, text))
			return
		}
		p[family], p[given] = first, text[len(first):]
		r.notes = append(r.notes, fmt.Sprintf("%s %q was split after the surname %s; a space in it overrules that", whole, text, first))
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
	if m := vocab.Pattern("postal-last").FindStringSubmatch(rest); m != nil && r.set(PostalCode, m[2]) {
		rest = m[1]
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
	if at := strings.LastIndex(address, ","); at > 0 && vocab.Countries.Sole(address[at+1:]) != "" {
		r.set(Country, address[at+1:])
		address = address[:at]
	}
	if m := vocab.Pattern("western-city").FindStringSubmatch(address); m != nil && r.person[City] == "" {
		address = m[1]
		r.set(City, m[2]+m[5])
		r.set(Prefecture, m[3])
		r.set(PostalCode, m[4]+m[6])
	}
	if m := vocab.Pattern("western-unit").FindStringSubmatch(address); m != nil && m[0] != address && r.set(Building, m[1]) {
		address = strings.TrimSuffix(address, m[0])
	}
	return address
}
