package tech_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// library is a package, the import that an app would write, and its minified file for a script tag, if it ships one.
type library struct {
	name, pkg, imports, shipped string
	// brings is what runs on the page because of it.
	brings []string
}

// popular are 40 of the most used browser libraries.
var popular = []library{
	{"jQuery", "jquery", `X from "jquery"`, "dist/jquery.min.js", nil},
	{"jQuery UI", "jquery-ui", `X from "jquery-ui/dist/jquery-ui.js"`, "dist/jquery-ui.min.js", []string{"jQuery"}},
	{"jQuery Migrate", "jquery-migrate", `* as X from "jquery-migrate"`, "dist/jquery-migrate.min.js", []string{"jQuery"}},
	{"core-js", "core-js", `X from "core-js/actual/promise"`, "", nil},
	{"React", "react-dom", `{createRoot as X} from "react-dom/client"`, "", nil},
	{"Vue.js", "vue", `{createApp as X} from "vue"`, "dist/vue.global.prod.js", nil},
	{"Svelte", "svelte", `{mount as X} from "svelte"`, "", nil},
	{"Preact", "preact", `{render as X} from "preact"`, "dist/preact.mjs", nil},
	{"Lit", "lit", `{LitElement as X} from "lit"`, "", nil},
	{"Alpine.js", "alpinejs", `X from "alpinejs"`, "dist/cdn.min.js", nil},
	{"htmx", "htmx.org", `X from "htmx.org"`, "dist/htmx.min.js", nil},
	{"Bootstrap", "bootstrap", `{Modal as X} from "bootstrap"`, "dist/js/bootstrap.bundle.min.js", []string{"Popper"}},
	{"Popper", "@popperjs/core", `{createPopper as X} from "@popperjs/core"`, "dist/umd/popper.min.js", nil},
	{"Lodash", "lodash", `X from "lodash"`, "lodash.min.js", nil},
	{"Underscore.js", "underscore", `X from "underscore"`, "underscore-umd-min.js", nil},
	{"es-toolkit", "es-toolkit", `{partial as X} from "es-toolkit"`, "dist/browser.global.js", nil},
	{"Moment.js", "moment", `X from "moment"`, "min/moment.min.js", nil},
	{"Day.js", "dayjs", `X from "dayjs"`, "dayjs.min.js", nil},
	{"date-fns", "date-fns", `{format as X} from "date-fns"`, "cdn.min.js", nil},
	{"Luxon", "luxon", `{DateTime as X} from "luxon"`, "build/global/luxon.min.js", nil},
	{"Axios", "axios", `X from "axios"`, "dist/axios.min.js", nil},
	{"RxJS", "rxjs", `{Subject as X} from "rxjs"`, "dist/bundles/rxjs.umd.min.js", nil},
	{"Zod", "zod", `{object as X} from "zod"`, "", nil},
	{"Redux", "redux", `{createStore as X} from "redux"`, "dist/redux.browser.mjs", nil},
	{"React Router", "react-router", `{BrowserRouter as X} from "react-router"`, "", []string{"React"}},
	{"TanStack Query", "@tanstack/react-query", `{QueryClient as X} from "@tanstack/react-query"`, "", nil},
	{"Emotion", "@emotion/react", `{jsx as X} from "@emotion/react"`, "dist/emotion-react.umd.min.js", nil},
	{"styled-components", "styled-components", `{styled as X} from "styled-components"`, "dist/styled-components.min.js", []string{"React"}},
	{"Motion", "motion", `{animate as X} from "motion"`, "dist/motion.js", nil},
	{"GSAP", "gsap", `{gsap as X} from "gsap"`, "dist/gsap.min.js", nil},
	{"Swiper", "swiper", `X from "swiper"`, "swiper-bundle.min.js", nil},
	{"D3", "d3", `{select as X} from "d3"`, "dist/d3.min.js", nil},
	{"Chart.js", "chart.js", `X from "chart.js/auto"`, "dist/chart.umd.min.js", nil},
	{"Apache ECharts", "echarts", `{init as X} from "echarts/core"`, "dist/echarts.min.js", nil},
	{"Three.js", "three", `{Scene as X} from "three"`, "", nil},
	{"Leaflet", "leaflet", `{map as X} from "leaflet"`, "dist/leaflet.js", nil},
	{"MapLibre GL JS", "maplibre-gl", `{Map as X} from "maplibre-gl"`, "dist/maplibre-gl.mjs", nil},
	{"Socket.IO", "socket.io-client", `{io as X} from "socket.io-client"`, "dist/socket.io.min.js", nil},
	{"DOMPurify", "dompurify", `X from "dompurify"`, "dist/purify.min.js", nil},
	{"highlight.js", "highlight.js", `X from "highlight.js/lib/core"`, "", nil},
}

// pageOf serves a page that loads one file, under a name that gives nothing away.
func pageOf(t *testing.T, file string) string {
	dir, name, tag := t.TempDir(), "a.js", `<script src="a.js"></script>`
	if strings.HasSuffix(file, ".css") {
		name, tag = "a.css", `<link rel="stylesheet" href="a.css">`
	}
	check(t, os.Symlink(file, filepath.Join(dir, name)))
	check(t, os.WriteFile(filepath.Join(dir, "index.html"), []byte("<!doctype html><meta charset=utf-8><title>Page</title><body><p>Text</p>"+tag), 0o644))
	return serve(t, dir)
}

// bundle returns a minified, tree-shaken bundle of the libraries, with no licence comment.
func bundle(t *testing.T, modules string, libraries ...library) string {
	dir, source := t.TempDir(), ""
	for i, l := range libraries {
		name := fmt.Sprint("library", i)
		source += fmt.Sprintf("import %s;\nconsole.log(%s);\n", strings.Replace(l.imports, "X", name, 1), name)
	}
	check(t, os.Symlink(modules, filepath.Join(dir, "node_modules")))
	check(t, os.WriteFile(filepath.Join(dir, "main.js"), []byte(source), 0o644))
	run(t, dir, filepath.Join(modules, ".bin", "esbuild"), "main.js", "--bundle", "--minify", "--legal-comments=none", "--outfile=bundle.js")
	return filepath.Join(dir, "bundle.js")
}

// expectLibraries demands just these names, and that each version which is given is the package's.
func expectLibraries(t *testing.T, modules string, got []technology, libraries ...library) {
	t.Helper()
	var want []string
	for _, l := range libraries {
		want = append(append(want, l.name), l.brings...)
		_, version, _ := strings.Cut(installed(t, modules, "@"+l.pkg)[0], "@")
		if l.pkg == "three" { // its release r188 is 0.188.0 on npm
			version = strings.TrimPrefix(version, "0.")
		}
		for _, found := range got {
			if found.Name == l.name && found.Version != "" && !strings.HasPrefix(version+".", found.Version+".") {
				t.Errorf("%s %s is given as %s", l.name, version, found.Version)
			}
		}
	}
	expect(t, got, slices.Compact(slices.Sorted(slices.Values(want)))...)
}

func TestPopularLibraries(t *testing.T) {
	modules := npmInstall(t, "popular")
	for _, l := range popular {
		t.Run(l.name+"/bundled", func(t *testing.T) {
			bundled := l
			if l.pkg == "@emotion/react" { // a bundle takes in the React that its own file leaves to the page
				bundled.brings = []string{"React"}
			}
			expectLibraries(t, modules, identified(t, pageOf(t, bundle(t, modules, l)), "--no-browser"), bundled)
		})
		if l.shipped != "" {
			t.Run(l.name+"/shipped", func(t *testing.T) {
				expectLibraries(t, modules, identified(t, pageOf(t, filepath.Join(modules, l.pkg, l.shipped)), "--no-browser"), l)
			})
		}
	}
	t.Run("together in a browser", func(t *testing.T) {
		// jQuery UI wants a global jQuery, and would stop the bundle without one.
		running := slices.DeleteFunc(slices.Clone(popular), func(l library) bool { return l.pkg == "jquery-ui" })
		expectLibraries(t, modules, identified(t, pageOf(t, bundle(t, modules, running...))), running...)
	})
}

func TestLookalikes(t *testing.T) {
	modules := npmInstall(t, "popular")
	t.Run("es-toolkit as _", func(t *testing.T) {
		expect(t, identified(t, pageOf(t, filepath.Join(modules, "es-toolkit/dist/browser.global.js"))), "es-toolkit")
	})
	t.Run("Base UI", func(t *testing.T) {
		dialog := library{imports: `{Dialog as X} from "@base-ui/react/dialog"`}
		expect(t, identified(t, pageOf(t, bundle(t, modules, dialog)), "--no-browser"), "Base UI", "React")
	})
	t.Run("Tailwind with a prefix", func(t *testing.T) {
		dir := t.TempDir()
		config := `module.exports = {prefix: "ui-", content: [{raw: "ui-flex-col ui-justify-between ui-whitespace-nowrap"}]}`
		check(t, os.WriteFile(filepath.Join(dir, "tailwind.config.js"), []byte(config), 0o644))
		check(t, os.WriteFile(filepath.Join(dir, "in.css"), []byte("@tailwind utilities;"), 0o644))
		run(t, dir, filepath.Join(modules, ".bin", "tailwindcss"), "-i", "in.css", "-o", "out.css", "--minify")
		expect(t, identified(t, pageOf(t, filepath.Join(dir, "out.css")), "--no-browser"), "Tailwind CSS")
	})
	for file, want := range map[string][]string{
		"bootstrap-icons/font/bootstrap-icons.css": {"Bootstrap Icons"},
		"fomantic-ui-css/semantic.js":              {"Fomantic UI"},
		"bootstrap/dist/css/bootstrap.css":         {"Bootstrap"},
	} {
		t.Run(file, func(t *testing.T) {
			out := filepath.Join(t.TempDir(), "a"+filepath.Ext(file))
			run(t, modules, filepath.Join(modules, ".bin", "esbuild"), file, "--minify", "--legal-comments=none", "--outfile="+out)
			expect(t, identified(t, pageOf(t, out), "--no-browser"), want...)
		})
	}
}

func TestRealApps(t *testing.T) {
	for app, c := range map[string]struct {
		path string
		want []string
	}{
		"gitea":    {"/tester/widgets/issues", []string{"Gitea", "Go", "Fomantic UI", "Tailwind CSS"}},
		"mailpit":  {"/", []string{"Vue.js", "Bootstrap", "Bootstrap Icons"}},
		"fumadocs": {"/docs", []string{"Fumadocs", "Next.js", "React", "Tailwind CSS", "Base UI"}},
	} {
		t.Run(app, func(t *testing.T) {
			got := identified(t, harness.RealApp(t, app).Origin+c.path)
			for _, name := range c.want {
				if !slices.ContainsFunc(got, func(found technology) bool { return found.Name == name }) {
					t.Errorf("%s is not among %v", name, got)
				}
			}
		})
	}
}
