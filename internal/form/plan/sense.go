package plan

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// kind is what a field asks for. Which part of it is settled among the fields of one kind.
type kind string

const (
	kindNone       kind = ""
	kindOther      kind = "other" // known, and not in the person file
	kindName       kind = "name"
	kindCompany    kind = "company"
	kindDepartment kind = "department"
	kindPosition   kind = "position"
	kindEmail      kind = "email"
	kindPhone      kind = "phone"
	kindFax        kind = "fax"
	kindPostal     kind = "postal"
	kindAddress    kind = "address"
	kindCountry    kind = "country"
	kindURL        kind = "url"
	kindSubject    kind = "subject"
	kindMessage    kind = "message"
	kindType       kind = "type"
)

// precedence settles a text that names several things: 会社の電話番号 is a phone
// number, and "Message subject" a subject.
var precedence = []struct {
	kind     kind
	concepts []string
}{
	{kindSubject, []string{"subject"}},
	{kindEmail, []string{"email"}},
	{kindPhone, []string{"phone"}},
	{kindFax, []string{"fax"}},
	{kindPhone, []string{"mobile"}},
	{kindPostal, []string{"postal"}},
	{kindURL, []string{"url"}},
	{kindAddress, []string{"address", "prefecture", "city", "town", "street", "building"}},
	{kindCountry, []string{"country"}},
	{kindDepartment, []string{"department"}},
	{kindPosition, []string{"position"}},
	{kindCompany, []string{"company", "venue"}},
	{kindOther, []string{"school"}},
	{kindName, []string{"name", "family", "given", "family_kana", "given_kana"}},
	{kindType, []string{"type"}},
	{kindMessage, []string{"message", "inquiry", "remarks"}},
	{kindSubject, []string{"title"}},
}

// sense is what one text says of a field.
type sense struct {
	kind  kind
	text  string // folded, without its example
	hits  vocab.Hits
	clean bool // no word of its main part is unknown
	words bool // it has words other than marks such as 必須
}

// cutExample parts a folded text from the sample value that it ends with.
func cutExample(folded string) (text, sample string) {
	if at := vocab.Pattern("example").FindStringIndex(folded); at != nil {
		return folded[:at[0]], strings.Trim(folded[at[1]:], " ()「」")
	}
	return folded, ""
}

// read finds the sense of a label. What stands in brackets or after ※ counts
// only if the words before say nothing.
func read(label string) sense {
	// A label's cell often goes on to explain it, and Fold would join the two.
	text, _ := cutExample(vocab.Fold(vocab.Pattern("explanation").ReplaceAllString(label, "。$1")))
	text = vocab.Pattern("numbering").ReplaceAllString(text, "")
	text = vocab.Pattern("spaced-out").ReplaceAllStringFunc(text, vocab.Bare)
	s := sense{text: text, hits: scan(text)}
	if vocab.Match("separator", text) { // ー is a letter to Unicode
		return s
	}
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("(※。【[*", r) }) {
		hits := scan(part)
		unknown := hits.Rest(part)
		if hits = telling(hits); len(hits)+len(unknown) == 0 {
			continue
		}
		k := kindOf(hits, part)
		if s.kind != kindNone {
			// 住所（郵便番号） and 連絡先（メール） are narrowed by their brackets.
			if len(unknown) == 0 && len(hits) == 1 && (s.kind == kindAddress && k == kindPostal || s.kind == kindPhone && k == kindEmail && !s.hits.Has("phone")) && !vocab.Match("including", part) {
				s.kind = k
			}
			break
		}
		s.kind, s.clean, s.words = k, len(unknown) == 0 && (k != kindNone && !s.words || k == kindNone && hits.Has("kana", "again")), true
		if s.clean && k == kindNone {
			break
		}
	}
	return s
}

// scan finds the words of a label. The address of anything but the sender, as in 建物の所在地, counts as another's detail.
func scan(text string) vocab.Hits {
	hits := vocab.Fields.Scan(text)
	for i, hit := range hits {
		before := text[:hit.Start]
		if hit.Concept == "address" && vocab.Match("place-owner", before) && !vocab.Match("own-place", before) {
			hits[i].Concept = "theirs"
		}
	}
	return hits
}

// telling drops the fillers, and the 名 that only ends a word such as 用件名.
func telling(hits vocab.Hits) (kept vocab.Hits) {
	for _, hit := range hits {
		last := len(kept) - 1
		suffix := hit.Concept == "given" && last >= 0 && kept[last].End == hit.Start && !kept[last:].Has("name", "kana", "family")
		if hit.Concept != vocab.Filler && !suffix {
			kept = append(kept, hit)
		}
	}
	return kept
}

// readCode finds the sense of a name, id or class.
func readCode(code string) sense {
	text := vocab.Words(code)
	s := sense{text: text, hits: vocab.Fields.ScanCode(text)}
	hits := telling(s.hits)
	// In contact[company][name] or mail_form_tel, the last word that is not "name" decides.
	for i := len(hits) - 1; i > 0; i-- {
		if k := kindOf(hits[i:], text); k != kindNone && k != kindOther && (k != kindName || hits[0].Concept == "inquiry" || hits[0].Concept == "email") &&
			!hits.Has("other", "theirs") && (k != kindAddress || !hits.Has("email", "url", "postal")) && k != kindType {
			hits = hits[i:]
			break
		}
	}
	s.kind, s.clean = kindOf(hits, text), len(s.hits.Rest(text)) == 0
	return s
}

func kindOf(hits vocab.Hits, text string) kind {
	if len(hits) == 0 {
		return kindNone
	}
	// The head of a Japanese phrase is its last word.
	head := hits[len(hits)-1].Concept
	if !vocab.Japanese(text) && slices.ContainsFunc([]string{" with ", " incl", " or ", " if "}, func(s string) bool { return strings.Contains(text, s) }) {
		head = hits[0].Concept
	} else if !vocab.Japanese(text) && hits.Has("other") {
		head = "other"
	}
	listed := vocab.Match("listing", text)
	switch {
	case listed && hits[:1].Has("name", "phone", "email") && hits.Has("other") && !vocab.Match("conditional", text): // お名前またはニックネーム
		return kindOf(hits[:1], text)
	case hits.Has("captcha"), head == "other", hits.Has("theirs") && (!listed || !hits.Has("company")):
		return kindOther
	case hits.Has("other") && !hits.Has("email", "phone", "message", "inquiry", "remarks"):
		return kindOther
	case head == "message" && vocab.Japanese(text) && !hits.Has("type", "subject"):
		return kindMessage
	case (listed || head == "name") && hits.Has("company", "department") && saysNameInJapanese(hits, text):
		return kindName
	case hits.Has("company") && hits.Has("department") && (listed || head == "company"):
		return kindCompany
	case hits.Has("postal") && hits.Has("address") && vocab.Japanese(text) && (listed || head != "postal"):
		return kindAddress
	case hits.Has("type") && hits.Has("company", "phone", "email", "address", "building", "url") && !hits.Has("inquiry"):
		return kindOther
	}
	for _, p := range precedence {
		if hits.Has(p.concepts...) {
			return p.kind
		}
	}
	if hits.Has("reach") {
		return kindPhone
	}
	return kindNone
}

// saysNameInJapanese tells 会社名・お名前, which asks for a person, from the translation in 会社名 Company Name.
func saysNameInJapanese(hits vocab.Hits, text string) bool {
	return vocab.Japanese(text) && slices.ContainsFunc(hits, func(hit vocab.Hit) bool {
		return hit.Concept == "name" && vocab.Japanese(text[hit.Start:hit.End])
	})
}

// sampleKind tells what a sample value, such as 03-1234-5678, is a sample of.
func sampleKind(sample string) kind {
	prefecture := vocab.Places.Scan(sample)
	for _, shape := range []struct {
		pattern string
		kind    kind
	}{
		{"sample-email", kindEmail}, {"sample-url", kindURL}, {"sample-postal", kindPostal}, {"sample-phone", kindPhone},
		{"sample-company", kindCompany}, {"sample-street", kindAddress}, {"sample-building", kindAddress}, {"sample-city", kindAddress},
		{"sample-family", kindName}, {"sample-given", kindName}, {"sample-department", kindDepartment},
		{"sample-position", kindPosition},
	} {
		if vocab.Match(shape.pattern, sample) && utf8.RuneCountInString(sample) <= 40 && !vocab.Match("please", sample) {
			return shape.kind
		}
	}
	if len(prefecture) > 0 && strings.HasPrefix(sample, prefecture[0].Concept) {
		return kindAddress
	}
	return kindNone
}

func onlyKana(text string) bool { return vocab.Only(text, unicode.Hiragana, unicode.Katakana) }

// autocompleteWords spell the HTML standard's tokens in the vocabulary.
var autocompleteWords = map[string]string{
	"name": "name", "family-name": "last name", "given-name": "first name", "organization": "company", "organization-title": "position",
	"email": "email", "tel": "phone", "tel-national": "phone", "tel-area-code": "phone", "tel-local-prefix": "phone", "tel-local-suffix": "phone",
	"postal-code": "zip", "address-level1": "prefecture", "address-level2": "city", "address-level3": "neighbourhood", "street-address": "address",
	"address-line1": "address", "address-line2": "building", "country": "country", "country-name": "country", "url": "url",
	"username": "username", "bday": "birthday", "additional-name": "middle name", "honorific-prefix": "prefix", "one-time-code": "captcha",
}
