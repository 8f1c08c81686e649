package fold

import (
	"slices"

	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

// derivePicks takes the lists that show some chosen entries, such as the related ones. Each keeps only
// their paths, so that an entry's title, picture and price stand in its own file alone.
func (f *folder) derivePicks(c *view.Collection) {
	shapes, lists := f.allLists()
	for _, shape := range shapes {
		l, ok := picksOf(c, shape, lists[shape])
		if !ok {
			continue
		}
		record := view.Record{}
		for _, field := range shape.Fields {
			record[field] = f.sourceOf(l, field)
		}
		paths := &view.Shape{Name: "path", Fields: []*view.Field{l.link}}
		f.retype(shape, paths)
		for _, body := range f.bodies() {
			*body = view.Map(*body, func(n *view.Node) *view.Node {
				if n.Kind != view.Each || n.Item != shape {
					return n
				}
				picks := &view.Node{Kind: view.Each, Item: paths, Value: n.Value, Source: n.Source}
				entries := view.Value{Type: view.Entries, Text: c.Name, Nodes: sequence{picks}}
				return &view.Node{Kind: view.Each, Item: c.Shape, Value: entries, Children: filledIn(n.Children, record), Source: n.Source}
			})
		}
	}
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
	const fewestFields = 3 // a menu's label and address are shorter as they are
	isMarkup := func(field *view.Field) bool { return field.Type > view.True }
	if len(shape.Fields) < fewestFields || slices.ContainsFunc(shape.Fields, isMarkup) {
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
	var visit func(holder *view.Shape)
	visit = func(holder *view.Shape) {
		for _, field := range holder.Fields {
			if field.Item == old {
				field.Item = shape
			} else if field.Item != nil {
				visit(field.Item)
			}
		}
	}
	for _, c := range f.Components {
		visit(c.Props)
	}
	for _, body := range f.bodies() {
		for n := range view.All(*body...) {
			if n.Item != nil {
				visit(n.Item)
			}
		}
	}
	for _, page := range f.Pages {
		if page.Collection != nil {
			visit(page.Collection.Shape)
		}
	}
}
