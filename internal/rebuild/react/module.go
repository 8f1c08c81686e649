package react

import (
	"strings"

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
	// tested are the fields of the conditions around the code that is being written.
	tested []*view.Field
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
