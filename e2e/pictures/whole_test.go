package pictures_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

const (
	// inSight toggles a class by a scroll listener, as AOS does.
	inSight = `<script>onscroll = () => document.querySelectorAll("section").forEach((s) => {
		const box = s.getBoundingClientRect(); s.classList.toggle("in", box.top < innerHeight && box.bottom > 0) })</script>`
	// windowed mounts a band only while it is in the window, as a virtual list does.
	windowed = `<script>const slots = [...document.querySelectorAll("section")].map((s) => {
			const slot = Object.assign(document.createElement("div"), {style: "height:700px"}); s.replaceWith(slot); return [slot, s] });
		(onscroll = onresize = () => slots.forEach(([slot, s]) => { const box = slot.getBoundingClientRect();
			if (box.top > innerHeight || box.bottom < 0) s.remove(); else if (!s.isConnected) slot.append(s) }))()</script>`
)

func TestEverySectionIsInThePicture(t *testing.T) {
	t.Parallel()
	all := hero + sections("")
	for name, site := range map[string]http.Handler{
		"content-visibility":  folder("content-visibility"),
		"reveal-reverses":     folder("reveal-reverses"),
		"unmount-offscreen":   folder("unmount-offscreen"),
		"transform-scroller":  folder("transform-scroller"),
		"consent-scroll-lock": folder("consent-scroll-lock"),
		"a scroller in a closed shadow root": page(`<div id=app></div><script>app.attachShadow({mode: "closed"}).innerHTML = ` +
			"`<style>section{height:700px}</style><div style='height:100vh;overflow:auto'>" + all + "</div>`</script>"),
		"a fixed shell with a sidebar": page(`<div style="position:fixed;inset:0;display:flex"><nav style="width:15%;background:#123456">Menu</nav>
			<div style="flex:1;display:flex;flex-direction:column"><header>Top</header><main style="flex:1;overflow:auto">` + all + `</main></div></div>`),
		"a scroll listener that hides again": page(`<style>section:not(.in){opacity:0;transform:scale(.5)} section{transition:1s}</style>` + all + inSight),
		"a virtual list":                     page(all + windowed),
		"a reveal whose script is missing":   page(`<style>[data-aos]{opacity:0;transform:translateY(80px)}</style>` + hero + sections("data-aos") + `<script src=/aos.js></script>`),
		"a body hidden for a blocked script": page(`<style>body{display:none}</style>` + all),
		"animations on the scroll timeline":  page(`<style>@keyframes in{from{opacity:0}} section{animation:in linear both;animation-timeline:view()}</style>` + all),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			x := extract(t, site, "--own-site")
			x.wantRows(650, bands...)
			x.wantShortfalls()
		})
	}
}

// These pages have four sections of 780 px, of which two are tinted.
func TestAHiddenOrPinnedPageIsWhole(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"anti-flicker", "smooth-scroll", "consent-blur"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			x := extract(t, folder(name), "--own-site")
			x.wantRows(2*780, "#ccddee", "#ffffff")
			x.wantShortfalls()
			if height := x.picture(snapshot.Desktop).Bounds().Dy(); height != 4*780 {
				t.Errorf("the picture is %d px high", height)
			}
		})
	}
}

func TestAHeroKeepsTheWindowsHeight(t *testing.T) {
	t.Parallel()
	for name, site := range map[string]http.Handler{
		"body-scroller-vh": folder("body-scroller-vh"),
		"in percent":       page(`<main style="height:100vh;overflow:auto"><div style="height:100%;background:#e0f2ec">` + hero + `</div>` + sections("") + `</main>`),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			x := extract(t, site, "--own-site")
			x.wantRows(650, bands...)
			if rows := x.rows(snapshot.Desktop)["#e0f2ec"]; rows < 900 || rows > 901 {
				t.Errorf("the hero is %d px high", rows)
			}
		})
	}
}

// What is hidden by design stays so, and is no gap.
func TestClosedThingsStayClosed(t *testing.T) {
	t.Parallel()
	closed := `background:` + banner + `;height:300px`
	x := extract(t, page(`<div style="position:relative;height:100vh;overflow:hidden">`+hero+`
		<div style="display:grid"><div style="grid-area:1/1;height:300px">`+sentence+`</div><div style="grid-area:1/1;opacity:0;`+closed+`">`+sentence+`</div></div>
		<ul style="position:absolute;top:0;visibility:hidden;`+closed+`"><li>`+sentence+`</ul>
		<div style="position:absolute;top:100%;`+closed+`">`+sentence+`</div></div>`), "--own-site")
	if rows, height := x.rows(snapshot.Desktop)[banner], x.picture(snapshot.Desktop).Bounds().Dy(); rows > 0 || height > 950 {
		t.Errorf("the picture is %d px high, with %d rows of what is closed", height, rows)
	}
	x.wantShortfalls()
}

func TestAPictureThatStaysWrongGetsAGap(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		site files
		gap  string
	}{
		"blank":                              {page(`<div id=app></div><script>throw 1</script>`), snapshot.PictureIncomplete},
		"covered":                            {page(`<style>main{position:relative} main::after{content:"";position:absolute;inset:200px 0 0;background:#fff}</style><main>` + hero + sections("")), snapshot.PictureIncomplete},
		"a virtual list under a hero in vh":  {page(`<div style="height:100vh">` + hero + `</div>` + sections("") + windowed), snapshot.PictureIncomplete},
		"a loading screen that never leaves": {page(hero + `<div style="position:fixed;inset:0;z-index:9;background:#fff">Loading</div>`), snapshot.StillBusy},
		"a page in a frame":                  {files{"/": head + `<iframe src=/inner style="width:100%;height:98vh;border:0"></iframe>`, "/inner": head + hero + sections("")}, snapshot.InnerScroll},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			extract(t, c.site, "--own-site").wantShortfalls(c.gap)
		})
	}
}

func TestOurPausesDoNotBreakThePage(t *testing.T) {
	t.Parallel()
	x := extract(t, folder("impatient-api"))
	if text := x.read("blueprint.json"); !strings.Contains(text, "Our products") || strings.Contains(text, "Something went wrong") {
		t.Error("the blueprint is of the error screen")
	}
	if n := x.requests("/api/products"); n != 1 {
		t.Errorf("the API was called %d times", n)
	}
}

func TestAStubLeadsToItsPage(t *testing.T) {
	t.Parallel()
	script := files{"/": `<title>Redirecting</title><p>One moment<script>setTimeout(() => location = "/start", 5000)</script>`, "/start": head + hero}
	for name, site := range map[string]http.Handler{
		"meta-refresh-delay": folder("meta-refresh-delay"),
		"a script":           script,
		"a header": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.URL.Path != "/" {
				script.ServeHTTP(w, r)
				return
			}
			w.Header().Set("Refresh", "5; URL=/start")
			_, _ = w.Write([]byte("<title>Redirecting</title>"))
		}),
		"a page that ends an idle session is no stub": files{"/": head + `<meta http-equiv=refresh content="900;url=/idle">` + hero, "/idle": "<title>Idle</title>"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if title := extract(t, site, "--own-site").Screens[0].Title; title != "Lake Boats" {
				t.Errorf("the title is %q", title)
			}
		})
	}
}

func TestTwoVisitsGiveTheSamePicture(t *testing.T) {
	t.Parallel()
	site := page(hero + `<style>@keyframes turn{to{rotate:1turn}}</style><div style="width:99px;animation:turn 1s infinite">Spinner</div><p id=slide>0</p><p id=dice></p>
		<script>setInterval(() => slide.textContent++, 2000); dice.textContent = Math.random()</script>`)
	first, second := extract(t, site, "--own-site").render(), extract(t, site, "--own-site").render()
	for i, view := range first.Views {
		if view.Screenshot != second.Views[i].Screenshot {
			t.Errorf("the %s pictures differ", view.Name)
		}
	}
}

// Views load side by side, and each request must find its own tab.
func TestWorkersAndFramesAreAnswered(t *testing.T) {
	t.Parallel()
	x := extract(t, files{
		"/": head + hero + `<script>const band = (colour) => document.body.insertAdjacentHTML("beforeend", '<section style="background:' + colour + '">Band</section>');
			setInterval(() => document.body.toggleAttribute("data-busy", document.querySelectorAll("section").length < 3 && !document.body.hasAttribute("data-busy")), 30);
			onmessage = new Worker("/worker.js").onmessage = new SharedWorker("/shared.js").port.onmessage = (e) => band(e.data)</script><iframe src=/frame></iframe>`,
		"/worker.js": `fetch("/a.txt").then((r) => r.text()).then(postMessage)`,
		"/shared.js": `onconnect = (e) => fetch("/b.txt").then((r) => r.text()).then((text) => e.ports[0].postMessage(text))`,
		"/frame":     `<script>fetch("/c.txt").then((r) => r.text()).then((text) => top.postMessage(text))</script>`,
		"/a.txt":     bands[0], "/b.txt": bands[1], "/c.txt": bands[2],
	}, "--own-site")
	x.wantRows(650, bands[:3]...)
}

// A chart ends as it would for a visitor, whether it follows the clock or counts its frames, beside one that never ends.
func TestAnimationsAreRunToTheirEnd(t *testing.T) {
	t.Parallel()
	x := extract(t, page(hero+strings.Repeat(`<canvas width=390 height=700 style="display:block"></canvas>`, 3)+`<script>
		const chart = (i, colour, share) => { const pen = document.querySelectorAll("canvas")[i].getContext("2d"); let frame = 0;
			(function draw() { const done = share(frame++); pen.clearRect(0, 0, 390, 700); pen.fillStyle = colour; pen.fillRect(0, 0, 390, 700 * done);
				if (done < 1) requestAnimationFrame(draw) })() };
		const start = Date.now();
		chart(0, "`+bands[0]+`", () => (Date.now() - start) / 4000); chart(1, "`+bands[1]+`", (frame) => frame / 60); chart(2, "#ccc", (frame) => frame % 9 / 9)</script>`), "--own-site")
	x.wantRows(700, bands[:2]...)
	x.wantShortfalls()
}

func TestACounterThatScrollingStartsReachesItsEnd(t *testing.T) {
	t.Parallel()
	x := extract(t, page(hero+sections("")+`<p id=count>0</p><script>
		const step = () => { if (++count.textContent < 80) setTimeout(step, 120) };
		const watcher = new IntersectionObserver(([{ isIntersecting }]) => isIntersecting && (watcher.disconnect(), step()));
		watcher.observe(count)</script>`), "--own-site")
	if outline := x.read("screens", x.Screens[0].ID, "outline.md"); !strings.Contains(outline, `"80"`) {
		t.Errorf("the counter has not reached 80:\n%s", outline)
	}
}

// The intro's timer is set when the loop has had all the time that a page gets at first.
func TestAnIntroEndsBesideALoopWithoutEnd(t *testing.T) {
	t.Parallel()
	x := extract(t, page(hero+sections("")+`<i id=arrow>↓</i><div id=splash style="position:fixed;inset:0;z-index:9;background:#000"></div><script>
		const start = Date.now(); let timer, begun = Infinity;
		(function draw() {
			arrow.style.marginLeft = Date.now() % 97 + "px";
			if (Date.now() - start > 5000) timer ??= setTimeout(() => begun = Date.now(), 1);
			if (Date.now() - begun > 4000) window.splash?.remove();
			requestAnimationFrame(draw) })()</script>`), "--own-site")
	x.wantShortfalls()
}

// Neither a resize listener nor a media query's must hear of the screenshot.
func TestTheScreenshotDoesNotDisturbThePage(t *testing.T) {
	t.Parallel()
	x := extract(t, page(hero+sections("")+`<div style="width:600px">Wider than a phone</div><script>const fold = () => document.querySelector("section")?.remove();
		matchMedia("(max-width: 200px)").onchange = matchMedia("(max-height: 2000px)").onchange = fold</script>`), "--own-site")
	x.wantRows(650, bands...)
	if width := x.picture(snapshot.Mobile).Bounds().Dx(); width != 600 {
		t.Errorf("the phone's picture is %d px wide", width)
	}
	x.wantShortfalls()
}
