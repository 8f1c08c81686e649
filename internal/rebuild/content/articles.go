package content

import (
	"cmp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

// article is a page with the element that holds its running text.
type article struct {
	page   *dom.Page
	holder *dom.Node
	// place is the way to the holder, which is the same on pages of one template.
	place string
}

var proseBlocks = []string{"p", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "dl", "pre", "blockquote", "table", "figure", "br", "hr"}

// weightsOf gives each element the length of the text in it that is the page's own. Links in menus count little.
func weightsOf(page *dom.Page, isOwn func(text string) bool) map[*dom.Node]int {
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
	weigh(page.Body())
	return weights
}

func articleOf(page *dom.Page, isOwn func(text string) bool) *article {
	holder, place, weights := page.Body(), "", weightsOf(page, isOwn)
	for {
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
	const shortest = 20
	if weights[holder] < shortest || !isRunningText(holder) {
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
func isRunningText(holder *dom.Node) bool {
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
	return !holder.Is("body") && count(holder) && boxes*2 <= blocks+4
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
			dropPermalinks(n)
			for inner := range n.All() {
				inner.Parts, inner.Switches = nil, nil
			}
		}
	}
}

// dropPermalinks takes away the "¶" that a generator puts into each heading. Nobody writes one in Markdown, and the heading keeps its id.
func dropPermalinks(root *dom.Node) {
	for _, n := range slices.Collect(root.All()) {
		isSign := n.Is("a") && strings.HasPrefix(n.Attr("href"), "#") && !n.Has("id") && !n.Has("name") && strings.Trim(n.Words(), "¶#§\u200b ") == ""
		if isSign && n.Find(dom.Tagged("img")) == nil && n.Parent.Is("h1", "h2", "h3", "h4", "h5", "h6", "dt") && (n.Seen == nil || n.Seen.Box() == nil) {
			n.ReplaceWith()
		}
	}
}

// strays are the pages in a collection's folder that are built like its entries, but whose text is laid out otherwise.
func strays(articles []article, site *dom.Site) (found []article) {
	model, root := articles[0], rootOf(site)
	var way []string
	for n := model.holder; !n.Is("body"); n = n.Parent {
		way = append(way, signature(n))
	}
	for _, page := range site.Pages {
		isKnown := page.Collection != "" || slices.ContainsFunc(articles, func(a article) bool { return a.page == page })
		if isKnown || topFolder(page, root) == "" || topFolder(page, root) != topFolder(model.page, root) || strings.Count(page.Path, "/") != strings.Count(model.page.Path, "/") {
			continue
		}
		holder := page.Body()
		for _, step := range slices.Backward(way) {
			if holder = sameStep(holder, step); holder == nil {
				break
			}
		}
		if holder != nil && holdsOnlyText(holder) && isSameAround(holder, model.holder) {
			found = append(found, article{page, holder, model.place})
		}
	}
	return found
}

// sameStep is the child with a signature that has most words, or nil.
func sameStep(parent *dom.Node, step string) *dom.Node {
	like := dom.Without(parent.Elements(), func(n *dom.Node) bool { return signature(n) != step })
	if len(like) == 0 {
		return nil
	}
	return slices.MaxFunc(like, func(a, b *dom.Node) int { return len(a.Words()) - len(b.Words()) })
}

func holdsOnlyText(holder *dom.Node) bool {
	return holder.Words() != "" && holder.Find(func(n *dom.Node) bool { return n.Is("input", "textarea", "select", "form", "canvas") || n.Parts != nil }) == nil
}

// isSameAround reports whether two elements have like neighbours, and so have all their ancestors.
func isSameAround(a, b *dom.Node) bool {
	isLike := func(x, y *dom.Node) bool {
		return signature(x) == signature(y) && (x.Holds(a) || (len(x.Elements()) == 0) == (len(y.Elements()) == 0))
	}
	for x, y := a.Parent, b.Parent; x != nil && y != nil; x, y = x.Parent, y.Parent {
		if !slices.EqualFunc(x.Elements(), y.Elements(), isLike) {
			return false
		}
	}
	return true
}
