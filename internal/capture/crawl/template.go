package crawl

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/capture/snapshot"
)

// Past maxTemplates a page joins the nearest, which bounds the renders of a site with no order.
const maxTemplates = 60

// template is a group of pages; the first is its representative.
type template struct {
	structure structure
	// route stands in for the structure where scripts make the page.
	route string
	pages []*page
}

// group puts p in the template that it is most like, or in a new one.
func (c *crawler) group(p *page, d *document) *template {
	route := ""
	if d.shell || weburl.IsHashRoute(p.url) {
		route = shapeOf(p.url)
	}
	likeness := d.structure.likeness
	if c.gate.Evidence().Owns(weburl.Origin(p.url)) {
		likeness = d.structure.closeLikeness
	}
	var best *template
	score := -1.0
	for _, t := range c.templates {
		if s := likeness(t.structure); t.route == route && s > score {
			best, score = t, s
		}
	}
	if best == nil || score < 1 && len(c.templates) < maxTemplates {
		best = &template{structure: d.structure, route: route}
		c.templates = append(c.templates, best)
	}
	best.pages = append(best.pages, p)
	return best
}

func (t *template) describe(number int) coverage.Template {
	first := t.pages[0]
	out := coverage.Template{ID: fmt.Sprintf("t%02d", number), Representative: first.URL, ScreenID: first.ScreenID, Pattern: weburl.Pattern(first.url)}
	shared := strings.Split(out.Pattern, "/")
	for _, p := range t.pages {
		p.TemplateID = out.ID
		if p.ScreenID == "" {
			p.Representative = first.URL
		}
		out.URLs = append(out.URLs, p.URL)
		pattern := weburl.Pattern(p.url)
		if pattern == out.Pattern {
			continue
		}
		segments := strings.Split(pattern, "/")
		n := 0
		for n < min(len(shared), len(segments)) && shared[n] == segments[n] {
			n++
		}
		shared = shared[:n]
		out.Pattern = strings.Join(shared, "/") + "/*"
	}
	return out
}

var unsafeInName = regexp.MustCompile(`[^a-z0-9]+`)

// screenID depends on the URL alone, so it is the same in every run.
func screenID(u *url.URL) string {
	path, fragment := weburl.HideSecrets(u.Path), weburl.HideSecrets(u.Fragment)
	route := strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(path), ".html"), "index") + "-" + fragment
	name := strings.Trim(unsafeInName.ReplaceAllString(route, "-"), "-")
	name = strings.TrimLeft(name[max(0, len(name)-40):], "-")
	if name == "" {
		name = "page"
		if u.Path == "/" {
			name = "home"
		}
	}
	return name + "-" + snapshot.Hash([]byte(u.String()))[:6]
}
