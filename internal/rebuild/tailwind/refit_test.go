package tailwind

import (
	"slices"
	"testing"
)

func TestValuesThatRecurBecomeTheSitesOwnSteps(t *testing.T) {
	const gradient, title = "linear-gradient(90deg, #ff0000, #0000ff)", "clamp(2rem, 4vw, 3rem)"
	theme := NewTheme()
	for _, d := range [][2]string{
		{"line-height", "1.7"}, {"line-height", "1.8"}, {"line-height", "1.9"}, {"line-height", "2"}, {"border-radius", "10px"}, {"border-radius", "8px"},
		{"letter-spacing", "2px"}, {"font-size", title}, {"background-image", gradient},
	} {
		theme.Note(d[0], d[1])
		theme.Note(d[0], d[1])
	}
	theme.Note("line-height", "1.3")
	theme.Settle()
	for d, want := range map[[2]string]string{
		{"line-height", "1.7"}: "leading-relaxed", {"line-height", "1.8"}: "leading-[1.8]", {"line-height", "2"}: "leading-loose", {"line-height", "1.3"}: "leading-[1.3]",
		{"border-top-left-radius", "10px"}: "rounded-tl-xl", {"border-top-left-radius", "8px"}: "rounded-tl-lg", {"letter-spacing", "2px"}: "tracking-widest",
		{"font-size", title}: "text-fluid-md", {"background-image", gradient}: "bg-red-gradient",
		{"grid-template-columns", "2fr 9px 9px 9px"}: "grid-cols-[2fr_repeat(3,9px)]",
	} {
		if got := theme.Utilities(Declarations{d[0]: d[1]}); !slices.Equal(got, []string{want}) {
			t.Errorf("%s gives %q, want %s", d, got, want)
		}
	}
	for _, want := range []Token{{"--leading-relaxed", "1.7"}, {"--radius-xl", "10px"}, {"--tracking-widest", "2px"}, {"--text-fluid-md", title}} {
		if !slices.Contains(theme.Tokens(), want) {
			t.Errorf("the theme lacks %v", want)
		}
	}
}
