package fold

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

// noCategory matches the fields that entries share only by chance, or for a search engine's sake.
var noCategory = regexp.MustCompile(`^(price$|robots$|og[A-Z]|twitter)`)

// category finds a short text that a list's entries have in a field, and no other entry has.
func (l listing) category() *view.Match {
	const longest = 24
	for _, field := range l.Shape.Fields {
		value := l.entries[0].Record[field]
		isShortText := value.Type == view.String && field.Type == view.String && len([]rune(value.Text)) <= longest
		if !isShortText || field.IsLooks || field.IsKeyword || field == l.Date || noCategory.MatchString(field.Name) {
			continue
		}
		members := dom.Without(l.Entries, func(e *view.Entry) bool { return e.Record[field].Text != value.Text })
		if len(members) > 1 && len(members) < len(l.Entries) && slices.Equal(members, l.entries) {
			return &view.Match{Field: field, Text: value.Text}
		}
	}
	return nil
}

// period finds how the dates of a year or a month begin, where a list at a path such as /news/2024/ has all of those.
func (l listing) period(path string) *view.Match {
	date := l.entries[0].Record[l.Date].Text
	at := datePattern.FindStringSubmatchIndex(date)
	if at == nil || !strings.Contains(path, date[at[2]:at[3]]) {
		return nil
	}
	for _, start := range []string{date[:at[3]], date[:at[6]]} { // to the year's end, and to the day
		if slices.Equal(dom.Without(l.Entries, func(e *view.Entry) bool { return !strings.HasPrefix(e.Record[l.Date].Text, start) }), l.entries) {
			return &view.Match{Field: l.Date, Text: start, IsStart: true}
		}
	}
	return nil
}

// nameCategory says what a field is for, where its name said only how it looks.
func (l listing) nameCategory(field *view.Field) {
	if field.Name == "subtitle" || field.Name == "label" || slices.Contains(spareTextNames, field.Name) {
		field.Name = cmp.Or(freeName(l.Shape, "category"), field.Name)
	}
}

// withEntryTexts takes from the entries the texts that a list's items all had by chance, such as one price.
func (l listing) withEntryTexts(template sequence) sequence {
	fromEntry := func(v view.Value) view.Value {
		const shortest = 3
		for _, field := range l.Shape.Fields {
			differs := func(e *view.Entry) bool { return e.Record[field].Text != v.Text }
			if v.Type == view.String && len(v.Text) >= shortest && field.Type == view.String && !field.IsLooks && !field.IsKeyword &&
				!slices.ContainsFunc(l.entries, differs) && slices.ContainsFunc(l.Entries, differs) {
				return l.list(field)
			}
		}
		return v
	}
	return view.Map(template, func(n *view.Node) *view.Node {
		if n.Kind == view.Text {
			return n.WithValue(fromEntry(n.Value))
		} else if n.Kind != view.Call {
			return n
		}
		attrs := slices.Clone(n.Attrs)
		for i, a := range attrs {
			attrs[i].Value = fromEntry(a.Value)
		}
		return n.With(attrs, n.Children)
	})
}

// latestButSome takes a list of the newest entries that leaves out a few, as a front page's news does. Those few say so in a field.
func (f *folder) latestButSome(l listing) (entries view.Value, ok bool) {
	const fewest = 4 // fewer may be in order by chance
	isListed := func(e *view.Entry) bool { return slices.Contains(l.entries, e) }
	span := l.Entries[:slices.Index(l.Entries, l.entries[len(l.entries)-1])+1]
	left := dom.Without(span, isListed)
	name := freeName(l.Shape, naming.Camel(naming.Join("not on", f.pageOf(l.each))))
	if l.Date == nil || len(l.entries) < fewest || len(left) >= len(l.entries) || !isListed(span[0]) || name == "" ||
		!slices.Equal(dom.Without(span, func(e *view.Entry) bool { return !isListed(e) }), l.entries) {
		return entries, false
	}
	field := &view.Field{Name: name, Owner: l.Shape, Type: view.True, Optional: true, Serial: f.next()}
	l.Shape.Fields = append(l.Shape.Fields, field)
	for _, entry := range left {
		entry.Record[field] = view.Value{Type: view.True}
	}
	return view.Value{Type: view.Entries, Text: l.Name, Where: &view.Match{Field: l.list(field).Field}, To: len(l.entries)}, true
}
