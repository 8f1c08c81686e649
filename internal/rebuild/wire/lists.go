package wire

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
	"github.com/extract-system-blueprint/esb/internal/rebuild/plan"
)

// rowPart marks a row between the two passes. Its one prop holds a row.
const rowPart = "row"

// list is some rows of a page that show the records of one call.
type list struct {
	*plan.Resource
	query        *dom.Live
	isSearchable bool
	// follows is the column that the page's own address may pick by, or nil.
	follows *plan.Column
}

type row struct {
	*list
	record plan.Record
	node   *dom.Node
}

// markLists marks the rows that show a resource. isEmpty is true where the page asked for them, and there were none.
func (w *Wiring) markLists(page *dom.Page, r *plan.Resource) (hasRows, isEmpty bool) {
	// A page may ask for one record too, only to learn their number.
	for _, seen := range slices.SortedStableFunc(slices.Values(r.Lists), func(a, b plan.SeenList) int { return len(b.Records) - len(a.Records) }) {
		if seen.Page != page.Render.URL || seen.IsSearch {
			continue
		}
		isEmpty = isEmpty || len(seen.Records) == 0
		for _, rows := range rowsOf(page.Body(), r, seen.Records) {
			isOffered := rows[0].node.Seen != nil && rows[0].node.Seen.Box() == nil // a picker that a press opens
			if isOffered || slices.ContainsFunc(rows, isMarked) || isNavigation(page, r, rows, seen.IsRendered) {
				continue
			}
			l := &list{Resource: r, query: w.queryOf(page, r, seen, len(rows)), isSearchable: !hasRows && markSearch(page)}
			if l.follows = linkedFilter(page, r); l.follows != nil {
				r.FilterBy(l.follows)
			}
			for _, one := range rows {
				if one.node.Is("tr") { // what it opened shows one record, and would be false of the others
					one.node.Parts = dom.Without(one.node.Parts, opensPanel)
				}
				one.node.AddPart(0, rowPart, prop(rowPart, row{list: l, record: one.record}))
			}
			hasRows = true
			if isWhole := l.query.Filters == nil && l.query.Limit == 0; isWhole && r.Page == "" && w.detailAt(page) == nil {
				r.Page = page.Path
			}
		}
	}
	return hasRows, isEmpty
}

func isMarked(one row) bool {
	isRow := func(n *dom.Node) bool { return partIndex(n, rowPart) >= 0 }
	return one.node.Closest(isRow) != nil || one.node.Find(isRow) != nil
}

func partIndex(n *dom.Node, name string) int {
	return slices.IndexFunc(n.Parts, func(p dom.Part) bool { return p.Name == name })
}

// tellingValues gives the words by which a text shows which record it is of.
func tellingValues(r *plan.Resource, records []plan.Record) map[string]int {
	for _, c := range slices.Concat(r.Searched(), []*plan.Column{r.ID}) {
		places := map[string]int{}
		for i, record := range records {
			if text := strings.Join(strings.Fields(plan.TextOf(record[c.Key])), " "); strings.ContainsFunc(text, unicode.IsLetter) {
				places[text] = i
			}
		}
		if len(places) == len(records) {
			return places
		}
	}
	return nil
}

// rowsOf finds each run of like siblings that show the records, one each.
func rowsOf(body *dom.Node, r *plan.Resource, records []plan.Record) (runs [][]row) {
	const none, several = -1, -2
	telling := tellingValues(r, records)
	values := slices.SortedFunc(maps.Keys(telling), func(a, b string) int { return len(b) - len(a) })
	var visit func(n *dom.Node) int
	visit = func(n *dom.Node) int {
		if n.IsText() {
			if i := slices.IndexFunc(values, func(value string) bool { return indexOfWord(seenText(n), value) >= 0 }); i >= 0 {
				return telling[values[i]]
			}
			return none
		}
		shown := none
		var rows []row
		for _, child := range n.Children {
			at := visit(child)
			if at >= 0 && child.Tag != "" && (rows == nil || child.Tag == rows[0].node.Tag) {
				rows = append(rows, row{record: records[at], node: child})
			}
			if shown == none {
				shown = at
			} else if at != none && at != shown {
				shown = several
			}
		}
		if isRun(rows, records) && !n.Is("select", "datalist", "optgroup") {
			runs = append(runs, rows)
		}
		return shown
	}
	visit(body)
	return runs
}

// isRun reports whether the rows show all the records, or the first few, each once.
func isRun(rows []row, records []plan.Record) bool {
	if len(rows) == 0 || len(rows) > len(records) || (len(rows) == 1 && (len(records) > 1 || !rows[0].node.Is("li", "tr") || len(rows[0].node.Parent.Elements()) > 1)) {
		return false
	}
	isShown := func(record plan.Record) bool {
		return slices.ContainsFunc(rows, func(one row) bool { return plan.IsSame(one.record, record) })
	}
	return !slices.ContainsFunc(records[:len(rows)], func(record plan.Record) bool { return !isShown(record) })
}

// isNavigation tells a menu whose items lead to pages of their own, such as a filtered list for each category.
func isNavigation(page *dom.Page, r *plan.Resource, rows []row, isRendered bool) bool {
	hrefs := func(one row) (all []string) {
		for n := range one.node.All() {
			if target(page, n) != nil {
				all = append(all, seenAttr(n, "href"))
			}
		}
		return all
	}
	leadsToRecord := rows[0].node.Find(func(n *dom.Node) bool { return isRecordLink(page, r, n, rows[0].record) }) != nil
	return !leadsToRecord && !isRendered && len(rows) > 1 && !rows[0].node.Is("tr") && !slices.Equal(hrefs(rows[0]), hrefs(rows[1]))
}

// isRecordLink reports whether a link has the record's id, slug or title as the last step of its path, or the one before.
func isRecordLink(page *dom.Page, r *plan.Resource, link *dom.Node, record plan.Record) bool {
	u := target(page, link)
	if u == nil {
		return false
	}
	address, _ := routeOf(u)
	steps := strings.Split(strings.Trim(address, "/"), "/")
	return slices.ContainsFunc(handlesOf(r), func(c *plan.Column) bool {
		value, last := plan.TextOf(record[c.Key]), len(steps)-1
		return steps[last] == value || (last > 0 && steps[last-1] == value && slices.Contains([]string{"edit", "change", "show", "view"}, steps[last]))
	})
}

// queryOf picks the records that the page showed. On a record's own page, a list of what refers to it follows that record.
func (w *Wiring) queryOf(page *dom.Page, r *plan.Resource, seen plan.SeenList, shown int) *dom.Live {
	query := &dom.Live{Kind: dom.Query, Resource: r, Limit: seen.Limit}
	if shown < len(seen.Records) && !seen.IsRendered {
		query.Limit = shown
	}
	d := w.detailAt(page)
	for _, c := range r.Columns {
		value, isFiltered := seen.Filters[c]
		filter := dom.Filter{Column: c, Value: w.plan.SeedValue(r, c, value), InHand: d != nil && c.Refers == d.Resource && value == d.record[d.ID.Key]}
		if isFiltered && filter.Value != nil && !c.IsJSON() {
			r.FilterBy(c)
			query.Filters = append(query.Filters, filter)
		}
	}
	return query
}

// linkedFilter is the column that a page links to itself with, as in /plants?category_id=2, or nil.
func linkedFilter(page *dom.Page, r *plan.Resource) *plan.Column {
	for n := range page.Body().All() {
		for _, c := range r.Inputs() {
			if n.Is("a") && strings.HasPrefix(n.Attr("href"), page.Path+"?"+c.Key+"=") && !c.IsJSON() {
				return c
			}
		}
	}
	return nil
}

// markSearch makes the page's search box reload it with ?q=, and reports whether it has one.
func markSearch(page *dom.Page) bool {
	box := page.Body().Find(func(n *dom.Node) bool {
		words := strings.ToLower(seenAttr(n, "type") + " " + seenAttr(n, "placeholder"))
		form := n.Closest(dom.Tagged("form"))
		return n.Is("input") && (strings.Contains(words, "search") || strings.Contains(words, "検索")) && form != nil && form.Parts == nil
	})
	if box != nil {
		box.Set("name", "q")
		box.Closest(dom.Tagged("form")).Remove("action", "method")
	}
	return box != nil
}

// bindLists keeps one row of each list, as the template of all.
func (w *Wiring) bindLists(page *dom.Page) {
	runs := map[*list][]row{}
	var order []*list
	for n := range page.Body().All() {
		if i := partIndex(n, rowPart); i >= 0 {
			one := n.Parts[i].Props[0].Value.(row)
			if one.node, n.Parts = n, slices.Delete(slices.Clone(n.Parts), i, i+1); len(n.Parts) == 0 {
				n.Parts = nil
			}
			if runs[one.list] == nil {
				order = append(order, one.list)
			}
			runs[one.list] = append(runs[one.list], one)
		}
	}
	for _, l := range order {
		rows := runs[l]
		parent := rows[0].node.Parent
		first, last := slices.Index(parent.Children, rows[0].node), slices.Index(parent.Children, rows[len(rows)-1].node)
		if last < 0 {
			continue
		}
		model := w.bindRows(page, rows)
		if table := parent.Closest(dom.Tagged("table")); table != nil { // rows that come from the API cannot be moved by hand
			for head := range table.All() {
				if partIndex(head, "SortHead") >= 0 {
					head.Parts, head.Marks = nil, append([]string{dom.ScriptedMark}, head.Marks...)
				}
			}
		}
		parent.SetChildren(slices.Concat(parent.Children[:first], []*dom.Node{model}, parent.Children[last+1:])...)
		provide(model, "RecordList", w.listProps(l, model), model)
		if len(order) == 1 && l.query.Filters == nil && l.follows == nil {
			w.bindTotal(page, l, len(rows))
		}
	}
}

func (w *Wiring) listProps(l *list, model *dom.Node) []dom.Prop {
	props := []dom.Prop{prop("list", function(l.Resource, plan.List))}
	if l.query.Filters != nil || l.query.Limit > 0 {
		props = append(props, prop("query", l.query))
	}
	if l.follows != nil {
		props = append(props, prop("follows", l.follows.Key))
	}
	if l.isSearchable {
		props = append(props, prop("searchable", true))
	}
	if model.Is("li", "tr") {
		props = append(props, prop("as", model.Tag))
	}
	return append(props, w.fallback(l.Resource)...)
}

// addressOf is a record's page: the site's own or, where that was not captured, the one under /manage.
func (w *Wiring) addressOf(r *plan.Resource) *dom.Live {
	i := slices.IndexFunc(w.details, func(d *detail) bool { return d.Resource == r })
	if i < 0 {
		return editorOf(r)
	}
	field := dom.Piece{Column: r.Handle}
	if r.Handle != r.ID && !r.Handle.Is(blueprint.TypeInteger) {
		field.Format = dom.InPath
	}
	return &dom.Live{Resource: r, Pieces: []dom.Piece{{Text: w.details[i].folder}, field}}
}

func managePath(r *plan.Resource) string { return "/manage/" + naming.Kebab(r.Many) }

func editorOf(r *plan.Resource) *dom.Live {
	return &dom.Live{Resource: r, Pieces: []dom.Piece{{Text: managePath(r) + "/"}, {Column: r.ID}}}
}
