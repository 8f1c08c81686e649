package react

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

// fragment is the nodes as one element.
func (m *module) fragment(nodes []*view.Node) tsx.Element {
	children := m.children(nodes)
	if len(children) == 1 {
		if only, isElement := children[0].(tsx.Element); isElement {
			return only
		}
	}
	return tsx.Element{Children: children}
}

func (m *module) children(nodes []*view.Node) (children []tsx.Expr) {
	for _, n := range nodes {
		switch {
		case n.Kind == view.Text:
			children = append(children, m.text(n.Value)...)
		case n.Kind == view.Each:
			children = append(children, m.each(n))
		case n.Kind == view.If:
			m.tested = append(m.tested, n.Value.Field)
			children = append(children, tsx.When{If: m.condition(n.Value), Then: m.fragment(n.Children)})
			m.tested = m.tested[:len(m.tested)-1]
		case n.Kind == view.Outlet && m.hasChildren:
			children = append(children, tsx.Code("children"))
		case n.Is("Prose"):
			children = append(children, m.text(n.Attr("body"))...)
		default:
			children = append(children, m.element(n))
		}
	}
	return children
}

// condition tests whether a value is there. An entry's markup is tested as the string that it is.
func (m *module) condition(v view.Value) tsx.Expr {
	if v.Type == view.Ref && m.isHTML(v.Field) && m.variables[v.Field.Owner] != "" {
		return tsx.Code(m.variables[v.Field.Owner] + "." + v.Field.Name)
	}
	return m.value(v, false)
}

func widget(name string) tsx.Ref {
	if slices.Contains(dataWidgets, name) {
		return tsx.Ref{Name: name, From: "~/components/data/" + name}
	}
	file := name
	if i := slices.IndexFunc(widgetFiles, func(family string) bool { return strings.HasPrefix(name, family) }); i >= 0 {
		file = widgetFiles[i]
	}
	return tsx.Ref{Name: name, From: "~/components/ui/" + file}
}

// isHTML reports whether a field's markup is a string from a content file.
func (m *module) isHTML(f *view.Field) bool {
	return f != nil && m.entries[f.Owner] != nil && f.Type >= view.Icon && f.Type <= view.Body
}

func (m *module) text(v view.Value) (parts []tsx.Expr) {
	switch v.Type {
	case view.String:
		for _, part := range m.withFacts(v.Text) {
			if words, isWords := part.(tsx.String); isWords {
				part = tsx.Words(string(words))
			}
			parts = append(parts, part)
		}
		return parts
	case view.Markup:
		return m.children(v.Nodes)
	case view.Body:
		return m.children(v.Prose())
	case view.Live:
		return m.liveText(v.Live)
	case view.Join:
		for _, part := range v.Parts {
			parts = append(parts, m.text(part)...)
		}
		return parts
	}
	return []tsx.Expr{m.value(v, true)}
}

func (m *module) each(n *view.Node) tsx.Expr {
	var list tsx.Expr
	noun := n.Item.Name
	switch v := n.Value; v.Type {
	case view.List:
		if list = m.repeated(v, n.Item, n); list == nil {
			list = m.constant(v, n.Item, n)
		}
	case view.Entries:
		list = m.entriesOf(v)
	default:
		list = m.value(v, false)
		if m.isOptional(v.Field) {
			list = tsx.Sequence{list, tsx.Code("?")}
		}
	}
	if c := m.entries[n.Item]; c != nil && c.Shape == n.Item {
		noun = "post"
	} else if isScalar(n.Item) && n.Item.Fields[0].Name != "text" {
		noun = strings.Join(naming.Words(n.Item.Fields[0].Name), " ")
	}
	variable := m.variableFor(noun)
	outer, wasInHand := m.variables[n.Item]
	m.variables[n.Item] = variable
	body, key, params := m.fragment(n.Children), tsx.Expr(tsx.Code("index")), variable+", index"
	if f := m.keyOf(n.Item); f != nil {
		key, params = m.value(view.RefTo(f), false), variable
	} else if len(n.Item.Fields) == 0 {
		key, params = tsx.Code(variable), variable
	}
	if m.variables[n.Item] = outer; !wasInHand {
		delete(m.variables, n.Item)
	}
	if body.Tag == nil {
		body.Tag = tsx.Ref{Name: "Fragment", From: "react"}
	}
	body.Attrs = append([]tsx.Attr{{Name: "key", Value: key}}, body.Attrs...)
	return tsx.Each{List: list, Item: params, Body: body}
}

// entriesOf writes a run of a collection's entries, those of a category, or those with certain paths.
func (m *module) entriesOf(v view.Value) tsx.Expr {
	entries := tsx.Ref{Name: naming.Camel(strings.ReplaceAll(v.Text, "-", " ")), From: "~/content/lists", After: slice(v.From, v.To)}
	if v.Where != nil {
		test, kind := tsx.Expr(tsx.Code("!post."+v.Where.Field.Name)), "latest"
		if v.Where.IsStart {
			date := "post." + v.Where.Field.Name
			if v.Where.Field.Optional {
				date += "?"
			}
			test, kind = tsx.Call{Func: tsx.Code(date + ".startsWith"), Args: []tsx.Expr{tsx.String(v.Where.Text)}}, "archived"
		} else if v.Where.Text != "" {
			test, kind = tsx.Sequence{tsx.Code("post." + v.Where.Field.Name + " === "), tsx.String(v.Where.Text)}, naming.OfText(v.Where.Text, m.OnlyCommon)
		}
		name := m.values.Take(naming.Within(strings.ReplaceAll(v.Text, "-", " "), kind, m.owner, "listed")[1:]...)
		entries.After = ".filter"
		m.Const("const "+name, nil, tsx.Call{Func: entries, Args: []tsx.Expr{tsx.Sequence{tsx.Code("(post) => "), test}}})
		name += slice(v.From, v.To)
		return tsx.Code(name)
	} else if v.Nodes == nil {
		return entries
	}
	var paths tsx.Expr
	if picks := v.Nodes[0]; picks.Value.Type == view.List {
		paths = m.constant(picks.Value, picks.Item, picks)
	} else {
		paths = m.value(picks.Value, false)
	}
	return tsx.Call{Func: tsx.Ref{Name: "entriesAt", From: "~/content/entriesAt"}, Args: []tsx.Expr{entries, paths}}
}

func slice(from, to int) string {
	switch {
	case to > 0:
		return fmt.Sprintf(".slice(%d, %d)", from, to)
	case from > 0:
		return fmt.Sprintf(".slice(%d)", from)
	}
	return ""
}

// variableFor names the item of a list, apart from the variables around it.
func (m *module) variableFor(noun string) string {
	taken := []string{"site"}
	taken = slices.AppendSeq(slices.AppendSeq(taken, maps.Values(m.variables)), maps.Values(m.inHand))
	scope := naming.NewScope(naming.Camel, taken...)
	for {
		if name := scope.Take(noun, "child", "item", "part"); !m.values.Has(name) || name == "index" && noun == "index" {
			return name
		}
	}
}

// keyOf returns a field that tells the records of each list apart, or nil.
func (m *module) keyOf(shape *view.Shape) *view.Field {
	if c := m.entries[shape]; c != nil && c.Shape == shape {
		return c.Path
	}
	var found *view.Field
	for _, f := range slices.Backward(shape.Fields) {
		isUnique := f.Type <= view.Number && !m.isOptional(f) && !strings.Contains(f.Name, "lass") && !slices.ContainsFunc(m.lists[shape], func(records []view.Record) bool {
			seen := map[string]bool{}
			for _, record := range records {
				seen[record[f].Text] = true
			}
			return len(seen) < len(records)
		})
		if isUnique && (found == nil || !slices.Contains([]string{"title", "label", "name"}, found.Name)) {
			found = f
		}
	}
	return found
}

var knownTags = strings.Fields("html body a abbr address area article aside audio b bdi bdo big blockquote br button canvas caption center cite code col colgroup data datalist dd del details dfn " +
	"dialog div dl dt em fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr i iframe img input ins kbd label legend li link main map mark menu meta meter nav ol " +
	"optgroup option output p picture pre progress q rp rt ruby s samp search section select slot small source span strong sub summary sup table tbody td textarea tfoot th thead time " +
	"tr track u ul var video wbr svg g path rect circle ellipse line polyline polygon defs use symbol stop linearGradient radialGradient clipPath mask pattern marker image text tspan " +
	"textPath filter animate animateTransform animateMotion mpath switch")

func (m *module) element(n *view.Node) tsx.Element {
	e := tsx.Element{Tag: tsx.Code(n.Tag)}
	switch icon := n.Attr("icon"); {
	case n.Kind == view.Outlet:
		return tsx.Element{Tag: tsx.Ref{Name: "Outlet", From: "react-router"}}
	case n.Kind == view.Call:
		return m.call(n)
	case n.Gives() != nil:
		return m.withRecord(n)
	case n.Is("JsonLd"):
		return tsx.Element{Tag: widget(n.Tag), Attrs: []tsx.Attr{{Name: "data", Value: m.structuredData(n.Attr("json-ld"))}}}
	case n.Is("Icon") && m.isHTML(icon.Field):
		return m.value(icon, false).(tsx.Element)
	case n.Is("Icon"):
		e.Tag = m.value(icon, false)
	case n.Kind == view.Widget:
		e.Tag = widget(n.Tag)
	case !slices.Contains(knownTags, n.Tag) && !strings.HasPrefix(n.Tag, "fe"):
		m.foreign["<"+n.Tag] = true
	}
	for v := range n.Values() {
		m.reveals = m.reveals || strings.Contains(v.Text, dom.RevealClass)
		m.hasScenes = m.hasScenes || strings.Contains(v.Text, dom.SceneClass)
	}
	e.Attrs, e.Children = m.attrs(n), m.children(n.Children)
	return e
}

func (m *module) call(n *view.Node) tsx.Element {
	e := tsx.Element{Tag: tsx.Ref{Name: n.Component.Name, From: "~/" + pathOf(n.Component)}, Children: m.children(n.Children)}
	if n.Component.Entry != nil {
		e.Attrs = []tsx.Attr{{Name: "entry", Value: tsx.Code("entry")}}
	}
	var spread *view.Shape
	for i, f := range n.Component.Props.Fields {
		given := n.Argument(f)
		if given.Type == view.Ref && given.Field.Name == f.Name && !m.isHTML(given.Field) && (i == 0 || spread == given.Field.Owner) {
			spread = given.Field.Owner
		} else {
			spread = nil
		}
		switch {
		case given.Type == view.Absent, given.Type == view.String && given.Key() == m.usualProp(f).Key():
		case f.Name == "children" && f.Type != view.List:
			// A string must stay one child.
			if e.Children = m.text(given); f.Type == view.String && (len(e.Children) > 1 || strings.TrimSpace(given.Text) != given.Text && given.Type == view.String) {
				e.Children = []tsx.Expr{m.value(given, true)}
			}
		case given.Type == view.List:
			e.Attrs = append(e.Attrs, tsx.Attr{Name: f.Name, Value: m.constant(given, f.Item, n)})
		case given.Type == view.Chart:
			e.Attrs = append(e.Attrs, tsx.Attr{Name: f.Name, Value: m.chart(given.Chart, n)})
		default:
			e.Attrs = append(e.Attrs, tsx.Attr{Name: f.Name, Value: m.data(given, f)})
		}
	}
	if len(e.Attrs) > 1 && m.variables[spread] != "" && len(spread.Fields) == len(e.Attrs) {
		e.Attrs = []tsx.Attr{{Value: tsx.Code(m.variables[spread])}}
	}
	return e
}

// camel are the attributes whose names in React are not those of HTML with each hyphen taken out.
var camel = func() map[string]string {
	names := map[string]string{"class": "className", "for": "htmlFor", "checked": "defaultChecked", "values": "defaultValue"}
	for name := range strings.FieldsSeq("tabIndex colSpan rowSpan maxLength minLength readOnly autoComplete autoCapitalize autoPlay srcSet srcLang dateTime allowFullScreen playsInline " +
		"noValidate formNoValidate formAction encType hrefLang referrerPolicy crossOrigin inputMode enterKeyHint spellCheck contentEditable accessKey cellPadding cellSpacing useMap " +
		"itemScope itemType itemProp itemID popoverTarget popoverTargetAction fetchPriority") {
		names[strings.ToLower(name)] = name
	}
	return names
}()

var hyphenated = regexp.MustCompile(`-[a-z]`)

func camelCase(name string) string {
	return hyphenated.ReplaceAllStringFunc(name, func(found string) string { return strings.ToUpper(found[1:]) })
}

func (m *module) attrs(n *view.Node) (attrs []tsx.Attr) {
	var styles tsx.Object
	tag := view.TagOf(n)
	for _, a := range n.Attrs {
		name := strings.TrimPrefix(a.Name, view.PropPrefix)
		isTyped := slices.Contains([]string{"submit", "button", "reset", "checkbox", "radio", "image"}, n.Attr("type").Text)
		switch property, isStyle := strings.CutPrefix(name, "style:"); {
		case name == "icon" && n.Is("Icon"):
			continue
		case isStyle:
			if !strings.HasPrefix(property, "--") {
				property = camelCase(property)
			}
			m.foreign["--"] = m.foreign["--"] || strings.HasPrefix(property, "--")
			styles = append(styles, tsx.Property{Key: property, Value: m.value(a.Value, false)})
			continue
		case name == "values":
			var choices tsx.Array
			for choice := range strings.SplitSeq(a.Value.Text, "\n") {
				choices = append(choices, tsx.String(choice))
			}
			attrs = append(attrs, tsx.Attr{Name: camel[name], Value: choices})
			continue
		case a.Value.Type == view.Chart:
			attrs = append(attrs, tsx.Attr{Name: name, Value: m.chart(a.Value.Chart, n)})
			continue
		case name == "value" && a.Name == name && (tag == "select" || tag == "textarea" || (tag == "input" && !isTyped)):
			name = "defaultValue"
		case name == "command" || name == "commandfor":
			m.foreign["command"] = true
		case name != a.Name:
		case camel[name] != "":
			name = camel[name]
		case !strings.HasPrefix(name, "data-") && !strings.HasPrefix(name, "aria-") && !strings.Contains(n.Tag, "-"):
			name = camelCase(name)
		}
		attrs = append(attrs, tsx.Attr{Name: name, Value: m.value(a.Value, !isTechnical(name))})
	}
	if styles != nil {
		attrs = append(attrs, tsx.Attr{Name: "style", Value: styles})
	}
	return attrs
}
