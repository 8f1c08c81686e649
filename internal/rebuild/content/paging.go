package content

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

var furtherPage = regexp.MustCompile(`^(.*/)page[/_-]?\d+(/|\.html?)?$`)

// pagedFolders are those whose list goes on over several pages, as /blog/ does at /blog/page/2/.
type pagedFolders map[string]bool

func pagedFoldersOf(site *dom.Site) pagedFolders {
	folders, isPage := pagedFolders{}, map[string]bool{}
	for _, page := range site.Pages {
		isPage[page.Path] = true
	}
	for _, page := range site.Pages {
		if found := furtherPage.FindStringSubmatch(page.Path); found != nil && isPage[found[1]] && listsOthers(page, isPage) {
			folders[found[1]] = true
		}
	}
	return folders
}

// listsOthers tells the rest of a list from a page that is only called page2.html.
func listsOthers(page *dom.Page, isPage map[string]bool) bool {
	return page.Body().Find(func(n *dom.Node) bool {
		isItem := n.Closest(dom.Tagged("h2", "h3", "article")) != nil || (n.Parent.Is("li") && n.Parent.Find(dom.Tagged("time")) != nil)
		return n.Is("a") && isItem && isPage[n.Attr("href")] && n.Attr("href") != page.Path && !furtherPage.MatchString(n.Attr("href"))
	}) != nil
}

// holdList reports whether a page is one of such a list's. It is no entry, since its list must follow the entries.
func (p pagedFolders) holdList(page *dom.Page) bool {
	found := furtherPage.FindStringSubmatch(page.Path)
	return p[page.Path] || (found != nil && p[found[1]])
}

// splitOff makes the articles of each folder a group of their own, as a manual's blog is.
func (p pagedFolders) splitOff(groups map[string][]article, root string) {
	for _, place := range slices.Collect(maps.Keys(groups)) {
		for _, folder := range slices.Sorted(maps.Keys(p)) {
			isInside := func(a article) bool { return strings.HasPrefix(a.page.Path, folder) }
			if others := dom.Without(groups[place], isInside); folder != root && len(others) > 0 && len(others) < len(groups[place]) {
				groups[place+" "+folder], groups[place] = dom.Without(groups[place], func(a article) bool { return !isInside(a) }), others
			}
		}
	}
}
