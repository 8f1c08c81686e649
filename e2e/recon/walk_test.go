package recon_test

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"image/png"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/extract-system-blueprint/esb/e2e/harness"
)

func links(paths ...string) (html string) {
	for _, path := range paths {
		html += fmt.Sprintf(`<a href="%s">%[1]s</a> `, path)
	}
	return html
}

func TestTheWalkIsOrderedAndRepeatable(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t, harness.Pages(map[string]string{
		"/": "<title>A | B</title><button aria-label='x | y&#10;z \\| <b>' data-testid='a|b'>x</button>" +
			links("/wizard", "/about-us", "/posts/first-post", "/posts/second-post", "/posts/third-post", "#top", "#/inbox", "/gone", "/report.pdf"),
		"/wizard": links("/wizard/next"), "/wizard/next": "last", "/about-us": "<h1>ページが見つかりません</h1>", "/unlinked": "seed",
		"/posts/first-post": "1", "/posts/second-post": "2", "/posts/third-post": "3",
	}))
	sh := harness.NewShell(t)
	if err := os.WriteFile(sh.Path("routes.txt"), []byte("\ufeff# mine\r\n/unlinked\r\n\r\n/posts/:slug\r\n/logout\r\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	first := recon(t, sh, 0, server.URL, "--own-site", "--routes", "routes.txt")
	want := []string{"/", "/unlinked", "/wizard", "/wizard/next", "/about-us", "/posts/first-post", "/#/inbox", "/posts/second-post"}
	if diff := cmp.Diff(want, first.paths()); diff != "" {
		t.Error(diff)
	}
	if routes := first.Workflow.Routes; len(routes) != 1 || routes[0].Pattern != "/posts/[slug]" {
		t.Errorf("patterns: %v", routes)
	}
	first.wantListed(first.Unvisited, "/gone", "404", "/report.pdf", "not-a-page", "third-post", "same pattern", "/posts/:slug", "needs a value")
	first.wantListed(first.Skipped, "/logout", "logs out")
	first.wantText("nothing was found on P-005")

	var lines []string
	for _, p := range first.Pages {
		lines = append(lines, fmt.Sprintf("%s\t%d\n", p.URL, len(p.Elements)))
		data, _ := os.ReadFile(sh.Path(outDir, p.Screenshot))
		if _, err := png.DecodeConfig(bytes.NewReader(data)); err != nil {
			t.Errorf("%s: %v", p.Screenshot, err)
		}
	}
	slices.Sort(lines)
	if hash := fmt.Sprintf("%x", sha256.Sum256([]byte(strings.Join(lines, ""))))[:8]; hash != first.Hash {
		t.Errorf("hash %s, want %s", first.Hash, hash)
	}

	var html bytes.Buffer
	if err := goldmark.New(goldmark.WithExtensions(extension.Table)).Convert([]byte(first.markdown), &html); err != nil {
		t.Fatal(err)
	}
	for _, cells := range []string{"<td>A | B</td>\n<td>-</td>\n<td>0</td>", "<td>&quot;x | y z \\| &lt;b&gt;&quot;</td>\n<td>-</td>\n<td>a|b</td>"} {
		if !strings.Contains(html.String(), cells) {
			t.Errorf("the tables lack %q:\n%s", cells, first.markdown)
		}
	}

	second := recon(t, sh, 0, server.URL, "--own-site", "--routes", "routes.txt")
	second.GeneratedAt = first.GeneratedAt
	if diff := cmp.Diff(first.Map, second.Map); diff != "" {
		t.Errorf("a second run differs:\n%s", diff)
	}
}

func TestSomeoneElsesSiteIsOnlyReadAndAtItsPace(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t, harness.Pages(map[string]string{
		"/robots.txt": "User-agent: *\nDisallow: /private\n",
		"/":           links("/private", "/open") + `<form method=post><input name=title><button>Add</button></form><script>fetch("/search", {method: "POST"})</script>`,
		"/open":       "open",
	}))
	o := recon(t, harness.NewShell(t), 0, server.URL)
	var got []string
	hits := server.Hits()
	for _, hit := range hits {
		got = append(got, hit.Method+" "+hit.URI)
	}
	if !slices.Equal(got, []string{"GET /robots.txt", "GET /", "GET /open"}) || hits[2].Start.Sub(hits[1].End).Seconds() < 2 {
		t.Errorf("the server got %q", got)
	}
	o.wantListed(o.Unvisited, "/private", "robots.txt")
	o.wantText("nothing is submitted or clicked")
}

// BenchmarkTwentyPages times a whole run over pages with a menu, a table, a form and a stylesheet.
func BenchmarkTwentyPages(b *testing.B) {
	var paths []string
	for name := 'a'; name < 'a'+19; name++ {
		paths = append(paths, "/"+string(name))
	}
	page := "<style>td { border: 1px solid }</style><nav>" + links(paths...) + "</nav><form><input name=q><button>Search</button></form><table>" +
		strings.Repeat("<tr><td>Name<td><input type=checkbox aria-label=Select><td><button>Open</button>", 50) + "</table>"
	pages := map[string]string{"/": page}
	for _, path := range paths {
		pages[path] = "<h1>" + path + "</h1>" + page
	}
	benchmark(b, harness.Serve(b, harness.Pages(pages)).URL)
}

// BenchmarkTwentyRealPages does the same on Python's documentation.
func BenchmarkTwentyRealPages(b *testing.B) {
	_, entry := harness.RealSite(b, "pydoc")
	benchmark(b, entry)
}

func benchmark(b *testing.B, entry string) {
	harness.Bin(b, "site-recon")
	for b.Loop() {
		if o := recon(b, harness.NewShell(b), 0, entry, "--own-site"); len(o.Pages) != 20 {
			b.Fatalf("%d pages", len(o.Pages))
		}
	}
}

func TestAnInterruptedRunWritesWhatItSaw(t *testing.T) {
	t.Parallel()
	harness.Chromium(t)
	reached, sh := make(chan struct{}), harness.NewShell(t)
	server := harness.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/slow" {
			close(reached)
			<-r.Context().Done()
		}
		fmt.Fprint(w, "<html>"+links("/slow"))
	}))
	cmd := sh.Command("site-recon", server.URL, "--own-site")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		<-reached
		_ = cmd.Process.Signal(os.Interrupt)
	}()
	_ = cmd.Wait()
	text, _ := os.ReadFile(sh.Path(outDir, "01_recon_data.md"))
	for _, want := range []string{"**Status**: stopped. the run was interrupted", "| P-001 | /slow | the run ended early |"} {
		if cmd.ProcessState.ExitCode() != 1 || !strings.Contains(string(text), want) {
			t.Errorf("exit %d, and the map lacks %q:\n%s", cmd.ProcessState.ExitCode(), want, text)
		}
	}
}

func TestAScreenshotShowsNoSecret(t *testing.T) {
	t.Parallel()
	const token = "WM8WM8WM8WM8"
	server := harness.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		http.SetCookie(w, &http.Cookie{Name: "S", Value: token})
		fmt.Fprint(w, `<html><b style="font-size: 60px; color: blue">WM9</b> <b style="font-size: 60px; color: red">`+token+`</b>`)
	}))
	o := recon(t, harness.NewShell(t), 0, server.URL, "--own-site")
	data, _ := os.ReadFile(o.shell.Path(outDir, o.Pages[0].Screenshot))
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	var red, blue bool
	for y := range 100 {
		for x := range picture.Bounds().Dx() {
			r, g, b, _ := picture.At(x, y).RGBA()
			red, blue = red || r == 0xffff && g+b == 0, blue || b == 0xffff && r+g == 0
		}
	}
	if red || !blue {
		t.Errorf("the secret shows: %v; other text shows: %v", red, blue)
	}
	o.wantNoTrace(token)
}

func TestAScreenshotEndsAfterThreeScreens(t *testing.T) {
	t.Parallel()
	server := harness.Serve(t, harness.Pages(map[string]string{
		"/":       `<div style="height: 90000px"></div><button>Far below</button>` + links("/tall"),
		"/tall":   `<div style="height: 9000px"></div>` + links("/window"),
		"/window": "fits",
	}))
	o := recon(t, harness.NewShell(t), 0, server.URL, "--own-site")
	for i, want := range []int{2700, 2700, 900} {
		data, _ := os.ReadFile(o.shell.Path(outDir, o.Pages[i].Screenshot))
		if size, err := png.DecodeConfig(bytes.NewReader(data)); err != nil || size.Height != want {
			t.Errorf("%s: height %d, %v", o.Pages[i].Path, size.Height, err)
		}
	}
	o.wantText(`| button | "Far below" |`)
}
