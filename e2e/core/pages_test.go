package core_test

import (
	"fmt"
	"image/color"
	"net/http"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/japanese"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// These pages each stand for a kind of fault that crawlers are known for.

func TestLegacyEncodingAndBase(t *testing.T) {
	t.Parallel()
	sjis, _ := japanese.ShiftJIS.NewEncoder().String(`<meta charset=Shift_JIS><base href="/"><title>会社概要</title><h1>会社概要</h1><a href="page.php">次へ</a>`)
	s := harness.Serve(t, site{"/foo/bar": answer(200, sjis, "Content-Type", "text/html")})
	for _, flags := range [][]string{{"--own-site"}, {"--own-site", "--no-browser"}} {
		tr := newTrial(t)
		tr.extract(s.URL+"/foo/bar", flags...)
		if title := tr.blueprint().Screens[0].Title; title != "会社概要" {
			t.Errorf("%q: the title is %q", flags, title)
		}
		tr.wantStanding(s.URL, map[string]string{"/page.php": "pending single-mode", "/foo/page.php": ""})
	}
}

var marker = color.RGBA{R: 255, B: 255, A: 255}

const marked = `<div style="height:100px;background:#f0f"></div>`

func TestTallAndLazyPages(t *testing.T) {
	t.Parallel()
	rows := func(n int) string { return strings.Repeat(`<div style="height:100px">row</div>`, n) }
	for name, c := range map[string]struct{ body, gap string }{
		"cut":          {rows(199) + marked, "screenshot-cut"},
		"inner scroll": {`<body style="margin:0;height:100vh;overflow:hidden"><main style="height:100vh;overflow:auto">` + rows(49) + marked, ""},
		"lazy image": {rows(50) + `<img id=i width=100 height=100><script>
			new IntersectionObserver(([e]) => { if (e.isIntersecting) i.src = "/marker.png" }).observe(i)</script>`, ""},
		"narrow look": {`<style>div { transition: opacity 9s } @media (max-width: 600px) { div { opacity: 0; transition: none } }</style>` + marked + rows(20) +
			`<script>addEventListener("resize", () => document.querySelector("div").remove())</script>`, ""},
		"too many elements": {strings.Repeat("<i></i>", 100_001), "dom-too-large"},
		"slow fade": {marked + `<script>const start = Date.now(), style = document.querySelector("div").style;
			(function draw() { if ((style.opacity = Math.min(1, (Date.now() - start) / 5000)) < 1) requestAnimationFrame(draw) })()</script>`, ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := harness.Serve(t, site{"/": "<!doctype html><title>Tall</title>" + c.body, "/marker.png": square(marker)})
			tr := newTrial(t)
			tr.extract(s.URL, "--own-site")
			if c.gap != "" {
				tr.wantGap(c.gap)
			} else if !shows(tr.screenshot("desktop"), marker) {
				t.Error("the screenshot lacks the end of the page")
			}
		})
	}
}

func TestWhatAModernPageShows(t *testing.T) {
	t.Parallel()
	blog := harness.Serve(t, site{"/wp-content/themes/a/style.css": "b { margin: 0 }"})
	s := harness.Serve(t, site{
		"/": page("Modern", `<link rel=stylesheet href="`+blog.URL+`/wp-content/themes/a/style.css">
			<style>body { color: oklch(0.879 0.169 91.605); background: color(srgb 0.072 0.168 0.12) } @media (max-width: 991.98px) { h1 { font-size: 20px } }</style>
			<iframe id=pane src=/frame></iframe><form><input name=children><input name=id><input name=style></form>
			<div style="position:fixed;inset:0;background:#f0f;z-index:9">We use cookies. <button onclick="fetch('/accepted')">Accept all</button></div>`),
		"/frame": `<x-card></x-card><script>document.querySelector("x-card").attachShadow({mode: "open"}).innerHTML = "<button>Deep</button>"</script>`,
	})
	tr := newTrial(t)
	tr.extract(s.URL, "--own-site")
	b := tr.blueprint()
	var palette []string
	for _, c := range b.DesignTokens.Palette {
		palette = append(palette, c.CanonicalHex8)
	}
	if !slices.Contains(palette, "#122b1fff") || !slices.ContainsFunc(palette, func(hex string) bool { return strings.HasPrefix(hex, "#ffd23") }) {
		t.Errorf("the palette is %q", palette)
	}
	if slices.Contains(palette, "#ff00ffff") || shows(tr.screenshot("desktop"), marker) || count(s, "/accepted") > 0 {
		t.Error("the consent overlay was accepted, or is in the picture or the tokens")
	}
	if !strings.Contains(tr.read("out/blueprint.json"), "We use cookies") {
		t.Error("the consent overlay is not recorded")
	}
	if got := fmt.Sprint(b.DesignTokens.Breakpoints); !strings.Contains(got, "991.98px") || len(b.DesignTokens.Breakpoints) != 1 {
		t.Errorf("the breakpoints are %s", got)
	}
	if slices.ContainsFunc(b.TechStack.Identified, func(tech blueprint.Technology) bool { return tech.Name == "WordPress" }) {
		t.Error("another site's stylesheet made this one WordPress")
	}
	if !slices.ContainsFunc(b.Screens[0].Layout.Controls, func(e blueprint.Element) bool {
		return e.Name == "Deep" && e.Role == "button" && strings.Contains(e.Locator, "pane") && strings.Contains(e.Locator, "x-card")
	}) {
		t.Errorf("no button names its frame and its host: %+v", b.Screens[0].Layout.Controls)
	}
}

func TestAPageThatNeverRests(t *testing.T) {
	t.Parallel()
	hang := http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	s := harness.Serve(t, site{
		"/": page("Restless", marked+`<img src=/never-answers><script>
			new EventSource("/events"); let n = 0; setInterval(() => fetch("/poll?n=" + n++), 200); alert("hello")</script>`),
		"/never-answers": hang, "/events": hang, "/poll": "{}",
	})
	tr := newTrial(t)
	tr.extract(s.URL, "--operator-policy", tr.quick())
	tr.wantGap("timeout", "open-stream", "repeated-request")
	if !shows(tr.screenshot("desktop"), marker) || count(s, "/poll") > 12 || count(s, "/never-answers") != 1 || count(s, "/events") != 0 {
		t.Errorf("want a screenshot after a few requests; the server saw %q", logOf(s))
	}
}

func TestAPageThatHangsItsTabIsAGap(t *testing.T) {
	t.Parallel()
	harness.Chromium(t)
	s := harness.Serve(t, site{"/": page("Stuck", "<script>for (;;);</script>")})
	tr := newTrial(t)
	tr.Must("authz-classify", "--url", s.URL, "--own-site")
	if r := tr.Must("browser-render", "--url", s.URL, "--out-dir", "out", "--timeout", "1"); !strings.Contains(r.Stdout, "page-timeout") {
		t.Errorf("the summary names no timeout:\n%s", r.Stdout)
	}
	if !strings.Contains(tr.read("out/extraction.json"), `"page-timeout"`) {
		t.Error("the extraction has no gap for it")
	}
}

func TestHashRoutesAreScreens(t *testing.T) {
	t.Parallel()
	s := harness.Serve(t, site{"/": page("Routes", links("#/a", "#/b", "#top")+`<main id=top></main><script>
		(onhashchange = () => { document.title = top_.textContent = "Route " + location.hash })(top_ = document.getElementById("top"))</script>`)})
	tr := newTrial(t)
	tr.extract(s.URL, "--own-site", "--crawl-mode", "full_site")
	var titles []string
	for _, screen := range tr.blueprint().Screens {
		titles = append(titles, screen.Title)
	}
	wantSame(t, "screens", titles, []string{"Route", "Route #/a", "Route #/b"})
	wantEachOnce(t, s)
}

func TestHashLinksWithNoRouterAreCapped(t *testing.T) {
	t.Parallel()
	s := harness.Serve(t, site{"/": page("Icons", links("#/anchor", "#/bell", "#/car", "#/door", "#/eye"))})
	tr := newTrial(t)
	tr.extract(s.URL, "--own-site", "--crawl-mode", "full_site")
	tr.wantStanding(s.URL, map[string]string{"/#/door": "excluded capped-variant", "/#/eye": "excluded capped-variant"})
}

// Chromium reports no end for these requests, and the page does not need one.
func TestAbandonedRequestsAreNoGap(t *testing.T) {
	t.Parallel()
	s := harness.Serve(t, site{
		"/":       page("Leaving", `<script>fetch("/left"); fetch("/left-too"); location = "/end"</script>`),
		"/end":    page("End", `<script>fetch("/unread"); new Worker("/w.js")</script>`),
		"/unread": answer(200, "{}", "Cache-Control", "private, No-Store"),
		"/w.js":   "",
	})
	tr := newTrial(t)
	tr.extract(s.URL, "--own-site")
	if gaps := tr.gaps(); count(s, "/unread") == 0 || strings.Contains(strings.Join(gaps, " "), "still-busy") {
		t.Errorf("the server saw %q, and the gaps are %q", logOf(s), gaps)
	}
}
