package scaffold_test

import (
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/rebuild/scaffold"
)

const officeForm = `<form method=post><table>
	<tr><th>Name <span>必須</span><td><input name=person>
	<tr><th>Firm<td><input name=firm>
	<tr><th>Address <span>必須</span><td><input name=street> <input name=building>
	</table><label for=note>Note *</label><textarea id=note name=note></textarea><button>Send</button></form>`

// office is a site that was not kept up: its contact page lacks an item of the menu, and its list of news the newest item.
func office(w http.ResponseWriter, r *http.Request) {
	item := func(month int) string {
		return fmt.Sprintf(`<li><a href=/news/%d.html><time>2024.0%[1]d.01</time> <span>Notice number %[1]d</span></a>`, month)
	}
	logo, menu, main := "p", `<a href=/fees/>Fees</a>`, ""
	var month int
	_, _ = fmt.Sscanf(r.URL.Path, "/news/%d.html", &month)
	switch path := r.URL.Path; {
	case path == "/":
		logo, main = "h1", `<a href=/news/5.html>Read this</a><form role=search aria-label="Find a page"><input aria-label=Words></form>`
	case path == "/contact/":
		menu, main = "", officeForm
	case path == "/fees/":
		main = "<h2>Ten an hour</h2>"
	case path == "/news/":
		main = "<ul class=news>" + item(4) + item(3) + item(2) + item(1) + "</ul>"
	case month > 0:
		main = fmt.Sprintf(`<article><h1>Notice number %d</h1><time class=day>2024.0%[1]d.01</time><h2 id=why>Why %[1]d<a class=anchor href=#why>¶</a></h2>
			<p>The office is closed on day %[1]d, and opens again the next morning.</p><p>Please write to us before day %[1]d.</p></article>`, month)
	default:
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	fmt.Fprintf(w, `<!doctype html><title>Office</title><style>.anchor { visibility: hidden }</style><header class=masthead><%s class=logo>Office</%[1]s>
		<nav><a href=/>Home</a> <a href=/news/>News</a> <a href=/contact/>Contact</a> %s</nav></header><main>%s</main>`, logo, menu, main)
}

func TestASiteThatWasNotKeptUp(t *testing.T) {
	t.Parallel()
	site := harness.Serve(t, http.HandlerFunc(office))
	files := generate(t, extract(t, append(ownSite, site.URL, "--crawl-mode", "full_site")...), scaffold.Original).files()
	code := strings.Join(slices.Collect(maps.Values(files)), "")
	if headers := strings.Count(code, "<header"); headers != 1 {
		t.Errorf("the project has %d headers", headers)
	}
	if strings.Contains(code, "¶") || !strings.Contains(files["src/content/news/2.md"], "{#why}") {
		t.Errorf("a heading should keep its id and lose its sign:\n%s", files["src/content/news/2.md"])
	}
	if !strings.Contains(code, "news.map(") {
		t.Errorf("the list should show every entry:\n%s", files["src/pages/NewsPage.tsx"])
	}
	shape := files["src/api/shapes/inquiries.ts"]
	for name, want := range map[string]bool{"person": true, "firm": false, "street": true, "building": false, "note": true} {
		if regexp.MustCompile(name+`: .*\.min\(1\)`).MatchString(shape) != want {
			t.Errorf("%s should be required: %v\n%s", name, want, shape)
		}
	}
	if !strings.Contains(files["README.md"], "`Find a page`") {
		t.Errorf("the README does not name the search box that does nothing:\n%s", files["README.md"])
	}
}
