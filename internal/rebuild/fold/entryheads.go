package fold

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

// head merges the entries' heads. A title that is the page's heading with the site's name after it is written so.
func (m *merger) head(pages []*view.Page, body sequence) *view.Node {
	heads := make(sequence, len(pages))
	for i, page := range pages {
		heads[i] = page.Head
	}
	var attrs []view.Attr
	for _, name := range []string{"title", "description", "image", "shareTitle", "shareDescription"} {
		of := func(n *view.Node) view.Value { return n.Attr(view.PropPrefix + name) }
		hints := map[string][]string{
			"description": {"description", "summary"}, "image": {"image", "share image"}, "shareTitle": {"share title"}, "shareDescription": {"share description"},
		}[name]
		var value view.Value
		if name == "title" {
			value = m.title(heads, of, body)
		} else {
			value = m.headValue(heads, of, hints, name == "image")
			if value.Field != nil && cmp.Or(value.Field.Hints...) != "title" {
				m.claim(value.Field, hints[0])
			}
		}
		if value.Type != view.Absent {
			attrs = append(attrs, view.Attr{Name: view.PropPrefix + name, Value: value})
		}
	}
	var children sequence
	done := map[string]bool{}
	for _, head := range heads {
		for _, tag := range head.Children {
			if done[identityOf(tag)] {
				continue
			}
			done[identityOf(tag)] = true
			column := make(sequence, len(heads))
			for i, other := range heads {
				if at := slices.IndexFunc(other.Children, func(n *view.Node) bool { return identityOf(n) == identityOf(tag) }); at >= 0 {
					column[i] = other.Children[at]
				}
			}
			children = append(children, m.headTag(column))
		}
	}
	return heads[0].With(attrs, children)
}

// headValue merges one prop of the heads. An address is not built around another field, since an entry may leave that out.
func (m *merger) headValue(heads sequence, of func(*view.Node) view.Value, hints []string, isAddress bool) view.Value {
	if isAddress {
		values := make([]view.Value, len(heads))
		for i, head := range heads {
			values[i] = of(head)
		}
		if q := m.bestQuote(values); q != nil && q.before+q.after != "" {
			return m.field(values, hints...)
		}
	}
	return m.value(heads, of, func() []string { return hints })
}

// headTag merges one tag of the heads. Where only some entries have it, as robots may be, a field says which.
func (m *merger) headTag(column sequence) *view.Node {
	before, tag := len(m.shape.Fields), present(column)[0]
	merged := m.node(column)
	if len(m.shape.Fields) == before && view.FreeFields(sequence{merged}) == nil && len(present(column)) < len(column) {
		merged = m.withOwnValue(column, merged)
	}
	words := strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(identityOf(tag), "JsonLd", "json ld"), tag.Tag+" "))
	hints := []string{strings.Join(strings.FieldsFunc(words, func(r rune) bool { return r < 'a' || r > 'z' }), " ")}
	for _, field := range m.shape.Fields[before:] {
		field.Hints = slices.Concat(hints, field.Hints)
	}
	if tag.Attr("property").Text == "article:published_time" && len(m.shape.Fields) > before {
		m.shape.Fields[before].Hints = append([]string{"date"}, m.shape.Fields[before].Hints...)
	}
	if fields := view.FreeFields(sequence{merged}); len(fields) > 0 {
		return &view.Node{Kind: view.If, Value: view.RefTo(fields[0]), Children: sequence{merged}}
	}
	return merged
}

// withOwnValue makes a field of what a tag says, though all the entries that have the tag say the same.
func (m *merger) withOwnValue(column sequence, tag *view.Node) *view.Node {
	attrs := slices.Clone(tag.Attrs)
	at := slices.IndexFunc(attrs, func(a view.Attr) bool { return a.Name == "content" || a.Name == "href" })
	if at < 0 {
		at = len(attrs) - 1
	}
	values := make([]view.Value, len(column))
	for i, n := range column {
		if n != nil {
			values[i] = attrs[at].Value
		}
	}
	attrs[at].Value = m.field(values)
	return tag.With(attrs, tag.Children)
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

var titleStart = regexp.MustCompile(`^.+?( [-–—|:] |｜|: )`)

// sharedStart is the site's name and a bar, if all the titles begin so.
func sharedStart(heads sequence, of func(*view.Node) view.Value) string {
	start := titleStart.FindString(of(heads[0]).Text)
	if slices.ContainsFunc(heads, func(head *view.Node) bool { return !strings.HasPrefix(of(head).Text, start) }) {
		return ""
	}
	return start
}

// title writes the pages' titles by the entry's own: its heading, or else the field that most of them quote.
func (m *merger) title(heads sequence, of func(*view.Node) view.Value, body sequence) view.Value {
	titles := make([]view.Value, len(heads))
	for i, head := range heads {
		titles[i] = of(head)
	}
	q, heading := m.bestQuote(titles), headingOf(body, "h1")
	if !slices.ContainsFunc(titles, func(title view.Value) bool { return title.Key() != titles[0].Key() }) {
		if heading = headingOf(body, "h1", "h2"); heading != nil || titles[0].Type != view.String {
			m.claim(heading, "title")
			return titles[0]
		}
		own := m.field(make([]view.Value, len(heads))) // no entry has one yet, but a new one may
		own.Field.Type = view.String
		m.claim(own.Field, "title")
		return view.Value{Type: view.Either, Parts: []view.Value{own, titles[0]}}
	} else if heading != nil && (q == nil || q.field != heading) {
		q = &quotation{field: heading, before: sharedStart(heads, of), after: sharedEnd(heads, of)}
	}
	if q != nil {
		m.claim(q.field, "title")
		return m.quote(q, titles, []string{"page title"})
	}
	value := m.affixed(heads, of, sharedStart(heads, of), sharedEnd(heads, of), []string{"title", "page title"})
	if len(value.Parts) > 0 {
		return joinOf(value.Parts[0].Text, value.Parts[1], value.Parts[2].Text)
	}
	return value
}

// headingOf is the field that an entry's chief heading shows, or nil.
func headingOf(body sequence, tags ...string) *view.Field {
	for _, tag := range tags {
		for n := range view.All(body...) {
			if !n.Is(tag) {
				continue
			}
			if fields := dom.Without(view.FreeFields(n.Children), func(f *view.Field) bool { return f.Optional }); len(fields) == 1 && fields[0].Type == view.String {
				return fields[0]
			}
		}
	}
	return nil
}

// claim gives a name to a field, and keeps it from all the others.
func (m *merger) claim(field *view.Field, name string) {
	if field == nil {
		return
	}
	for _, other := range m.shape.Fields {
		other.Hints = dom.Without(other.Hints, func(hint string) bool { return hint == name })
	}
	field.Hints = append([]string{name}, field.Hints...)
}
