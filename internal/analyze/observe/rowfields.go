package observe

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const maxRowFields = 20

var (
	// fieldClasses end the class of an element that shows such a field.
	fieldClasses = naming.NewSet(`price description summary excerpt status state author category tag label rating score location address company
		salary stock brand size duration date priority assignee milestone version language`)
	price   = regexp.MustCompile(`^[$€£¥￥] ?\d[\d,.]*$|^\d[\d,.]* ?[円€]`)
	updated = regexp.MustCompile(`(?i)(updated|modified|edited|更新日?)\W*$`)
	created = regexp.MustCompile(`(?i)(opened|created|posted|published|joined|added|投稿日?|公開日?)( on)?\W*$`)
	byline  = regexp.MustCompile(`(?i)\bby\s*$`)
)

// isTelling is true for a field that a record has and a menu's item has not.
func isTelling(f blueprint.Field) bool {
	return strings.HasPrefix(f.Type, "date") || slices.Contains([]string{"price", "author", "status", "rating"}, f.Name)
}

// fieldsOf names what the rows show. Their ids are the segments at that place.
func (r rowReader) fieldsOf(rows []row, at int, numbered bool) []blueprint.Field {
	fields := []blueprint.Field{{Name: "slug", Type: "string"}}
	if numbered {
		fields[0].Name = "id"
		if !slices.ContainsFunc(rows, func(x row) bool { return strings.Trim(x.segments[at], "0123456789") != "" }) {
			fields[0].Type = "integer"
		}
	}
	counts := map[string]int{fields[0].Name: len(rows)}
	for _, x := range rows {
		seen := map[string]bool{fields[0].Name: true}
		for _, f := range r.shownIn(x) {
			if seen[f.Name] {
				continue
			}
			seen[f.Name] = true
			counts[f.Name]++
			if i := slices.IndexFunc(fields, func(known blueprint.Field) bool { return known.Name == f.Name }); i >= 0 && fields[i].Type != f.Type {
				fields[i].Type = "string"
			} else if i < 0 && len(fields) < maxRowFields {
				fields = append(fields, f)
			}
		}
	}
	for i := range fields {
		fields[i].Optional = counts[fields[i].Name] < len(rows)
	}
	return fields
}

func (r rowReader) shownIn(x row) (fields []blueprint.Field) {
	if table := htmltree.Closest(x.element, "table"); x.element.Data == "tr" && table != nil && headerRow(table) != nil {
		names := cells(headerRow(table))
		for i, cell := range head(cells(x.element), len(names)) {
			if name := r.text(names[i], labelLength); naming.Fold(name) != "" && naming.Fold(name) != "id" {
				fields = append(fields, blueprint.Field{Name: name, Type: typeOfCells(r.text(cell, labelLength))})
			}
		}
		return fields
	}
	fields = []blueprint.Field{{Name: "title", Type: "string"}}
	if r.text(x.link, labelLength) == x.segments[len(x.segments)-1] {
		fields[0].Name = "name"
	}
	for n := range r.elements(x.element) {
		if name, kind := r.fieldAt(n, x); name != "" {
			fields = append(fields, blueprint.Field{Name: clip(name, labelLength), Type: kind})
		}
	}
	return fields
}

// fieldAt names the field that an element of a row shows, if it shows one.
func (r rowReader) fieldAt(n *html.Node, x row) (name, kind string) {
	text, before := r.text(n, labelLength), ""
	if s := n.PrevSibling; s != nil && s.Type == html.TextNode {
		before = s.Data
	}
	isTime := n.Data == "time" || htmltree.Has(n, "datetime")
	switch {
	case isTime && updated.MatchString(before):
		return "updated_at", "datetime"
	case isTime && created.MatchString(before):
		return "created_at", "datetime"
	case isTime:
		return "date", "date"
	case n.Data == "img" && !strings.Contains(htmltree.Attr(n, "class"), "avatar"):
		return "image", "url"
	case text == "" || n == x.link || n == x.element:
		return "", ""
	case price.MatchString(text):
		return "price", "number"
	case r.targets[n] != nil && byline.MatchString(before):
		return "author", "string"
	}
	if name = cmp.Or(htmltree.Attr(n, "itemprop"), fieldClass(n), r.linkedField(n, x)); name != "" {
		return name, typeOfCells(text)
	}
	switch {
	case typeOfCells(text) == "date" && n.FirstChild == n.LastChild && len(text) <= len("September 30, 2026"):
		return "date", "date"
	case n.Data == "p" && htmltree.First(n, "a", "time") == nil:
		return "description", "string"
	}
	return "", ""
}

func fieldClass(n *html.Node) string {
	for class := range strings.FieldsSeq(htmltree.Attr(n, "class")) {
		if last := naming.Last(class); fieldClasses[last] {
			return last
		}
	}
	return ""
}

// linkedField names a link by where it leads: /boats/1/reviews shows reviews, and /docks/4 a dock.
func (r rowReader) linkedField(n *html.Node, x row) string {
	if r.targets[n] == nil || x.segments == nil {
		return ""
	}
	segments := addressOf(r.targets[n])
	last := len(segments) - 1
	switch {
	case last < 0 || slices.Equal(segments, x.segments):
	case slices.Equal(segments[:last], x.segments):
		if naming.IsPlural(segments[last]) {
			return segments[last]
		}
	case slices.Equal(segments, x.segments[:len(x.segments)-1]) && r.values[segments[last]] != nil:
		return "owner"
	case last > 0 && naming.IsNoun(segments[last-1]) && r.values[segments[last-1]] == nil && (naming.IsPlural(segments[last-1]) || naming.IsID(segments[last])):
		return naming.Singular(segments[last-1])
	}
	return ""
}
