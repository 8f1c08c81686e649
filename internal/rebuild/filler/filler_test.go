package filler

import (
	"testing"
	"unicode"
)

func TestFillerHasTheShapeAndNotTheWords(t *testing.T) {
	for _, text := range []string{"Earnings (Monthly): $40,000.", "国内の主な港を、定期便で。０３", "Привет, мир", "안녕하세요", "lorem ipsum", "Pneumonoultramicroscopic"} {
		got, want := []rune(For(text)), []rune(text)
		if len(got) != len(want) || string(got) == text {
			t.Fatalf("%q gives %q", text, string(got))
		}
		for i, r := range want {
			sameClass := unicode.IsLetter(r) == unicode.IsLetter(got[i]) && unicode.IsUpper(r) == unicode.IsUpper(got[i]) && (r < 0x250) == (got[i] < 0x250)
			if isMark := !unicode.IsLetter(r) && !unicode.IsDigit(r); !sameClass || (isMark && r != got[i]) || (unicode.IsDigit(r) && r == got[i]) {
				t.Errorf("%q gives %q: look at place %d", text, string(got), i)
			}
		}
	}
}

func TestADateStaysADate(t *testing.T) {
	if got, want := ForFigures("更新 2026年12月3日、2025.09.30"), "更新 2000年04月1日、2000.04.01"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
