package tech_test

import (
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

func TestViteBuilds(t *testing.T) {
	modules := harness.NodeModules(t)
	for app, want := range map[string][]string{
		"react":  installed(t, modules, "React@react-dom", "Vite"),
		"vue":    installed(t, modules, "Vue.js@vue", "Vite"),
		"svelte": {"Svelte@5", "Vite"}, // a build holds only the major version
	} {
		t.Run(app, func(t *testing.T) {
			url := built(t, app, modules)
			expect(t, identified(t, url), want...)
			if app == "vue" {
				want = []string{"Vue.js", "Vite"} // its version is a variable in the bundle
			}
			expect(t, identified(t, url, "--no-browser"), want...)
		})
	}
}

func TestBootstrapAndJQuery(t *testing.T) {
	modules := harness.NodeModules(t)
	url, want := serve(t, project(t, "classic", modules)), installed(t, modules, "Bootstrap@bootstrap", "jQuery@jquery")
	expect(t, identified(t, url), want...)
	expect(t, identified(t, url, "--no-browser"), want...)
}

func TestAPageAboutTechnologiesNamesNone(t *testing.T) {
	expect(t, identified(t, serve(t, project(t, "article", ""))))
}

func TestRealSites(t *testing.T) {
	for name, want := range map[string][]string{
		"sbadmin2": {"Bootstrap@4.6.0", "jQuery@3.6.0", "Chart.js@2.9.4",
			"SB Admin 2@4.1.4", "Font Awesome@5.15.3", "jQuery Easing", "Google Fonts"},
		"pydoc":     {"Sphinx@5.3.0", "jQuery@3.6.1", "Underscore.js@1.13.4"},
		"debref-ja": {"DocBook XSL"},
		"todomvc":   {"Ember.js@1.6.1", "jQuery@2.1.1", "Handlebars@1.3.0", "Ember Data"},
	} {
		t.Run(name, func(t *testing.T) {
			_, url := harness.RealSite(t, name)
			expect(t, identified(t, url), want...)
			expect(t, identified(t, url, "--no-browser"), want...)
		})
	}
}
