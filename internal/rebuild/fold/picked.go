package fold

import (
	"cmp"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

// derivePicks takes the other lists of a collection's entries. One that shows some chosen entries, such as the related ones,
// keeps only their paths, so that an entry's title, picture and price stand in its own file alone.
func (f *folder) derivePicks(c *view.Collection, all []listing) {
	shapes, lists := f.allLists()
	for _, shape := range shapes {
		const fewestFields = 3 // a menu's label and address are shorter as they are
		l, ok := picksOf(c, shape, lists[shape])
		showsLatest := slices.ContainsFunc(all, func(other listing) bool { return other.each.Item == shape && other.isLatest() })
		if !ok || (len(shape.Fields) < fewestFields && !showsLatest) {
			continue
		}
		takesEntries := !f.isInData(shape)
		record := view.Record{}
		for _, field := range shape.Fields {
			record[field] = f.sourceOf(l, field)
		}
		paths := &view.Shape{Name: "path", Fields: []*view.Field{l.link}}
		picks := func(list *view.Node) view.Value {
			return view.Value{Type: view.Entries, Text: c.Name, Nodes: sequence{{Kind: view.Each, Item: paths, Value: list.Value, Source: list.Source}}}
		}
		for _, body := range f.bodies() {
			*body = view.Map(*body, func(n *view.Node) *view.Node {
				if n.Component != nil && takesEntries {
					return f.withEntriesPassed(n, shape, c, all, picks)
				} else if n.Kind != view.Each || n.Item != shape {
					return n
				}
				each := &view.Node{Kind: view.Each, Item: c.Shape, Value: n.Value, Children: filledIn(n.Children, record), Source: n.Source}
				if !takesEntries || n.Value.Type == view.List {
					each.Value = picks(n)
				}
				return each
			})
		}
		if takesEntries {
			paths = c.Shape
		}
		f.retype(shape, paths)
	}
}

// withEntriesPassed gives a component the entries themselves where it was given a list of a shape.
func (f *folder) withEntriesPassed(call *view.Node, shape *view.Shape, c *view.Collection, all []listing, picks func(*view.Node) view.Value) *view.Node {
	given := view.Record{}
	for _, prop := range call.Component.Props.Fields {
		list := passedList(call, prop)
		if given[prop] = list.Value; prop.Item != shape || list.Value.Type != view.List {
			continue
		}
		given[prop] = picks(list)
		if l := partListingOf(c, list); l.known() > 0 && l.known() == len(l.entries) {
			if entries, ok := f.rule(l, all); ok {
				given[prop] = entries
			}
		}
	}
	return call.With(callOf(call.Component, given, call).Attrs, call.Children)
}

// isInData reports whether the items of another list, or the entries, hold lists of a shape. Those can hold only paths.
func (f *folder) isInData(shape *view.Shape) (holds bool) {
	f.visitFields(func(field *view.Field) {
		isProp := slices.ContainsFunc(f.Components, func(c *view.Component) bool { return c.Props == field.Owner })
		holds = holds || (field.Item == shape && !isProp)
	})
	return holds
}

// allLists gathers, for each shape, the records that templates, props and entries give it.
func (f *folder) allLists() (shapes []*view.Shape, lists map[*view.Shape][]view.Record) {
	lists = map[*view.Shape][]view.Record{}
	var note func(v view.Value, item *view.Shape)
	note = func(v view.Value, item *view.Shape) {
		for _, record := range v.Records {
			if lists[item] == nil {
				shapes = append(shapes, item)
			}
			lists[item] = append(lists[item], record)
			for _, field := range item.Fields {
				note(record[field], field.Item)
			}
		}
	}
	for _, body := range f.bodies() {
		for n := range view.All(*body...) {
			if note(n.Value, n.Item); n.Component != nil {
				for _, prop := range n.Component.Props.Fields {
					note(n.Argument(prop), prop.Item)
				}
			}
		}
	}
	for _, page := range f.Pages {
		if c := page.Collection; c != nil {
			for _, entry := range c.Entries {
				for _, field := range c.Shape.Fields {
					note(entry.Record[field], field.Item)
				}
			}
		}
	}
	return shapes, lists
}

// picksOf finds the field by which every record links to an entry, where all the records of one entry say the same.
func picksOf(c *view.Collection, shape *view.Shape, records []view.Record) (listing, bool) {
	if slices.ContainsFunc(shape.Fields, holdsMarkup) {
		return listing{}, false
	}
	for _, link := range shape.Fields {
		l := listing{Collection: c, link: link, each: &view.Node{Item: shape}}
		isStray := func(record view.Record) bool {
			i := slices.IndexFunc(c.Entries, func(e *view.Entry) bool { return e.Source.Path == record[link].Text })
			if i < 0 {
				return true
			}
			if at := slices.Index(l.entries, c.Entries[i]); at >= 0 {
				first := l.each.Value.Records[at]
				return slices.ContainsFunc(shape.Fields, func(field *view.Field) bool { return record[field].Key() != first[field].Key() })
			}
			l.entries, l.each.Value.Records = append(l.entries, c.Entries[i]), append(l.each.Value.Records, record)
			return false
		}
		if !slices.ContainsFunc(records, isStray) {
			return l, true
		}
	}
	return listing{}, false
}

// retype gives another shape to the items of every field that lists one.
func (f *folder) retype(old, shape *view.Shape) {
	f.visitFields(func(field *view.Field) {
		if field.Item == old {
			if field.Item = shape; field.Name == "links" || field.Name == "items" {
				field.Name = cmp.Or(freeName(field.Owner, "posts"), field.Name)
			}
		}
	})
}

// freeName is a name that no field of a shape has, or "".
func freeName(shape *view.Shape, name string) string {
	if slices.ContainsFunc(shape.Fields, func(f *view.Field) bool { return f.Name == name }) {
		return ""
	}
	return name
}

// visitFields calls a function for each field of a list's items, a component's props or a collection.
func (f *folder) visitFields(visit func(*view.Field)) {
	seen := map[*view.Shape]bool{nil: true}
	var enter func(holder *view.Shape)
	enter = func(holder *view.Shape) {
		if seen[holder] {
			return
		}
		seen[holder] = true
		for _, field := range holder.Fields {
			visit(field)
			enter(field.Item)
		}
	}
	for _, c := range f.Components {
		enter(c.Props)
	}
	for _, body := range f.bodies() {
		for n := range view.All(*body...) {
			enter(n.Item)
		}
	}
	for _, page := range f.Pages {
		if page.Collection != nil {
			enter(page.Collection.Shape)
		}
	}
}
