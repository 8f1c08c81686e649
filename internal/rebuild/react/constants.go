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
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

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

// isInShell reports whether an element stands in the site's header or footer, and not in an article's.
func isInShell(n *dom.Node) bool {
	landmark := n.Closest(dom.Tagged("header", "footer"))
	return landmark != nil && !landmark.IsInContent()
}
