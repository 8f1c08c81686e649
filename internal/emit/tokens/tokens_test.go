package tokens

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

func TestCSS(t *testing.T) {
	got := CSS(blueprint.DesignTokens{
		Palette: []blueprint.Color{
			{Name: "primary", Role: "primary", Theme: "light", CanonicalHex8: "#0000ffff"},
			{Name: "color-1", Role: "other", Theme: "light", CanonicalHex8: "#00000080"},
			{Name: "primary", Role: "primary", Theme: "dark", CanonicalHex8: "#8888ffff"},
			{Name: "color-1", Role: "other", Theme: "dark", CanonicalHex8: "#111111ff"},
		},
		Fonts:   []blueprint.Font{{Name: "body", Stack: []string{"ヒラギノ角ゴ Pro", `x";}@import url(//a);{`, "sans-serif"}}},
		Spacing: []blueprint.Token{{Name: "space-8", Value: "7.9999px"}, {Name: "space-9", Value: "url(//a)"}, {Name: "}", Value: "1px"}},
		Motion:  []blueprint.Token{{Name: "duration-1", Value: "150ms"}, {Name: "easing-1", Value: "cubic-bezier(0.4, 0, 0.2, 1)"}, {Name: "easing-2", Value: "steps(2)"}},
	}, "Notice.")
	want := "\uFEFF" + `/* Notice. */

:root {
  --color-primary: #0000ff;

  --palette-1: #00000080;

  --font-body: "ヒラギノ角ゴ Pro", "ximport urla", sans-serif;

  --space-8: 8px;

  --duration-1: 150ms;

  --easing-1: cubic-bezier(0.4, 0, 0.2, 1);
}

@media (prefers-color-scheme: dark) {
  :root {
    --color-primary: #8888ff;
  }
}
`
	if diff := cmp.Diff(want, string(got)); diff != "" {
		t.Error(diff)
	}
}
