package wire

import (
	"encoding/json"
	"path"
	"slices"
	"strconv"
	"strings"

	apinames "github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/plan"
)

// readRendered takes a resource's records from the pages that list them, where the server wrote those lists.
func (w *Wiring) readRendered(site *dom.Site, r *plan.Resource) {
	fromAPI := slices.Clone(r.Records)
	if len(fromAPI) == 0 && r.Plain[plan.List].Endpoint != nil {
		return // its API said that it has no records, so a table on a page is another's
	}
	for _, page := range site.Pages {
		isFed := slices.ContainsFunc(r.Lists, func(list plan.SeenList) bool { return list.Page == page.Render.URL })
		isListed := slices.Contains(r.Entity.Routes, page.URL.Path) || slices.Contains(r.Entity.Routes, weburl.Pattern(page.URL))
		if isFed || !isListed || page.Grafted || !w.plan.IsApp() {
			continue
		}
		records := fromAPI
		if records == nil {
			if records = tableRecords(page, r); records == nil {
				records = linkedRecords(page, r)
			}
		}
		if records != nil {
			r.Lists = append(r.Lists, plan.SeenList{Page: page.Render.URL, Records: records, IsRendered: true})
		}
	}
}

// valueOf reads a text as a column's type.
func valueOf(text string, c *plan.Column) any {
	if number, err := strconv.ParseFloat(strings.ReplaceAll(text, ",", ""), 64); err == nil && c.Shape.Type.Family() == blueprint.TypeNumber {
		return json.Number(strconv.FormatFloat(number, 'f', -1, 64))
	} else if flag, err := strconv.ParseBool(text); err == nil && c.Is(blueprint.TypeBoolean) {
		return flag
	}
	return text
}

// tableRecords reads the table whose heads name the columns.
func tableRecords(page *dom.Page, r *plan.Resource) (records []plan.Record) {
	for table := range page.Body().All() {
		if !table.Is("table") || table.Find(dom.Tagged("th")) == nil {
			continue
		}
		heads := table.Find(dom.Tagged("th")).Parent.Elements()
		for row := range table.All() {
			if !row.Is("tr") || row.Find(dom.Tagged("td")) == nil || len(row.Elements()) != len(heads) {
				continue
			}
			record := plan.Record{}
			for i, cell := range row.Elements() {
				if c := r.Column(seenWords(heads[i])); c != nil {
					record[c.Key] = valueOf(seenWords(cell), c)
				}
			}
			if len(record) > 0 {
				records = append(records, r.Add(record))
			}
		}
		if records != nil {
			break
		}
	}
	return records
}

// linkedRecords reads a record from each link to a record's own page, and from the row around it.
func linkedRecords(page *dom.Page, r *plan.Resource) (records []plan.Record) {
	addressOf := func(n *dom.Node) string {
		if u := target(page, n); u != nil && isPageOf(r, u.Path) && !slices.Contains([]string{"new", "add", "create"}, path.Base(u.Path)) {
			return strings.TrimSuffix(u.Path, "/")
		}
		return ""
	}
	done := map[string]bool{"": true}
	for link := range page.Body().All() {
		address := addressOf(link)
		if done[address] || seenWords(link) == "" || r.Title == nil {
			continue
		}
		done[address] = true
		row := link
		isOther := func(n *dom.Node) bool { return addressOf(n) != "" && addressOf(n) != address }
		for !row.Is("li", "tr", "body") && row.Parent.Find(isOther) == nil {
			row = row.Parent
		}
		record := plan.Record{r.Title.Key: seenWords(link), r.ID.Key: valueOf(path.Base(address), r.ID)}
		for _, c := range r.Columns {
			if _, has := record[c.Key]; !has && !row.Is("body") {
				record[c.Key] = fieldIn(row, c)
			}
		}
		records = append(records, r.Add(record))
	}
	return records
}

// fieldIn finds a column's value in a row: a time by its attribute, and any other by a class of that name. It is nil if there is none.
func fieldIn(row *dom.Node, c *plan.Column) any {
	for n := range row.All() {
		if c.IsTime() && seenAttr(n, "datetime") != "" {
			return seenAttr(n, "datetime")
		} else if slices.ContainsFunc(n.Marks, func(mark string) bool { return apinames.Last(mark) == apinames.Last(c.Key) }) && !c.IsTime() && seenWords(n) != "" {
			return valueOf(seenWords(n), c)
		}
	}
	return nil
}

// isPageOf reports whether a path has the pattern of the records' own pages.
func isPageOf(r *plan.Resource, address string) bool {
	matches, _ := path.Match(strings.TrimSuffix(r.Entity.Pages, "/"), strings.TrimSuffix(address, "/")) // a bad pattern matches nothing
	return matches && r.Entity.Pages != ""
}
