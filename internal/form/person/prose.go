package person

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// Prose is retold as the lines of a list, such as "company: X", which the reader
// of lists then takes. A clause that is not understood stays as it is.

func entry(key Key, value string) string { return string(key) + ": " + value }

// isProse tells sentences from a labelled value, which may be a sentence too, as a subject is.
func isProse(line string) bool {
	label, _, _ := splitLabel(line)
	_, _, topical := cutTopic(line)
	sentences := vocab.Match("sentence", line) || vocab.Match("english-sentence", line)
	return topical || (sentences && keyOf(label) == "")
}

// listed returns the lines of text, with its prose retold.
func listed(text string) (lines []string) {
	for _, line := range entries(text) {
		if isProse(line) {
			lines = append(lines, retell(line)...)
		} else {
			lines = append(lines, line)
		}
	}
	return lines
}

func retell(line string) (lines []string) {
	// An English sentence may name a Japanese company or street.
	if !vocab.Japanese(line) || vocab.Match("english-sentence", line) {
		return retellEnglish(line)
	}
	for _, clause := range vocab.Pattern("clause").FindAllString(line, -1) {
		for _, part := range cutAtTopics(clause) {
			lines = append(lines, retellClause(part)...)
		}
	}
	return slices.DeleteFunc(lines, func(line string) bool { return vocab.Bare(line) == "" })
}

// cutAtTopics parts 電話は…でFAXは… before each detail that it names.
func cutAtTopics(clause string) (parts []string) {
	from := 0
	for _, joint := range vocab.Pattern("clause-joint").FindAllStringIndex(clause, maxJoints) {
		if _, _, found := cutTopic(clause[joint[1]:]); found && joint[0] > from {
			parts, from = append(parts, clause[from:joint[0]]), joint[1]
		}
	}
	return append(parts, clause[from:])
}

const maxJoints = 40

// cutTopic parts 住所は… into the label and what is said of it.
func cutTopic(clause string) (label, rest string, found bool) {
	m := vocab.Pattern("topic").FindStringSubmatch(clause)
	if m == nil || (keyOf(m[1]) == "" && !isHeading(m[1])) {
		return "", "", false
	}
	return m[1], clause[len(m[0]):], true
}

func retellClause(clause string) []string {
	if len(clause) > longestValue {
		return []string{clause}
	}
	clause = vocab.Without("opening", strings.TrimSpace(clause))
	label, rest, labelled := cutTopic(clause)
	if !labelled {
		rest = clause
	}
	value, key := unquote(vocab.Without("copula", rest)), keyOf(label)
	if m := vocab.Pattern("read-as").FindStringSubmatch(rest); m != nil && isKana(unquote(m[2])) {
		return append(introduce(m[1]), entry(NameKana, unquote(m[2])))
	}
	if m := vocab.Pattern("lives-at").FindStringSubmatch(rest); m != nil && isPlace(m[1]) {
		return append([]string{entry(Address, m[1])}, retellClause(m[2])...)
	}
	switch {
	case key == Company || key == Department:
		before, roles := peelRoles(value)
		if before == "" && len(roles) > 0 {
			return roles
		}
		return append(roles, entry(key, before))
	case key != "":
		return []string{entry(key, value)}
	case labelled:
		return []string{value}
	}
	if lines := retellWork(clause); lines != nil {
		return lines
	}
	if lines := introduce(value); lines != nil {
		return lines
	}
	if vocab.Match("plain-value", plain(value)) || isPlace(value) {
		return []string{value}
	}
	if vocab.Match("named-as", clause) && couldBeName(value) {
		return []string{entry(Name, value)}
	}
	return []string{clause}
}

func unquote(text string) string { return strings.Trim(text, " 　「」『』\"") }

func isKana(text string) bool {
	return vocab.Only(vocab.Narrow(text), unicode.Hiragana, unicode.Katakana)
}

// isClause reports whether text says more than an address in it.
func isClause(text string) bool {
	return vocab.Match("sentence", text) || vocab.Match("clause-around-place", text)
}

func isPlace(text string) bool {
	prefecture, _ := cutPrefecture(text)
	numberedInCity := vocab.Match("city", text) && vocab.Digits(text) != ""
	return !isClause(text) && (prefecture != "" || numberedInCity || vocab.Match("postal", plain(text)))
}

// couldBeName is true of a rare name too, and so needs と申します to vouch for it.
func couldBeName(text string) bool {
	const longest = 12
	name, _ := cutAside(text)
	short := name != "" && utf8.RuneCountInString(name) <= longest && vocab.Digits(name) == ""
	return (short || nameLikeness(text) > 0) && roleOf(name) == "" && !vocab.Match("company", name)
}

// introduce reads 株式会社みなと商事の田中太郎, or returns nil.
func introduce(text string) []string {
	if text == "" {
		return nil
	}
	// The last の that leaves a name wins: a company's name may hold one, and so may a reading.
	for _, joint := range slices.Backward(vocab.Pattern("role-joint").FindAllStringIndex(text, maxJoints)) {
		before, name := text[:joint[0]], text[joint[1]:]
		lines := employer(before, nameLikeness(name) > 1)
		if lines != nil && couldBeName(name) && !isKana(name) {
			// A space may lie inside the name, so it is tried again from the joint before.
			if !endsInSurname(before) || !vocab.Match("blank", text[joint[0]:joint[1]]) {
				return append(lines, entry(Name, name))
			}
		}
	}
	if lines := employer(text, false); lines != nil {
		return lines
	}
	if name, _ := cutAside(text); nameLikeness(text) > 1 && startsAsSurnameOrIsSpaced(name) {
		return []string{entry(Name, text)}
	}
	return nil
}

func startsAsSurnameOrIsSpaced(name string) bool {
	hits := vocab.Surnames.Scan(name)
	return len(strings.Fields(name)) == 2 || (len(hits) > 0 && hits[0].Start == 0)
}

// endsInSurname reports whether the last word of text is short, and no company and no role.
func endsInSurname(text string) bool {
	_, word := cutLastWord(text)
	return isSurname(word) || (vocab.Match("short-kanji", word) && roleOf(word) == "" && !vocab.Match("company", word))
}

// cutLastWord parts text at its last space or particle.
func cutLastWord(text string) (before, word string) {
	joints := vocab.Pattern("role-joint").FindAllStringIndex(text, -1)
	if len(joints) == 0 {
		return "", text
	}
	last := joints[len(joints)-1]
	return text[:last[0]], text[last[1]:]
}

// retellWork reads …で営業を担当しております and the name that may follow it, or returns nil.
func retellWork(clause string) []string {
	at := vocab.Pattern("works").FindStringIndex(clause)
	if at == nil {
		return nil
	}
	before, verb, after := clause[:at[0]], clause[at[0]:at[1]], clause[at[1]:]
	var unknown []string
	if m := vocab.Pattern("duty").FindStringSubmatch(before); m != nil && vocab.Match("does", verb) && roleOf(m[2]+m[4]) == "" {
		before, unknown = m[1]+m[3], []string{m[2] + m[4] + verb}
	}
	lines := employer(before, vocab.Match("employed", verb))
	if lines == nil {
		return nil
	}
	if name := vocab.Without("copula", after); couldBeName(name) {
		return slices.Concat(lines, unknown, []string{entry(Name, name)})
	}
	return slices.Concat(lines, unknown, retellClause(after))
}

// employer reads a company and the roles after it, or returns nil. A trade name
// with no legal form counts only before a role, or if the sentence vouches for it.
func employer(text string, vouched bool) []string {
	company, lines := peelRoles(text)
	tradeName := (vouched || len(lines) > 0) && !isPlace(company) && vocab.Places.Sole(company) == "" && !vocab.Match("no-employer", company)
	switch {
	case company == "" || vocab.Match("sentence", company):
		return lines
	case vocab.Match("company", plain(company)) || tradeName:
		return append(lines, entry(Company, company))
	}
	return lines
}

// peelRoles takes the position and the departments off the end of text.
func peelRoles(text string) (before string, lines []string) {
	before = strings.TrimSpace(partRoles(text))
	var departments []string
	for before != "" {
		rest, word := cutLastWord(before)
		switch roleOf(word) {
		case Position:
			lines = append(lines, entry(Position, word))
		case Department:
			departments = slices.Insert(departments, 0, vocab.Without("duty-end", word))
		default:
			return before, withDepartments(lines, departments)
		}
		before = rest
	}
	return "", withDepartments(lines, departments)
}

// partRoles puts a space where 株式会社みなと商事営業部 and 営業部課長 have none.
func partRoles(text string) string {
	text = vocab.Pattern("latin-company-end").ReplaceAllString(text, "$1 $2")
	text = vocab.Pattern("joined-position").ReplaceAllString(text, "$1 $2")
	return vocab.Pattern("joined-department").ReplaceAllString(text, "$1 $2")
}

func withDepartments(lines, departments []string) []string {
	if len(departments) == 0 {
		return lines
	}
	return append(lines, entry(Department, strings.Join(departments, " ")))
}

func roleOf(word string) Key {
	switch narrow := plain(word); {
	case vocab.Match("company", narrow) || isSurname(word):
		return ""
	case vocab.Match("position", narrow) && !vocab.Match("in-charge", word):
		return Position
	case vocab.Match("department", narrow) || vocab.Match("line-of-work", narrow):
		return Department
	}
	return ""
}

// retellEnglish reads "I work at X as a Y. My address is Z." The groups of the pattern are named after keys.
func retellEnglish(line string) (lines []string) {
	statement := vocab.Pattern("english-statement")
	for clause := range strings.SplitSeq(vocab.Pattern("english-clause-end").ReplaceAllString(line, "$1\n$2"), "\n") {
		if !vocab.Match("abbreviated", clause) {
			clause = strings.TrimSuffix(clause, ".")
		}
		m := statement.FindStringSubmatch(clause)
		if topic := vocab.Pattern("english-topic").FindStringSubmatch(clause); m == nil && topic != nil && keyOf(topic[1]) != "" {
			lines = append(lines, entry(keyOf(topic[1]), topic[2]))
			continue
		}
		if m == nil {
			lines = append(lines, clause)
		}
		for i, value := range m {
			if key := statement.SubexpNames()[i]; key != "" && value != "" {
				lines = append(lines, entry(Key(key), value))
			}
		}
	}
	return lines
}
