package scaffold_test

import (
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/rebuild/scaffold"
)

// sourceOf joins the files under a path.
func TestEverySlideShowsItsCaption(t *testing.T) {
	t.Parallel()
	slide := func(state, caption string) string {
		return `<div class="slick-slide ` + state + `" style="width: 600px"><p class="caption ` + strings.Replace(state, "slick", "is", 1) + `">` + caption + `</p></div>`
	}
	files := filesOf(t, map[string]string{"/": `<!doctype html><title>Slides</title><style>.slick-list { width: 600px; overflow: hidden } .slick-slide { float: left }
		.caption { opacity: 0 } .caption.is-active { opacity: 1 }</style><div class="slick-slider slick-initialized"><div class="slick-list"><div class="slick-track" style="width: 1800px">` +
		slide("slick-active", "Spring") + slide("", "Summer") + slide("", "Autumn") + `</div></div></div>`})
	wantCounts(t, sourceOf(files, "src/pages/HomePage"), map[string]int{"<CarouselViewport": 1, "opacity-0": 0})
}

func TestEachPageKeepsTheOrderOfItsOwnRules(t *testing.T) {
	t.Parallel()
	const thin, bold = `.note { font-weight: 300 }`, `.urgent { font-weight: 700 }`
	files := filesOf(t, map[string]string{
		"/":      `<!doctype html><title>Home</title><style>` + thin + bold + `</style><h1><a href="/about">About</a></h1><p class="note urgent">First</p>`,
		"/about": `<!doctype html><title>About</title><style>` + bold + thin + `</style><table><tr><td class="note urgent">Second</table>`,
	}, "--crawl-mode", "full_site")
	wantCounts(t, sourceOf(files, "src/pages/"), map[string]int{`font-bold">First`: 1, `font-light">Second`: 1})
}

func TestAGridKeepsItsPlacesAndDropsItsDefaults(t *testing.T) {
	t.Parallel()
	files := filesOf(t, map[string]string{"/": `<!doctype html><title>Grid</title><style>main { display: grid; grid-template: auto / 1fr 1fr 1fr }
		.wide { grid-column: 1 / 4 } .single { grid-area: span 1 / span 1 / span 1 / span 1 }</style><main><h1 class="wide">Wide</h1><p class="single">One</p></main>`})
	wantCounts(t, sourceOf(files, "src/pages/HomePage"), map[string]int{"col-start-1 col-end-4": 1, "span-1": 0, "grid-rows": 0})
}

func TestARuleForAPartOfTheCurrentClassFollowsThePage(t *testing.T) {
	t.Parallel()
	const menu = `<!doctype html><title>Mill</title><style>li[class*=current-] > a { font-weight: 700 }</style><nav><ul><li id="home"><a href="/">Home</a><li id="about"><a href="/about">About</a></ul></nav>`
	files := filesOf(t, map[string]string{
		"/":      strings.Replace(menu, `id="home"`, `class="current-item"`, 1) + "<main><h1>Welcome</h1></main>",
		"/about": strings.Replace(menu, `id="about"`, `class="current-item"`, 1) + "<main><table><tr><td>Since long ago</table></main>",
	}, "--crawl-mode", "full_site")
	wantCounts(t, files["src/layer.css"], map[string]int{`:has(> [aria-current="page"]) > a {`: 1})
}

func TestAHeightThatAScriptTookFromTheWindowFollowsIt(t *testing.T) {
	t.Parallel()
	files := filesOf(t, map[string]string{"/": `<!doctype html><meta name="viewport" content="width=device-width"><title>Hero</title><div id="hero"><h1>Welcome</h1></div><p>Below</p>
		<script>document.getElementById("hero").style.height = innerHeight - 80 + "px"</script>`})
	wantCounts(t, sourceOf(files, "src/pages/HomePage"), map[string]int{"h-[calc(100vh_-_80px)]": 1})
}

func TestARuleForAScriptsDeviceClassFollowsTheWidth(t *testing.T) {
	t.Parallel()
	files := filesOf(t, map[string]string{"/": `<!doctype html><meta name="viewport" content="width=device-width"><title>Device</title>
		<style>.is-phone h1::before { content: "Tap" } body:not(.is-phone) h1::after { content: "Click" }</style><h1>Here</h1>
		<script>document.body.classList.toggle("is-phone", innerWidth < 768)</script>`})
	css := strings.Join(strings.Fields(files["src/layer.css"]+files["src/theme.css"]), " ")
	wantCounts(t, css, map[string]int{`(width < 768px) { .is-phone h1::before`: 1, `(width >= 768px) { body h1::after`: 1})
	wantCounts(t, files["src/root.tsx"], map[string]int{`<body className="is-phone"`: 1})
}

func TestPlaceholdersKeepTheRulesOfWhatTheyRename(t *testing.T) {
	t.Parallel()
	blueprint := captured(t, map[string]string{"/": `<!doctype html><title>Names</title><style>#zorblax { font-weight: 700 } p[data-v-7ba5bd90] { font-style: italic }
		[data-tone=quuxish] { text-transform: uppercase } frobnitz-card p { text-align: center }</style>
		<p id="zorblax">One</p><p data-v-7ba5bd90>Two</p><p data-tone="quuxish">Three</p><frobnitz-card><p>Four</p></frobnitz-card>`})
	wantCounts(t, sourceOf(generate(t, blueprint, scaffold.Placeholder).files(), "src/pages/HomePage"), map[string]int{
		"font-bold": 1, "italic": 1, "uppercase": 1, "text-center": 1, "zorblax": 0, "quuxish": 0, "frobnitz": 0,
	})
}

func TestABackdropThatWasOnlySeenOpenStartsClosed(t *testing.T) {
	t.Parallel()
	files := filesOf(t, map[string]string{"/": `<!doctype html><meta name="viewport" content="width=device-width"><title>Drawer</title>
		<button aria-expanded="false">Menu</button><nav><a href="/">Home</a></nav>
		<script>document.querySelector("button").onclick = () => {
			document.querySelector("nav").className = "shown";
			document.body.insertAdjacentHTML("beforeend", '<div class="backdrop" data-state="open"></div>');
		}</script><style>.backdrop { position: fixed; inset: 0; background: #0008 } nav { position: relative; z-index: 1 }
		@media (width < 768px) { nav:not(.shown) { display: none } } @media (width >= 768px) { button { display: none } }
		@keyframes fade { from { opacity: 0 } } .backdrop[data-state=open] { animation: fade 1ms }</style>`})
	const opened = ` data-state="open"` // as an attribute, and not as a comment quotes it
	wantCounts(t, sourceOf(files, "src/components/")+sourceOf(files, "src/layouts/"), map[string]int{"bg-black/53": 1, "<DialogOverlay": 0, opened: 0})
}

func TestAFluidGapThatRecursIsAToken(t *testing.T) {
	t.Parallel()
	files := filesOf(t, map[string]string{"/": `<!doctype html><title>Gaps</title><style>:root { --wide: min(6.5rem, 8vw) }
		.hero { padding: var(--wide) } .story { margin-top: var(--wide) } .note { margin-top: min(1rem, 2vw) }</style>
		<div class="hero">One</div><div class="story">Two</div><div class="note">Three</div>`})
	wantCounts(t, sourceOf(files, "src/"), map[string]int{"8vw": 1, "p-fluid-md": 1, "mt-fluid-md": 1, "mt-[min(1rem,2vw)]": 1})
}

func TestAnInheritedGapStays(t *testing.T) {
	t.Parallel()
	files := filesOf(t, map[string]string{"/": `<!doctype html><title>Gaps</title><style>.menu { gap: 16px } .links { display: flex; gap: inherit }</style>
		<nav class="menu"><div class="links"><b>One</b><i>Two</i></div></nav>`})
	wantCounts(t, sourceOf(files, "src/"), map[string]int{"gap-4": 1, "gap-[inherit]": 1})
}
