package content

import "github.com/extract-system-blueprint/esb/internal/rebuild/dom"

// Paths returns the path that Fill gives each page, by the page's address in the original.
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
		paths[address] = routes.known(address)
	}
	return paths
}
