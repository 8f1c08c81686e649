package scaffold_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/rebuild/react"
	"github.com/extract-system-blueprint/esb/internal/rebuild/scaffold"
)

// notes is more than the compiler samples of a rule for running text.
const notes = 45

// festival is a staging copy of a site. A script draws each event from its query, and its server answers /rules and /rules.html.
func festival(w http.ResponseWriter, r *http.Request) {
	var main string
	var note int
	_, _ = fmt.Sscanf(r.URL.Path, "/notes/%d.html", &note)
	switch path := r.URL.Path; {
	case path == "/":
		main = `<a href="/event/?id=1">First</a> <a href="/event/?id=2">Second</a> <a href=/rules>Rules</a> <a href=/rules.html>The rules</a>
			<a href=https://festival.example/rules.html>Published rules</a> <a href=https://festival.example/shop/>Shop</a> <a href=/gone>Gone</a>
			<a href=https://festival.example/map.html>Map</a>`
		for i := range notes {
			main += fmt.Sprintf(` <a href=/notes/%d.html>Note %[1]d</a>`, i+1)
		}
	case path == "/event/":
		main = `<a href=/>Home</a><h1></h1><script>document.querySelector("h1").textContent = ["", "Brass band", "Lantern walk"][new URLSearchParams(location.search).get("id")]</script>`
	case path == "/rules" || path == "/rules.html":
		main = "<h1>No dogs</h1><form method=post action=https://forms.example/ask><input name=question></form>"
	case path == "/map.html":
		main = "<h2>By the river</h2>"
	case note > 0:
		main = fmt.Sprintf(`<div class=sheet><article><h1>Note %d</h1><p>The gates open at %[1]d minutes past nine.</p><p>They close at %[1]d minutes past five.</p></article></div>`, note)
		stalls := []string{"Dumplings", "Pancakes", "Lemonade"}
		if note%20 == 0 {
			stalls = []string{"Noodles", "Apples"}
		}
		main += "<aside><ul>"
		for _, stall := range stalls {
			main += fmt.Sprintf("<li><b>%s</b><i>From %d yen</i></li>", stall, 100*len(stall))
		}
		main += "</ul></aside>"
	default:
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	fmt.Fprintf(w, `<!doctype html><title>Festival</title><meta name=robots content=noindex><link rel=canonical href=https://festival.example/><style>.sheet p + p { color: teal }</style><main>%s</main>`, main)
}

func TestEachPageIsThereOnceAndAsItself(t *testing.T) {
	t.Parallel()
	site := harness.Serve(t, http.HandlerFunc(festival))
	files := generate(t, extract(t, append(ownSite, site.URL, "--crawl-mode", "full_site", "--max-pages", "60")...), scaffold.Original).files()
	holding := func(text string) (count int) {
		for name, source := range files {
			if strings.HasPrefix(name, "src/") && strings.Contains(source, text) {
				count++
			}
		}
		return count
	}
	for text, want := range map[string]int{
		"By the river": 1, "festival.example/map": 0, "Brass band": 1, "Lantern walk": 1, "No dogs": 1, "Dumplings": 1, "Noodles": 2, "festival.example/rules": 0, "https://festival.example/shop/": 1, `className="sheet"`: 1,
	} {
		if got := holding(text); got != want {
			t.Errorf("%q is in %d files, want %d", text, got, want)
		}
	}
	for _, want := range []string{"type to `forms.example`", "Search engines are told to leave out", "no page for: 1, such as `/gone`"} {
		if !strings.Contains(files["README.md"], want) {
			t.Errorf("the README does not say %q", want)
		}
	}
	for i := range notes {
		if name := fmt.Sprintf("src/content/notes/%d.md", i+1); files[name] == "" {
			t.Errorf("there is no %s", name)
		}
	}
}

func TestAnOldAddressWithAQueryLeadsToItsPage(t *testing.T) {
	t.Parallel()
	site := harness.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		page := map[string]string{
			"/":              `<a href="/item.php?id=1">Kettle</a> <a href="/item.php?id=2">Teapot</a>`,
			"/item.php?id=1": "<h1>Kettle</h1><p>It holds two litres.</p>", "/item.php?id=2": "<h2>Teapot</h2><table><tr><td>Made of clay</table>",
		}[r.URL.RequestURI()]
		if page == "" {
			http.NotFound(w, r)
			return
		}
		fmt.Fprint(w, "<!doctype html><title>Shop</title>"+page)
	}))
	blueprint := extract(t, append(ownSite, site.URL, "--crawl-mode", "full_site")...)
	p := generate(t, blueprint, scaffold.Original).build()
	page, err := os.ReadFile(filepath.Join(p.dir, "dist", "item.php", "index.html"))
	if want := `{"?id=1":"/item/id-1","?id=2":"/item/id-2"}[location.search]`; err != nil || !strings.Contains(string(page), want) {
		t.Errorf("the old address has %q (%v)", page, err)
	}
}

func TestAFrontPageThatWasNotCapturedIsAStubInNext(t *testing.T) {
	t.Parallel()
	site := harness.Serve(t, http.HandlerFunc(festival))
	options := scaffold.Options{Blueprint: extract(t, append(ownSite, site.URL+"/event/?id=1")...), Content: scaffold.Original, Framework: react.Next}
	p, err := scaffold.Generate(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	if p.Files["src/app/[[...path]]/page.tsx"] == nil {
		t.Error("no route serves the stub at /")
	}
	wantCounts(t, string(p.Files["src/site.ts"]), map[string]int{`"/":`: 0})
}
