package theme

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

func TestCSS(t *testing.T) {
	theme := New(blueprint.DesignTokens{
		Palette: []blueprint.Color{
			{Name: "primary", Role: "primary", Theme: "light", CanonicalHex8: "#0000ffff"},
			{Name: "text", Role: "text", Theme: "light", CanonicalHex8: "#111111ff"},
			{Name: "color-1", Role: "other", Theme: "light", CanonicalHex8: "#00000080"},
			{Name: "primary", Role: "primary", Theme: "dark", CanonicalHex8: "#0000ffff"},
			{Name: "text", Role: "text", Theme: "dark", CanonicalHex8: "#eeeeeeff"},
		},
		TypeScale: []blueprint.TypeStep{{Name: "text-20", FontSize: "20px", LineHeight: "31.9999px", FontWeight: 700}},
		Spacing:   []blueprint.Token{{Name: "space-16", Value: "16px"}, {Name: "space-9", Value: "url(//a)"}},
		Breakpoints: []blueprint.Token{
			{Value: "768px", UsageCount: 9}, {Value: "820px", UsageCount: 1}, {Value: "992px", UsageCount: 1}, {Value: "1px;}"},
		},
	})
	want := `@theme {
  --color-primary: #0000ff;
  --color-text: #111111;
  --color-palette-1: #00000080;
  --color-added: red;

  --text-20: 20px;
  --text-20--line-height: 32px;

  --spacing-16px: 16px;

  --breakpoint-*: initial;
  --breakpoint-md: 768px;
  --breakpoint-w820: 820px;
  --breakpoint-lg: 992px;
}

@media (prefers-color-scheme: dark) {
  :root {
    --color-text: #eeeeee;
  }
}
`
	if diff := cmp.Diff(want, append(theme, Variable{Namespace: Color, Key: "added", Value: "red"}).CSS()); diff != "" {
		t.Error(diff)
	}
}
