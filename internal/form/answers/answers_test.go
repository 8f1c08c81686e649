package answers

import (
	"strings"
	"testing"
)

func TestParseNamesTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"検索\n11名以上":          "no line has a label",
		"title\n{\n\"a\": }": "line 3",
		`{"a": {"b": "c"}}`:  "must be a string",
	} {
		if _, _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("# a | b\n時間（10:00）: 14:30\n- x\ty\t")
	f.Add(`{"a": ["b", "c"], "d": 1}`)
	f.Fuzz(func(t *testing.T, text string) {
		sheet, _, _ := Parse([]byte(strings.ToValidUTF8(text, "")))
		for _, answer := range sheet {
			if key(answer.String()) == "" {
				t.Errorf("an answer without a label in %q", text)
			}
		}
	})
}
