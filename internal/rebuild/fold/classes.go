package fold

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

// classes keeps the shared classes in the template. Where the others are one modifier each, such as btn-primary, its last word is a variant.
func (m *merger) classes(column []*view.Node) view.Value {
	classesOf := func(n *view.Node) []string { return strings.Fields(n.Attr("class").Text) }
	all := present(column)
	shared := slices.DeleteFunc(classesOf(all[0]), func(class string) bool {
		return slices.ContainsFunc(all, func(n *view.Node) bool { return !slices.Contains(classesOf(n), class) })
	})
	own := func(n *view.Node) view.Value {
		if rest := slices.DeleteFunc(classesOf(n), func(class string) bool { return slices.Contains(shared, class) }); len(rest) > 0 {
			return view.Str(strings.Join(rest, " "))
		}
		return view.Value{}
	}
	if !slices.ContainsFunc(all, func(n *view.Node) bool { return own(n).Type != view.Absent }) {
		return all[0].Attr("class")
	}
	before := len(m.shape.Fields)
	prefix := own(all[0]).Text[:strings.LastIndex(own(all[0]).Text, "-")+1]
	var value view.Value
	if prefix != "" && !slices.ContainsFunc(all, func(n *view.Node) bool { return !m.IsNamed(own(n).Text) || !strings.HasPrefix(own(n).Text, prefix) }) {
		value = m.affixed(column, own, prefix, "", m.attrHints(all[0], "variant"))
	} else if value = m.variant(column, own); value.Type == view.Lookup {
		m.looks -= len(m.shape.Fields) - before // a variant reads as data
	} else {
		value = m.value(column, own, func() []string { return m.attrHints(all[0], "class") })
		const brief = 3
		if slices.ContainsFunc(all, func(n *view.Node) bool { return len(strings.Fields(own(n).Text)) > max(brief, len(shared)/2) }) {
			m.looks += 2
		}
	}
	for _, f := range m.shape.Fields[before:] {
		f.IsLooks = true
	}
	if m.looks += len(m.shape.Fields) - before; len(shared) == 0 {
		return value
	} else if value.Type == view.Join {
		return view.Value{Type: view.Join, Parts: []view.Value{view.Str(strings.Join(shared, " ") + " " + prefix), value.Parts[1]}}
	}
	return view.Value{Type: view.Classes, Parts: []view.Value{view.Str(strings.Join(shared, " ")), value}}
}

// variant says the classes that differ as a table, if a status's own word or the author's modifier tells which each record has. Else it is absent.
func (m *merger) variant(column []*view.Node, own func(*view.Node) view.Value) view.Value {
	hasUtilities := slices.ContainsFunc(present(column), func(n *view.Node) bool { return own(n).Text != "" && !m.IsNamed(own(n).Text) })
	if !hasUtilities || m.isEntry || slices.Contains(column, nil) || slices.ContainsFunc(column, func(n *view.Node) bool { return n.Source == nil }) {
		return view.Value{}
	}
	choices := m.modifiers(column)
	hints := slices.Repeat([][]string{{"variant", "tone", "kind", "look"}}, len(choices))
	if words := statusWords(column); words != nil {
		choices, hints = append([][]string{words}, choices...), append([][]string{nil}, hints...) // the text names its field
	}
	for i, names := range choices {
		classes := casesOf(names, column, own)
		const most = 8
		if classes == nil || len(classes) > most || len(classes) == len(column) {
			continue
		}
		values := make([]view.Value, len(names))
		for k, name := range names {
			values[k] = view.Str(name)
		}
		cases := &view.Cases{Part: cmp.Or(m.partHints(column[0])...), Classes: classes}
		return view.Value{Type: view.Lookup, Field: m.field(values, hints[i]...).Field, Cases: cases, Text: fmt.Sprint(classes)}
	}
	return view.Value{}
}

// casesOf gives each name its classes, or nil if two records of one name have different ones.
func casesOf(names []string, column []*view.Node, own func(*view.Node) view.Value) map[string]string {
	classes := map[string]string{}
	for i, name := range names {
		if known, has := classes[name]; has && known != own(column[i]).Text {
			return nil
		}
		classes[name] = own(column[i]).Text
	}
	return classes
}

// statusWords are the nodes' texts, if each is only a short word, as in a badge.
func statusWords(column []*view.Node) (words []string) {
	const short = 16
	for _, n := range column {
		if len(n.Children) != 1 || n.Children[0].Value.Type != view.String || len([]rune(view.Words(n))) > short || n.Is("Link", "a") {
			return nil
		}
		words = append(words, n.Children[0].Value.Text)
	}
	return words
}

// modifiers names each record by the class that tells it from the others, at each level from the item's outermost element down to the nodes.
func (m *merger) modifiers(column []*view.Node) (levels [][]string) {
	sources := make([]*dom.Node, len(column))
	for i, n := range column {
		sources[i] = n.Source
	}
	for range len(m.around) - m.outer {
		names := make([]string, len(sources))
		for i, n := range sources {
			names[i] = m.modifierOf(n, sources)
		}
		levels = append([][]string{names}, levels...)
		for i, n := range sources {
			sources[i] = cmp.Or(n.Parent, n)
		}
	}
	return levels
}

func (m *merger) modifierOf(n *dom.Node, all []*dom.Node) string {
	for _, mark := range n.Marks {
		words := naming.Words(naming.Readable(mark))
		isShared := !slices.ContainsFunc(all, func(other *dom.Node) bool { return !slices.Contains(other.Marks, mark) })
		if !isShared && len(words) > 0 && mark != dom.ScriptedMark && naming.IsCommon(words[len(words)-1]) && !strings.ContainsAny(mark, "0123456789") {
			return words[len(words)-1]
		}
	}
	return "default"
}
