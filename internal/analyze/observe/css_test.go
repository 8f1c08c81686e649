package observe

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

var paints = map[string]string{
	"rgb(78, 115, 223)": "#4e73dfff", "rgba(0, 0, 0, 0.5)": "#00000080", "rgba(0, 0, 0, 0)": "", "color(srgb 0.072 0.168 0.12)": "#122b1fff",
	"color(display-p3 1 0 0 / 0.5)": "#ff000080", "oklch(0.879 0.169 91.605)": "#ffd230ff", "400": "", "none": "",
}

func TestColors(t *testing.T) {
	for css, want := range paints {
		if got := paintHex(css); got != want {
			t.Errorf("%s is %q, want %q", css, got, want)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		hex := rapid.StringMatching(`#[0-9a-f]{6}ff`).Draw(t, "hex")
		if ratio := FromHex(hex).Contrast(FromHex("#ffffffff")); paintHex(hex) != hex || ratio < 1 || ratio > 21.001 {
			t.Errorf("%s is read as %s, with a contrast of %v", hex, paintHex(hex), ratio)
		}
	})
}

func TestMediaQueriesAreNotReadFromCommentsOrStrings(t *testing.T) {
	got := mediaQueries([]byte(`/* @media (a) { */ p { content: "@media (b) {" } @MEDIA screen and (Max-Width : 991.98px) { }`))
	if want := []string{"screenand(max-width:991.98px)"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzComputedValues(f *testing.F) {
	for css := range paints {
		f.Add(css + " 0px 1px 2px 0px inset, rgb(1, 2, 3) 1px 1px 0px 0px")
		f.Add(css)
	}
	f.Fuzz(func(t *testing.T, css string) {
		if hex := paintHex(css); hex != "" && len(hex) != len("#rrggbbaa") {
			t.Errorf("%q is %s", css, hex)
		}
		if once := ShadowCSS(ShadowLayers(css)); ShadowCSS(ShadowLayers(once)) != once {
			t.Errorf("%q does not read back", once)
		}
	})
}
