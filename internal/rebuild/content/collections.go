package content

import (
	"maps"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
)

// samples is how many entries a collection has in a project with placeholders.
const samples = 3

// manual is how many pages of one template make a manual, whose front page is one of its entries too.
const manual = 8

// Collect finds the pages that are one template around different running text. It marks them as
// the entries of a collection, and that text as their bodies.
func (c *Content) Collect(input *dom.Site) *dom.Site {
	site := input.Clone()
	pagesWith := map[string]int{}
	for _, page := range site.Pages {
		seen := map[string]bool{}
		for n := range page.Body().All() {
			if len(n.Text) > 1 && !seen[n.Text] {
				seen[n.Text] = true
				pagesWith[n.Text]++
			}
		}
	}
	half, root := len(site.Pages)/2, rootOf(site)
	isOwn := func(text string) bool { return pagesWith[text] <= max(1, half) }
	groups, paged := map[string][]article{}, pagedFoldersOf(site)
	for _, page := range site.Pages {
		if a := articleOf(page, isOwn); a != nil && !paged.holdList(page) && !strings.HasSuffix(page.Path, "/:id") {
			place := page.Root.Attr("lang") + " " + a.place
			groups[place] = append(groups[place], *a)
		}
	}
	for place, articles := range groups {
		groups[place] = dom.Without(articles, func(a article) bool { return a.page.Name == "home" && len(articles) < manual })
	}
	paged.splitOff(groups, root)
	splitByFolder(groups, root)
	var found [][]article
	for _, place := range slices.Sorted(maps.Keys(groups)) {
		if articles := groups[place]; len(articles) > 2 || (len(articles) == 2 && folderOf(articles, root) != "") {
			found = append(found, articles)
		}
	}
	slices.SortStableFunc(found, func(a, b []article) int { return len(b) - len(a) })
	names := naming.NewScope(naming.Kebab, "collections", "entries")
	for _, articles := range found {
		if articles = dom.Without(articles, isCollected); len(articles) >= 2 {
			articles = append(articles, dom.Without(strays(articles, site), func(a article) bool { return paged.holdList(a.page) })...)
			shareMenus(articles)
			markBodies(articles)
			c.name(articles, site, names)
		}
	}
	for _, items := range catalogues(site, paged, isOwn) {
		c.name(items, site, names)
	}
	return site
}

func isCollected(a article) bool { return a.page.Collection != "" }

// name makes a collection of pages. With placeholders, only a few of them stay.
func (c *Content) name(articles []article, site *dom.Site, names *naming.Scope) {
	folder, kind := folderOf(articles, rootOf(site)), "pages"
	if len(articles) >= 10 && !articles[0].page.IsItem {
		kind = "docs"
	}
	name := names.Take(folder, naming.Join(folder, kind), "articles", "posts")
	for i, a := range articles {
		for n := range a.page.Root.All() { // only the rendered entries know what fades in
			n.Classes = dom.Without(n.Classes, func(class string) bool { return class == dom.RevealClass })
		}
		if a.page.Collection = name; i >= samples && !c.Original {
			c.Routes.Stubs = append(c.Routes.Stubs, a.page.Path)
			site.Pages = slices.DeleteFunc(site.Pages, func(p *dom.Page) bool { return p == a.page })
		}
	}
}

// splitByFolder parts the news from the columns, where one template serves a few folders. A manual has many, and stays whole.
func splitByFolder(groups map[string][]article, root string) {
	const few = 3
	for _, place := range slices.Collect(maps.Keys(groups)) {
		byFolder := map[string][]article{}
		for _, a := range groups[place] {
			folder, _, isInFolder := strings.Cut(strings.Trim(strings.TrimPrefix(a.page.Path, root), "/"), "/")
			isIndex := slices.ContainsFunc(groups[place], func(other article) bool {
				return other.page != a.page && strings.HasPrefix(other.page.Path, a.page.Path)
			})
			if !isInFolder && (!isIndex || len(groups[place]) < manual) {
				folder = ""
			}
			byFolder[folder] = append(byFolder[folder], a)
		}
		if len(byFolder) <= few {
			delete(groups, place)
			for folder, articles := range byFolder {
				groups[place+"/"+folder] = articles
			}
		}
	}
}

// folderOf names a collection by the folder that its pages share, or by how their file names begin.
func folderOf(articles []article, root string) string {
	shared := articles[0].page.Path
	for _, a := range articles {
		for !strings.HasPrefix(a.page.Path, shared) {
			shared = shared[:len(shared)-1]
		}
	}
	steps := strings.Split(strings.TrimPrefix(shared, strings.TrimSuffix(root, "/")), "/")
	for i, step := range slices.Backward(steps) {
		isInFolder := len(steps) > 2
		isWord := i < len(steps)-1 || (naming.IsCommon(step) && len(step) > 3 && (!isInFolder || naming.IsPattern(strings.Trim(step, "-_0123456789"))))
		if name := naming.OfText(strings.NewReplacer("-", " ", "_", " ").Replace(step), false); name != "" && name != "sample" && isWord {
			return name
		}
	}
	return ""
}

// rootOf is the folder that holds all of a site's pages, with its last slash.
func rootOf(site *dom.Site) string {
	root := site.Pages[0].Path
	for _, page := range site.Pages {
		for !strings.HasSuffix(root, "/") || !strings.HasPrefix(page.Path+"/", root) {
			root = root[:len(root)-1]
		}
	}
	return root
}
