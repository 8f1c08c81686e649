package behave

import (
	"fmt"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

// menuItem is the only element in an item of a list.
type menuItem struct {
	*dom.Node
	page *dom.Page
}

// shareUnlinked makes one menu of the copies in which the present page's item is a span, and no link. The styles must be compiled.
func shareUnlinked(site *dom.Site) {
	byPlace := map[string][]menuItem{} // by the list's words and the item's
	for _, page := range site.Pages {
		for n := range page.Body().All() {
			isItem := n.Is("a", "span") && n.Parent.Is("li") && len(n.Parent.Elements()) == 1 && n.Words() == n.Parent.Words()
			if isItem && !hasParts(n) && n.Closest(func(a *dom.Node) bool { return a.Prose }) == nil {
				place := fmt.Sprint(n.Parent.Parent.Words(), "\n", n.Words())
				byPlace[place] = append(byPlace[place], menuItem{n, page})
			}
		}
	}
	for _, items := range byPlace {
		spans := dom.Without(items, func(item menuItem) bool { return !item.Is("span") })
		if len(spans) != 1 {
			continue
		}
		here := spans[0]
		links := dom.Without(items, func(item menuItem) bool { return item.Attr("href") != here.page.Path })
		if len(links) == 0 {
			continue
		}
		var props []dom.Prop
		if len(here.Classes) > 0 {
			props = append(props, prop("hereClassName", strings.Join(here.Classes, " ")))
		}
		for _, link := range links {
			link.AddPart(0, "PageLink", props...)
		}
		here.ReplaceWith(links[0].Clone())
	}
}
