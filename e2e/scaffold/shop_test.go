package scaffold_test

import (
	"html/template"
	"maps"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/rebuild/scaffold"
)

type tea struct {
	Slug, Name, Price, Origin string
	Gone                      bool
}

var teas = []tea{
	{"sencha", "深蒸し煎茶", "1,200", "Shizuoka", false}, {"gyokuro", "宇治玉露", "3,400", "Kyoto", true}, {"hojicha", "加賀棒茶", "900", "Ishikawa", false},
	{"matcha", "西尾抹茶", "2,100", "Aichi", true}, {"bancha", "阿波晩茶", "700", "Tokushima", false},
}

// teaShop has product pages with no running text, a menu that utility classes mark, and two pages in English.
func teaShop(t *testing.T) http.HandlerFunc {
	page := template.Must(template.ParseFiles("testdata/shop/page.html"))
	titles := map[string]string{"/": "ホーム", "/products/": "商品", "/about/": "会社概要", "/en/": "Home", "/en/about/": "About"}
	return func(w http.ResponseWriter, r *http.Request) {
		path := r.URL.Path
		data := map[string]any{"Path": path, "Title": titles[path], "Lang": "ja", "OtherLang": "en", "Translation": "/en/"}
		paths := []string{"/", "/products/", "/about/"}
		switch at := slices.IndexFunc(teas, func(tea tea) bool { return path == "/products/"+tea.Slug+".html" }); {
		case at >= 0:
			data["Product"], data["Title"] = teas[at], teas[at].Name
		case titles[path] == "":
			http.NotFound(w, r)
			return
		case strings.HasPrefix(path, "/en/"):
			data["Lang"], data["OtherLang"], data["Translation"], paths = "en", "ja", path[len("/en"):], []string{"/en/", "/en/about/"}
		case path == "/products/":
			data["Listed"] = teas
		case path == "/about/":
			data["Stock"], data["Translation"] = teas, "/en/about/"
		}
		var menu []map[string]any
		for _, href := range paths {
			menu = append(menu, map[string]any{"Href": href, "Label": titles[href], "Here": href == path || (href == "/products/" && strings.HasPrefix(path, href))})
		}
		data["Menu"] = menu
		if err := page.Execute(w, data); err != nil {
			t.Error(err)
		}
	}
}

func TestAShopsProductsAreOneTemplateInOneLayout(t *testing.T) {
	t.Parallel()
	p := generate(t, extract(t, append(ownSite, harness.Serve(t, teaShop(t)).URL, "--crawl-mode", "full_site")...), scaffold.Original)
	files := p.files()
	if got, want := files["src/content/products/gyokuro.md"], "---\ntitle: 宇治玉露\norder: 20\nprice: ¥3,400\norigin: Kyoto\n---\n\n"; got != want {
		t.Errorf("a product's file is\n%s\nwant\n%s", got, want)
	}
	if routes := files["src/routes.ts"]; strings.Count(routes, "layout(") != 2 || strings.Contains(routes, "\n  route(") || strings.Contains(routes, "\n  ...entry") {
		t.Errorf("each language should have one layout around all its pages:\n%s", routes)
	}
	if files["src/pages/EnHomePage.tsx"] == "" || files["src/pages/EnAboutPage.tsx"] == "" {
		t.Errorf("the English pages should be named by their language:\n%s", files["src/routes.ts"])
	}
	code := strings.Join(slices.Collect(maps.Values(files)), "")
	for _, want := range []string{"Classes[row.status]", "<h1>会社概要</h1>"} {
		if !strings.Contains(code, want) {
			t.Errorf("the code lacks %q", want)
		}
	}
	p.edit("src/content/products/genmaicha.md", func(string) string { return "---\ntitle: 玄米茶\nprice: ¥600\norigin: Mie\n---\n" })
	p.build().checkCode()
	p.wantScore(97)
	p.drive("shop")
}
