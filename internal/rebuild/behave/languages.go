package behave

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

// Translation gives one page's path in each language, by the language's code.
type Translation map[string]string

// MarkLanguages makes the links to each page's translations the same on all pages, and returns where they led.
func MarkLanguages(input *dom.Site) (*dom.Site, []Translation) {
	const fewest = 3
	if len(dom.Without(input.Pages, func(p *dom.Page) bool { return languageLinks(p) == nil })) < fewest {
		return input, nil
	}
	site := input.Clone()
	var all []Translation
	homes := Translation{}
	for _, page := range site.Pages {
		links := languageLinks(page)
		own := Translation{cmp.Or(page.Root.Attr("lang"), "default"): page.Path}
		for _, link := range links {
			code := languageOf(link)
			own[code], homes[code] = link.Attr("href"), cmp.Or(homes[code], link.Attr("href"))
			link.Set("href", homes[code])
			link.Set("hreflang", code)
			link.Set(dom.TranslationAttr, "")
		}
		isKnown := func(known Translation) bool { return own.agreesWith(known) }
		if at := slices.IndexFunc(all, isKnown); at >= 0 {
			maps.Copy(all[at], own)
		} else if links != nil {
			all = append(all, own)
		}
	}
	return site, all
}

// agreesWith reports whether two rows share a page, and differ in none.
func (t Translation) agreesWith(other Translation) (shares bool) {
	for code, path := range t {
		if other[code] != "" && other[code] != path {
			return false
		}
		shares = shares || other[code] == path
	}
	return shares
}

func languageOf(link *dom.Node) string { return cmp.Or(link.Attr("hreflang"), link.Attr("lang")) }

// languageLinks are the items of a page's language switch: the links to its own site that name a language, each language one address.
func languageLinks(page *dom.Page) (links []*dom.Node) {
	targets := Translation{}
	for n := range page.Body().All() {
		href := n.Attr("href")
		if !n.Is("a") || languageOf(n) == "" || !strings.HasPrefix(href, "/") || n.Closest(dom.Tagged("li", "nav", "header", "footer")) == nil {
			continue
		}
		if cmp.Or(targets[languageOf(n)], href) != href {
			return nil
		}
		targets[languageOf(n)], links = href, append(links, n)
	}
	return links
}
