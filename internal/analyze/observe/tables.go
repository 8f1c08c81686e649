package observe

import (
	"regexp"
	"slices"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// How much of one page's tables is read.
const (
	maxTables   = 6
	maxColumns  = 30
	sampledRows = 20
)

// Table is a table with a header row. Its cells are not recorded, only their types.
type Table struct {
	Name    string   `json:"name,omitzero"`
	Columns []Column `json:"columns"`
	Rows    int      `json:"rows"`
}

// Column has the type that all its sampled cells share: integer, number, date, email or string.
type Column struct {
	Name string `json:"name"`
	Type string `json:"type"`
}

var table = define("table", blueprint.SectionDataModel, func(s *Source, locator string) (Table, error) {
	p, err := s.page()
	if err != nil {
		return Table{}, err
	}
	for _, n := range p.tables() {
		if p.locator(n) == locator {
			return p.table(n), nil
		}
	}
	return Table{}, errNothing
})

func (p *page) tables() []*html.Node {
	if p.dataTables == nil {
		p.dataTables = []*html.Node{}
		for n := range p.elements(p.body) {
			if n.Data == "table" && headerRow(n) != nil {
				if p.dataTables = append(p.dataTables, n); len(p.dataTables) == maxTables {
					break
				}
			}
		}
	}
	return p.dataTables
}

func cells(row *html.Node) (list []*html.Node) {
	for c := range row.ChildNodes() {
		if htmltree.Is(c, "td", "th") {
			list = append(list, c)
		}
	}
	return list
}

// headerRow is a table's first row if it names two or more columns, and else nil.
func headerRow(table *html.Node) *html.Node {
	row := htmltree.First(table, "tr")
	if row == nil || len(cells(row)) < 2 {
		return nil
	}
	if row.Parent.Data != "thead" && slices.ContainsFunc(cells(row), func(c *html.Node) bool { return c.Data == "td" && c.FirstChild != nil }) {
		return nil
	}
	return row
}

func dataRows(table *html.Node) []*html.Node {
	return slices.DeleteFunc(htmltree.All(table, "tr")[1:], func(row *html.Node) bool { return htmltree.Is(row.Parent, "thead", "tfoot") })
}

var cellTypes = []struct {
	name    string
	pattern *regexp.Regexp
}{
	{"integer", regexp.MustCompile(`^[-+]?\d[\d,]*$`)},
	{"number", regexp.MustCompile(`^[-+]?[$€£¥￥]? ?\d[\d,]*(\.\d+)? ?[%円]?$`)},
	{"date", regexp.MustCompile(`^(\d{4}[-/.年]\d\d?[-/.月]\d\d?|\d\d?/\d\d?/\d{4}|[A-Z][a-z]{2,8}\.? \d\d?, \d{4})`)},
	{"email", regexp.MustCompile(`^\[email\]$`)},
}

// typeOfCells is the type that all the texts share.
func typeOfCells(texts ...string) string {
	for _, kind := range cellTypes {
		if len(texts) > 0 && !slices.ContainsFunc(texts, func(s string) bool { return !kind.pattern.MatchString(s) }) {
			return kind.name
		}
	}
	return "string"
}

func (p *page) table(n *html.Node) Table {
	rows := dataRows(n)
	t := Table{Name: p.label(n), Rows: len(rows)}
	if t.Name == "" {
		t.Name = p.caption(n)
	}
	for i, cell := range head(cells(headerRow(n)), maxColumns) {
		var samples []string
		for _, row := range head(rows, sampledRows) {
			if row := cells(row); i < len(row) {
				samples = appendNew(samples, p.text(row[i], 40), sampledRows)
			}
		}
		column := Column{p.text(cell, labelLength), typeOfCells(samples...)}
		if column.Name != "" {
			t.Columns = append(t.Columns, column)
		}
	}
	return t
}
