package visitor_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

func generateWild(t *testing.T, name, pages string) *move {
	t.Helper()
	origin, entry := harness.WildSite(t, name)
	return generate(t, origin, entry, "--crawl-mode", "full_site", "--max-pages", pages)
}

// pages is the setting that tells moved.mjs which paths were captured.
func (m *move) pages(t *testing.T) string {
	t.Helper()
	b, err := harness.ReadBlueprint(filepath.Join(m.blueprint, blueprint.File))
	check(t, err)
	var paths []string
	for _, page := range b.SiteInventory.Pages {
		paths = append(paths, strings.TrimPrefix(page.URL, m.original))
	}
	return "ESB_PAGES=" + strings.Join(paths, "\n")
}

// severalPages are the real sites that have several pages outside a login.
// One is left out: tinhmenhdo's script leaves for its own host.
var severalPages = strings.Fields(`altostratus amazarashi capnatura caramel comdev confy dreamvision earnfluence emberloom eternal heykuri
	httpx immer jaehub kaiseifes kintohub kumegiken ntc stokefoiling tanakakenzai tosa`)

// Each page answers without scripts, with its own head, text and links, and axe-core finds nothing new on the first.
func TestRealSitesAreMovedWhole(t *testing.T) {
	for _, name := range severalPages {
		t.Run(name, func(t *testing.T) {
			m := generateWild(t, name, "8").build(t)
			m.visit(t, "moved", "^(without scripts|axe-core)", m.pages(t))
		})
	}
}

// sampleEntry finds, in a project's README, where to save an entry of a collection, its address, and what to write.
func sampleEntry(collection string) *regexp.Regexp {
	return regexp.MustCompile("(?s)Save this as `(src/content/" + collection + "[^`]+)`. It becomes the page `([^`]+)`.*?```md\n(.*?)```")
}

func TestTheReadmesEntryAddsAPage(t *testing.T) {
	for name, c := range map[string]struct {
		pages, collection string
		lists             []string
	}{
		"dreamvision": {"30", "", []string{"/news/index.html"}},
		"immer":       {"30", "", nil}, // its sidebar is arranged by hand, in the original too
		"comdev":      {"200", "blog/", []string{"/blog/index.html"}},
	} {
		t.Run(name, func(t *testing.T) {
			m := generateWild(t, name, c.pages)
			sample := sampleEntry(c.collection).FindStringSubmatch(m.read(t, "README.md"))
			if sample == nil {
				t.Fatal("the README does not say how to add an entry")
			}
			file, address := sample[1], sample[2]
			entry := regexp.MustCompile(`(?m)^date: \d{4}`).ReplaceAllString(sample[3], "date: 2099")
			check(t, os.WriteFile(filepath.Join(m.dir, file), []byte(entry), 0o644))
			m.build(t)

			m.want(t, "dist"+regexp.MustCompile(`/$`).ReplaceAllString(address, "/index.html"), `<title>[^<]*A new entry.*<strong>Markdown</strong>`)
			m.want(t, "dist/sitemap.xml", regexp.QuoteMeta(address+"</loc>"))
			for _, list := range c.lists {
				// Only the end tag of the link ends with "a>", so the title is inside it.
				m.want(t, "dist"+list, `href="`+regexp.QuoteMeta(address)+`"([^a]|a[^>])*A new entry`)
			}
		})
	}
}

func (m *move) read(t *testing.T, file string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(m.dir, file))
	check(t, err)
	return string(data)
}

func (m *move) want(t *testing.T, file, pattern string) {
	t.Helper()
	if !regexp.MustCompile("(?s)" + pattern).MatchString(m.read(t, file)) {
		t.Errorf("%s has nothing like %s", file, pattern)
	}
}
