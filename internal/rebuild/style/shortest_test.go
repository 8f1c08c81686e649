package style

import (
	"fmt"
	"strings"
	"testing"
)

// rulesOf reads lines such as "@phone .a = top:0 left:0".
func rulesOf(text string) (rules []Rule) {
	for line := range strings.SplitSeq(text, ";") {
		head, body, _ := strings.Cut(line, "=")
		var r Rule
		for word := range strings.FieldsSeq(head) {
			if word[0] == '@' {
				r.Within = append(r.Within, word)
			} else {
				r.Selectors = append(r.Selectors, word)
			}
		}
		for word := range strings.FieldsSeq(body) {
			name, value, _ := strings.Cut(word, ":")
			r.Declarations = append(r.Declarations, Declaration{Name: name, Value: value})
		}
		rules = append(rules, r)
	}
	return rules
}

func TestRulesAreSaidOnce(t *testing.T) {
	const same = ""
	for written, want := range map[string]string{
		".a = top:0 color:red; @phone .a = top:0 color:blue":         ".a = top:0 color:red; @phone .a = color:blue",
		".a = top:0; @phone .a = top:0":                              ".a = top:0",
		".a = top:0; .b = top:0; .a = color:red; .b = color:red":     ".a .b = top:0 color:red",
		".a = top:0; @tablet .a = inset:1px; @phone .a = top:0":      same,
		".a = margin:0 margin-top:1px; @phone .a = margin:0":         same,
		".a = top:0; @tablet .b = top:1px; @phone .a = top:0":        same,
		".a = line-height:1; @phone .a = font:inherit line-height:1": same,
	} {
		if want == same {
			want = written
		}
		if got := shortest(rulesOf(written)); fmt.Sprint(got) != fmt.Sprint(rulesOf(want)) {
			t.Errorf("%s became %v", written, got)
		}
	}
}
