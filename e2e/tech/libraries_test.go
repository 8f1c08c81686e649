package tech_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

// npmInstall installs testdata/NAME.json and returns its node modules.
func npmInstall(t *testing.T, name string) string {
	t.Helper()
	return harness.NpmInstall(t, name, filepath.Join("testdata", name+".json"))
}

// Each page holds files as their makers ship them. Libraries that share a global are on different pages.
var shippedFiles = [][]struct{ file, want string }{{
	{"jquery/dist/jquery.min.js", "jQuery@jquery"},
	{"jquery-migrate/dist/jquery-migrate.min.js", "jQuery Migrate@jquery-migrate"},
	{"jquery-ui-dist/jquery-ui.min.js", "jQuery UI@jquery-ui-dist"},
	{"select2/dist/js/select2.min.js", "Select2@select2"},
	{"slick-carousel/slick/slick.min.js", "slick"},
	{"underscore/underscore-umd-min.js", "Underscore.js@underscore"},
	{"backbone/backbone.js", "Backbone.js@backbone"},
	{"handlebars/dist/handlebars.min.js", "Handlebars@handlebars"},
	{"moment/min/moment.min.js", "Moment.js@moment"},
	{"knockout/build/output/knockout-latest.js", "Knockout@knockout"},
	{"angular/angular.min.js", "AngularJS@angular"},
	{"leaflet/dist/leaflet.js", "Leaflet@leaflet"},
	{"aos/dist/aos.js", "AOS"},
	{"prismjs/prism.js", "Prism"},
	{"foundation-sites/dist/css/foundation.css", "Foundation@foundation-sites"},
	{"normalize.css/normalize.css", "normalize.css"}, // Foundation holds another version
	{"animate.css/animate.min.css", "Animate.css@animate.css"},
	{"@fortawesome/fontawesome-free/css/all.min.css", "Font Awesome@@fortawesome/fontawesome-free"},
}, {
	{"bootstrap/dist/js/bootstrap.min.js", "Bootstrap@bootstrap"},
	{"@popperjs/core/dist/umd/popper.min.js", "Popper@@popperjs/core"},
	{"lodash/lodash.min.js", "Lodash@lodash"},
	{"dayjs/dayjs.min.js", "Day.js"},
	{"axios/dist/axios.min.js", "Axios@axios"},
	{"d3/dist/d3.min.js", "D3@d3"},
	{"chart.js/dist/chart.umd.js", "Chart.js@chart.js"},
	{"echarts/dist/echarts.min.js", "Apache ECharts@echarts"},
	{"gsap/dist/gsap.min.js", "GSAP@gsap"},
	{"swiper/swiper-bundle.min.js", "Swiper@swiper"},
	{"@splidejs/splide/dist/js/splide.min.js", "Splide"},
	{"flatpickr/dist/flatpickr.min.js", "flatpickr@flatpickr"},
	{"lottie-web/build/player/lottie.min.js", "Lottie@lottie-web"},
	{"katex/dist/katex.min.js", "KaTeX@katex"},
	{"bulma/css/bulma.min.css", "Bulma@bulma"},
}, {
	{"alpinejs/dist/cdn.min.js", "Alpine.js@alpinejs"},
	{"htmx.org/dist/htmx.min.js", "htmx@htmx.org"},
	{"@hotwired/turbo/dist/turbo.es2017-umd.js", "Turbo@@hotwired/turbo"},
	{"@hotwired/stimulus/dist/stimulus.umd.js", "Stimulus"}, // its banner is a release behind
	{"react18/umd/react.production.min.js", ""},
	{"react-dom18/umd/react-dom.production.min.js", "React@react-dom18"},
	{"vue2/dist/vue.min.js", "Vue.js@vue2"},
	{"mithril/mithril.min.js", "Mithril"},
	{"uikit/dist/js/uikit.min.js", "UIkit@uikit"},
	{"@picocss/pico/css/pico.min.css", "Pico CSS@@picocss/pico"},
	{"purecss/build/base-min.css", "Pure.css@purecss"},
	{"normalize.css/normalize.css", "normalize.css@normalize.css"},
	{"requirejs/require.js", "RequireJS@requirejs"},
}, {
	{"jquery/dist/jquery.min.js", "jQuery@jquery"},
	{"jquery-validation/dist/jquery.validate.min.js", "jQuery Validation@jquery-validation"},
	{"datatables.net/js/dataTables.min.js", "DataTables@datatables.net"},
	{"magnific-popup/dist/jquery.magnific-popup.min.js", "Magnific Popup"},
	{"owl.carousel/dist/owl.carousel.min.js", "Owl Carousel@owl.carousel"},
	{"bxslider/dist/jquery.bxslider.min.js", "bxSlider@bxslider"},
	{"@fancyapps/ui/dist/fancybox/fancybox.umd.js", "Fancybox"},
	{"lazysizes/lazysizes.min.js", "lazysizes@lazysizes"},
	{"sweetalert2/dist/sweetalert2.min.js", "SweetAlert2@sweetalert2"},
	{"animejs/dist/bundles/anime.umd.min.js", "Anime.js@animejs"},
	{"lenis/dist/lenis.min.js", "Lenis"},
	{"@highlightjs/cdn-assets/highlight.min.js", "highlight.js@@highlightjs/cdn-assets"},
	{"@docsearch/js/dist/umd/index.js", "DocSearch@@docsearch/js"},
	{"@docsearch/js/dist/umd/index.js", "Base UI"}, // it brings these two along
	{"@docsearch/js/dist/umd/index.js", "Zod"},
	{"reveal.js/dist/reveal.js", "reveal.js@reveal.js"},
	{"flowbite/dist/flowbite.min.js", "Flowbite"},
	{"@popperjs/core/dist/umd/popper.min.js", "Popper@@popperjs/core"}, // Flowbite holds it too
	{"inferno/dist/inferno.min.js", "Inferno"},
	{"@tabler/core/dist/css/tabler.min.css", "Tabler@@tabler/core"},
	{"@coreui/coreui/dist/css/coreui.min.css", "CoreUI@@coreui/coreui"},
}}

func TestShippedFiles(t *testing.T) {
	modules := npmInstall(t, "libraries")
	for i, files := range shippedFiles {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			dir, page := t.TempDir(), "<!doctype html><meta charset=utf-8><title>Page</title><body><p>Text</p>"
			var want []string
			for n, f := range files {
				// A neutral name keeps the URL from giving the answer.
				name := fmt.Sprint(n, filepath.Ext(f.file))
				check(t, os.Symlink(filepath.Join(modules, f.file), filepath.Join(dir, name)))
				if strings.HasSuffix(name, ".css") {
					page += `<link rel="stylesheet" href="` + name + `">`
				} else {
					page += `<script src="` + name + `"></script>`
				}
				if f.want != "" {
					want = append(want, f.want)
				}
			}
			check(t, os.WriteFile(filepath.Join(dir, "index.html"), []byte(page), 0o644))
			expect(t, identified(t, serve(t, dir)), installed(t, modules, want...)...)
		})
	}
}

func TestMinifiedBundles(t *testing.T) {
	modules := npmInstall(t, "libraries")
	for app, want := range map[string][]string{
		"react-kit": {"React@react-dom", "React Router", "MUI", "Emotion", "styled-components", "Redux", "TanStack Query", "Tailwind CSS@tailwindcss", "Vite"},
		"vue-kit":   {"Vue.js", "Vue Router", "Pinia", "Axios", "Day.js", "Chart.js", "GSAP", "Three.js", "Lodash", "Moment.js", "jQuery", "Vite"},
		"small-kit": {"Preact", "Solid", "Lit", "Alpine.js", "Vite"},
	} {
		t.Run(app, func(t *testing.T) {
			url, want := built(t, app, modules), installed(t, modules, want...)
			expect(t, identified(t, url), want...)
			expect(t, identified(t, url, "--no-browser"), want...)
		})
	}
}
