package pictures_test

import (
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// The colours are those that each app's own style sheets declare.
func TestColourRolesOfRealApps(t *testing.T) {
	for name, c := range map[string]struct {
		path        string
		light, dark []string
	}{
		"gitea":    {"/tester/widgets/issues", []string{"primary", "#4183c4", "link", "#4183c4"}, []string{"primary", "#4183c4"}},
		"fumadocs": {"/docs", []string{"primary", "#171717", "danger", "#fb2c36"}, []string{"primary", "#fafafa"}},
		"mailpit":  {"/", []string{"primary", "#2c3e50", "link", "#2c3e50"}, []string{"primary", "#2c3e50"}},
		"tabler":   {"/", []string{"primary", "#066fd1", "link", "#066fd1", "success", "#2fb344"}, []string{"background", "#111827"}},
	} {
		t.Run(name, func(t *testing.T) {
			x := extractURL(t, harness.RealApp(t, name).Origin+c.path, "--own-site", "--assets", "same-origin")
			x.wantRoles(blueprint.Light, c.light...)
			x.wantRoles(blueprint.Dark, c.dark...)
			if overlays := x.render().Overlays; len(overlays) > 0 {
				t.Errorf("parts of the app were hidden: %+v", overlays)
			}
		})
	}
}
