package fold

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

// foldLayouts takes out the shells that pages share. A site of one page gets one too, for the next page.
func (f *folder) foldLayouts() {
	pagesWith := map[view.Key]int{}
	for _, page := range f.Pages {
		seen := map[view.Key]bool{}
		for n := range view.All(page.Body...) {
			if !seen[n.Key()] {
				seen[n.Key()] = true
				pagesWith[n.Key()]++
			}
		}
	}
	isShell := func(n *view.Node) bool {
		if n.IsSpace() || (len(f.Pages) == 1 && isLandmark(n)) {
			return view.FreeFields(sequence{n}) == nil
		}
		isShared := pagesWith[n.Key()] > 1 && (pagesWith[n.Key()]*3 > len(f.Pages) || isLandmark(n))
		return isShared && !view.Any(sequence{n}, func(d *view.Node) bool { return d.Is("main") })
	}
	groups := map[view.Key][]*view.Page{}
	var keys []view.Key
	shells, contents := map[*view.Page]sequence{}, map[*view.Page]sequence{}
	for _, page := range f.Pages {
		shells[page], contents[page] = splitShell(page.Body, isShell)
		key := (&view.Node{Children: shells[page]}).Key()
		if view.Size(shells[page]) < 3 {
			continue
		} else if groups[key] == nil {
			keys = append(keys, key)
		}
		groups[key] = append(groups[key], page)
	}
	slices.SortStableFunc(keys, func(a, b view.Key) int { return cmp.Compare(addressesOf(groups[b]), addressesOf(groups[a])) })
	for i, key := range keys {
		pages := groups[key]
		const slight = 8 // such as a link to the top
		if i > 0 && (len(pages) == 1 || view.Size(shells[pages[0]]) < slight) {
			continue
		}
		layout := &view.Layout{Body: shells[pages[0]]}
		if i == 0 {
			layout.Name = f.names.Take("site layout")
		} else {
			layout.Name = f.names.Take(naming.Join(pages[0].Name, "layout"))
		}
		for _, page := range pages {
			page.Layout, page.Body = layout, contents[page]
		}
		f.Layouts = append(f.Layouts, layout)
	}
}

// addressesOf counts the pages that visitors see. A lone template counts as one, since a layout is for sharing.
func addressesOf(pages []*view.Page) (count int) {
	for _, page := range pages {
		if count++; page.Collection != nil && len(pages) > 1 {
			count += len(page.Collection.Entries) - 1
		}
	}
	return count
}

var shellMark = regexp.MustCompile(`(?i)(^|[ _-])(header|footer|navbar|sidebar|topbar|masthead|drawer|gnav|page-?top|to-?top|mobile-?(menu|nav)|skip-?link)($| |[_-](wrap|area|container))`)

// isLandmark tells the parts that every page of a site is likely to have.
func isLandmark(n *view.Node) bool {
	isMain := func(d *view.Node) bool { return d.Is("main", "Prose") }
	if n.Source == nil || n.Kind == view.Text || view.Any(sequence{n}, isMain) {
		return false
	}
	if n.Kind == view.Widget && view.TagOf(n) == "" || (n.Is("div") && len(n.Children) == 1 && n.Children[0].Kind != view.Text) {
		if !slices.ContainsFunc(n.Children, func(child *view.Node) bool { return !isLandmark(child) && child.Size() > 3 }) {
			return slices.ContainsFunc(n.Children, isLandmark)
		}
	}
	role := n.Attr("role").Text
	return slices.Contains([]string{"header", "footer", "nav", "aside"}, view.TagOf(n)) || role == "banner" || role == "contentinfo" ||
		(n.Kind == view.Element || view.TagOf(n) != "") && shellMark.MatchString(strings.Join(n.Source.Marks, " ")) && !isPageHead(n)
}

// splitShell cuts the page's own content out of the nodes, and leaves an outlet.
func splitShell(nodes sequence, isShell func(*view.Node) bool) (shell, content sequence) {
	isOwn := func(n *view.Node) bool { return !isShell(n) }
	from, to := 0, len(nodes)
	// Small things before a header, such as a skip link, go with it.
	for i := 0; i < len(nodes) && (isShell(nodes[i]) || isSlight(nodes[i])); i++ {
		if isShell(nodes[i]) {
			from = i + 1
		}
	}
	for i := len(nodes) - 1; i >= from && (isShell(nodes[i]) || isSlight(nodes[i])); i-- {
		if isShell(nodes[i]) {
			to = i
		}
	}
	// So do the bars and banners that follow the footer.
	if i := slices.IndexFunc(nodes[from:to], func(n *view.Node) bool { return view.TagOf(n) == "footer" && isShell(n) }); i > 0 && !view.Any(nodes[from+i+1:to], isContent) {
		to = from + i
	}
	inner := sequence{{Kind: view.Outlet}}
	content = nodes[from:to]
	large := slices.DeleteFunc(slices.Clone(content), isSlight)
	if len(large) == 1 && isOwn(large[0]) && large[0].Gives() == nil && large[0].Kind <= view.Widget && view.FreeFields(sequence{large[0].With(large[0].Attrs, nil)}) == nil {
		wrapper := large[0]
		deeper, own := splitShell(wrapper.Children, isShell)
		holdsShell := view.Any(deeper, func(n *view.Node) bool { return !n.IsSpace() && n.Kind != view.Outlet && isShell(n) && isLandmark(n) })
		if isInArticle := (wrapper.Is("article", "section") && !wrapper.Source.WrapsPage()) || wrapper.Attr("asChild").Type != view.Absent && len(own) == len(wrapper.Children); holdsShell && !isInArticle {
			inner, content = slices.Clone(content), own
			inner[slices.Index(inner, wrapper)] = wrapper.With(wrapper.Attrs, deeper)
		}
	}
	return slices.Concat(nodes[:from], inner, nodes[to:]), content
}

func isSlight(n *view.Node) bool {
	const few = 4
	return n.Size() <= few && len(view.Words(n)) < 30 && view.FreeFields(sequence{n}) == nil && !view.Any(sequence{n}, func(d *view.Node) bool { return d.Is("h1", "h2", "img", "main", "section") })
}

func isContent(n *view.Node) bool {
	return n.Is("main", "h1", "h2", "Prose") || view.FreeFields(sequence{n.With(n.Attrs, nil)}) != nil
}

// isPageHead tells a page's own title band, or a wrapper around all, from the site's header.
func isPageHead(n *view.Node) bool {
	marks := strings.Join(n.Source.Marks, " ")
	return ownHeader.MatchString(marks) || len(view.Words(n))*2 > len(n.Source.Closest(dom.Tagged("body")).Words())
}

var ownHeader = regexp.MustCompile(`(?i)(page|section|entry|post|card|hero|with|has|no)[_-]+(header|footer|sidebar)`)
