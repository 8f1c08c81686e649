package component

import (
	"slices"
	"strings"

	"github.com/jinzhu/inflection"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/markup"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// Ref refers to the component from another module.
func (c *Component) Ref() tsx.Ref { return tsx.Ref{Name: c.Name, From: c.module()} }

// Files returns the modules of all components, and of their content.
func (p *Project) Files() (files []*tsx.File) {
	for _, c := range p.components {
		if c.inline {
			continue
		}
		files = append(files, c.file())
		if content := c.contentFile(); !content.Empty() {
			files = append(files, content)
		}
	}
	return append(files, p.feeder.files...)
}

func (c *Component) contentModule() string {
	_, page, _ := strings.Cut(c.folder, "/")
	return strings.TrimSuffix("content/"+page, "/") + "/" + strings.ToLower(c.Name[:1]) + c.Name[1:]
}

func (c *Component) contentFile() *tsx.File {
	f := &tsx.File{Path: c.contentModule() + ".ts"}
	for _, s := range c.content {
		typ := s.attr.Type
		if typ == markup.StringType {
			typ = nil
		}
		f.Const("export const "+s.name, typ, s.attr.Value)
	}
	return f
}

// frame says how the props of the component being written are read: by name, or from a variable that holds its data.
type frame struct {
	owner, component *Component
	file             *tsx.File
	data             tsx.Expr
}

func (c *Component) file() *tsx.File {
	f := &tsx.File{Path: c.folder + "/" + c.Name + ".tsx"}
	for _, t := range c.tables {
		f.Const("const "+t.name, nil, markup.Looks(t.variants))
	}
	top := frame{owner: c, component: c, file: f}
	body := top.element(c.root)
	if element, isElement := body.(tsx.Element); c.layout != nil {
		body = tsx.Element{Tag: c.layout.call.Ref(), Attrs: top.callAttrs(c.layout), Children: element.Children}
	} else if !isElement {
		body = tsx.Element{Children: []tsx.Expr{body}}
	}
	fields := c.fields()
	if c.root.holdsOutlet {
		fields = append(fields, tsx.Field{Name: "children", Type: tsx.Ref{Name: "ReactNode", From: "react", Type: true}, Optional: true})
	}
	if len(fields) > 0 {
		f.Type(c.Name+"Props", fields)
	}
	f.Component(c.Name, fields, body)
	return f
}

func (c *Component) fields() (fields []tsx.Field) {
	for _, s := range c.props {
		fields = append(fields, tsx.Field{Name: s.name, Type: s.attr.Type, Optional: s.optional, Default: s.fallback})
	}
	return fields
}

func (f frame) value(s *slot) tsx.Expr {
	switch {
	case s.home == inCode:
		return s.attr.Value
	case s.home == inContent:
		return tsx.Ref{Name: "content", From: "./" + f.owner.contentModule(), Namespace: true, After: "." + s.name}
	case f.data == nil:
		return tsx.Code(s.name)
	case f.component.sole != nil:
		return f.data
	}
	return f.data.(tsx.Code) + "." + tsx.Code(s.name)
}

func (f frame) element(p *part) tsx.Expr {
	e := tsx.Element{Tag: tsx.Code(p.first().Tag)}
	switch tag := p.first().Tag; {
	case tag == markup.Outlet:
		return tsx.Code("children")
	case tag == markup.Text && p.attrs[0].attr.Type == markup.RichType:
		return tsx.Element{Tag: markup.Primitive("RichText"), Attrs: []tsx.Attr{{Name: "value", Value: f.value(p.attrs[0])}}}
	case tag == markup.Text:
		return f.value(p.attrs[0])
	case tag == markup.Fragment:
		e.Tag = nil
	case tag[0] <= 'Z':
		e.Tag = markup.Primitive(tag)
	}
	var style tsx.Object
	for _, s := range p.attrs {
		if property, isStyle := strings.CutPrefix(s.attr.Name, markup.StylePrefix); isStyle {
			style = append(style, tsx.Property{Key: property, Value: f.value(s)})
		} else {
			e.Attrs = append(e.Attrs, tsx.Attr{Name: s.attr.Name, Value: f.value(s)})
		}
	}
	if classes := f.classes(p); classes != nil {
		e.Attrs = append(e.Attrs, tsx.Attr{Name: "className", Value: classes})
	}
	if style != nil {
		e.Attrs = append(e.Attrs, tsx.Attr{Name: "style", Value: style})
	}
	for _, child := range p.children {
		if e.Children = append(e.Children, f.child(child)); child.spaced() && !child.list {
			e.Children = append(e.Children, tsx.Space)
		}
	}
	return e
}

func (f frame) classes(p *part) tsx.Expr {
	common := tsx.String(strings.Join(p.classes, " "))
	switch {
	case p.variant == nil && common == "":
		return nil
	case p.variant == nil:
		return common
	}
	chosen := tsx.Code(p.variant.name + "[" + p.variant.choice.name + "]")
	if common == "" {
		return chosen
	}
	return tsx.Call{Func: tsx.Ref{Name: "cn", From: "./lib/cn"}, Args: []tsx.Expr{common, chosen}}
}

func (f frame) callAttrs(p *part) (attrs []tsx.Attr) {
	for _, s := range p.attrs {
		attrs = append(attrs, tsx.Attr{Name: s.attr.Name, Value: f.value(s)})
	}
	if p.data != nil && len(p.call.props) > 0 {
		attrs = append(attrs, tsx.Attr{Value: f.value(p.data)})
	}
	return attrs
}

func (f frame) child(p *part) tsx.Expr {
	switch {
	case p.call == nil:
		return f.element(p)
	case p.list:
		return f.list(p)
	case p.optional:
		data := f.value(p.data)
		if shown := f.call(p, data); tsx.Key(shown) != tsx.Key(data) {
			return tsx.When{If: data, Then: shown}
		}
		return data // a text that is left out shows nothing
	}
	return tsx.Element{Tag: p.call.Ref(), Attrs: f.callAttrs(p)}
}

// call writes the component that a part calls, for the data in a variable.
func (f frame) call(p *part, data tsx.Expr) tsx.Expr {
	callee := p.call
	if callee.inline {
		if callee.Name != "" {
			f.file.Type(callee.Name, callee.fields())
		}
		return frame{owner: f.owner, component: callee, file: f.file, data: data}.element(callee.root)
	}
	e := tsx.Element{Tag: callee.Ref()}
	if len(callee.props) > 0 {
		e.Attrs = []tsx.Attr{{Value: data}}
	}
	return e
}

func (f frame) list(p *part) tsx.Expr {
	item := "_"
	if len(p.call.props) > 0 {
		words := strings.Fields(p.call.noun)
		item = tree.Unique(f.owner.itemNames(), markup.Camel, inflection.Singular(words[len(words)-1]), "each")
	}
	key := tsx.Attr{Name: "key", Value: tsx.Code("index")}
	body := f.call(p, tsx.Code(item))
	e, isElement := body.(tsx.Element)
	if !isElement || p.spaced() {
		e = tsx.Element{Tag: tsx.Ref{Name: "Fragment", From: "react"}, Children: []tsx.Expr{body}}
	}
	if p.spaced() {
		e.Children = append(e.Children, tsx.Space)
	}
	e.Attrs = slices.Insert(e.Attrs, 0, key)
	each := tsx.Each{List: f.value(p.data), Item: item, Body: e}
	if p.fed {
		return fedRows(p, each)
	}
	return each
}

// itemNames are the names that a list's item may not hide. Two lists may call theirs the same.
func (c *Component) itemNames() map[string]bool {
	taken := map[string]bool{}
	for _, word := range reserved {
		taken[word] = true
	}
	for _, s := range c.props {
		taken[strings.ToLower(s.name)] = true
	}
	return taken
}
