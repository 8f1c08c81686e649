package infer

import (
	"maps"
	"slices"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/analyze/observe"
)

func TestPropertiesThatNameARole(t *testing.T) {
	for name, want := range map[string]string{
		"--primary": "primary", "--bs-primary": "primary", "--color-primary-500": "primary", "--md-sys-color-primary": "primary", "--vp-c-brand-1": "primary",
		"--wp--preset--color--primary": "primary", "--main_color": "primary", "--text-primary": "text", "--muted-foreground": "muted", "--destructive": "danger",
		"--color-on-primary": "", "--primary-hover": "", "--primary-foreground": "", "--docsearch-primary-color": "", "--btn-border": "",
	} {
		th := &theme{swatches: map[string]*swatch{}}
		th.readDeclarations(observe.Fact[map[string]string]{ID: "fact", Value: map[string]string{name: "0 100% 50%"}})
		if got := slices.Collect(maps.Keys(th.swatch("#ff0000ff").declared)); !slices.Equal(got, appendNew(nil, want)) {
			t.Errorf("%s names %q, want %q", name, got, want)
		}
	}
}
