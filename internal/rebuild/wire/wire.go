// Package wire connects a site's pages to the project's API. Mark finds the lists and the pages that show
// records, and gives forms and buttons their jobs. After the styles are compiled, Bind makes one row of
// each list a template for all.
//
// It reads what the browser saw, so it finds the same in a project with placeholders.
package wire

import (
	"net/url"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/rebuild/content"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/plan"
)

// Wiring is how a site's pages use a plan.
type Wiring struct {
	plan    *plan.Plan
	content *content.Content
	details []*detail
	// choices are the texts and the classes that the rows of lists were seen to choose by a field.
	choices map[*plan.Resource][]dom.Piece
	// formPages are the pages that have each form, by its formKey.
	formPages map[string][]*dom.Page
	// Login is the path of the captured page that has the login form, or "".
	Login string
	// RecordPages are the paths of the captured pages that one record's page now stands for.
	RecordPages []string
}

// Mark returns the site with one page for each kind of record. It adds to the plan what only the pages
// show: the records that a server rendered, and the forms that send messages.
func Mark(input *dom.Site, p *plan.Plan, c *content.Content) (*dom.Site, *Wiring) {
	site, w := input.Clone(), &Wiring{plan: p, content: c, choices: map[*plan.Resource][]dom.Piece{}}
	// A book's row shows its author too, so what refers to another is looked for first.
	resources := slices.SortedStableFunc(slices.Values(p.Resources), func(a, b *plan.Resource) int { return references(b) - references(a) })
	for _, r := range resources {
		w.readRendered(site, r)
		w.findDetail(site, r)
	}
	w.formPages = pagesByForm(site)
	for _, page := range site.Pages {
		var listed []*plan.Resource
		for _, r := range resources {
			if hasRows, isEmpty := w.markLists(page, r); hasRows {
				listed = append([]*plan.Resource{r}, listed...)
			} else if isEmpty {
				listed = append(listed, r)
			}
		}
		w.markForms(page)
		w.markControls(page, listed)
	}
	return site, w
}

func references(r *plan.Resource) int {
	return len(dom.Without(r.Columns, func(c *plan.Column) bool { return c.Refers == nil }))
}

// Bind returns the site with the texts of its records bound to their fields.
func (w *Wiring) Bind(input *dom.Site) *dom.Site {
	if len(w.plan.Resources) == 0 {
		return input
	}
	site := input.Clone()
	for _, page := range site.Pages {
		w.bindLists(page)
	}
	for _, page := range site.Pages {
		if d := w.detailAt(page); d != nil {
			w.bindDetail(page, d)
		}
	}
	return site
}

// seenText is a text node's words on the original page.
func seenText(n *dom.Node) string {
	if n.Seen != nil && n.IsText() {
		return n.Seen.Text
	}
	return n.Text
}

// seenWords is all the original's text under a node, on one line.
func seenWords(n *dom.Node) string {
	var text strings.Builder
	for d := range n.All() {
		text.WriteString(seenText(d))
	}
	return strings.Join(strings.Fields(text.String()), " ")
}

func seenAttr(n *dom.Node, name string) string {
	if n.Seen == nil {
		return n.Attr(name)
	}
	return n.Seen.Attrs[name]
}

// routeOf is an address's path and query, after the "#" of an app with hash routes.
func routeOf(u *url.URL) (path, query string) {
	if weburl.IsHashRoute(u) {
		path, query, _ = strings.Cut(strings.TrimPrefix(u.Fragment, "!"), "?")
		return path, query
	}
	return u.Path, u.RawQuery
}

// target is where a link led on the original site, or nil.
func target(page *dom.Page, link *dom.Node) *url.URL {
	u, err := page.URL.Parse(seenAttr(link, "href"))
	if err != nil || !link.Is("a") || len(seenAttr(link, "href")) < 2 || u.Host != page.URL.Host {
		return nil
	}
	return u
}

func prop(name string, value any) dom.Prop { return dom.Prop{Name: name, Value: value} }

func function(r *plan.Resource, kind plan.Kind) *dom.Live {
	return &dom.Live{Kind: dom.Function, Resource: r, Operation: kind}
}

// fallback gives a list or a page the seeds for a static host, unless those are private.
func (w *Wiring) fallback(r *plan.Resource) []dom.Prop {
	if w.plan.HasPrivateSeeds() {
		return nil
	}
	return []dom.Prop{prop("fallback", &dom.Live{Kind: dom.Seeds, Resource: r})}
}

// provide puts a provider in the place of some siblings, with these nodes in it.
func provide(first *dom.Node, name string, props []dom.Prop, nodes ...*dom.Node) {
	provider := &dom.Node{Parts: []dom.Part{{Name: name, Props: props}}, Flow: first.Flow}
	first.ReplaceWith(provider)
	provider.SetChildren(nodes...)
}
