package observe

import (
	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// List names a kind of list that the facts of a page hold only the start of.
type List string

// The lists.
const (
	ListForms    List = "forms"
	ListFields   List = "fields"
	ListOptions  List = "options"
	ListTables   List = "tables"
	ListColumns  List = "columns"
	ListLinks    List = "links"
	ListHeadings List = "headings"
)

// Cut is a list of a page that is longer than what its fact holds.
type Cut struct {
	List List `json:"list"`
	// Locator names the form, the field or the table that the list belongs to.
	Locator string `json:"locator,omitzero"`
	Total   int    `json:"total"`
	Kept    int    `json:"kept"`
}

var cuts = define("list-cuts", blueprint.SectionScreens, ofPage((*page).cuts))

func (p *page) cuts() (list []Cut) {
	note := func(name List, of *html.Node, total, kept int) {
		if total <= kept {
			return
		}
		cut := Cut{List: name, Total: total, Kept: kept}
		if of != nil {
			cut.Locator = p.locator(of)
		}
		list = append(list, cut)
	}
	note(ListForms, nil, len(htmltree.All(p.body, "form")), maxForms)
	for _, root := range p.forms() {
		fields := p.fieldsOf(root)
		note(ListFields, root, len(fields), maxFields)
		for _, f := range head(fields, maxFields) {
			note(ListOptions, f.first, f.options, maxOptions)
		}
	}
	var tables, headings int
	for n := range p.elements(p.body) {
		if n.Data == "table" && headerRow(n) != nil {
			tables++
		} else if headingLevel(n) > 0 {
			headings++
		}
	}
	note(ListTables, nil, tables, maxTables)
	for _, n := range p.tables() {
		note(ListColumns, n, len(cells(headerRow(n))), maxColumns)
	}
	if headings > maxHeadings && len(p.wording().Headings) == maxHeadings {
		note(ListHeadings, nil, headings, maxHeadings)
	}
	targets := map[string]bool{}
	for _, address := range p.anchors() {
		targets[address] = true
	}
	if len(targets) > maxLinks {
		note(ListLinks, nil, len(targets), len(p.links()))
	}
	return list
}

// fieldTally is an input, or a group of radio buttons or check boxes.
type fieldTally struct {
	first   *html.Node
	options int
}

// fieldsOf counts a form's fields as its fact does, past every limit.
func (p *page) fieldsOf(root *html.Node) (fields []*fieldTally) {
	groups := map[string]*fieldTally{}
	for n := range root.Descendants() {
		if !isField(n) || root.Data != "form" && p.looseIn(n) != root {
			continue
		}
		field := &fieldTally{n, len(htmltree.All(n, "option"))}
		if kind, name := htmltree.Keyword(n, "type"), htmltree.Attr(n, "name"); name != "" && (kind == "radio" || kind == "checkbox") {
			if group := groups[kind+name]; group != nil {
				group.options++
				continue
			}
			field.options, groups[kind+name] = 1, field
		}
		fields = append(fields, field)
	}
	return fields
}
