package scaffold_test

import (
	"fmt"
	"strings"
	"testing"
)

func TestAShellThatDiffersALittleStandsOnce(t *testing.T) {
	t.Parallel()
	page := func(modifier, year, content string) string {
		return `<!doctype html><title>Mill</title><style>.top { background: #fff; padding: 8px } .top__logo { color: #123 } .top__note { color: #456 }
			.top--clear { background: none } .top--clear .top__logo, .top--clear .top__note { color: #fff }</style>
			<a href="#main">Skip</a><div id="page"><header class="top ` + modifier + `"><div><a class="top__logo" href="/"><b>Mill</b></a><p class="top__note"><i>Since long ago</i></p></div>
			<nav><ul><li><a href="/about">About</a><li><a href="/contact">Contact</a></ul></nav><div><p>Call us</p><button>Now</button></div></header>
			<main id="main">` + content + `</main><footer><p>Copyright ` + year + `</p></footer></div><p><a href="#">To the top</a></p>`
	}
	files := filesOf(t, map[string]string{
		"/":        page("top--clear", "2021", "<h1>Welcome</h1><p>Fresh flour, ground on stones, every day of the week.</p>"),
		"/about":   page("", "2020", "<h2>About</h2><ul><li>One<li>Two</ul>"),
		"/contact": page("", "2020", "<table><tr><th>Street<td>Mill Lane</table>"),
	}, "--crawl-mode", "full_site")
	wantCounts(t, sourceOf(files, "src/"), map[string]int{"Since long ago": 1, "To the top": 1, ".top--clear .top__logo": 1, `="top--clear"`: 1})
}

func TestALongWrapperBecomesAComponent(t *testing.T) {
	t.Parallel()
	const card = `<div style="margin: 16px; padding: 24px; border: 1px solid #ccc; border-radius: 8px; background: #eef; max-width: 640px; overflow: hidden; font-weight: 700">`
	files := filesOf(t, map[string]string{"/": `<!doctype html><title>Cards</title><main><h1>Cards</h1>` + card + `<h2>One</h2></div><hr>` +
		card + `<ul><li>Two</ul></div><p>And</p>` + card + `<table><tr><td>Three</table></div></main>`})
	wantCounts(t, sourceOf(files, "src/"), map[string]int{"overflow-hidden": 1, "<Card>": 3})
}

func TestChosenEntriesAreListedByTheirPaths(t *testing.T) {
	t.Parallel()
	names := []string{"Oolong", "Sencha", "Matcha", "Hojicha", "Bancha"}
	card := func(i int) string {
		return fmt.Sprintf(`<li><a href="/news/%d"><h3>%s</h3><p>Only %d0 tins</p></a>`, i, names[i], i+1)
	}
	const head = `<!doctype html><title>Teas</title><header><a href="/">Teas</a> <a href="/news">News</a></header>`
	pages := map[string]string{
		"/":     head + `<main><h1>Our picks</h1><ul>` + card(3) + card(0) + card(2) + `</ul></main>`,
		"/news": head + `<main><h2>All</h2><ol>` + card(0) + card(1) + card(2) + card(3) + card(4) + `</ol></main>`,
	}
	for i, name := range names {
		pages[fmt.Sprint("/news/", i)] = head + `<main><article><h1>` + name + `</h1><div class="entry-content">` +
			strings.Repeat("<p>"+name+" is picked in spring, and dried slowly over a low fire.</p>", 3+i) + `</div></article></main>`
	}
	files := filesOf(t, pages, "--crawl-mode", "full_site")
	wantCounts(t, sourceOf(files, "src/"), map[string]int{"Only 40 tins": 1, `["/news/3", "/news/0", "/news/2"]`: 1})
}

func TestAMenuWhosePresentItemIsNoLinkStandsOnce(t *testing.T) {
	t.Parallel()
	const menu = `<!doctype html><title>Mill</title><style>nav span { font-weight: 700 }</style><nav><ul><li><a href="/">Home</a><li><a href="/about">About</a></ul>
		<form action="/"><input type="search" name="s"></form></nav>`
	files := filesOf(t, map[string]string{
		"/":      strings.Replace(menu, `<a href="/">Home</a>`, "<span>Home</span>", 1) + "<main><h1>Welcome</h1></main>",
		"/about": strings.Replace(menu, `<a href="/about">About</a>`, "<span>About</span>", 1) + "<main><table><tr><td>Since long ago</table></main>",
	}, "--crawl-mode", "full_site")
	wantCounts(t, sourceOf(files, "src/"), map[string]int{"<nav": 1, `hereClassName="font-bold"`: 2})
	wantCounts(t, files["README.md"], map[string]int{"- `search` on `/`": 1})
}

func TestAFormOfSeveralPagesKeepsWhichOneItWasSentFrom(t *testing.T) {
	t.Parallel()
	const form = `<form method="post" action="/book.php"><input name="who"><input type="email" name="mail"><textarea name="wish"></textarea><button>Book</button></form>`
	const choice = `<div><button class="active">Day</button> <button>Night</button></div>`
	pages := map[string]string{"/": `<!doctype html><title>Sauna</title><h1>Sauna</h1>` + choice + form}
	files := filesOf(t, pages)
	wantCounts(t, files["src/api/shapes/inquiries.ts"], map[string]int{"wish:": 1, "sent_from:": 0})
	wantCounts(t, files["README.md"], map[string]int{"- `Day Night` on `/`": 1})

	pages["/"] += `<a href="/bath">Bath</a>`
	pages["/bath"] = `<!doctype html><title>Bath</title><h2>Bath</h2>` + form
	wantCounts(t, filesOf(t, pages, "--crawl-mode", "full_site")["src/api/shapes/inquiries.ts"], map[string]int{"wish:": 1, "sent_from:": 1})

	pages["/"] = `<!doctype html><title>Sauna</title><a href="/baths/hot">Hot</a> <a href="/baths/cold">Cold</a>` + strings.Replace(form, `<input name="who">`, "", 1)
	pages["/baths/hot"], pages["/baths/cold"] = pages["/bath"], pages["/bath"]+"<p>Brr</p>"
	wantCounts(t, sourceOf(filesOf(t, pages, "--crawl-mode", "full_site"), "src/"), map[string]int{`action="/api/baths-inquiries"`: 1})
}
