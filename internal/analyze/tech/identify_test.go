package tech

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"pgregory.net/rapid"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

var site = &url.URL{Scheme: "https", Host: "www.example.co.jp", Path: "/"}

func page(tb testing.TB, markup string) []Signal {
	doc, err := html.Parse(strings.NewReader(markup))
	if err != nil {
		tb.Fatal(err)
	}
	return FromDocument(doc, site)
}

func asset(at string, kind ledger.Kind, body string) []Signal {
	return FromResponse(site, &snapshot.Response{URL: at, Kind: kind, Status: http.StatusOK}, []byte(body))
}

func script(body string) []Signal { return asset(site.String()+"app.js", ledger.KindScript, body) }

func headers(at string, pairs ...string) []Signal {
	r := &snapshot.Response{URL: at, Status: http.StatusOK, Header: http.Header{}}
	for pair := range slices.Chunk(pairs, 2) {
		r.Header.Add(pair[0], pair[1])
	}
	return FromResponse(site, r, nil)
}

func attempts(list ...snapshot.Attempt) []Signal {
	return FromRender(&snapshot.Render{URL: site.String(), Requests: list})
}

func globals(found map[string]string) []Signal { return FromRender(&snapshot.Render{Globals: found}) }

func summary(signals []Signal) string {
	var parts []string
	for _, t := range Identify(signals) {
		parts = append(parts, strings.TrimSpace(t.Name+" "+t.Version)+" ("+t.Level+")")
	}
	return strings.Join(parts, ", ")
}

func TestIdentify(t *testing.T) {
	own := site.String()
	for name, c := range map[string]struct {
		signals []Signal
		want    string
	}{
		"server with modules": {headers(own, "Server", "Apache/2.4.62 (Unix) OpenSSL/3.0.15 PHP/8.2.28"), "PHP 8.2.28 (medium), Apache HTTP Server 2.4.62 (medium)"},
		"longer server name":  {headers(own, "Server", "Apache-Coyote/1.1"), "Java (low), Apache Tomcat (medium)"},
		"own subdomain":       {headers("https://static.example.co.jp/a.png", "Server", "cloudflare", "CF-Ray", "8f1-NRT"), "Cloudflare (high)"},
		"a generator that only begins like a known one": {page(t, `<meta name=generator content="Ghostwriter 2.1">`), "Ghostwriter 2.1 (medium)"},
		"unknown server":                 {headers(own, "Server", "SimpleHTTP/0.6 Python/3.12.1"), "Python 3.12.1 (medium), SimpleHTTP 0.6 (medium)"},
		"unknown server with no version": {headers(own, "Server", "Cowboy", "X-Powered-By", "Sails <sailsjs.com>"), "Sails (medium), Cowboy (medium)"},
		"unknown generator": {page(t, `<meta name=generator content="Site Kit by Google 1.140.0"><meta name=generator content="Powered by Page Forge - drag and drop">`),
			"Page Forge (medium), Site Kit by Google 1.140.0 (medium)"},
		"a header that is no name":            {headers(own, "Server", "10.0.0.7", "X-Powered-By", "ask me@example.test"), ""},
		"a session cookie named for the app":  {headers(own, "Set-Cookie", "XSRF-TOKEN=", "Set-Cookie", "my_shop_session="), "Laravel (low), PHP (low)"},
		"a Rails session with the same token": {headers(own, "Set-Cookie", "XSRF-TOKEN=", "Set-Cookie", "_shop_session="), ""},
		"a fork with the old class names":     {page(t, `<canvas class="maplibregl-canvas mapboxgl-canvas">`), "MapLibre GL JS (medium)"},
		"one hint":                            {headers(own, "Set-Cookie", "sessionid=; HttpOnly"), ""},
		"two hints":                           {headers(own, "Set-Cookie", "sessionid=; HttpOnly", "Set-Cookie", "csrftoken="), "Django (low), Python (low)"},
		"successor":                           {headers(own, "X-Powered-By", "ASP.NET", "Set-Cookie", ".AspNetCore.Antiforgery.x1="), "ASP.NET Core (medium)"},
		"shared global":                       {globals(map[string]string{"_._.VERSION": "1.13.4", "_.mapObject": ""}), "Underscore.js 1.13.4 (high)"},
		"version alone":                       {globals(map[string]string{"_._.VERSION": "1.13.4"}), ""},
		"running version wins": {slices.Concat(script("/*! jQuery v1.12.4 | (c) */"), globals(map[string]string{"jQuery.fn.jquery": "3.7.1"})),
			"jQuery 3.7.1 (high)"},
		"exact version wins": {page(t, `<script src="https://unpkg.com/vue@3"></script><script>/*! vue v3.4.2 */</script>`),
			"Vue.js 3.4.2 (high), unpkg (medium)"},
		"one pattern on many pages": {slices.Concat(page(t, `<script src="/_astro/a.js"></script>`), page(t, `<script src="/_astro/b.js"></script>`)), "Astro (medium)"},
		"any quotes and spacing":    {script("var k = `__reactFiber$`\n + r"), "React (medium)"},
		"banner with an address":    {script("/*!\n  * Bootstrap  v5.3.0 (https://getbootstrap.com/)\n  */"), "Bootstrap 5.3.0 (medium)"},
		"a widget's own framework":  {script(`/*! @docsearch/js 3.6.0 */b.prototype.forceUpdate=function(n){this.__v&&x()}`), "DocSearch 3.6.0 (medium)"},
		"a stranger's file name":    {page(t, `<script src="https://other.example/lib/jquery-3.7.1.min.js"></script>`), "jQuery 3.7.1 (medium)"},
		"packages on CDNs": {page(t, `<script src="https://cdn.jsdelivr.net/npm/chart.js"></script><script src="//cdn.jsdelivr.net/npm/@popperjs/core@2.11.8/a.js"></script>
			<link rel=stylesheet href="https://cdnjs.cloudflare.com/ajax/libs/font-awesome/6.5.1/css/all.css"><script src="https://unpkg.com/aos@next/a.js"></script>`),
			"AOS (medium), Popper 2.11.8 (medium), Chart.js (medium), Font Awesome 6.5.1 (medium), cdnjs (medium), jsDelivr (medium), unpkg (medium)"},
		"packages named after another": {page(t, `<script src="https://esm.sh/@headlessui/vue@1.7.0/a.js"></script><script src="https://esm.sh/react-dom-factories@1"></script>`), ""},
		"after old syntax":             {script("m = 010; s = '\x83\x5c';\nk = '__reactFiber$' + r"), "React (medium)"},
		"banner after a glob":          {script(`a("*/*");/*! Select2 4.0.13 */`), "Select2 4.0.13 (medium)"},
		"refused tracker":              {attempts(snapshot.Attempt{URL: "https://www.googletagmanager.com/gtm.js?id=GTM-1", Kind: ledger.KindScript}), "Google Tag Manager (medium)"},
		"analytics without a container": {page(t, `<script async src="https://www.googletagmanager.com/gtag/js?id=G-1A"></script><script>gtag('config', 'G-1A');</script>`),
			"Google Analytics (medium)"},
		"what an embed loads": {attempts(
			snapshot.Attempt{URL: "https://www.youtube.com/embed/x", Kind: ledger.KindFrame},
			snapshot.Attempt{URL: "https://fonts.gstatic.com/s/roboto.woff2", Kind: ledger.KindFont}), "YouTube (medium)"},
	} {
		if got := summary(c.signals); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestTalkAndLookalikesNameNothing(t *testing.T) {
	for name, signals := range map[string][]Signal{
		"article": page(t, `<title>React vs Vue.js</title><meta name="keywords" content="WordPress 6.5"><section id="__next"><h2 id="__nuxt">Next.js 14</h2>
			<p>Powered by <a href="https://wordpress.org/wp-content/themes/">WordPress</a> 6.5. Created using <a>Sphinx</a> 7.1.
			<pre>&lt;div data-reactroot ng-version="17.0.0"&gt; /*! jQuery v3.7.1 */ "__reactFiber$" + key</pre>`),
		"common classes":      page(t, `<div id="app" class="container row col-md-6 btn btn-primary navbar card flex p-4 swiper fa fa-home svelte-logo react"><div id="root">`),
		"data islands":        page(t, `<script type="application/json">{"code": "/*! jQuery v3.7.1 */"}</script>`),
		"escaped sample":      script(`posts = ["React keeps \"__reactFiber$\"+key on nodes", "Bootstrap v5.3.0 (https://getbootstrap.com)"]`),
		"compiled article":    script(`h("p", "Paste gtag('config', 'G-1A') and fbq('init', '1')"), h("code", '/*! jQuery v3.7.1 */'), ` + "`${a}self.webpackChunkapp || []`"),
		"disabled code":       page(t, "<script>// gtag('config', 'G-1A');\n/* fbq('init', '1'); */</script>"),
		"pasted markup":       page(t, `<p data-v-0a1b2c3d _nghost-ng-c12><svg class="MuiSvgIcon-root"></svg>`),
		"a stranger's script": page(t, `<script src="https://other.example/wp-content/plugins/a/b.js"></script><script src="//other.example/_next/static/c.js"></script>`),
		"mentions":            script(`/*! Slider v1.2.3, needs jQuery v1.7 and Bootstrap v4.0.0 (https://getbootstrap.com) */ if (window.jQuery || el.__vue__ || window.__NUXT__) {}`),
		"borrowed images": page(t, `<img src="https://other.example/wp-content/themes/a/b.png"><img src="https://www.paypalobjects.com/logo.png">
			<img src="https://cdn.shopify.com/s/files/a.jpg"><link rel="preconnect" href="https://js.stripe.com">`),
		"longer words":      page(t, `<script src="/myjquery.min.js"></script>`),
		"another's headers": headers("https://cdn.other.co.jp/a.js", "Server", "nginx", "Set-Cookie", "PHPSESSID="),
		"a widget's bundle": asset("https://js.intercomcdn.com/frame.js", ledger.KindScript, `k="__reactFiber$"+r`),
	} {
		if got := summary(signals); got != "" {
			t.Errorf("%s: named %s", name, got)
		}
	}
}

func TestSignalsHoldNoSecrets(t *testing.T) {
	signals := slices.Concat(
		headers(site.String(), "X-Amz-Cf-Id", "SECRET", "Set-Cookie", "PHPSESSID=SECRET"),
		page(t, `<input name="csrfmiddlewaretoken" value="SECRET"><script src="https://me:SECRET@www.example.co.jp/_nuxt/a.js?token=SECRET"></script>`))
	if len(signals) != 4 {
		t.Errorf("got %v, want four signals", signals)
	}
	for _, s := range signals {
		if strings.Contains(s.String(), "SECRET") {
			t.Error(s)
		}
	}
}

func TestAMarkerIsFoundAnywhereInABundle(t *testing.T) {
	filler := rapid.SliceOfN(rapid.SampledFrom([]string{"function(){};", "日本語;", "/* */", `"*/*";`, `if(a)/"/.test(b);`, `x=a.in/2+"/";`, `y=f(a)/2+'/';`, "`${/`/}'`;", "__reactFiber$;", strings.Repeat("x", 290) + ";"}), 0, 40)
	rapid.Check(t, func(t *rapid.T) {
		before, after := strings.Join(filler.Draw(t, "before"), ""), strings.Join(filler.Draw(t, "after"), "")
		if got := summary(script(before + `k="__reactFiber$"+r;` + after)); got != "React (medium)" {
			t.Fatalf("with the marker: %q", got)
		}
		if got := summary(script(before + after)); got != "" {
			t.Fatalf("without it: %q", got)
		}
	})
}

func FuzzSignals(f *testing.F) {
	f.Add(`<meta name=generator content="Hugo 0.1"><p ng-version="1"><!-- x --><script>/*! jQuery v1.2.3 */</script>`)
	f.Add("/*\xff!İ/* @license")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := html.Parse(strings.NewReader(text)); err != nil {
			return // it is nested past the parser's limit, and so is no page
		}
		signals := slices.Concat(page(t, text), script(text), headers(site.String(), "Via", text, "Server", text))
		for _, found := range Identify(signals) {
			if len(found.Signals) == 0 || found.Level == High && len(found.Signals) < 2 || slices.Max(found.Signals) >= len(signals) {
				t.Errorf("%+v is not borne out by %v", found, signals)
			}
		}
	})
}
