package pictures_test

import (
	"net/http"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const darkRules = ` body{background:#111827;color:#f3f4f6}</style>`

func TestADarkThemeIsTurnedOn(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		site http.Handler
		want snapshot.ThemeSwitch
	}{
		"dark-class": {folder("dark-class"), snapshot.ThemeSwitch{By: snapshot.ByControl, Element: "html", Class: "dark"}},
		"a link that would reload": {page(`<style>[data-bs-theme=dark]` + darkRules + hero + `<a href="?theme=dark">☾</a>`),
			snapshot.ThemeSwitch{By: snapshot.ByRoot, Element: "html", Attribute: "data-bs-theme", Value: "dark"}},
		"a control that saves its choice": {page(`<style>html:has(.night)` + darkRules + hero +
			`<button class=theme-toggle onclick="fetch('/save', {method: 'POST'}); document.body.className = 'night'"></button>`),
			snapshot.ThemeSwitch{By: snapshot.ByControl, Element: "body", Class: "night"}},
		"a linked sheet that follows the preference": {
			files{"/": head + `<link rel=stylesheet href=/a.css>` + hero, "/a.css": `@media (prefers-color-scheme: dark) { body { background: #111827; color: #f3f4f6 } }`},
			snapshot.ThemeSwitch{By: snapshot.ByPreference}},
		"a script that follows the preference": {page(`<style>[data-mode=dim]` + darkRules + hero +
			`<script>if (matchMedia("(prefers-color-scheme: dark)").matches) document.documentElement.dataset.mode = "dim"</script>`),
			snapshot.ThemeSwitch{By: snapshot.ByPreference, Element: "html", Attribute: "data-mode", Value: "dim"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			x := extract(t, c.site, "--own-site")
			dark := x.render().View(snapshot.Dark)
			if dark == nil || *dark.Theme != c.want {
				t.Fatalf("the dark view is %+v", dark)
			}
			x.wantRoles(blueprint.Dark, "background", "#111827")
			x.wantRoles(blueprint.Light, "background", "#ffffff")
			x.wantShortfalls()
			if n := len(x.server.Hits()); x.requests("/save")+x.requests("/?") > 0 {
				t.Errorf("the switch reached the server, among %d requests", n)
			}
		})
	}
}

func TestADarkThemeIsNotMadeUp(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		body string
		gaps []string
	}{
		"a framework's unused rules": {`<style>:root{color-scheme:light} [data-bs-theme=dark]` + darkRules + hero + `<button class="theme-btn dark dark:hidden" data-bs-theme=dark>ダークブラウン</button>`, nil},
		"a theme that needs the network": {hero + `<button onclick="document.head.insertAdjacentHTML('beforeend', '<link rel=stylesheet href=/dark.css>')">Dark mode</button>`,
			[]string{snapshot.ThemeNotShown}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			x := extract(t, page(c.body), "--own-site")
			if x.render().View(snapshot.Dark) != nil || x.requests("/dark.css") > 0 {
				t.Error("there is a dark view, or its sheet was fetched")
			}
			x.wantShortfalls(c.gaps...)
		})
	}
}
