package fold

import (
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

// foldCollections makes one page of each collection's entries.
func (f *folder) foldCollections() {
	f.shareHead()
	var pages []*view.Page
	for _, page := range f.Pages {
		name := page.Source.Collection
		entries := slices.DeleteFunc(slices.Clone(f.Pages), func(p *view.Page) bool { return p.Source.Collection != name })
		if name == "" {
			pages = append(pages, page)
		} else if entries[0] == page {
			pages = append(pages, f.pagesFor(name, entries)...)
		}
	}
	f.Pages = pages
}

// pagesFor returns the one page that reproduces the entries, and the own pages of those that it cannot.
func (f *folder) pagesFor(name string, pages []*view.Page) []*view.Page {
	if whole := f.collectionOf(name, pages); whole != nil {
		return []*view.Page{whole}
	}
	// A few may be built otherwise, and the first may be among those.
	const tries, fewest = 3, 3
	for _, model := range pages[:min(tries, len(pages))] {
		odd := dom.Without(pages, func(p *view.Page) bool { return p == model || f.collectionOf(name, []*view.Page{model, p}) != nil })
		like := dom.Without(pages, func(p *view.Page) bool { return slices.Contains(odd, p) })
		if len(like) < fewest || len(odd) == 0 {
			continue
		}
		if whole := f.collectionOf(name, like); whole != nil {
			return append([]*view.Page{whole}, odd...)
		}
	}
	return pages
}

// isStrained reports whether the items' files would be mostly markup, have too many fields, or lose a control.
func (m *merger) isStrained(pages []*view.Page) bool {
	const mostFields = 30
	size := 0
	for _, page := range pages {
		size += view.Size(page.Body)
	}
	isControl := func(n *view.Node) bool { return n.Kind == view.Widget && !n.Is("Link", "Icon") }
	losesControl := slices.ContainsFunc(m.records, func(r view.Record) bool {
		return slices.ContainsFunc(m.shape.Fields, func(f *view.Field) bool { return view.Any(r[f].Nodes, isControl) })
	})
	return len(m.shape.Fields) > mostFields || m.blocks*10 > size || losesControl
}

// listsCode tells a list that an entry's file cannot hold: one of icons, which are components, or of bodies.
func listsCode(f *view.Field) bool {
	return f.Item != nil && slices.ContainsFunc(f.Item.Fields, func(inner *view.Field) bool {
		return inner.Type == view.Icon || inner.Type == view.Body || listsCode(inner)
	})
}

// isStored reports whether a field is one of a collection's own.
func (f *folder) isStored(field *view.Field) bool {
	return field != nil && slices.ContainsFunc(f.Pages, func(p *view.Page) bool { return p.Collection != nil && p.Collection.Shape == field.Owner })
}

// fewEntries is how many pages are still better as their own files than as entries that nobody could fill in.
const fewEntries = 8

// isNameless reports whether many fields are classes, or texts that only their place tells apart.
func (m *merger) isNameless() bool {
	const most = 8
	count := 0
	for _, f := range m.shape.Fields {
		if f.IsLooks || slices.Contains(spareTextNames, strings.TrimRight(f.Name, "0123456789")) {
			count++
		}
	}
	return count > most
}

// holdsDesign reports whether an entry's file would hold a whole section's markup.
func (m *merger) holdsDesign() bool {
	return slices.ContainsFunc(m.records, func(r view.Record) bool {
		return slices.ContainsFunc(m.shape.Fields, func(f *view.Field) bool {
			return view.Size(r[f].Nodes) >= largeRepeat && view.Any(r[f].Nodes, isDressed)
		})
	})
}

// collectionOf returns the one page that reproduces all the entries, or nil.
func (f *folder) collectionOf(name string, pages []*view.Page) *view.Page {
	m := f.newMerger(len(pages))
	m.isEntry = true
	bodies, paths := make([]sequence, len(pages)), make([]view.Value, len(pages))
	for i, page := range pages {
		bodies[i], paths[i] = append(sequence{}, page.Body...), view.Str(page.Source.Path)
	}
	c := &view.Collection{Name: name, Shape: m.shape, Path: m.field(paths, "path").Field}
	body := m.sequence(bodies)
	areItems := pages[0].Source.IsItem
	if areItems && m.isStrained(pages) {
		return nil
	}
	m.failed = m.failed || slices.ContainsFunc(m.shape.Fields, listsCode)
	head := m.head(pages, body)
	for i, page := range pages {
		if m.failed || !view.ShowSame(view.Expand(body, m.records[i]), page.Body) {
			return nil
		}
		c.Entries = append(c.Entries, &view.Entry{Source: page.Source, Record: m.records[i]})
	}
	// An entry's running text is its file's, even where all have the same.
	bodyField := slices.IndexFunc(m.shape.Fields, func(field *view.Field) bool { return field.Type == view.Body })
	lacksBody := func(e *view.Entry) bool { return e.Record[m.shape.Fields[bodyField]].Type != view.Body }
	if !areItems && (bodyField < 0 || slices.ContainsFunc(c.Entries, lacksBody)) {
		return nil
	}
	m.shape.Name = name
	m.nameFields("order", "link")
	if (m.isNameless() || m.holdsDesign()) && len(pages) <= fewEntries {
		return nil
	}
	for _, field := range m.shape.Fields {
		field.Optional = field.Optional || (field.Name != "title" && field.Name != "date" && field.Type != view.Body && field != c.Path)
		if field.Name == "date" {
			c.Date = field
		}
	}
	head, body = titledByTitle(head, m.shape), headedByTitle(body, m.shape)
	return &view.Page{Source: pages[0].Source, Name: strings.ReplaceAll(name, "-", " ") + " entry", Head: head, Body: body, Collection: c}
}

// headedByTitle shows a new entry's title in an h1 whose own field it leaves out.
func headedByTitle(body sequence, shape *view.Shape) sequence {
	return view.Map(body, func(n *view.Node) *view.Node {
		if !n.Is("h1") || len(n.Children) != 1 || n.Children[0].Kind != view.Text {
			return n
		}
		return n.With(n.Attrs, sequence{n.Children[0].WithValue(orTitle(n.Children[0].Value, shape))})
	})
}

// titledByTitle does the same for the title in the head.
func titledByTitle(head *view.Node, shape *view.Shape) *view.Node {
	attrs := slices.Clone(head.Attrs)
	for i, a := range attrs {
		if a.Name == view.PropPrefix+"title" {
			attrs[i].Value = orTitle(a.Value, shape)
		}
	}
	return head.With(attrs, head.Children)
}

// orTitle makes another text field of an entry fall back on its title.
func orTitle(shown view.Value, shape *view.Shape) view.Value {
	at := slices.IndexFunc(shape.Fields, func(f *view.Field) bool { return f.Name == "title" && f.Type == view.String })
	if at < 0 || shown.Type != view.Ref || shown.Field.Type != view.String || shown.Field == shape.Fields[at] || shown.Field.Owner != shape {
		return shown
	}
	return view.Value{Type: view.Either, Parts: []view.Value{shown, view.RefTo(shape.Fields[at])}}
}
