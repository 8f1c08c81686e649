package person

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

var (
	labelled = regexp.MustCompile(`^(?:[【\[]([^】\]]+)[】\]][\s　:：]*|([^:：=＝\t]{1,30})[:：=＝\t]+)(.*)$`)
	// A label further along a line: of two words, of one, or in brackets.
	laterLabel = regexp.MustCompile(`[\s　/／|｜,、(（•]+(?:([A-Za-z]+ )?([\pL-]{1,12})[ 　]*[:：])|【([^】]{1,12})】`)
	// A label that a space, a dash, a comma or a table's bar parts from its value.
	labelEnd    = regexp.MustCompile(`[ 　]*[|｜…→]+[ 　]*| [-–] |[ 　,.]+`)
	asides      = regexp.MustCompile(`[\s　]+[/／•·][\s　]+|[|｜]`)
	blanked     = regexp.MustCompile(`○○|△△`) // part of a name, unlike a single bullet
	itemNumber  = regexp.MustCompile(`^(?:[0-9０-９]{1,2}(?:[.)][ 　]|[．）])|[（(][0-9０-９]{1,2}[)）]|[①-⑳])[ 　]*`)
	pictographs = strings.NewReplacer("☎", " TEL ", "📞", " TEL ", "℡", " TEL ", "📠", " FAX ", "📱", " Mobile ", "\ufe0f", "")
)

// longestValue is the most bytes of a value that another label may follow.
const longestValue = 400

// entries returns the lines of text without rulers and bullets, and with one label each.
func entries(text string) (all []string) {
	add := func(line string) {
		kept := "〒㈱㈲" + strings.Join(blanked.FindAllString(line, 1), "")
		line = strings.TrimFunc(line, func(c rune) bool {
			return unicode.IsSpace(c) || strings.ContainsRune("-*#>・•=＝_~|｜＊", c) || unicode.Is(unicode.So, c) && !strings.ContainsRune(kept, c)
		})
		if rest := itemNumber.ReplaceAllString(line, ""); vocab.Bare(rest) != "" {
			all = append(all, rest)
		}
	}
	for line := range strings.FieldsFuncSeq(pictographs.Replace(text), func(c rune) bool { return c == '\n' || c == '\r' }) {
		from := 0
		for _, m := range laterLabel.FindAllStringSubmatchIndex(line, -1) {
			if m[0]-from > longestValue {
				break
			}
			at := labelStart(line, m)
			if at > from && endsAValue(line[from:m[0]], line[from:m[1]]) {
				add(line[from:m[0]])
				from = at
			}
		}
		add(line[from:])
	}
	return all
}

// endsAValue reports whether head is complete, and no first half of a label such as "TEL/FAX" or "Job title".
func endsAValue(head, withLabel string) bool {
	if _, value, found := splitLabel(head); found && strings.TrimSpace(value) == "" || keyOf(lastWord(head)) == Phone {
		return false
	}
	return strings.ContainsAny(plain(head), ":】@") || len(vocab.Digits(head)) > 2 || nameLikeness(head) > 0 && keyOf(withLabel) == ""
}

// labelStart returns where a match of laterLabel begins to name a detail, or -1.
func labelStart(line string, m []int) int {
	switch {
	case m[6] >= 0 && keyOf(line[m[6]:m[7]]) != "":
		return m[0]
	case m[2] >= 0 && keyOf(line[m[2]:m[5]]) != "":
		return m[2]
	case m[2] >= 0 && keyOf(line[m[4]:m[5]]) != "":
		m[0] = m[3]
		return m[4]
	case m[4] >= 0 && keyOf(line[m[4]:m[5]]) != "":
		return m[4]
	}
	return -1
}

func lastWord(text string) string {
	words := strings.Fields(text)
	if len(words) == 0 {
		return ""
	}
	return words[len(words)-1]
}

// splitLabel parts a line at its colon, or after first words that are a label.
func splitLabel(line string) (label, value string, found bool) {
	if m := labelled.FindStringSubmatch(line); m != nil && !strings.HasPrefix(m[3], "//") && !strings.HasPrefix(m[3], "／／") {
		return strings.Trim(m[1]+m[2], `*" `), strings.Trim(m[3], `*", `), true
	}
	for i, at := range labelEnd.FindAllStringIndex(line, 3) {
		label, value = line[:at[0]], line[at[1]:]
		key, gap := keyOf(label), line[at[0]:at[1]]
		// 住　所 and 氏　名 are spaced out to line up with longer labels.
		spacedOut := utf8.RuneCountInString(vocab.Bare(label)) == i+1
		switch {
		case key == "", vocab.Match("parted-word", label+" "+value):
		case strings.Trim(gap, " 　,.") != "" && len(label) > 1,
			vocab.Japanese(label) && (i == 0 || spacedOut),
			i == 0 && (key == Phone || key == Fax || key == Mobile || key == Email && strings.Contains(value, "@") && gap != "."):
			return label, value, true
		}
	}
	return "", "", false
}
