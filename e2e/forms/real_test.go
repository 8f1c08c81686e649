package forms_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// roles spells the labels of the real forms, for the Japanese and the English person.
var roles = [2]*strings.Replacer{
	strings.NewReplacer("SEI", "タナカ", "MEI", "タロウ", "sei", "たなか", "mei", "たろう", "FAMILY", "田中", "GIVEN", "太郎", "NAME", "田中太郎",
		"KATA", "タナカタロウ", "HIRA", "たなかたろう", "COMPANY", "株式会社みなと商事", "DEPT", "企画部", "MAIL", "taro@example.com", "TEL", "0312345678",
		"FAX", "0312345679", "ZIP", "1050011", "PREF", "東京都", "CITY", "港区", "STREET", "芝公園428", "BLDG", "みなとビル5F",
		"ADDRESS", "東京都港区芝公園428みなとビル5F", "URL", "https://example.com/", "SUBJECT", "お見積りのお願い", "MESSAGE", wideMessage),
	strings.NewReplacer("FAMILY", "Miller", "GIVEN", "Jane", "NAME", "Jane Miller", "COMPANY", "Harbor Tools Inc.", "POSITION", "Sales Manager",
		"MAIL", "jane@example.com", "TEL", "5035550142", "ZIP", "97204", "CITY", "Portland", "STREET", "120 Pine Street", "BLDG", "Suite 4",
		"URL", "https://example.com/", "SUBJECT", "Request for a quote", "MESSAGE", englishMessage),
}

func letters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '|' {
			return r
		}
		return -1
	}, norm.NFKC.String(text))
}

// TestRealForms measures the forms in the folder real-forms of ESB_REAL_SITES. Their attribute w
// lists the right answers, parted by "|". A group of choices is one field.
func TestRealForms(t *testing.T) {
	t.Parallel()
	sets, _ := filepath.Glob(filepath.Join(harness.Slow(t), "real-forms", "*.txtar"))
	if len(sets) == 0 {
		t.Skip("ESB_REAL_SITES has no real-forms/*.txtar")
	}
	sh := harness.NewShell(t)
	for _, set := range sets {
		forms, fields, missed, wrong := pages(t, set), 0, 0, 0
		for _, page := range forms {
			spell, faults := roles[0], map[any]string{}
			if strings.HasPrefix(page.Name, "en-") {
				spell = roles[1]
			}
			for _, e := range decode[[]element](t, sh.Must("form-actions", planArgs(page.Name, "--html", save(t, sh, "page.html", string(page.Data)))...).Stdout) {
				var field any = e.Index
				if kind := e.Attributes["type"]; (kind == "radio" || kind == "checkbox") && e.Attributes["name"] != "" {
					field = e.Attributes["name"]
				}
				fault := faults[field]
				if !slices.Contains(strings.Split(letters(spell.Replace(e.Attributes["w"])), "|"), letters(e.got())) {
					t.Logf("%s #%d %v got %q", page.Name, e.Index, e.Attributes, e.got())
					fault = max(fault, map[bool]string{true: "missed", false: "wrong"}[e.got() == ""])
				}
				faults[field] = fault
			}
			for _, fault := range faults {
				fields++
				missed += strings.Count(fault, "missed")
				wrong += strings.Count(fault, "wrong")
			}
		}
		t.Logf("%s: %d forms, %d fields, %d missed, %d wrong", filepath.Base(set), len(forms), fields, missed, wrong)
		if (missed+wrong)*100 > fields*3 || wrong*100 >= fields {
			t.Errorf("%s is below 97%% right, or at 1%% wrong", set)
		}
	}
}
