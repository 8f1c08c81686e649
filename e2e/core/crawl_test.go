package core_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"net/http"
	"os/exec"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

func gzipped(text string) string {
	var b bytes.Buffer
	zip := gzip.NewWriter(&b)
	_, _ = zip.Write([]byte(text))
	_ = zip.Close()
	return b.String()
}

func TestDiscoveryAndScope(t *testing.T) {
	t.Parallel()
	content := site{
		"/robots.txt": "\ufeffUSER-AGENT: *\r\n\r\ndisallow: /private\r\nsitemap: /index.xml\r\n",
		"/index.xml":  "<sitemapindex><sitemap><loc>/s1.xml.gz</loc></sitemap><sitemap><loc>/broken.xml</loc></sitemap></sitemapindex>",
		"/s1.xml.gz":  gzipped("<urlset><url><loc>/mapped</loc></url></urlset>"),
		"/broken.xml": "<urlset><url><loc>/half</loc></url><url><lo",
		"/":           page("Home", links("/about?utm_source=x#team", "/private", "/logout", "/cart/add?id=1", "/guide.pdf", "/members", "/old", "/gone", "/grow", "/blog/page/1", "http://other.invalid/", "mailto:a@example.com")),
		"/members":    redirect("/login"),
		"/old":        redirect("/about"),
		"/about":      page("About", links("/last")),
		"/grow": http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			answer(200, page("Grow", links("?"+r.URL.RawQuery+"&x=1")))(w, r)
		}),
		"/mapped":      page("Mapped", ""),
		"/half":        page("Half", ""),
		"/blog/page/9": page("End", ""),
	}
	content["/last"] = page("Last", links("/page1.html", "/page2.html", "/page3.html", "/page4.html", "/news/page1/"))
	for i := 1; i < 9; i++ {
		content[fmt.Sprintf("/page%d.html", i)] = page("Numbered", "")
		content[fmt.Sprintf("/news/page%d/", i)] = page("News", fmt.Sprintf(`<a href="../page%d/">次へ »</a>`, i+1))
		content[fmt.Sprint("/blog/page/", i)] = page("Blog", links(fmt.Sprint("/blog/page/", i+1)))
	}
	s := harness.Serve(t, content)
	tr := newTrial(t)
	if got := tr.extract(s.URL, "--no-browser", "--crawl-mode", "full_site", "--operator-policy", tr.quick(`"max_pages": 40`)); got.Pending != 0 || count(s, "/grow") > 6 {
		t.Errorf("%d pending after %q", got.Pending, logOf(s))
	}
	tr.wantStanding(s.URL, map[string]string{
		"/about": "extracted", "/mapped": "extracted", "/half": "extracted", "/last": "extracted", "/blog/page/3": "extracted",
		"/blog/page/4": "excluded capped-variant", "/private": "excluded robots-disallow", "/logout": "excluded changes-state",
		"/cart/add?id=1": "excluded changes-state", "/guide.pdf": "excluded not-a-page", "/members": "excluded needs-login",
		"/old": "excluded redirect", "/gone": "excluded http-error", "http://other.invalid/": "excluded other-origin",
		"/page4.html": "extracted", "/news/page4/": "extracted", "/news/page5/": "excluded capped-variant",
	})
	tr.wantGap("sitemap-unreadable", "blocked needs-login")
	wantEachOnce(t, s)
	wantSame(t, "ledger against the log", tr.ledger(ledger.Request, "out"), logOf(s))
}

func TestTheEntryMayRedirectToWWW(t *testing.T) {
	t.Parallel()
	s := harness.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.Host, "www.") && r.URL.Path != "/robots.txt" {
			redirect("http://www."+r.Host+r.RequestURI)(w, r)
			return
		}
		site{"/robots.txt": "User-agent: *\nDisallow: /" + r.Host[:3], "/": page("Home", links("/a", "/www")), "/a": page("A", "")}.ServeHTTP(w, r)
	}))
	tr := newTrial(t)
	tr.extract(strings.Replace(s.URL, "127.0.0.1", "shop.localhost", 1), "--no-browser", "--crawl-mode", "full_site", "--operator-policy", tr.quick())
	tr.wantStanding(strings.Replace(s.URL, "127.0.0.1", "www.shop.localhost", 1), map[string]string{"/": "extracted", "/a": "extracted", "/www": "excluded robots-disallow"})
}

// shop has a home page and three folders of n pages, each folder with a layout of its own.
func shop(n int) http.Handler {
	layouts := map[string]string{
		"items": `<main class=item><div class=photo></div><form class=buy></form><table class=spec></table></main>`,
		"news":  `<article class=story><header class=by></header><ul class=tags></ul></article><aside class=more></aside>`,
		"help":  `<div class=faq><nav class=toc></nav><section class=answer></section><ol class=steps></ol></div>`,
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var i int
		folder, name, _ := strings.Cut(r.URL.Path[1:], "/")
		switch _, err := fmt.Sscanf(name, "p%d", &i); {
		case r.URL.Path == "/":
			answer(200, page("Shop", links("/items/p1", "/news/p1", "/help/p1")))(w, r)
		case err != nil || layouts[folder] == "":
			http.NotFound(w, r)
		default:
			answer(200, page(r.URL.Path, layouts[folder]+links("/", fmt.Sprint("p", min(2*i, n)), fmt.Sprint("p", min(2*i+1, n)))))(w, r)
		}
	})
}

func TestResumeCarriesOnUntilNothingIsPending(t *testing.T) {
	t.Parallel()
	s := harness.Serve(t, shop(5))
	tr := newTrial(t)
	first := tr.extract(s.URL, "--crawl-mode", "full_site", "--operator-policy", tr.quick(), "--max-pages", "6")
	m, _ := tr.manifest()
	if first.Extracted != 6 || first.Pending == 0 || len(m.Templates) != 4 {
		t.Fatalf("the first run gave %+v and the templates %+v", first, m.Templates)
	}
	note := tr.write("out/analysis/note.json", `{"records": [{"id": "note-1", "kind": "observation_gap", "observation_status": "not_observed",
		"reason": "kept-across-runs", "attempted_method": "reading", "budget_state": "unspent"}]}`)

	for range 2 {
		cmd := exec.Command("sh", "-c", strings.Replace(first.Next, "extract-blueprint", `"$0"`, 1), harness.Bin(t, "extract-blueprint"))
		cmd.Dir, cmd.Env = tr.Dir, tr.Env
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", first.Next, err, out)
		}
	}
	m, _ = tr.manifest()
	rendered := 0
	for _, p := range m.Extracted {
		if p.RenderID != "" {
			rendered++
		} else if folder := p.URL[:strings.LastIndex(p.URL, "/")]; p.Representative != folder+"/p1" {
			t.Errorf("%s names the representative %q", p.URL, p.Representative)
		}
	}
	if len(m.Extracted) != 16 || len(m.Pending) != 0 || rendered != 4 {
		t.Errorf("%d pages extracted, %d pending and %d rendered; want 16, 0 and 4", len(m.Extracted), len(m.Pending), rendered)
	}
	tr.read(note)
	tr.wantGap("kept-across-runs")
	wantEachOnce(t, s)
}

func TestAnOwnSitesPaginationIsFetchedWhole(t *testing.T) {
	t.Parallel()
	content := site{"/": page("Home", links("/blog/page/1", "/calendar/1"))}
	for i := 1; i < 9; i++ {
		for _, folder := range []string{"/blog/page/", "/calendar/"} {
			content[fmt.Sprint(folder, i)] = page("List", links(fmt.Sprint(folder, min(8, i+1))))
		}
	}
	s := harness.Serve(t, content)
	tr := newTrial(t)
	tr.extract(s.URL, "--no-browser", "--crawl-mode", "full_site", "--own-site")
	tr.wantStanding(s.URL, map[string]string{"/blog/page/8": "extracted", "/calendar/4": "excluded capped-variant"})
}
