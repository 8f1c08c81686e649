package fold

import (
	"slices"
	"strconv"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

// merger makes one template of several pieces of markup, and a record of what differs in each.
// It works on columns, which have a place for each record. Under an If, some places are nil.
type merger struct {
	*folder
	shape   *view.Shape
	records []view.Record
	// blocks counts the elements, other than a text's own markup, that fit no template and became data, and looks the fields that are classes.
	blocks, looks int
	// failed is true where something differs that cannot be data.
	failed bool
	// isEntry is true for a collection's entries, where a list of fixed length, such as breadcrumbs, is better spelt out.
	isEntry bool
	// around are the nodes above the one in hand, for naming fields. The first outer of them are outside the template.
	around []*view.Node
	outer  int
}

func (f *folder) newMerger(count int) *merger {
	m := &merger{folder: f, shape: &view.Shape{}, records: make([]view.Record, count)}
	for i := range m.records {
		m.records[i] = view.Record{}
	}
	return m
}

// sequence is some children. A nil one is no place at all, and an empty one has no children.
type sequence = []*view.Node

func present[T any](column []*T) []*T {
	return slices.DeleteFunc(slices.Clone(column), func(item *T) bool { return item == nil })
}

func given(column []sequence) []sequence {
	return slices.DeleteFunc(slices.Clone(column), func(s sequence) bool { return s == nil })
}

// field returns a field that has those values. One that has them already serves again.
func (m *merger) field(values []view.Value, hints ...string) view.Value {
	for _, f := range m.shape.Fields {
		if slices.EqualFunc(m.records, values, func(r view.Record, v view.Value) bool { return r[f].Text == v.Text && r[f].Key() == v.Key() }) {
			f.Hints = append(f.Hints, hints...)
			return view.RefTo(f)
		}
	}
	f := &view.Field{Owner: m.shape, Hints: hints, Serial: m.next()}
	for i, v := range values {
		m.records[i][f] = v
		m.failed = m.failed || v.Live != nil || view.Any(v.Nodes, isLive)
		kind := v.Type
		if v.Field != nil {
			kind, f.Item = v.Field.Type, v.Field.Item
		} else if kind > view.Ref {
			kind = view.String
		}
		f.Optional = f.Optional || v.Type == view.Absent || (v.Field != nil && v.Field.Optional)
		if f.Type != view.Absent && kind != view.Absent && kind != f.Type && max(kind, f.Type) != view.Markup {
			m.failed = true
		}
		f.Type = max(f.Type, kind)
	}
	m.shape.Fields = append(m.shape.Fields, f)
	return view.RefTo(f)
}

// isLive tells a node that uses the API, which no data can stand for.
func isLive(n *view.Node) bool {
	return slices.ContainsFunc(slices.Collect(n.Values()), func(v view.Value) bool { return v.Live != nil })
}

// value is the column's value if all have the same, and else a field.
func (m *merger) value(column []*view.Node, of func(*view.Node) view.Value, hints func() []string) view.Value {
	values := make([]view.Value, len(column))
	first := of(present(column)[0])
	isSame, key := first.IsData(), first.Key()
	for i, n := range column {
		if n != nil {
			values[i] = of(n)
			isSame = isSame && values[i].Key() == key
		}
	}
	if isSame {
		return first
	} else if quoted, ok := m.quoting(values, hints); ok {
		return quoted
	}
	return m.field(values, hints()...)
}

func (m *merger) node(column []*view.Node) *view.Node {
	all := present(column)
	first := all[0]
	if !slices.ContainsFunc(all, func(n *view.Node) bool { return n.Key() != first.Key() }) && view.FreeFields(all[:1]) == nil {
		return first
	}
	if first.Kind == view.Text {
		return first.WithValue(m.text(column))
	}
	m.around = append(m.around, first)
	defer func() { m.around = m.around[:len(m.around)-1] }()
	value := m.value(column, func(n *view.Node) view.Value { return n.Value }, func() []string { return listNames(first, m.around, m.OnlyCommon) })
	if first.Kind == view.Each {
		if value.Field != nil {
			value.Field.Item = first.Item
		}
		return first.WithValue(value)
	}
	attrs := m.attrs(column)
	children := make([]sequence, len(column))
	for i, n := range column {
		if n != nil {
			children[i] = append(sequence{}, n.Children...)
		}
	}
	return first.With(attrs, m.sequence(children)).WithValue(value)
}

// text keeps in the template a space that all the texts begin or end with, since nobody would type it into a field.
func (m *merger) text(column []*view.Node) view.Value {
	all := present(column)
	space := func(has func(text, affix string) bool) string {
		if slices.ContainsFunc(all, func(n *view.Node) bool { return n.Value.Type != view.String || n.IsSpace() || !has(n.Value.Text, " ") }) {
			return ""
		}
		return " "
	}
	before, after := space(strings.HasPrefix), space(strings.HasSuffix)
	inner := func(n *view.Node) view.Value {
		v := n.Value
		v.Text = strings.TrimSuffix(strings.TrimPrefix(v.Text, before), after)
		return v
	}
	return joinOf(before, m.value(column, inner, func() []string { return m.textHints(all) }), after).In(nil)
}

func (m *merger) attrs(column []*view.Node) (attrs []view.Attr) {
	var names []string
	first := present(column)[0]
	for _, n := range present(column) {
		for _, a := range n.Attrs {
			if !slices.Contains(names, a.Name) {
				names = append(names, a.Name)
			}
		}
	}
	for _, name := range names {
		of := func(n *view.Node) view.Value { return n.Attr(name) }
		isText := !slices.ContainsFunc(present(column), func(n *view.Node) bool { return of(n).Type > view.String })
		var value view.Value
		switch {
		case name == view.Loading:
			if lacking := dom.Without(present(column), func(n *view.Node) bool { return of(n).Text == "lazy" }); len(lacking)*2 >= len(present(column)) {
				continue
			}
			value = view.Str("lazy")
		case name == "class" && isText:
			value = m.classes(column)
		case strings.HasPrefix(name, "style:") && between(of(first), `url("`, `")`).Type != view.Absent:
			value = m.affixed(column, of, `url("`, `")`, m.attrHints(first, "src"))
		default:
			value = m.value(column, of, func() []string { return m.attrHints(first, name) })
		}
		m.failed = m.failed || (value.Type == view.Ref && (name == "asChild" || name == "values"))
		if value.Field != nil && view.IsKeyword(first.Tag, name) {
			value.Field.IsKeyword = true
		}
		if value.Field != nil && value.Field.Item == nil {
			value.Field.Item = itemOfProp(first, name)
		}
		attrs = append(attrs, view.Attr{Name: name, Value: value})
	}
	return attrs
}

// itemOfProp is the shape of the items of a list that a component is given, or nil.
func itemOfProp(use *view.Node, name string) *view.Shape {
	if use.Component == nil {
		return nil
	}
	for _, prop := range use.Component.Props.Fields {
		if strconv.Itoa(prop.Serial) == name {
			return prop.Item
		}
	}
	return nil
}

// affixed keeps in the template how all the values begin and end.
func (m *merger) affixed(column []*view.Node, of func(*view.Node) view.Value, prefix, suffix string, hints []string) view.Value {
	if slices.ContainsFunc(column, func(n *view.Node) bool {
		return (n == nil && !m.isEntry) || (n != nil && between(of(n), prefix, suffix).Type == view.Absent)
	}) {
		return m.value(column, of, func() []string { return hints })
	}
	inner := m.value(column, func(n *view.Node) view.Value { return between(of(n), prefix, suffix) }, func() []string { return hints })
	return view.Value{Type: view.Join, Parts: []view.Value{view.Str(prefix), inner, view.Str(suffix)}}.In(nil)
}

// between is what a value has after a prefix and before a suffix. It is absent if the value lacks those.
func between(v view.Value, prefix, suffix string) view.Value {
	if v.Type == view.Join && len(v.Parts) == 3 && v.Parts[0].Text == prefix && v.Parts[2].Text == suffix {
		return v.Parts[1]
	}
	rest, begins := strings.CutPrefix(v.Text, prefix)
	if inner, ends := strings.CutSuffix(rest, suffix); v.Type == view.String && begins && ends {
		return view.Str(inner)
	}
	return view.Value{}
}

func hasText(s sequence) bool {
	return slices.ContainsFunc(s, func(n *view.Node) bool { return n.Kind == view.Text && !n.IsSpace() })
}

func (m *merger) sequence(column []sequence) sequence {
	all := given(column)
	first := all[0]
	switch {
	case !slices.ContainsFunc(all, func(s sequence) bool { return !slices.EqualFunc(s, first, isSameKind) }) && !m.isList(all, true):
		merged := sequence{}
		for i := 0; i < len(first); i++ {
			if each, length := m.runAt(column, i); each != nil {
				merged, i = append(merged, each), i+length-1
			} else {
				merged = append(merged, m.node(columnAt(column, func(s sequence) *view.Node { return s[i] })))
			}
		}
		return merged
	case m.isList(all, false):
		if each := m.nestedList(column); each != nil {
			return sequence{each}
		}
	}
	if merged := m.withOptionalEnd(column); merged != nil {
		return merged
	}
	if !slices.ContainsFunc(all, func(s sequence) bool { return len(s) > 0 && !hasText(s) }) && !slices.ContainsFunc(all, func(s sequence) bool { return view.Any(s, isDressed) }) {
		return sequence{m.markup(column)}
	}
	return m.aligned(column)
}

// isDressed tells a piece of design from the inline markup of a text.
func isDressed(n *view.Node) bool {
	return n.Kind != view.Text && (view.IsBlock(view.TagOf(n)) || n.Is("Icon", "img") || len(strings.Fields(n.Attr("class").Text)) > 2)
}

func columnAt(column []sequence, pick func(sequence) *view.Node) []*view.Node {
	picked := make([]*view.Node, len(column))
	for i, s := range column {
		if s != nil {
			picked[i] = pick(s)
		}
	}
	return picked
}

func isSameKind(a, b *view.Node) bool {
	if takesChild(a) != takesChild(b) || (takesChild(a) && !slices.EqualFunc(a.Children, b.Children, isSameKind)) {
		return false // such a widget must keep its one child
	}
	return a.Kind == b.Kind && a.Tag == b.Tag && a.Component == b.Component && a.Item == b.Item && a.IsSpace() == b.IsSpace()
}

// markup makes a field of whole pieces that fit no template.
func (m *merger) markup(column []sequence) *view.Node {
	values := make([]view.Value, len(column))
	for i, s := range column {
		switch {
		case len(s) == 1 && s[0].Kind == view.Text:
			values[i] = s[0].Value
		case len(s) > 0:
			values[i] = view.Value{Type: view.Markup, Nodes: s}
			if isRun := len(s) > 1 && !hasText(s) && !m.isEntry; isRun || view.Any(s, isDressed) {
				m.blocks += view.Size(s)
			}
		}
	}
	pieces := slices.Concat(column...)
	if !hasText(pieces) {
		return view.NewText(m.field(values, m.partHints(pieces[0])...))
	}
	return view.NewText(m.field(values, m.textHints(pieces)...))
}
