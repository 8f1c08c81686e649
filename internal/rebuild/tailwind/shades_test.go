package tailwind

import (
	"slices"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/base/colour"
	"github.com/extract-system-blueprint/esb/internal/base/css"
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

func TestAStyleAttributeFollowsTheTheme(t *testing.T) {
	theme := NewTheme()
	theme.Roles["primary"], _ = colour.Parse("#2060c0")
	theme.Note("color", "#2060c0")
	theme.Settle()
	got := css.ReplaceValues(`color: rgb(32, 96, 192); content: "a;b"; box-shadow: 0 2px #2060c080; border-color: #a00`, theme.InlineColours)
	if want := `color: var(--color-primary); content: "a;b"; box-shadow: 0 2px color-mix(in srgb, var(--color-primary) 50%, transparent); border-color: #a00`; got != want {
		t.Errorf("got %s", got)
	}
}
