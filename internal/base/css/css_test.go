package css

import (
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestSplitKeepsStringsAndCallsWhole(t *testing.T) {
	got := Split(`url("a,b") 1px, rgb(1, 2, 3), "x\",y"`, ',')
	if want := []string{`url("a,b") 1px`, "rgb(1, 2, 3)", `"x\",y"`}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestSpecificityFollowsTheCascade(t *testing.T) {
	rising := ParseSelectors(":where(#a), li, ul > li::before, .a, a:not(.b), .a[b]:hover, :is(#a, p), #a #b")
	if len(rising) != 8 {
		t.Fatalf("%d selectors", len(rising))
	}
	for i := 1; i < len(rising); i++ {
		if rising[i-1].Specificity() >= rising[i].Specificity() {
			t.Errorf("%s does not beat %s", rising[i], rising[i-1])
		}
	}
}

func FuzzQuote(f *testing.F) {
	for _, seed := range []string{`a"b\c`, "line\nbreak", "</style>", "日本語"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) || strings.Contains(text, "\x00") {
			t.Skip()
		}
		if quoted := Quote(text); Unquote(quoted) != text || len(Split(quoted+";a", ';')) != 2 {
			t.Errorf("%q is written %s", text, quoted)
		}
	})
}

func FuzzParseSelectors(f *testing.F) {
	for _, seed := range []string{`a.b > #c[d="e,f" i]:not(.g, h)::before`, `.md\:w-1\/2:nth-child(2n + 1)`, ":is(", "[", `\`, "a >"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, list string) {
		for _, selector := range ParseSelectors(list) {
			if selector.Specificity() < 0 || len(selector) == 0 {
				t.Errorf("%q gives the selector %q", list, selector)
			}
		}
	})
}
