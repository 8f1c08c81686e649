package person

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

var conceptKeys = []struct {
	concept string
	key     Key
}{
	{"subject", Subject}, {"fax", Fax}, {"email", Email}, {"mobile", Mobile}, {"phone", Phone}, {"postal", PostalCode}, {"url", URL},
	{"street", Address}, {"town", Address}, {"building", Building}, {"city", City}, {"prefecture", Prefecture}, {"address", Address},
	{"country", Country}, {"department", Department}, {"position", Position}, {"title", Position}, {"company", Company}, {"venue", Company},
	{"family_kana", FamilyNameKana}, {"given_kana", GivenNameKana}, {"family", FamilyName}, {"given", GivenName}, {"name", Name}, {"kana", NameKana},
}

var (
	readings = map[Key]Key{FamilyName: FamilyNameKana, GivenName: GivenNameKana, Name: NameKana, Company: CompanyKana, Address: ""}
	// Signatures shorten their labels to a letter.
	initials = map[string]Key{"t": Phone, "p": Phone, "m": Mobile, "f": Fax, "e": Email, "w": URL, "c": Mobile, "o": Phone, "d": Phone, "ph": Phone, "mob": Mobile}
)

// keyOf returns the detail that a label names, or "".
func keyOf(label string) Key {
	folded := vocab.Fold(strings.ReplaceAll(label, "_", " "))
	if at := slices.IndexFunc(Keys, func(k Key) bool { return vocab.Bare(string(k)) == vocab.Bare(folded) }); at >= 0 {
		return Keys[at]
	}
	if key := initials[strings.Trim(folded, ".:() ")]; key != "" {
		return key
	}
	if vocab.Match("birthday", folded) && vocab.Bare(vocab.Without("birthday", folded)) == "" {
		return Birthday
	}
	hits := vocab.Fields.Scan(folded)
	if len(hits.Rest(folded)) > 0 || hits.Has("other", "theirs", "romaji") {
		return ""
	}
	for _, c := range conceptKeys {
		if !hits.Has(c.concept) {
			continue
		}
		if reading, has := readings[c.key]; has && hits.Has("kana") {
			return reading
		}
		return c.key
	}
	return ""
}

func (r *reader) readText(text string) {
	var loose []string
	var waiting Key // a label whose value is on the next line
	var last Key
	for _, line := range listed(text) {
		label, value, hasLabel := splitLabel(line)
		key := keyOf(label)
		if key == NameKana && last == Company && r.person[Name]+r.person[FamilyName] == "" && !strings.ContainsAny(strings.TrimSpace(value), " 　") {
			key = CompanyKana
		}
		switch {
		case !hasLabel && waiting != "":
			key = waiting
			if !r.set(waiting, line) {
				loose = append(loose, line)
			}
		case !hasLabel && last == Address && r.continueAddress(line):
			key = Address
		case !hasLabel:
			loose = append(loose, asides.Split(line, -1)...)
		case key != "" && strings.TrimSpace(value) == "":
			waiting = key
			continue
		case (key == Phone || key == Mobile || key == Fax) && wholeNumber(value):
			loose = append(loose, asides.Split(r.takeContacts(label+" "+value), -1)...)
		case r.set(key, value):
			if slices.Contains([]Key{Phone, Mobile, Fax, Email, URL}, key) {
				loose = append(loose, asides.Split(strings.Replace(plain(value), r.person[key], "", 1), -1)...)
			}
		case key == Address && last == Address && strings.ContainsAny(plain(label), "23"):
			r.person[Address] += " " + hyphens(strings.TrimSpace(value))
		case key == "" && isHeading(label):
			loose = append(loose, asides.Split(value, -1)...)
		default:
			r.leftOver(line)
		}
		waiting, last = "", key
	}
	r.readSignature(loose)
}

// continueAddress takes a line that carries on the address above it.
func (r *reader) continueAddress(line string) bool {
	folded := vocab.Fold(line)
	switch {
	case vocab.Match("sentence", line):
		return false
	case vocab.Pattern("postal").FindString(plain(r.person[Address])) == plain(r.person[Address]):
		r.person[Address] += " " + hyphens(line)
	case vocab.Match("western-city", plain(line)):
		r.person[Address] += ", " + line
	case vocab.Countries.Sole(line) != "":
		return r.set(Country, line)
	case vocab.Match("sample-building", folded) && !strings.Contains(folded, "@") && !vocab.Match("company", folded), vocab.Match("western-unit", folded):
		return r.set(Building, line)
	default:
		return false
	}
	return true
}

// readSignature tells lines without labels by their shape.
func (r *reader) readSignature(lines []string) {
	var rest []string
	afterAddress := false
	for _, line := range lines {
		if afterAddress && r.continueAddress(line) {
			continue
		}
		had := r.person[Address]
		if line = r.takeContacts(line); vocab.Bare(line) != "" && !r.takeAddress(line) {
			rest = append(rest, line)
		}
		afterAddress = r.person[Address] != had
	}
	var names []string
	for _, line := range rest {
		if vocab.Match("sentence", line) || vocab.Match("greeting", line) && !vocab.Match("company", plain(line)) {
			r.leftOver(line)
		} else if line = r.takeEmployer(line); line != "" {
			names = append(names, line)
		}
	}
	// A name in two words is likelier than one in a single word, which may be a title line.
	slices.SortStableFunc(names, func(a, b string) int { return nameLikeness(b) - nameLikeness(a) })
	for _, line := range names {
		named := r.person[Name]+r.person[FamilyName] != ""
		switch {
		case named && vocab.Only(line, unicode.Hiragana, unicode.Katakana) && (len(strings.Fields(line)) == 2 || r.startsAsName(line)) && r.set(NameKana, strings.Trim(line, "()（）")):
		case r.ownsDomain(line) && (named || len(names) > 1) && r.set(Company, line):
		case !named && nameLikeness(line) > 0 && r.set(Name, line):
		default:
			r.leftOver(line)
		}
	}
}

// ownsDomain reports whether the e-mail address is at a domain named after the line, and the mailbox is not.
func (r *reader) ownsDomain(line string) bool {
	mailbox, domain, _ := strings.Cut(strings.ToLower(r.person[Email]), "@")
	first, _, _ := strings.Cut(vocab.Fold(line), " ")
	return len(first) > 2 && strings.HasPrefix(domain, first) && !strings.Contains(mailbox, first)
}

func (r *reader) takeAddress(line string) bool {
	narrow := plain(line)
	prefecture, _ := cutPrefecture(narrow)
	numbered := vocab.Digits(narrow) != ""
	if isClause(line) {
		return false
	}
	if vocab.Pattern("postal").FindString(narrow) == narrow && r.person[Address] != "" {
		return r.set(PostalCode, narrow)
	}
	if vocab.Match("postal", narrow) || numbered && (prefecture != "" || vocab.Match("city", narrow)) ||
		vocab.Match("western-street", narrow) || vocab.Match("western-city", narrow) {
		return r.set(Address, line)
	}
	return false
}

// takeEmployer returns the line without the company, department and position in it.
func (r *reader) takeEmployer(line string) string {
	if !vocab.Japanese(line) {
		line = withoutHonours(line)
		var rest []string
		for part := range strings.SplitSeq(vocab.Pattern("western-role").ReplaceAllString(line, "$1\n$2"), "\n") {
			if !slices.ContainsFunc([]Key{Company, Position, Department}, func(k Key) bool { return vocab.Match(string(k), part) && r.set(k, part) }) {
				rest = append(rest, part)
			}
		}
		// In "Buyer at Harbor Tools", what follows the position is the company.
		if m := vocab.Pattern("western-role").FindStringSubmatch(line); m != nil && r.person[Position] == m[1] && len(rest) == 1 &&
			strings.Contains(line, " at ") && r.set(Company, m[2]) {
			return ""
		}
		return strings.Join(rest, " ")
	}
	var rest, departments []string
	// A trade name has no legal form, but stands before a department or a position.
	tradeName := func() {
		if name := strings.Join(rest, " "); nameLikeness(name) == 0 && !vocab.Only(name, unicode.Han) && r.set(Company, name) {
			rest = nil
		}
	}
	words := phrases(line)
	for i := 0; i < len(words); i++ {
		word := words[i]
		switch narrow := plain(word); {
		case vocab.Match("company", narrow) && r.person[Company] == "":
			if vocab.Match("legal-form", narrow) && len(rest) > 0 {
				word, rest = strings.Join(append(rest, word), " "), nil
			} else if vocab.Match("legal-form", narrow) && i+1 < len(words) {
				i++
				word += " " + words[i]
			}
			r.set(Company, word)
		case vocab.Match("position", narrow) && (vocab.Match("in-charge", word) || r.set(Position, word)):
			tradeName()
		case vocab.Match("department", narrow) && !isSurname(word):
			tradeName()
			departments = append(departments, word)
		default:
			rest = append(rest, word)
		}
	}
	if joined := strings.Join(departments, " "); !r.set(Department, joined) {
		r.leftOver(joined)
	}
	return strings.Join(rest, " ")
}

// phrases parts a Japanese line at its spaces, but keeps a name in Latin letters, such as Harbor Tools Inc., whole.
func phrases(line string) (all []string) {
	for word := range strings.FieldsSeq(vocab.Pattern("latin-company-end").ReplaceAllString(line, "$1 $2")) {
		last := len(all) - 1
		if last >= 0 && continuesLatinName(all[last], word) {
			all[last] += " " + word
		} else {
			all = append(all, word)
		}
	}
	return all
}

func continuesLatinName(name, word string) bool {
	if len(name) > longestValue || !vocab.Match("latin-end", name) || !vocab.Match("latin-start", word) {
		return false
	}
	return vocab.Match("latin-legal-form", word) || (!vocab.Match("latin-legal-form", name) && roleOf(word) == "")
}

// nameLikeness is 0 for a line that cannot be a name.
func nameLikeness(line string) int {
	line, _ = cutAside(plain(line))
	words := strings.Fields(line)
	switch {
	case len(words) == 0 || len(words) > 3 || strings.ContainsAny(line, "0123456789、。,:!?@") || keyOf(line) != "":
		return 0
	case !vocab.Japanese(line):
		return min(len(words)-1, 1)
	case utf8.RuneCountInString(line) > 12:
		return 0
	case vocab.Only(line, unicode.Hiragana, unicode.Katakana):
		return min(len(words)-1, 1)
	case len(words) == 2:
		return 3
	case len(vocab.Surnames.Scan(line)) > 0:
		return 2
	}
	return 0
}
