package content

import "github.com/extract-system-blueprint/esb/internal/rebuild/dom"

// Paths returns the path that Fill gives each page, by the page's address in the original. A hash route starts with "/#".
// It does none of Fill's other work, and uses site up.
func Paths(site *dom.Site, opts Options) map[string]string {
	paths := map[string]string{}
	for _, page := range site.Pages {
		paths[page.URL.String()] = ""
	}
	c := &Content{Options: opts}
	c.Wording.Owner = factsOf(site).Name
	routes := c.assignRoutes(site)
	for address := range paths {
		if paths[address] = routes.known(address); routes.ByHash && paths[address] != "" {
			paths[address] = "/#" + paths[address]
		}
	}
	return paths
}
