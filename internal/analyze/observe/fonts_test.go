package observe

import (
	"strings"
	"testing"
)

func TestFontFamilies(t *testing.T) {
	for stack, want := range map[string]string{
		`__Inter_a1b2c3, __Inter_Fallback_a1b2c3`:                                               "Inter, sans-serif",
		`__Noto_Serif_JP_0f00ba, __Noto_Serif_JP_Fallback_0f00ba`:                               "Noto Serif JP, serif",
		`geistMono, "geistMono Fallback"`:                                                       "Geist Mono, monospace",
		`"Open Sans-8a7b6c5d4e3f2a1b", "Open Sans-8a7b6c5d4e3f2a1b fallback: Arial", system-ui`: "Open Sans, system-ui",
		`"JetBrains Mono", "JetBrains Mono Placeholder", monospace`:                             "JetBrains Mono, monospace",
		`proxima-nova, Arial`:                                                                   "proxima-nova, Arial",
	} {
		if got := strings.Join(FontFamilies(stack), ", "); got != want {
			t.Errorf("%s gives %q, want %q", stack, got, want)
		}
	}
}

// The first two are Tailwind's red-500 and green-500, clipped to sRGB.
func TestLabIsReadAsCSSDefinesIt(t *testing.T) {
	for css, want := range map[string]string{
		"lab(55.4814% 75.0732 48.8528)": "#fb2c36ff", "lab(70.5521 -66.5147 45.8073 / 0.5)": "#00c95080", "lch(100 0 none)": "#ffffffff",
	} {
		if got := paintHex(css); got != want {
			t.Errorf("%s is %s, want %s", css, got, want)
		}
	}
}
