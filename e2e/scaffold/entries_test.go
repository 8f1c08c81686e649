package scaffold_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/internal/rebuild/scaffold"
)

const teaHeader = `<!doctype html><header><a href="/">Teas</a> <a href="/news">News</a></header>`

func story(title string, paragraphs int) string {
	return strings.Repeat("<p>"+title+" is picked in spring, and dried slowly over a low fire.</p>", paragraphs)
}

func TestAListOfOneCategoryFollowsItsEntries(t *testing.T) {
	t.Parallel()
	teas := [][3]string{{"Sencha", "Green", "$12"}, {"Matcha", "Green", "$12"}, {"Bancha", "Green", "$12"}, {"Assam", "Black", "$9"}, {"Ceylon", "Black", "$8"}, {"Keemun", "Black", "$7"}}
	pages, lists := map[string]string{}, map[string]string{}
	for i, tea := range teas {
		lists[tea[1]] += fmt.Sprintf(`<li><a href="/teas/%d"><b>%s</b> <i>%s</i></a>`, i, tea[0], tea[2])
		pages[fmt.Sprint("/teas/", i)] = teaHeader + fmt.Sprintf(`<title>Teas | %s, fresh each week</title><main><h1>%[1]s</h1><span>%s</span> <b class="price">%s</b><div class="entry-content">%s</div></main>`,
			tea[0], tea[1], tea[2], story(tea[0], 3+i))
	}
	pages["/"] = teaHeader + `<main><h1>Teas</h1><ul>` + lists["Green"] + `</ul><hr><ol>` + lists["Black"] + `</ol></main>`
	files := filesOf(t, pages, "--crawl-mode", "full_site")
	wantCounts(t, sourceOf(files, "src/pages/Home")+sourceOf(files, "src/components/home"), map[string]int{`post.category === "Green"`: 1, `post.category === "Black"`: 1, "{post.price}": 2, "slice": 0})
	wantCounts(t, files["src/content/teas/0.md"], map[string]int{"title: Sencha\n": 1, "category: Green\n": 1})
}

func TestNewsThatOnlyLinksAndQuotesATemplate(t *testing.T) {
	t.Parallel()
	item := func(day int, address, title string) string {
		return fmt.Sprintf(`<li><time>2026.05.0%d</time> <a href="%s">%s</a>`, day, address, title)
	}
	pages := map[string]string{"/": teaHeader + `<title>Teas</title><main><h1>News</h1><ul>` +
		item(4, "/news/4", "Harvest number 4") + item(3, "https://fair.example/stalls", "Our stall at the fair") + item(2, "/news/2", "Harvest number 2") + item(1, "/news/1", "Harvest number 1") + `</ul></main>`}
	for _, day := range []int{1, 2, 4} {
		pages[fmt.Sprint("/news/", day)] = teaHeader + fmt.Sprintf(`<title>Harvest number %d</title><main><h1>Harvest number %[1]d</h1><time>2026.05.0%[1]d</time><div class="entry-content">%s
			<p style="margin-top: 40px; font-weight: 700">Write <code>{{site.name}}</code> or <code>{{!site.name}}</code> in part %[1]d.</p></div></main>`, day, story(fmt.Sprint("Lot ", day), 3+day))
	}
	p := generate(t, captured(t, pages, "--crawl-mode", "full_site"), scaffold.Original)
	files := p.files()
	wantCounts(t, files["src/content/news/stalls.md"], map[string]int{"link: https://fair.example/stalls": 1, "date: 2026.05.03": 1})
	wantCounts(t, files["src/content/news/2.md"], map[string]int{`<p class="mt-10 font-bold">`: 1})
	wantCounts(t, sourceOf(files, "src/"), map[string]int{"Our stall at the fair": 1, "news.map(": 1})

	p.build()
	wantCounts(t, p.built("index.html"), map[string]int{`href="https://fair.example/stalls"`: 1})
	wantCounts(t, p.built("sitemap.xml"), map[string]int{"stalls": 0, "/news/4": 1})
	wantCounts(t, p.built("news/2/index.html"), map[string]int{"<code>{{site.name}}</code> or <code>{{!site.name}}</code>": 1})
}

func TestAPagedListFollowsItsEntries(t *testing.T) {
	t.Parallel()
	const posts, perPage = 9, 3
	page := func(title, head, main string) string {
		return teaHeader + "<title>" + title + "</title>" + head + `<main><div class="text"><h1>` + title + "</h1>" + main + "</div></main>"
	}
	pages := map[string]string{"/": page("Teas", "", `<a href="/blog/">Blog</a> <a href="/water">Water</a> <a href="/pots">Pots</a> <a href="/cups">Cups</a>`)}
	for i, name := range []string{"water", "pots", "cups"} {
		pages["/"+name] = page("About "+name, "", story(name, 2+i))
	}
	for number := 1; number <= posts/perPage; number++ {
		list := ""
		for day := posts - (number-1)*perPage; day > posts-number*perPage; day-- {
			list += fmt.Sprintf(`<li><h2><a href="/blog/day-%d">Harvest number %[1]d</a></h2><p>Picked on day %[1]d</p>`, day)
			pages[fmt.Sprint("/blog/day-", day)] = strings.Replace(page(fmt.Sprint("Harvest number ", day), "", story(fmt.Sprint("Lot ", day), 1+day)),
				"<header>", fmt.Sprintf(`<meta property="article:published_time" content="2026-05-0%d"><header>`, day), 1)
		}
		address := strings.TrimSuffix(fmt.Sprintf("/blog/page/%d/", number), "page/1/")
		pages[address] = page("Blog", "", fmt.Sprintf(`<p>What we did on the farm, from day to day.</p><ul>%s</ul><a href="/blog/page/%d/">Next</a>`, list, min(3, number+1)))
	}
	files := filesOf(t, pages, "--crawl-mode", "full_site")
	wantCounts(t, sourceOf(files, "src/pages/Blog"), map[string]int{"blog.slice(0, 3)": 1, "blog.slice(3, 6)": 1, "blog.slice(6)": 1})
	wantCounts(t, files["src/content/blog/day-4.md"], map[string]int{"date: \"2026-05-04\"": 1, "Picked on day 4": 1})
}

func TestTheLatestNewsMayLeaveSomeOut(t *testing.T) {
	t.Parallel()
	pages, list := map[string]string{}, ""
	for day := 7; day > 0; day-- {
		if day != 5 && day > 2 {
			list += fmt.Sprintf(`<li><time>2026.05.0%d</time> <a href="/news/%[1]d">Harvest number %[1]d</a>`, day)
		}
		pages[fmt.Sprint("/news/", day)] = teaHeader + fmt.Sprintf(`<title>Teas</title><main><h1>Harvest number %d</h1><time>2026.05.0%[1]d</time><div class="entry-content">%s
			<p><a href="/news/%d">Older</a></div></main>`, day, story(fmt.Sprint("Lot ", day), 3+day), max(1, day-1))
	}
	const form = `<form method="post"><input type="email" name="mail"><textarea name="wish"></textarea><button type="button">Send it</button></form>`
	pages["/"] = teaHeader + `<title>Teas</title><style>tea-island { display: contents }</style><main><h1>News</h1><ul>` + list + `</ul><tea-island uid="7">` + form + `</tea-island></main>`
	files := filesOf(t, pages, "--crawl-mode", "full_site")
	wantCounts(t, files["src/content/news/5.md"], map[string]int{"notOnHome: true": 1})
	wantCounts(t, files["src/pages/HomePage.tsx"], map[string]int{"!post.notOnHome": 1, "latestNews.slice(0, 4)": 1, `type="submit"`: 1, "tea-island": 0})
}

func TestAYearsArchiveKeepsToItsYear(t *testing.T) {
	t.Parallel()
	pages, lists := map[string]string{}, map[int]string{}
	for number := 6; number > 0; number-- {
		year := 2024 + (number-1)/3
		lists[year] += fmt.Sprintf(`<li><time>%d.05.0%d</time> <a href="/news/%[2]d.html">Harvest number %[2]d</a>`, year, number)
		pages[fmt.Sprintf("/news/%d.html", number)] = teaHeader + fmt.Sprintf(`<title>Teas</title><main><h1>Harvest number %d</h1><time>%d.05.0%[1]d</time><div class="entry-content">%[3]s</div></main>`,
			number, year, story(fmt.Sprint("Lot ", number), 3+number))
	}
	pages["/"] = teaHeader + `<title>Teas</title><main><h1>News</h1><ul>` + lists[2025] + `</ul><a href="/2024/">Older</a></main>`
	pages["/2024/"] = teaHeader + `<title>Teas</title><main><h2>Older</h2><ol>` + lists[2024] + `</ol></main>`
	wantCounts(t, sourceOf(filesOf(t, pages, "--crawl-mode", "full_site"), "src/pages/"), map[string]int{`post.date.startsWith("2024")`: 1, "news.slice(0, 3)": 1})
}

func TestANewEntryMayLeaveOutAllButItsTitle(t *testing.T) {
	t.Parallel()
	pages, links := map[string]string{}, ""
	for i, tea := range [][3]string{{"Sencha", "Shizuoka", "Steamed leaves"}, {"Matcha", "Kyoto", "Ground fine"}, {"Bancha", "Kagoshima", "A late harvest"}} {
		links += fmt.Sprintf(`<a href="/teas/%d">%[1]d</a> `, i)
		head := `<!doctype html><meta property="og:image" content="https://pictures.example/` + tea[1] + `.png">`
		pages[fmt.Sprint("/teas/", i)] = head + teaHeader + fmt.Sprintf(`<title>%[3]s</title><main><h1>%[1]s</h1><b class="area">%[2]s</b>
			<img src="/map.png" alt="A map of the fields around %[2]s and its hills"><div class="entry-content">%[4]s</div></main>`, tea[0], tea[1], tea[2], story(tea[0], 3+i))
	}
	pages["/"] = teaHeader + `<main><h1>Teas</h1>` + links + `</main>`
	p := generate(t, captured(t, pages, "--crawl-mode", "full_site"), scaffold.Original)
	if err := os.WriteFile(filepath.Join(p.dir, "src/content/teas/new.md"), []byte("---\ntitle: Gyokuro\n---\n\nShaded.\n"), 0o644); err != nil {
		t.Fatal(err)
	}
	p.build()
	wantCounts(t, p.built("teas/new/index.html"), map[string]int{"<title>Gyokuro</title>": 1, `alt="A map of the fields around `: 1, "around undefined": 0, "og:image": 0})
	wantCounts(t, p.built("teas/1/index.html"), map[string]int{`content="https://pictures.example/Kyoto.png"`: 1})
}

func TestOnlyTheEntriesThatWereHiddenFromSearchStaySo(t *testing.T) {
	t.Parallel()
	pages, links := map[string]string{}, ""
	for i, tea := range []string{"Sencha", "Matcha", "Bancha", "Assam"} {
		head := "<!doctype html><title>" + tea + "</title>"
		if tea == "Matcha" {
			head += `<meta name="robots" content="noindex">`
		}
		links += fmt.Sprintf(`<a href="/teas/%d">%[1]d</a> `, i)
		pages[fmt.Sprint("/teas/", i)] = head + teaHeader + `<main><h1>` + tea + `</h1><div class="entry-content">` + story(tea, 3+i) + `</div></main>`
	}
	pages["/"] = teaHeader + `<main><h1>Teas</h1>` + links + `</main>`
	files := filesOf(t, pages, "--crawl-mode", "full_site")
	wantCounts(t, files["src/content/teas/1.md"], map[string]int{"robots: noindex\n": 1})
	wantCounts(t, sourceOf(files, "src/content/teas/"), map[string]int{"robots": 1})
	wantCounts(t, files["src/pages/TeasEntryPage.tsx"], map[string]int{`{entry.robots && <meta name="robots" content={entry.robots} />}`: 1})
}

func TestAnEntrysFlexItemsGetNoWrapper(t *testing.T) {
	t.Parallel()
	pages, links := map[string]string{}, ""
	for i, tea := range []string{"Sencha", "Matcha", "Bancha"} {
		row := `<div class="row"><img src="/leaf.png" alt="Leaf"><p>` + tea + `</p><a href="/">*Buy*</a><a href="/">Ask</a></div>`
		links += fmt.Sprintf(`<a href="/teas/%d">%[1]d</a> `, i)
		pages[fmt.Sprint("/teas/", i)] = teaHeader + `<style>.row{display:flex;gap:2em}</style><title>` + tea + `</title><main><h1>` + tea +
			`</h1><div class="entry-content">` + story(tea, 3+i) + row + story(tea, 1+i) + `</div></main>`
	}
	pages["/"] = teaHeader + `<main><h1>Teas</h1>` + links + `</main>`
	p := generate(t, captured(t, pages, "--crawl-mode", "full_site"), scaffold.Original).build()
	wantCounts(t, p.files()["src/content/teas/1.md"], map[string]int{`<div class="row">`: 1})
	built := strings.NewReplacer("\n", "", "<!-- -->", "").Replace(p.built("teas/1/index.html"))
	wantCounts(t, built, map[string]int{`<div class="row"><img `: 1, `<p>Matcha</p><a href="/">*Buy*</a><a href="/">Ask</a></div>`: 1})
}
