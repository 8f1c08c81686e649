package observe

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const maxItemLists = 12

// Items is like elements in a page's content, each with a title and something more. It says
// what the page calls them and leaves it to inference whether they are records.
type Items struct {
	// Heading is the one that stands over them.
	Heading string `json:"heading,omitzero"`
	// Marks are the ids and the first classes of an item and of what holds it, nearest first.
	Marks []string `json:"marks,omitzero"`
	// Pattern is that of the pages to which they link, such as /works/*.
	Pattern string            `json:"pattern,omitzero"`
	Count   int               `json:"count"`
	Fields  []blueprint.Field `json:"fields"`
}

var repeatedItems = define("repeated-items", blueprint.SectionDataModel, ofWhole(func(s *Source) ([]Items, error) {
	p, err := s.page()
	if err != nil {
		return nil, err
	}
	if lists := p.rowReader().itemLists(); lists != nil {
		return lists, nil
	}
	return nil, errNothing
}))

func (r rowReader) itemLists() (lists []Items) {
	var walk func(*html.Node)
	walk = func(parent *html.Node) {
		inList := map[*html.Node]bool{}
		for _, like := range r.likeChildren(parent) {
			if len(lists) == maxItemLists {
				return
			}
			if found, ok := r.items(like); ok {
				lists = append(lists, found)
				for _, n := range like {
					inList[n] = true
				}
			}
		}
		for n := range parent.ChildNodes() {
			if n.Type == html.ElementNode && !inList[n] && !htmltree.Is(n, "svg", "select", "pre", "p", "form", "table") && r.areaOf(n) == "" {
				walk(n)
			}
		}
	}
	walk(r.body)
	return lists
}

// items reads like elements as a list. Two are one only if each links to a page of its own.
func (r rowReader) items(elements []*html.Node) (Items, bool) {
	const fewestUnlinked, sampled = 3, 9
	sample := head(elements, sampled)
	if r.areaOf(sample[0]) != "" || slices.ContainsFunc(sample, r.isSection) {
		return Items{}, false
	}
	found := Items{Count: len(elements)}
	rows := r.rowsOf(sample)
	sameDepth := !slices.ContainsFunc(rows, func(x row) bool { return len(x.segments) != len(rows[0].segments) })
	if len(rows) >= 2 && 3*len(rows) >= 2*len(sample) && sameDepth {
		found.Pattern = clip("/"+strings.Join(patternOf(rows), "/"), 200)
	} else if len(elements) < fewestUnlinked {
		return Items{}, false
	}
	if found.Fields = r.sharedFields(sample); len(found.Fields) < 2 || found.Fields[0].Name != "title" {
		return Items{}, false
	}
	found.Heading, found.Marks = r.headingOver(sample[0]), marksAround(sample[0])
	return found, true
}

// isSection tells a part of a page, which has headings under its heading or much text, from an item.
func (r rowReader) isSection(n *html.Node) bool {
	const mostHeadings, mostText = 3, 1500
	headings := 0
	for d := range r.elements(n) {
		if headingLevel(d) > 0 {
			headings++
		}
		if headings > mostHeadings || htmltree.Is(d, "form", "h1") && headings > 1 {
			return true
		}
	}
	return n.Data == "section" && htmltree.First(n, "h2") != nil || len(htmltree.Text(n, mostText+1)) > mostText
}

// sharedFields are those that two thirds of the elements show, the title first.
func (r rowReader) sharedFields(elements []*html.Node) (shared []blueprint.Field) {
	var all []blueprint.Field
	counts := map[string]int{}
	for _, element := range elements {
		for _, f := range r.itemFields(element) {
			if counts[f.Name]++; counts[f.Name] == 1 {
				all = append(all, f)
			}
		}
	}
	for _, f := range all {
		if f.Optional = counts[f.Name] < len(elements); 3*counts[f.Name] >= 2*len(elements) {
			shared = append(shared, f)
		}
	}
	return head(shared, maxRowFields)
}

// itemFields names what one item shows, each field once. An item with no words shows none.
func (r rowReader) itemFields(element *html.Node) []blueprint.Field {
	title := r.titleIn(element)
	if title == nil {
		return nil
	}
	fields := []blueprint.Field{{Name: "title", Type: "string"}}
	for n := range r.elements(element) {
		// Most elements only wrap others, and reading the text of each would take most of the time.
		if isWrapper := ownWords(n) == 0 && !htmltree.Is(n, "img", "time", "p") && !named(n, "price"); isWrapper {
			continue
		}
		name, kind := r.fieldAt(n, row{element: element, link: title})
		if name == "" && n != title && ownWords(n) >= 40 && !slices.Contains(slices.Collect(n.Ancestors()), title) {
			name, kind = "description", "string"
		}
		if name != "" && !slices.ContainsFunc(fields, func(f blueprint.Field) bool { return f.Name == name }) {
			fields = append(fields, blueprint.Field{Name: clip(name, labelLength), Type: kind})
		}
	}
	return fields
}

// titleIn is an item's heading or, failing that, its first words that are no date and no price.
func (r rowReader) titleIn(element *html.Node) (first *html.Node) {
	for n := range r.elements(element) {
		if headingLevel(n) > 0 || htmltree.Is(n, "summary", "dt") {
			return n
		}
		if first == nil && ownWords(n) > 0 && n.Data != "time" {
			if text := r.text(n, labelLength); typeOfCells(text) == "string" && !price.MatchString(text) {
				first = n
			}
		}
	}
	return first
}

// ownWords counts the bytes of the text that stands directly in n.
func ownWords(n *html.Node) (count int) {
	for c := range n.ChildNodes() {
		if c.Type == html.TextNode && !htmltree.Is(n, "script", "style", "noscript") {
			count += len(strings.TrimSpace(c.Data))
		}
	}
	return count
}

// headingOver is the last heading before n in the nearest element around it that has one.
func (p *page) headingOver(n *html.Node) string {
	const reach = 8
	for a, depth := n, 0; a != nil && a != p.body && depth < reach; a, depth = a.Parent, depth+1 {
		for s := a.PrevSibling; s != nil; s = s.PrevSibling {
			if headingLevel(s) > 0 {
				return clip(p.heading(s), labelLength)
			}
			if s.Type == html.ElementNode && s.Data != "section" && len(htmltree.Text(s, 600)) < 600 {
				if heading := p.firstHeading(s); heading != "" {
					return heading
				}
			}
		}
		if a.Data == "section" && a != n {
			break
		}
	}
	return ""
}

func marksAround(n *html.Node) (marks []string) {
	const reach, most = 5, 8
	for a, depth := n, 0; a != nil && a.Data != "body" && a.Data != "main" && depth < reach; a, depth = a.Parent, depth+1 {
		class, _, _ := strings.Cut(strings.TrimSpace(htmltree.Attr(a, "class")), " ")
		marks = appendNew(appendNew(marks, clip(htmltree.Attr(a, "id"), 40), most), clip(class, 40), most)
	}
	return marks
}
