// Package pictures_test holds the screenshots and tokens of awkward pages to
// what a visitor sees. Each folder of testdata is a site.
package pictures_test

import (
	"cmp"
	"fmt"
	"image"
	"image/png"
	"mime"
	"net/http"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// folder serves a site of testdata, with no charset in its headers.
func folder(name string) http.Handler {
	files := harness.Files(path.Join("testdata", name))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		kind, _, _ := strings.Cut(mime.TypeByExtension(path.Ext(r.URL.Path)), ";")
		if strings.HasSuffix(r.URL.Path, "/") {
			kind = "text/html"
		}
		w.Header().Set("Content-Type", cmp.Or(kind, "application/json"))
		files.ServeHTTP(w, r)
	})
}

// files serves texts by their path.
type files map[string]string

func (f files) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	content, ok := f[r.URL.Path]
	if !ok {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", cmp.Or(mime.TypeByExtension(path.Ext(r.URL.Path)), "text/html; charset=utf-8"))
	_, _ = w.Write([]byte(content))
}

// The colours of the test pages.
const (
	brand  = "#0b6e4f"
	banner = "#ffe600"
)

var bands = []string{"#d62828", "#f77f00", "#3a86ff", "#8338ec"}

const (
	sentence = "<p>We rent small wooden boats by the hour, and every one comes with oars, a map of the lake and a dry bag.</p>"
	head     = `<!doctype html><html lang=en><meta name=viewport content="width=device-width"><title>Lake Boats</title>
		<style>body{margin:0;font:16px/1.5 Arial;color:#222;background:#fff} section{height:700px} h2{margin:0}
		.btn{display:inline-block;background:#0b6e4f;color:#fff;padding:12px 24px}</style>`
	hero = `<h1>Boats by the hour</h1>` + sentence + sentence + `<a class=btn href=/book>Book a boat</a>`
)

// sections are four bands of 700 px, each with the attributes.
func sections(attributes string) (html string) {
	for i, colour := range bands {
		html += fmt.Sprintf(`<section style="background:%s" %s><h2>Part %d</h2>%s</section>`, colour, attributes, i+1, sentence)
	}
	return html
}

func page(body string) files { return files{"/": head + body} }

// extraction is the output folder of one run.
type extraction struct {
	*blueprint.Blueprint
	t      *testing.T
	shell  *harness.Shell
	server *harness.Server
}

// extract also holds the ledger to the server's log.
func extract(t *testing.T, site http.Handler, flags ...string) extraction {
	t.Helper()
	server := harness.Serve(t, site)
	x := extractURL(t, server.URL, flags...)
	x.server = server
	lines, err := ledger.Read(x.shell.Path("out", ledger.File))
	if err != nil {
		t.Fatal(err)
	}
	var logged, served []string
	for _, line := range lines {
		if line.Event == ledger.Request && strings.HasPrefix(line.URL, server.URL) {
			logged = append(logged, line.Method+" "+line.URL)
		}
	}
	for _, hit := range server.Hits() {
		served = append(served, hit.Method+" "+server.URL+hit.URI)
	}
	if !slices.Equal(logged, served) {
		t.Errorf("the ledger has %q, and the server saw %q", logged, served)
	}
	return x
}

func extractURL(t *testing.T, url string, flags ...string) extraction {
	t.Helper()
	harness.Chromium(t)
	x := extraction{t: t, shell: harness.NewShell(t)}
	x.shell.Must("extract-blueprint", append([]string{url, "--out-dir", "out"}, flags...)...)
	var err error
	if x.Blueprint, err = harness.ReadBlueprint(x.shell.Path("out", "blueprint.json")); err != nil {
		t.Fatal(err)
	}
	return x
}

func (x extraction) read(name ...string) string {
	x.t.Helper()
	data, err := os.ReadFile(x.shell.Path("out", path.Join(name...)))
	if err != nil {
		x.t.Fatal(err)
	}
	return string(data)
}

func (x extraction) render() *snapshot.Render {
	x.t.Helper()
	render, err := snapshot.Open(x.shell.Path("out")).LatestRender(x.Screens[0].URL)
	if err != nil || render == nil {
		x.t.Fatalf("no render: %v", err)
	}
	return render
}

func (x extraction) picture(view string) image.Image {
	x.t.Helper()
	img, err := png.Decode(strings.NewReader(x.read("screens", x.Screens[0].ID, view+".png")))
	if err != nil {
		x.t.Fatal(err)
	}
	return img
}

// rows counts, for each colour, the rows of the picture in which it fills a tenth of the width.
func (x extraction) rows(view string) map[string]int {
	img, rows := x.picture(view), map[string]int{}
	const probes = 40
	for y := range img.Bounds().Dy() {
		row := map[string]int{}
		for i := range probes {
			r, g, b, _ := img.At(i*img.Bounds().Dx()/probes, y).RGBA()
			hex := fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
			if row[hex]++; row[hex] == probes/10 {
				rows[hex]++
			}
		}
	}
	return rows
}

// wantRows checks that each colour fills at least that many rows, on the desktop and on the phone.
func (x extraction) wantRows(least int, colours ...string) {
	x.t.Helper()
	for _, view := range []string{snapshot.Desktop, snapshot.Mobile} {
		rows := x.rows(view)
		for _, colour := range colours {
			if rows[colour] < least {
				x.t.Errorf("%s fills %d of the %s picture's %d rows, want %d", colour, rows[colour], view, x.picture(view).Bounds().Dy(), least)
			}
		}
	}
}

// wantShortfalls checks the reasons of the gaps that the browser gave the first screen's pictures.
func (x extraction) wantShortfalls(want ...string) {
	x.t.Helper()
	var got []string
	for _, r := range x.Records {
		fromBrowser := slices.ContainsFunc(x.render().Shortfalls, func(s snapshot.Shortfall) bool { return s.Reason == r.Reason })
		if r.Kind == blueprint.Gap && r.Reason != snapshot.StateUnopened && slices.Contains(x.Screens[0].Gaps, r.ID) && fromBrowser && !slices.Contains(got, r.Reason) {
			got = append(got, r.Reason)
		}
	}
	if !slices.Equal(got, want) {
		x.t.Errorf("the gaps are %q, want %q: %v", got, want, x.render().Shortfalls)
	}
}

// wantRoles takes pairs of a role and its colour, which is "" for none.
func (x extraction) wantRoles(theme string, pairs ...string) {
	x.t.Helper()
	roles := map[string]string{}
	for _, c := range x.DesignTokens.Palette {
		if c.Theme == theme {
			roles[c.Role] = strings.TrimSuffix(c.CanonicalHex8, "ff")
		}
	}
	for pair := range slices.Chunk(pairs, 2) {
		if roles[pair[0]] != pair[1] {
			x.t.Errorf("%s %s is %q, want %q", theme, pair[0], roles[pair[0]], pair[1])
		}
	}
}

func (x extraction) requests(prefix string) (n int) {
	for _, hit := range x.server.Hits() {
		if strings.HasPrefix(hit.URI, prefix) {
			n++
		}
	}
	return n
}

// undeclared serves one page, with no charset in its headers.
func undeclared(html string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		_, _ = w.Write([]byte(html))
	}
}
