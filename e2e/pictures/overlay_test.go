package pictures_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const bar = `position:fixed;left:0;right:0;bottom:0;height:200px;background:` + banner

func answerButton(label string) string {
	return `<button style="background:#f0a;color:#fff;padding:16px 60px" onclick="fetch('/answered')">` + label + `</button>`
}

// wantUncovered checks that exactly one overlay was recorded, and that it left no trace.
func (x extraction) wantUncovered(kind snapshot.OverlayKind) {
	x.t.Helper()
	if overlays := x.render().Overlays; len(overlays) != 1 || overlays[0].Kind != kind || overlays[0].Text == "" {
		x.t.Errorf("the overlays are %+v", overlays)
	}
	for _, view := range []string{snapshot.Desktop, snapshot.Mobile} {
		if rows := x.rows(view); rows[banner] > 0 || rows["#ffffff"] < 100 || isDimmed(rows) {
			x.t.Errorf("the %s picture is covered: %v", view, rows)
		}
	}
	x.wantRoles(blueprint.Light, "primary", brand)
	x.wantShortfalls()
	if x.requests("/answered") > 0 {
		x.t.Error("the overlay was answered")
	}
	if x.reportsConsent() != (kind == snapshot.ConsentOverlay) {
		x.t.Errorf("a consent banner is reported: %v", x.reportsConsent())
	}
}

// isDimmed tells a picture of these light pages that a backdrop has darkened.
func isDimmed(rows map[string]int) bool {
	for colour, count := range rows {
		if count > 100 && max(colour[1], colour[3], colour[5]) < '4' {
			return true
		}
	}
	return false
}

func (x extraction) reportsConsent() bool {
	for _, r := range x.Records {
		if r.Method == "consent-banner" && strings.Contains(string(r.Value), "selector") {
			return true
		}
	}
	return false
}

func TestConsentIsRecordedAndHidden(t *testing.T) {
	t.Parallel()
	vendor := harness.Serve(t, files{"/": `<body style="background:` + banner + `"><p>Wir verwenden Cookies.</p>` + answerButton("Alle akzeptieren")})
	for name, site := range map[string]http.Handler{
		"consent-many-links":        folder("consent-many-links"),
		"consent-shadow-fixed-host": folder("consent-shadow-fixed-host"),
		"consent-italian":           folder("consent-italian"),
		"consent-backdrop":          folder("consent-backdrop"),
		"in Finnish":                page(hero + `<div style="` + bar + `">Tämä sivusto käyttää evästeitä.` + answerButton("Selvä") + `</div>`),
		"in another origin's frame": page(hero + `<iframe src="` + vendor.URL + `" style="width:100%;` + bar + `"></iframe>`),
		"in the flow":               page(`<div class=cookie-banner style="background:` + banner + `"><p>We use some essential cookies.</p>` + answerButton("Accept") + `</div>` + hero),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			extract(t, site, "--own-site").wantUncovered(snapshot.ConsentOverlay)
		})
	}
}

func TestADialogThatOpensUnaskedIsSetAside(t *testing.T) {
	t.Parallel()
	for name, site := range map[string]http.Handler{
		"newsletter-modal": folder("newsletter-modal"),
		"a modal dialog":   page(hero + `<dialog id=d onclose="fetch('/answered')" style="background:` + banner + `">Are you over 18?` + answerButton("Yes") + `</dialog><script>d.showModal()</script>`),
		"with no role": page(hero + `<div style="position:fixed;inset:0;background:#0009"></div>
			<div style="position:fixed;inset:30%;background:` + banner + `">セール開催中` + answerButton("見る") + `</div>`),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			x := extract(t, site, "--own-site")
			x.wantUncovered(snapshot.DialogOverlay)
			dom, err := snapshot.Open(x.shell.Path("out")).Body(x.render().DOM)
			if err != nil || !strings.Contains(string(dom), `data-esb-overlay="dialog"`) {
				t.Errorf("the dialog is not marked in the DOM: %v", err)
			}
		})
	}
}

func TestThePagesOwnPartsStay(t *testing.T) {
	t.Parallel()
	for name, site := range map[string]http.Handler{
		"consent-false-hit": folder("consent-false-hit"),
		"an offer, a footer and a background": page(`<div style="position:fixed;inset:0;z-index:-1;background:#eef"></div>` + hero +
			`<div style="` + bar + `">Free cookies with your first order` + answerButton("Close") + `</div>
			<footer style="position:fixed;bottom:0">© Lake Boats <a href=/privacy>Privacy</a> <a href=/cookies>Cookie settings</a></footer>`),
		"an app over its text for search engines": page(hero + `<div style="position:fixed;inset:0;z-index:1;background:` + banner + `"><canvas style="width:100%;height:90%"></canvas>Map</div>`),
		"a dialog with nothing beneath":           page(`<div role=dialog style="position:fixed;inset:20%;background:` + banner + `">` + hero + `</div>`),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			x := extract(t, site, "--own-site")
			if overlays := x.render().Overlays; len(overlays) > 0 || x.rows(snapshot.Desktop)[banner] < 100 {
				t.Errorf("a part of the page is gone; the overlays are %+v", overlays)
			}
		})
	}
}
