package behave

import (
	"maps"
	"net/url"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

// nameFilterParams gives a filter the query parameter by which links open its page at a choice, as /works?category=design does.
func nameFilterParams(site *dom.Site) {
	type choice struct{ path, value string }
	params := map[choice]string{}
	for _, page := range site.Pages {
		for n := range page.Body().All() {
			if u, err := url.Parse(n.Attr("href")); err == nil && u.Host == "" && u.RawQuery != "" {
				for _, name := range slices.Sorted(maps.Keys(u.Query())) {
					params[choice{u.Path, u.Query().Get(name)}] = name
				}
			}
		}
	}
	for _, page := range site.Pages {
		firsts, named := map[int]*dom.Node{}, map[int]bool{}
		for n := range page.Body().All() {
			at := partNamed(n, "FilterTrigger")
			if at < 0 {
				continue
			}
			part := n.Parts[at]
			if firsts[part.Group] == nil {
				firsts[part.Group] = n
			}
			value, _ := part.Props[0].Value.(string)
			if name := params[choice{page.Path, value}]; name != "" && !named[part.Group] {
				named[part.Group] = true
				firsts[part.Group].AddProp("FilterTrigger", prop("param", name))
			}
		}
	}
}
