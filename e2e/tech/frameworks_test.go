package tech_test

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestFrameworkBuilds(t *testing.T) {
	for app, c := range map[string]struct {
		manifest, command, output string
		want                      []string
	}{
		"next":      {"libraries", "next build --webpack", "out", []string{"Next.js@next", "React", "webpack"}},
		"nuxt":      {"frameworks", "nuxt generate", ".output/public", []string{"Nuxt@nuxt", "Vue.js@vue", "Vue Router", "Vite"}},
		"sveltekit": {"frameworks", "vite build", "build", []string{"SvelteKit", "Svelte", "Vite"}},
		"astro":     {"frameworks", "astro build", "dist", []string{"Astro"}},
		"vitepress": {"frameworks", "vitepress build", ".vitepress/dist", []string{"VitePress@vitepress", "Vue.js@vue", "Vite"}},
		"angular":   {"frameworks", "vite build", "dist", []string{"Angular@@angular/core", "RxJS", "Zone.js", "Vite"}},
		"rspack":    {"frameworks", "node build.cjs", ".", []string{"Rspack@@rspack/core"}},
	} {
		t.Run(app, func(t *testing.T) {
			modules := npmInstall(t, c.manifest)
			dir, words := project(t, app, modules), strings.Fields(c.command)
			if words[0] != "node" {
				words[0] = filepath.Join(modules, ".bin", words[0])
			}
			run(t, dir, words[0], words[1:]...)
			expect(t, identified(t, serve(t, filepath.Join(dir, c.output))), installed(t, modules, c.want...)...)
		})
	}
}
