package person

import (
	"regexp"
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
	{"department", Department}, {"position", Position}, {"title", Position}, {"company", Company}, {"venue", Company},
	{"family_kana", FamilyNameKana}, {"given_kana", GivenNameKana}, {"family", FamilyName}, {"given", GivenName}, {"name", Name}, {"kana", NameKana},
}

var (
	readings = map[Key]Key{FamilyName: FamilyNameKana, GivenName: GivenNameKana, Name: NameKana, Company: CompanyKana, Address: ""}
	// Signatures shorten their labels to a letter.
	initials = map[string]Key{"t": Phone, "p": Phone, "m": Mobile, "f": Fax, "e": Email, "w": URL}
)

// keyOf returns the detail that a label names, or "".
func keyOf(label string) Key {
	folded := vocab.Fold(strings.ReplaceAll(label, "_", " "))
	if at := slices.IndexFunc(Keys, func(k Key) bool { return vocab.Bare(string(k)) == vocab.Bare(folded) }); at >= 0 {
		return Keys[at]
	}
	hits := vocab.Fields.Scan(folded)
	if len(hits.Rest(folded)) > 0 || hits.Has("other", "theirs", "romaji") {
		return initials[folded]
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

var (
	labelled  = regexp.MustCompile(`^(?:[【\[]([^】\]]+)[】\]][\s　:：]*|([^:：=＝\t]{1,30})[:：=＝\t]+)(.*)$`)
	nextLabel = regexp.MustCompile(`(?i)[\s　/／|｜,、(（]+((?:tel|fax|phone|mobile|e-?mail|mail|url|web|[tfme]|ＴＥＬ|ＦＡＸ|電話(?:番号)?|携帯|メール)[ 　]*[:：])`)
	asides    = regexp.MustCompile(`[\s　]+[|｜/／][\s　]+|[|｜]`)
)

func (r *reader) readText(text string) {
	var loose []string
	var waiting Key // a label whose value is on the next line
	var last Key
	text = nextLabel.ReplaceAllStringFunc(text, func(s string) string { return "\n" + nextLabel.FindStringSubmatch(s)[1] })
	for line := range strings.FieldsFuncSeq(text, func(c rune) bool { return c == '\n' || c == '\r' }) {
		line = strings.TrimFunc(line, func(c rune) bool {
			return unicode.IsSpace(c) || strings.ContainsRune("-*#>・■□●○◆◇▼━─=＝_~|┃│", c)
		})
		if vocab.Bare(line) == "" {
			continue
		}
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
		case !hasLabel && vocab.Match("sentence", line):
			for sentence := range strings.SplitSeq(line, "。") {
				if m := vocab.Pattern("introduction").FindStringSubmatch(sentence); m != nil && nameLikeness(m[2]) > 1 {
					sentence = m[1] + " " + m[2]
				}
				loose = append(loose, sentence)
			}
		case !hasLabel:
			loose = append(loose, asides.Split(line, -1)...)
		case key != "" && strings.TrimSpace(value) == "":
			waiting = key
			continue
		case r.set(key, value):
			if slices.Contains([]Key{Phone, Mobile, Fax, Email, URL}, key) {
				loose = append(loose, asides.Split(strings.Replace(plain(value), r.person[key], "", 1), -1)...)
			}
		case key == Phone && r.set(Mobile, value):
		case key == "" && vocab.Fields.Has(label, "reach") && (r.set(Email, value) || r.set(Phone, value)):
		default:
			r.leftOver(line)
		}
		waiting, last = "", key
	}
	r.readSignature(loose)
}

// splitLabel parts a line at its colon, or after a first word that is a label.
func splitLabel(line string) (label, value string, found bool) {
	if m := labelled.FindStringSubmatch(line); m != nil && !strings.HasPrefix(m[3], "//") && !strings.HasPrefix(m[3], "／／") {
		return strings.Trim(m[1]+m[2], `*" `), strings.Trim(m[3], `*", `), true
	}
	if at := strings.IndexAny(line, " 　,."); at > 0 {
		_, size := utf8.DecodeRuneInString(line[at:])
		label, value = line[:at], line[at+size:]
		key := keyOf(label)
		if vocab.Japanese(label) && key != "" || key == Phone || key == Fax || key == Mobile || key == Email && strings.Contains(value, "@") && line[at] != '.' {
			return label, value, true
		}
	}
	return "", "", false
}

// continueAddress takes a line that carries on the address above it.
func (r *reader) continueAddress(line string) bool {
	folded := vocab.Fold(line)
	switch {
	case vocab.Pattern("postal").FindString(plain(r.person[Address])) == plain(r.person[Address]):
		r.person[Address] += " " + hyphens(line)
	case vocab.Match("western-city", plain(line)):
		r.person[Address] += ", " + line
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
		case !named && nameLikeness(line) > 0 && r.set(Name, line):
		default:
			r.leftOver(line)
		}
	}
}

// takeContacts returns the line without the e-mail address, URL and numbers in it.
func (r *reader) takeContacts(line string) string {
	narrow := plain(line)
	rest := narrow
	take := func(pattern string, keys ...Key) {
		for _, found := range vocab.Pattern(pattern).FindAllString(rest, -1) {
			before, after, _ := strings.Cut(rest, found)
			if pattern == "phone" && len(vocab.Digits(found)) < 10 {
				continue
			}
			if !slices.ContainsFunc(keys, func(k Key) bool {
				if pattern == "phone" && vocab.Fields.Has(before, "fax") {
					k = Fax
				}
				return r.set(k, found)
			}) {
				r.leftOver(found)
			}
			if rest = before + after; keyOf(before) != "" {
				rest = after
			}
		}
	}
	take("email", Email)
	take("url", URL)
	take("phone", Phone, Mobile)
	if rest == narrow {
		return line
	}
	return strings.Trim(rest, " <>/,")
}

func (r *reader) takeAddress(line string) bool {
	narrow := plain(line)
	prefecture, _ := cutPrefecture(narrow)
	numbered := vocab.Digits(narrow) != ""
	if vocab.Match("sentence", line) {
		return false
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
		var rest []string
		for part := range strings.SplitSeq(vocab.Pattern("western-role").ReplaceAllString(line, "$1\n$2"), "\n") {
			if !slices.ContainsFunc([]Key{Company, Position, Department}, func(k Key) bool { return vocab.Match(string(k), part) && r.set(k, part) }) {
				rest = append(rest, part)
			}
		}
		return strings.Join(rest, " ")
	}
	var rest, departments []string
	words := strings.Fields(line)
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
		case vocab.Match("position", narrow) && (word == "担当" || r.set(Position, word)):
		case vocab.Match("department", narrow) && !isSurname(word):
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

// nameLikeness is 0 for a line that cannot be a name.
func nameLikeness(line string) int {
	line, _, _ = strings.Cut(plain(line), "(")
	line, _, _ = strings.Cut(line, "/")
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
