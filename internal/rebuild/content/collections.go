package content

import (
	"cmp"
	"maps"
	"path"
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
	groups := map[string][]article{}
	for _, page := range site.Pages {
		if a := articleOf(page, func(text string) bool { return pagesWith[text]*2 <= len(site.Pages) || pagesWith[text] == 1 }); a != nil && !strings.HasSuffix(page.Path, "/:id") {
			place := page.Root.Attr("lang") + " " + a.place
			groups[place] = append(groups[place], *a)
		}
	}
	for place, articles := range groups {
		groups[place] = dom.Without(articles, func(a article) bool { return a.page.Name == "home" && len(articles) < manual })
	}
	splitByFolder(groups, site.Pages[0].Path)
	names := naming.NewScope(naming.Kebab, "collections", "entries")
	for _, place := range slices.Sorted(maps.Keys(groups)) {
		articles := groups[place]
		if len(articles) < 2 {
			continue
		}
		folder := folderOf(articles, site.Pages[0].Path)
		if len(articles) == 2 && folder == "" {
			continue
		}
		kind := "pages"
		if len(articles) >= 10 {
			kind = "docs"
		}
		name := names.Take(folder, kind, "articles", "posts")
		shareMenus(articles)
		markBodies(articles)
		for i, a := range articles {
			if a.page.Collection = name; i >= samples && !c.Original {
				c.Routes.Stubs = append(c.Routes.Stubs, a.page.Path)
				site.Pages = slices.DeleteFunc(site.Pages, func(p *dom.Page) bool { return p == a.page })
			}
		}
	}
	return site
}

// splitByFolder parts the news from the columns, where one template serves a few folders. A manual has many, and stays whole.
func splitByFolder(groups map[string][]article, home string) {
	const few = 3
	for _, place := range slices.Collect(maps.Keys(groups)) {
		byFolder := map[string][]article{}
		for _, a := range groups[place] {
			folder, _, isInFolder := strings.Cut(strings.Trim(strings.TrimPrefix(a.page.Path, path.Dir(home+"x")), "/"), "/")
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

// article is a page with the element that holds its running text.
type article struct {
	page   *dom.Page
	holder *dom.Node
	// place is the way to the holder, which is the same on pages of one template.
	place string
}

var proseBlocks = []string{"p", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "dl", "pre", "blockquote", "table", "figure", "br", "hr"}

func articleOf(page *dom.Page, isOwn func(text string) bool) *article {
	weights := map[*dom.Node]int{}
	var weigh func(n *dom.Node) int
	weigh = func(n *dom.Node) (weight int) {
		if len(n.Text) > 1 && isOwn(n.Text) {
			weight = len(n.Text)
		}
		for _, child := range n.Children {
			weight += weigh(child)
		}
		if n.Is("nav", "aside") || n.Attr("role") == "navigation" || (n.Is("a") && n.Parent.Is("li")) {
			weight /= 8
		}
		if n.Tag != "" && len(n.Children) > 0 {
			weights[n] = weight
		}
		return weight
	}
	holder, place := page.Body(), ""
	for weigh(holder); ; {
		boxes := dom.Without(holder.Elements(), func(n *dom.Node) bool {
			return !n.Is("div", "main", "article", "section", "td", "tr", "tbody", "table", "center")
		})
		isProse := slices.ContainsFunc(holder.Children, func(n *dom.Node) bool { return n.Is("p", "pre") && weights[n]*10 > weights[holder] })
		if len(boxes) == 0 || isProse {
			break
		}
		next := slices.MaxFunc(boxes, func(a, b *dom.Node) int { return cmp.Compare(weights[a], weights[b]) })
		// A document's own sections and tables are its text, however much of it one has.
		isChapter := next.Is("section", "table") && holder.Closest(dom.Tagged("body")) != holder && (len(next.Classes) == 0 || slices.ContainsFunc(holder.Children, dom.Tagged("h1", "h2")))
		if weights[next]*10 < weights[holder]*6 || isChapter || slices.ContainsFunc(holder.Children, dom.Tagged("h2", "h3")) && slices.ContainsFunc(holder.Children, dom.Tagged("p")) {
			break
		}
		holder, place = next, place+signature(next)+" "
	}
	if !isRunningText(holder, weights) {
		return nil
	}
	return &article{page, holder, place}
}

// signature is an element's tag and first class, without the figures by which a system tells its pages apart.
func signature(n *dom.Node) string {
	first := ""
	if len(n.Classes) > 0 {
		first = strings.TrimRight(n.Classes[0], "0123456789")
	}
	return n.Tag + "." + first
}

// isRunningText tells a document from a designed page, whose boxes and widgets Markdown cannot say.
func isRunningText(holder *dom.Node, weights map[*dom.Node]int) bool {
	const shortest = 20
	blocks, boxes := 0, 0
	var count func(n *dom.Node) bool
	count = func(n *dom.Node) bool {
		switch {
		case n.Is("input", "textarea", "select", "form", "canvas") && !n.Has("disabled") || slices.ContainsFunc(n.Parts, func(p dom.Part) bool { return p.Group > 0 }):
			return false
		case n.Is("pre", "table"):
			blocks += 4 // with the boxes that a highlighter puts around it
			return true
		case n.Is(proseBlocks...) || n.Is("li", "dt"):
			blocks++
		case n.Is("div") && len(n.Classes) > 0 && n != holder:
			boxes++
		}
		return !slices.ContainsFunc(n.Children, func(child *dom.Node) bool { return !count(child) })
	}
	return !holder.Is("body") && weights[holder] >= shortest && count(holder) && boxes*2 <= blocks+4
}

// markBodies marks what differs in shape. A title or a date that each page has in the same form stays in the template.
func markBodies(articles []article) {
	const brief = 300
	isShared := func(at func(elements []*dom.Node) int) bool {
		first := articles[0].holder.Elements()
		return !slices.ContainsFunc(articles, func(a article) bool {
			elements := a.holder.Elements()
			i, k := at(elements), at(first)
			if i < 0 || i >= len(elements) || k < 0 || k >= len(first) {
				return true
			}
			n := elements[i]
			isPlain := n.Is(proseBlocks...) && len(n.Classes) == 0 && !n.Is("h1")
			return signature(n) != signature(first[k]) || isPlain || (len(n.Words()) > brief && !n.Is("nav", "footer")) || (n.Is("h1") && len(n.Elements()) > 0) || n.Is("section")
		})
	}
	fewest := len(slices.MinFunc(articles, func(a, b article) int { return len(a.holder.Elements()) - len(b.holder.Elements()) }).holder.Elements())
	lead, tail := 0, 0
	for lead < fewest-1 && isShared(func([]*dom.Node) int { return lead }) {
		lead++
	}
	for lead+tail < fewest-1 && isShared(func(elements []*dom.Node) int { return len(elements) - 1 - tail }) {
		tail++
	}
	for _, a := range articles {
		elements, from, to := a.holder.Elements(), 0, len(a.holder.Children)
		if lead > 0 {
			from = slices.Index(a.holder.Children, elements[lead-1]) + 1
		}
		if tail > 0 {
			to = slices.Index(a.holder.Children, elements[len(elements)-tail])
		}
		for _, n := range a.holder.Children[from:to] {
			n.Prose = true
			for inner := range n.All() {
				inner.Parts, inner.Switches = nil, nil
				inner.Classes = dom.Without(inner.Classes, func(class string) bool { return class == "reveal-on-scroll" })
			}
		}
	}
}

// folderOf names a collection by the folder that its pages share, or by how their file names begin.
func folderOf(articles []article, home string) string {
	shared := articles[0].page.Path
	for _, a := range articles {
		for !strings.HasPrefix(a.page.Path, shared) {
			shared = shared[:len(shared)-1]
		}
	}
	steps := strings.Split(strings.TrimPrefix(shared, strings.TrimSuffix(path.Dir(home+"x"), "/")), "/")
	for i, step := range slices.Backward(steps) {
		isWord := i < len(steps)-1 || naming.IsCommon(step) && len(step) > 3
		if name := naming.OfText(strings.NewReplacer("-", " ", "_", " ").Replace(step), false); name != "" && name != "sample" && isWord {
			return name
		}
	}
	return ""
}
