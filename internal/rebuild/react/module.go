package react

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/jinzhu/inflection"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/fold"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
	"github.com/extract-system-blueprint/esb/internal/rebuild/plan"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

// module is one source file in the making.
type module struct {
	*printer
	*tsx.File
	// isShell is true for a part of a layout, whose menus belong in site.ts. owner is its component's name.
	isShell bool
	owner   string
	// hasChildren is true where its component's outlet is the prop "children".
	hasChildren bool
	// entry is the collection whose entry its component takes, or nil.
	entry  *view.Collection
	values *naming.Scope
	types  *naming.Scope
	// declared gives the types and the constants that the file has.
	declared  map[*view.Shape]string
	constants map[string]string
	// variables gives the variable of each record in hand. A component's props have none.
	variables map[*view.Shape]string
	inHand    map[*plan.Resource]string
}

func (p *printer) newModule(path string) *module {
	return &module{
		printer: p, File: &tsx.File{Path: path}, values: naming.NewScope(naming.Camel, "site", "clsx", "index", "handle", "messages", "redirects", "entry", "recordRoutes", "recordPages", "pick"),
		types:    naming.NewScope(naming.Pascal, append(p.reserved, "Record", "Option", "Image", "Element")...),
		declared: map[*view.Shape]string{}, constants: map[string]string{}, variables: map[*view.Shape]string{}, inHand: map[*plan.Resource]string{},
	}
}

// component writes the file's component, after the data and the types that it needs.
func (m *module) component(declaration string, props *view.Shape, body []*view.Node, statements ...tsx.Expr) {
	var fields []tsx.Field
	if props != nil {
		for _, f := range props.Fields {
			m.values.Free(strings.Join(naming.Words(f.Name), " "))
		}
		fields = m.fields(props)
		for i, f := range props.Fields {
			if usual := m.usualProp(f); usual.Type != view.Absent {
				fields[i].Optional, fields[i].Default = true, m.data(usual, f)
			}
		}
	}
	markup, given := m.fragment(body), len(fields)
	if m.entry != nil {
		fields = append(fields, entryProp(m.entry))
	}
	if m.hasChildren {
		fields = append(fields, tsx.Field{Name: "children", Type: m.typeOf(&view.Field{Type: view.Markup})})
	}
	if fields != nil {
		m.Type("type Props", fields)
	}
	for i, field := range fields[:given] {
		if props.Fields[i].Type == view.Icon {
			fields[i].Name = field.Name + ": " + naming.Pascal(field.Name)
		}
	}
	m.Component(declaration, fields, markup, statements...)
	m.add(m.File)
}

// usualProp is the text that most uses of a component give for a prop, or absent. It is the default, so that it stands once.
func (m *module) usualProp(f *view.Field) view.Value {
	const fewest = 3
	uses, counts := m.lists[f.Owner], map[string]int{}
	if f.Type != view.String || f.Name == "children" || f.Name == "href" || m.isOptional(f) {
		return view.Value{}
	}
	for _, use := range uses {
		if given := use[0][f]; given.Type == view.String {
			if counts[given.Text]++; counts[given.Text] >= fewest && counts[given.Text]*2 > len(uses) {
				return given
			}
		}
	}
	return view.Value{}
}

// isScalar tells a list of plain values from one of records.
func isScalar(shape *view.Shape) bool {
	return len(shape.Fields) == 1 && !shape.Fields[0].Optional && shape.Fields[0].Type <= view.Number
}

// scalarType is that of a list's plain values. A list whose items have no data counts them.
func scalarType(shape *view.Shape) string {
	if isScalar(shape) && shape.Fields[0].Type == view.String {
		return "string"
	}
	return "number"
}

func (m *module) fields(shape *view.Shape) (fields []tsx.Field) {
	for _, f := range shape.Fields {
		fields = append(fields, tsx.Field{Name: f.Name, Type: m.typeOf(f), Optional: m.isOptional(f)})
	}
	return fields
}

// isOptional also looks at what each call passes, which a list that is derived may have made optional.
func (m *module) isOptional(f *view.Field) bool {
	return f.Optional || slices.ContainsFunc(m.lists[f.Owner], func(records []view.Record) bool {
		return slices.ContainsFunc(records, func(r view.Record) bool {
			given := r[f]
			if given.Type == view.Either {
				given = given.Parts[1]
			}
			return given.Type == view.Absent || (given.Field != nil && given.Field != f && m.isOptional(given.Field))
		})
	})
}

// keywordsOf lists the values that a field has anywhere.
func (m *module) keywordsOf(f *view.Field) (words []string) {
	for _, records := range m.lists[f.Owner] {
		for _, record := range records {
			if given := record[f]; given.Field != nil && given.Field != f {
				words = append(words, m.keywordsOf(given.Field)...)
			} else if given.Type == view.String {
				words = append(words, given.Text)
			}
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}

func (m *module) typeOf(f *view.Field) tsx.Expr {
	switch f.Type {
	case view.Number:
		return tsx.Code("number")
	case view.True:
		return tsx.Code("boolean")
	case view.Icon:
		return tsx.Ref{Name: "ElementType", From: "react", Type: true}
	case view.Markup, view.Body:
		return tsx.Ref{Name: "ReactNode", From: "react", Type: true}
	case view.Chart:
		return tsx.Ref{Name: "ChartData", From: "~/components/ui/Chart", Type: true}
	case view.List:
		if c := m.entries[f.Item]; c != nil && c.Shape == f.Item {
			return tsx.Sequence{entryProp(c).Type, tsx.Code("[]")}
		}
		return m.listType(f.Item)
	}
	if words := m.keywordsOf(f); f.IsKeyword && len(words) == 1 {
		return tsx.String(words[0])
	} else if f.IsKeyword && len(words) > 1 {
		var union tsx.Union
		for _, word := range words {
			union = append(union, tsx.String(word))
		}
		return union
	}
	return tsx.Code("string")
}

// listType declares a list's record type, once in each file that needs it.
func (m *module) listType(shape *view.Shape) tsx.Expr {
	if isScalar(shape) || len(shape.Fields) == 0 {
		return tsx.Code(scalarType(shape) + "[]")
	}
	if m.declared[shape] == "" {
		fields := m.fields(shape)
		m.declared[shape] = m.types.Take(shape.Name, naming.Join(shape.Name, "item"), naming.Join(shape.Name, "data"), naming.Join(shape.Name, "entry"), naming.Join("sub", shape.Name))
		m.Type("type "+m.declared[shape], fields)
	}
	return tsx.Code(m.declared[shape] + "[]")
}

// needsType is true where a list's own literal does not say its type.
func (m *module) needsType(shape *view.Shape) bool {
	return slices.ContainsFunc(shape.Fields, func(f *view.Field) bool { return m.isOptional(f) || f.IsKeyword || f.Type > view.Icon })
}

// isInShell reports whether an element stands in the site's header or footer, and not in an article's.
func isInShell(n *dom.Node) bool {
	landmark := n.Closest(dom.Tagged("header", "footer"))
	return landmark != nil && !landmark.IsInContent()
}

func hasKeywords(shape *view.Shape) bool {
	return slices.ContainsFunc(shape.Fields, func(f *view.Field) bool { return f.IsKeyword || (f.Item != nil && hasKeywords(f.Item)) })
}

// constant returns the name of a list's data. A menu of the shell stands in site.ts, once.
func (m *module) constant(list view.Value, shape *view.Shape, at *view.Node) tsx.Expr {
	isMenu := (m.isShell || isInShell(at.Source)) && slices.ContainsFunc(shape.Fields, func(f *view.Field) bool { return f.Name == "href" }) && isPlainData(shape)
	home, declaration := m, "const "
	if isMenu {
		home, declaration = m.site, "export const "
	}
	data := home.records(list.Records, shape)
	key := tsx.Key(data)
	if home.constants[key] == "" || (isMenu && home.constants[key+fmt.Sprint(len(shape.Fields))] == "") {
		plural := inflection.Plural(shape.Name)
		scopes := append(fold.ScopesOf(at, m.OnlyCommon), strings.Join(naming.Words(m.owner), " "))
		phrases := naming.Within(plural, scopes...)
		if slices.Contains([]string{"item", "link", "card", "row", "option"}, shape.Name) && (isMenu || shape.Name == "item") {
			phrases = append(phrases[1:], plural)
		}
		if isMenu && at.Source != nil {
			phrases = append(menuNames(at, m.OnlyCommon), phrases...)
		}
		name := home.values.Take(append(phrases, naming.Join(firstWords(list.Records, shape), plural))...)
		var typ tsx.Expr
		// A component's props say the type of a list that it is given.
		if home.needsType(shape) && (at.Kind != view.Call || isMenu || hasKeywords(shape)) {
			typ = home.listType(shape)
		}
		home.Const(declaration+name, typ, data)
		home.constants[key], home.constants[key+fmt.Sprint(len(shape.Fields))] = name, name
	}
	m.values.Free(strings.Join(naming.Words(home.constants[key]), " "))
	return tsx.Ref{Name: home.constants[key], From: "~/" + strings.TrimSuffix(strings.TrimSuffix(home.Path, "x"), ".ts")}
}

// repeated writes a list that is one run several times over, as a marquee's is, with the run as a constant. It is nil for any other list.
func (m *module) repeated(list view.Value, shape *view.Shape, at *view.Node) tsx.Expr {
	const shortestRun, mostRuns = 3, 4
	for runs := mostRuns; runs > 1; runs-- {
		run := view.Value{Type: view.List, Records: list.Records[:len(list.Records)/runs]}
		whole := view.Value{Type: view.List, Records: slices.Repeat(run.Records, runs)}
		if len(run.Records) >= shortestRun && len(whole.Records) == len(list.Records) && len(shape.Fields) > 1 && whole.Key() == list.Key() {
			return tsx.Array(slices.Repeat([]tsx.Expr{tsx.Sequence{tsx.Code("..."), m.constant(run, shape, at)}}, runs))
		}
	}
	return nil
}

// firstWords names a list by its first label, where nothing around it does.
func firstWords(records []view.Record, shape *view.Shape) string {
	for _, f := range shape.Fields {
		if name := naming.OfText(records[0][f].Text, true); f.Type == view.String && name != "" && f.Name != "href" {
			return name
		}
	}
	return ""
}

func isPlainData(shape *view.Shape) bool {
	return !slices.ContainsFunc(shape.Fields, func(f *view.Field) bool { return f.Type > view.True && (f.Type != view.List || !isPlainData(f.Item)) })
}

// labelOver is the words of the item or the heading that a submenu stands under, or "".
func labelOver(item *dom.Node) string {
	const reach = 3
	for n, steps := item, 0; n != nil && n.Parent != nil && steps < reach; n, steps = n.Parent, steps+1 {
		siblings := n.Parent.Elements()
		isUnder := len(siblings) == 2 && siblings[1] == n && (n.Is("ul", "div") && n.Find(dom.Tagged("a")) != nil)
		if isUnder && siblings[0].Is("a", "button", "h2", "h3", "h4", "h5", "h6", "p", "span") && siblings[0].Find(dom.Tagged("img")) == nil {
			return siblings[0].Words()
		}
	}
	return ""
}

// menuNames names a menu by the item that it stands under, or else by its landmark.
func menuNames(at *view.Node, onlyCommon bool) []string {
	label := labelOver(at.Source)
	if at.Kind == view.Call && len(at.Source.Elements()) == 2 { // it is the item itself
		label = labelOver(at.Source.Elements()[1])
	}
	if label = naming.OfText(label, onlyCommon); label != "" {
		return []string{naming.Join(label, "menu"), naming.Join(label, "links")}
	}
	for above, lists := at.Source, 0; above != nil; above = above.Parent {
		if above.Is("li") {
			lists++
		}
		if lists > 1 {
			break
		} else if name := map[string]string{"header": "main menu", "footer": "footer menu", "aside": "sidebar menu"}[above.Tag]; name != "" {
			return []string{name}
		}
	}
	return nil
}

func (m *module) records(records []view.Record, shape *view.Shape) tsx.Array {
	list := tsx.Array{}
	for i, record := range records {
		switch {
		case len(shape.Fields) == 0:
			list = append(list, tsx.Number(i+1))
		case isScalar(shape):
			list = append(list, m.data(record[shape.Fields[0]], shape.Fields[0]))
		default:
			object := tsx.Object{}
			for _, f := range shape.Fields {
				if record[f].Type != view.Absent {
					object = append(object, tsx.Property{Key: f.Name, Value: m.data(record[f], f)})
				}
			}
			list = append(list, object)
		}
	}
	return list
}

func (m *module) data(v view.Value, f *view.Field) tsx.Expr {
	if v.Type == view.List {
		if runs := m.repeated(v, f.Item, &view.Node{}); runs != nil {
			return runs
		}
		return m.records(v.Records, f.Item)
	}
	return m.value(v, !isTechnical(cmp.Or(f.Hints...)))
}

// isTechnical tells an attribute that holds no words, and so none of the site's facts.
func isTechnical(name string) bool {
	return slices.ContainsFunc([]string{"class", "src", "image", "id", "name", "for", "style", "variant", "poster", "value", "type"}, func(start string) bool {
		return strings.HasPrefix(name, start) || strings.HasSuffix(name, " "+start)
	})
}
