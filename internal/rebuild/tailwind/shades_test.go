package tailwind

import (
	"slices"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/base/colour"
)

func TestShadesAreNamedInTheirOrderHoweverOftenEachIsUsed(t *testing.T) {
	theme := NewTheme()
	primary, _ := colour.Parse("#2060c0")
	theme.Roles["primary"] = primary
	for uses, percent := range []int{100, 80, 30, 55} {
		for range uses + 1 {
			theme.Note("color", primary.Mix(percent, colour.Black).Hex())
		}
	}
	theme.Settle()
	for name, share := range map[string]string{"dark": "80%", "darker": "55%", "darkest": "30%"} {
		if want := (Token{"--color-primary-" + name, "color-mix(in srgb, var(--color-primary) " + share + ", black)"}); !slices.Contains(theme.tokens, want) {
			t.Errorf("%v lacks %v", theme.tokens, want)
		}
	}
}
