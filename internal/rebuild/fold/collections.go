package fold

import (
	"cmp"
	"slices"
	"strings"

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
			pages = append(pages, f.collectionOf(name, entries)...)
		}
	}
	f.Pages = pages
}

// shareHead takes out of the pages what the first one's head has in common with all of them, such as icons.
func (f *folder) shareHead() {
	for _, tag := range f.Pages[0].Head.Children {
		isSame := func(n *view.Node) bool { return n.Key() == tag.Key() }
		if tag.Kind == view.Element && !slices.ContainsFunc(f.Pages, func(p *view.Page) bool { return !slices.ContainsFunc(p.Head.Children, isSame) }) {
			f.Head = append(f.Head, tag)
			for _, p := range f.Pages {
				p.Head = p.Head.With(p.Head.Attrs, slices.DeleteFunc(slices.Clone(p.Head.Children), isSame))
			}
		}
	}
}

// collectionOf returns the one page that reproduces all the entries or, if there is none, their own pages.
func (f *folder) collectionOf(name string, pages []*view.Page) []*view.Page {
	m := f.newMerger(len(pages))
	m.isEntry = true
	bodies, paths := make([]sequence, len(pages)), make([]view.Value, len(pages))
	for i, page := range pages {
		bodies[i], paths[i] = append(sequence{}, page.Body...), view.Str(page.Source.Path)
	}
	c := &view.Collection{Name: name, Shape: m.shape, Path: m.field(paths, "path").Field}
	body := m.sequence(bodies)
	head := m.head(pages)
	for i, page := range pages {
		if m.failed || !view.ShowSame(view.Expand(body, m.records[i]), page.Body) {
			return pages
		}
		c.Entries = append(c.Entries, &view.Entry{Source: page.Source, Record: m.records[i]})
	}
	// An entry's running text is its file's, even where all have the same.
	bodyField := slices.IndexFunc(m.shape.Fields, func(field *view.Field) bool { return field.Type == view.Body })
	if bodyField < 0 || slices.ContainsFunc(c.Entries, func(e *view.Entry) bool { return e.Record[m.shape.Fields[bodyField]].Type != view.Body }) {
		return pages
	}
	m.shape.Name = name
	m.nameFields("order")
	for _, field := range m.shape.Fields {
		field.Optional = field.Optional || (field.Name != "title" && field.Name != "date" && field.Type != view.Body && field != c.Path)
		if field.Name == "date" {
			c.Date = field
		}
	}
	return []*view.Page{{Source: pages[0].Source, Name: strings.ReplaceAll(name, "-", " ") + " entry", Head: head, Body: body, Collection: c}}
}

// head merges the entries' heads. A title that is the page's heading with the site's name after it is written so.
func (m *merger) head(pages []*view.Page) *view.Node {
	heads := make(sequence, len(pages))
	for i, page := range pages {
		heads[i] = page.Head
	}
	var attrs []view.Attr
	for _, name := range []string{"title", "description", "image", "shareTitle", "shareDescription"} {
		of := func(n *view.Node) view.Value { return n.Attr(view.PropPrefix + name) }
		hints := map[string][]string{
			"title": {"title", "page title"}, "description": {"description", "summary"}, "image": {"image", "share image"}, "shareTitle": {"share title"}, "shareDescription": {"share description"},
		}[name]
		value, isQuoted := m.quoting(heads, of, name == "title")
		if !isQuoted && name == "title" {
			value = m.affixed(heads, of, "", sharedEnd(heads, of), hints)
		} else if !isQuoted {
			value = m.value(heads, of, func() []string { return hints })
		}
		if value.Parts = slices.DeleteFunc(value.Parts, func(part view.Value) bool { return part.Type == view.String && part.Text == "" }); len(value.Parts) == 1 {
			value = value.Parts[0]
		}
		if value.Type != view.Absent {
			attrs = append(attrs, view.Attr{Name: view.PropPrefix + name, Value: value})
		}
	}
	var children sequence
	done := map[string]bool{}
	for _, head := range heads {
		for _, tag := range head.Children {
			identity := func(n *view.Node) string {
				return n.Tag + " " + cmp.Or(n.Attr("name").Text, n.Attr("property").Text, n.Attr("rel").Text+" "+n.Attr("hreflang").Text+n.Attr("sizes").Text)
			}
			if done[identity(tag)] {
				continue
			}
			done[identity(tag)] = true
			column := make(sequence, len(heads))
			for i, other := range heads {
				if at := slices.IndexFunc(other.Children, func(n *view.Node) bool { return identity(n) == identity(tag) }); at >= 0 {
					column[i] = other.Children[at]
				}
			}
			before := len(m.shape.Fields)
			merged := m.node(column)
			if fields := view.FreeFields(sequence{merged}); len(fields) > 0 {
				merged = &view.Node{Kind: view.If, Value: view.RefTo(fields[0]), Children: sequence{merged}}
			} else if len(present(column)) < len(column) {
				continue
			}
			for _, field := range m.shape.Fields[before:] {
				field.Hints = append([]string{strings.Join(strings.FieldsFunc(strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(identity(tag), "JsonLd", "json ld"), tag.Tag+" ")), func(r rune) bool { return r < 'a' || r > 'z' }), " ")}, field.Hints...)
			}
			children = append(children, merged)
		}
	}
	return heads[0].With(attrs, children)
}

// quoting writes a text as a field that the page shows, between words that all entries have. That field is the entry's title.
func (m *merger) quoting(heads sequence, of func(*view.Node) view.Value, isTitle bool) (view.Value, bool) {
	for _, f := range m.shape.Fields {
		before, after, found := strings.Cut(of(heads[0]).Text, m.records[0][f].Text)
		if !found || f.Type != view.String || f.Optional || !slices.EqualFunc(heads, m.records, func(head *view.Node, r view.Record) bool { return of(head).Text == before+r[f].Text+after }) {
			continue
		}
		if isTitle {
			for _, other := range m.shape.Fields {
				other.Hints = slices.DeleteFunc(slices.Clone(other.Hints), func(hint string) bool { return hint == "title" })
			}
			f.Hints = []string{"title"}
		} else if !slices.Contains(f.Hints, "title") {
			continue
		}
		return view.Value{Type: view.Join, Parts: []view.Value{view.Str(before), view.RefTo(f), view.Str(after)}}, true
	}
	return view.Value{}, false
}

// sharedEnd is what all the titles end with, from a space or a bar on.
func sharedEnd(heads sequence, of func(*view.Node) view.Value) string {
	end := []rune(of(heads[0]).Text)
	for _, head := range heads {
		for len(end) > 0 && (!strings.HasSuffix(of(head).Text, string(end)) || !strings.ContainsRune(" |｜", end[0])) {
			end = end[1:]
		}
	}
	return string(end)
}
