package wire

import (
	"path"
	"slices"
	"strings"

	apinames "github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/plan"
)

// detail is the captured page of one record, which now shows any record of its kind.
type detail struct {
	*plan.Resource
	record plan.Record
	// folder is what the project's addresses of such pages begin with.
	folder string
}

// handlesOf are the columns that an address may name a record by.
func handlesOf(r *plan.Resource) []*plan.Column {
	return dom.Without([]*plan.Column{r.ID, r.Column("slug"), r.Title}, func(c *plan.Column) bool { return c == nil || c.Nullable || c.IsJSON() })
}

// recordOf returns the record whose own page this is, with the column that its path names, or nil.
func recordOf(page *dom.Page, r *plan.Resource) (plan.Record, *plan.Column) {
	const unmistakable = 8 // the length of an id that no other kind of record has too
	address, query := routeOf(page.URL)
	folder, last := path.Split(strings.TrimSuffix(address, "/"))
	isOwnFolder := isPageOf(r, address) || apinames.Entity(path.Base(folder)) == r.Entity.Name
	for _, c := range handlesOf(r) {
		i := slices.IndexFunc(r.Records, func(record plan.Record) bool { return plan.TextOf(record[c.Key]) == last })
		if i >= 0 && query == "" && folder != "/" && (isOwnFolder || (c == r.ID && len(last) >= unmistakable)) {
			return r.Records[i], c
		}
	}
	return nil, nil
}

// findDetail gives the first rendered page of a record a path with ":id", and drops the others.
func (w *Wiring) findDetail(site *dom.Site, r *plan.Resource) {
	i := slices.IndexFunc(site.Pages, func(page *dom.Page) bool {
		record, _ := recordOf(page, r)
		return record != nil && !page.Grafted && page != site.Pages[0] && w.detailAt(page) == nil
	})
	if i < 0 {
		return
	}
	model := site.Pages[i]
	d := &detail{Resource: r, folder: path.Dir(strings.TrimSuffix(model.Path, "/")) + "/"}
	if d.folder == "//" || slices.ContainsFunc(w.details, func(other *detail) bool { return other.folder == d.folder }) {
		return
	}
	if d.record, r.Handle = recordOf(model, r); r.Handle != r.ID {
		r.FilterBy(r.Handle)
	}
	isInFolder := func(address string) bool { return path.Dir(strings.TrimSuffix(address, "/"))+"/" == d.folder }
	site.Pages = dom.Without(site.Pages, func(page *dom.Page) bool {
		record, _ := recordOf(page, r)
		isSame := record != nil && isInFolder(page.Path) && page != site.Pages[0]
		if isSame {
			w.RecordPages = append(w.RecordPages, page.Path)
		}
		return isSame && page != model
	})
	routes := w.content.Routes
	w.RecordPages = append(w.RecordPages, dom.Without(routes.Stubs, func(stub string) bool { return !isInFolder(stub) })...)
	slices.Sort(w.RecordPages)
	routes.Stubs, w.RecordPages = dom.Without(routes.Stubs, isInFolder), slices.Compact(w.RecordPages)
	model.Path, w.details = d.folder+":id", append(w.details, d)
	if !slices.ContainsFunc(site.Pages, func(page *dom.Page) bool { return page.Name == r.One }) {
		model.Name = r.One
	}
}

func (w *Wiring) detailAt(page *dom.Page) *detail {
	if i := slices.IndexFunc(w.details, func(d *detail) bool { return page.Path == d.folder+":id" }); i >= 0 {
		return w.details[i]
	}
	return nil
}

// bindDetail binds what the page shows of its record, and puts that part of it in a RecordView.
func (w *Wiring) bindDetail(page *dom.Page, d *detail) {
	var bound []*dom.Node
	var visit func(n *dom.Node)
	visit = func(n *dom.Node) {
		if slices.ContainsFunc(n.Parts, func(p dom.Part) bool { return needs(p, d.Resource) }) {
			bound = append(bound, n)
		}
		isShell := n.Is("header", "footer") && n.Closest(dom.Tagged("main", "article")) == nil
		if partIndex(n, "RecordList") >= 0 || isShell || n.Is("select") {
			return
		}
		if n.IsText() {
			w.bindText(n, d.Resource, []sample{{seenText(n), d.record}})
		} else if n.Tag != "" && !n.Is("body") {
			w.bindAttrs(n, d.Resource, func(read func(*dom.Node) string) []sample { return []sample{{read(n), d.record}} })
		}
		if n.Bindings != nil {
			bound = append(bound, n)
		}
		for _, child := range n.Children {
			visit(child)
		}
	}
	visit(page.Body())
	if bound == nil {
		return
	}
	page.Head = nil
	if d.Title != nil {
		page.Root.Bind("title", &dom.Live{Resource: d.Resource, Pieces: []dom.Piece{{Column: d.Title}}})
	}
	props := append([]dom.Prop{prop("get", &dom.Live{Kind: dom.Finder, Resource: d.Resource})}, w.fallback(d.Resource)...)
	if len(props) > 1 && d.Handle.Key != "id" {
		props = append(props, prop("by", d.Handle.Key))
	}
	around := dom.Around(bound...)
	for slices.Contains(bound, around) || around.Is("table", "tbody", "tr", "ul", "ol", "dl", "p") || around.Parts != nil {
		if around = around.Parent; around.Is("html") {
			around = page.Body()
			break
		}
	}
	holds := func(child *dom.Node) bool { return slices.ContainsFunc(bound, child.Holds) }
	first, end := slices.IndexFunc(around.Children, holds), len(around.Children)
	for !holds(around.Children[end-1]) {
		end--
	}
	shown := slices.Clone(around.Children[first:end])
	around.SetChildren(slices.Concat(around.Children[:first+1], around.Children[end:])...)
	provide(shown[0], "RecordView", props, shown...)
}

// needs reports whether a part uses the record in hand.
func needs(part dom.Part, r *plan.Resource) bool {
	return slices.ContainsFunc(part.Props, func(p dom.Prop) bool {
		live, isLive := p.Value.(*dom.Live)
		return isLive && slices.Contains(live.Needs(), r)
	})
}
