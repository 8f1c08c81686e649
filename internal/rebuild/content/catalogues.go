package content

import (
	"cmp"
	"hash/maphash"
	"maps"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

// outline is the set of ways from a page's body to its elements, by their tags and first classes.
type outline map[uint64]bool

var outlineSeed = maphash.MakeSeed()

// outlineOf leaves out headers, footers and menus, which pages of any design share.
func outlineOf(page *dom.Page) outline {
	ways := outline{}
	var visit func(n *dom.Node, above uint64)
	visit = func(n *dom.Node, above uint64) {
		if n.IsText() || n.Prose || n.Is("header", "footer", "nav", "br", "strong", "b", "em") {
			return
		}
		way := above*31 + maphash.String(outlineSeed, signature(n))
		ways[way] = true
		for _, child := range n.Children {
			visit(child, way)
		}
	}
	for _, n := range page.Body().Children {
		visit(n, 0)
	}
	return ways
}

// likeness is the share of two outlines' ways that both have.
func (a outline) likeness(b outline) float64 {
	shared := 0
	for way := range a {
		if b[way] {
			shared++
		}
	}
	return float64(shared) / float64(max(1, len(a)+len(b)-shared))
}

// topFolder is the first folder of a page's path under the site's own, or "".
func topFolder(page *dom.Page, root string) string {
	folder, rest, _ := strings.Cut(strings.Trim(strings.TrimPrefix(page.Path, root), "/"), "/")
	if rest == "" {
		return ""
	}
	return folder
}

// catalogues finds, among the pages that no collection has, those of one folder and one design, such as a shop's products.
// Each has fields where an article has running text, and may have a description as its body.
func catalogues(site *dom.Site, paged pagedFolders, isOwn func(text string) bool) (found [][]article) {
	const fewest, alike = 3, 0.7
	var groups [][]*dom.Page
	outlines := map[*dom.Page]outline{}
	root := rootOf(site)
	for _, page := range site.Pages[1:] {
		showsRecord := page.Body().Find(func(n *dom.Node) bool { return n.Bindings != nil }) != nil
		if page.Collection != "" || topFolder(page, root) == "" || showsRecord || paged.holdList(page) || strings.HasSuffix(page.Path, "/:id") {
			continue
		}
		outlines[page] = outlineOf(page)
		at := slices.IndexFunc(groups, func(group []*dom.Page) bool {
			first := group[0]
			return topFolder(first, root) == topFolder(page, root) && first.Root.Attr("lang") == page.Root.Attr("lang") && outlines[first].likeness(outlines[page]) >= alike
		})
		if at < 0 {
			at, groups = len(groups), append(groups, nil)
		}
		groups[at] = append(groups[at], page)
	}
	slices.SortStableFunc(groups, func(a, b []*dom.Page) int { return len(b) - len(a) })
	for _, pages := range groups {
		if len(pages) < fewest {
			break
		}
		items := descriptions(pages, isOwn)
		for _, page := range pages {
			page.IsItem = true
		}
		found = append(found, items)
	}
	return found
}

// descriptions marks as the pages' bodies the longest running text that each has at the same place.
func descriptions(pages []*dom.Page, isOwn func(text string) bool) (items []article) {
	holders, totals := map[string][]article{}, map[string]int{}
	for _, page := range pages {
		weights := weightsOf(page, isOwn)
		var visit func(n *dom.Node, place string)
		visit = func(n *dom.Node, place string) {
			place += " " + signature(n)
			isFirst := len(holders[place]) == 0 || holders[place][len(holders[place])-1].page != page
			if isFirst && n.Is("div", "article", "section") && slices.ContainsFunc(n.Children, dom.Tagged("p", "ul")) && holdsOnlyText(n) && isRunningText(n) {
				holders[place], totals[place] = append(holders[place], article{page, n, place}), totals[place]+weights[n]
			}
			for _, child := range dom.Without(n.Elements(), dom.Tagged("header", "footer", "nav", "li")) {
				visit(child, place)
			}
		}
		visit(page.Body(), "")
		items = append(items, article{page: page})
	}
	const short = 40
	places := dom.Without(slices.Sorted(maps.Keys(holders)), func(place string) bool {
		return len(holders[place])*3 < len(pages)*2 || totals[place] < short*len(pages)
	})
	if len(places) > 0 {
		markBodies(holders[slices.MaxFunc(places, func(a, b string) int { return cmp.Compare(totals[a], totals[b]) })])
	}
	return items
}
