package crawl

import (
	"fmt"
	"net/url"
	"regexp"
	"strings"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/coverage"
	"github.com/extract-system-blueprint/esb/internal/htmltree"
	"github.com/extract-system-blueprint/esb/internal/snapshot"
	"github.com/extract-system-blueprint/esb/internal/weburl"
)

const (
	// likeness is the share of their structure that two pages of one template have in common.
	likeness = 0.7
	// Past maxTemplates a page joins the nearest, which bounds the renders of a site with no order.
	maxTemplates   = 60
	structureDepth = 8
)

// structure is the set of a page's layout boxes, each named with its parent.
type structure map[string]bool

var digits = regexp.MustCompile(`\d+`)

func structureOf(body *html.Node) structure {
	s := structure{}
	var walk func(n *html.Node, name string, depth int)
	walk = func(n *html.Node, name string, depth int) {
		for c := range n.ChildNodes() {
			if !htmltree.Is(c, "div", "main", "section", "article", "header", "footer", "nav", "aside", "form", "table", "ul", "ol", "canvas", "iframe") {
				continue
			}
			class, _, _ := strings.Cut(strings.TrimSpace(htmltree.Attr(c, "class")), " ")
			own := c.Data + "." + digits.ReplaceAllString(class, "")
			s[name+">"+own] = true
			// What is inside the site's chrome is the same everywhere, and prose is different everywhere.
			if depth < structureDepth && htmltree.Is(c, "div", "main", "section", "article") && htmltree.Attr(c, "role") != "navigation" && !isProse(c) {
				walk(c, own, depth+1)
			}
		}
	}
	walk(body, "body", 1)
	return s
}

// isProse reports whether n is a run of text under a heading, or of paragraphs.
func isProse(n *html.Node) bool {
	paragraphs := 0
	for c := range n.ChildNodes() {
		if htmltree.Is(c, "p", "pre", "dl", "blockquote") {
			paragraphs++
		}
		if htmltree.Is(c, "h1", "h2", "h3") && htmltree.Is(n, "section", "article") && !htmltree.Has(n, "class") {
			return true
		}
	}
	return paragraphs >= 3
}

func (s structure) similarity(other structure) float64 {
	shared := 0
	for box := range s {
		if other[box] {
			shared++
		}
	}
	if all := len(s) + len(other) - shared; all > 0 {
		return float64(shared) / float64(all)
	}
	return 1
}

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
	var best *template
	score := -1.0
	for _, t := range c.templates {
		if s := d.structure.similarity(t.structure); t.route == route && s > score {
			best, score = t, s
		}
	}
	if best == nil || score < likeness && len(c.templates) < maxTemplates {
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
	route := strings.TrimSuffix(strings.TrimSuffix(strings.ToLower(u.Path), ".html"), "index") + "-" + u.Fragment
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
