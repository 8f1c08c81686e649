package fold

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/jinzhu/inflection"

	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
	"github.com/extract-system-blueprint/esb/internal/rebuild/naming"
	"github.com/extract-system-blueprint/esb/internal/rebuild/view"
)

// forms name a text by what all its values look like.
var forms = []struct {
	name    string
	pattern *regexp.Regexp
}{
	{"date", regexp.MustCompile(`^\D{0,4}(\d{4}\s?[-./年]\s?\d\d?\s?[-./月]\s?\d\d?|\d\d?[./]\d\d?[./]\d{2,4}|[A-Z][a-z]{2,8}\.? \d\d?, \d{4}|\d\d? [A-Z][a-z]{2,8},? \d{4}).{0,9}$`)},
	{"price", regexp.MustCompile(`^(\p{Sc}\s?[\d,.]+|[\d,.]+\s?(\p{Sc}|万?円))\D{0,8}$`)},
	{"email", regexp.MustCompile(`^\S+@\S+\.\S+$`)},
	{"percent", regexp.MustCompile(`^[+-]?[\d.]+\s?%$`)},
	{"number", regexp.MustCompile(`^(0\d|\d)\.?$`)},
	{"value", regexp.MustCompile(`^[+-]?[\d,.]+\s?[kKM+]?$`)},
}

var textNouns = map[string]string{
	"h1": "title", "h2": "title", "h3": "title", "h4": "title", "h5": "title", "h6": "title", "time": "date", "a": "label", "button": "label", "label": "label", "option": "label",
	"th": "label", "dt": "term", "dd": "description", "summary": "question", "figcaption": "caption", "blockquote": "quote", "cite": "author", "p": "description", "code": "code",
}

// lastWord is the element's part of a name such as "news card date".
func lastWord(name string) string { return name[strings.LastIndex(name, " ")+1:] }

func (m *merger) markOf(n *view.Node) string {
	if n.Source == nil {
		return ""
	}
	return dom.MarkName(n.Source, m.OnlyCommon)
}

// ownMark is what the author called an element, unless that is also what its parent is called.
func (m *merger) ownMark(n *view.Node) string {
	word := lastWord(m.markOf(n))
	if slices.Contains([]string{"item", "link", "content", "body", "row", "card", "list", "section", "button", "heading", "nav", "menu", "hero"}, word) || !naming.IsThing(word) {
		return ""
	}
	return word
}

// textHints names the text of the element in hand: by its column's head, its class, its form or its tag.
func (m *merger) textHints(texts sequence) (hints []string) {
	holder := m.around[max(0, len(m.around)-1):]
	for _, n := range slices.Backward(m.around) {
		if n.Is("td") && n.Source != nil {
			hints = append(hints, m.columnName(n.Source))
			break
		}
	}
	if len(holder) > 0 {
		hints = append(hints, m.labelName(holder[0].Source))
	}
	for _, form := range forms[:4] {
		if !slices.ContainsFunc(texts, func(n *view.Node) bool { return !form.pattern.MatchString(view.Words(n)) }) {
			hints = append(hints, form.name)
		}
	}
	if len(holder) > 0 {
		hints = append(hints, m.ownMark(holder[0]))
	}
	for _, form := range forms[4:] {
		if !slices.ContainsFunc(texts, func(n *view.Node) bool { return !form.pattern.MatchString(view.Words(n)) }) {
			hints = append(hints, form.name)
		}
	}
	const near, brief = 3, 30
	isBrief := !slices.ContainsFunc(texts, func(n *view.Node) bool { return len([]rune(view.Words(n))) > brief })
	for _, n := range slices.Backward(m.around[max(0, len(m.around)-near):]) {
		if noun := textNouns[view.TagOf(n)]; isBrief && n.Is("p") {
			hints = append(hints, "text")
		} else if noun != "label" || n.Size() <= near+1 {
			hints = append(hints, noun)
		}
	}
	if m.isEntry && len(holder) > 0 {
		hints = m.placeHints(holder[0], hints)
	}
	if isBrief {
		return append(hints, "label", "subtitle", "text", "detail", "note", "caption", "meta", "remark", "hint")
	}
	return append(hints, "description", "text", "detail", "note", "summary", "caption", "remark", "hint")
}

// placeHints names an entry's text by where it stands, since a page has too many for plain nouns.
func (m *merger) placeHints(holder *view.Node, hints []string) []string {
	n := holder.Source
	if n == nil || n.Parent == nil {
		return hints
	}
	vague := slices.IndexFunc(hints, func(hint string) bool { return hint == "text" || hint == "label" || hint == "description" })
	if vague < 0 {
		vague = len(hints)
	}
	siblings, scopes := n.Parent.Elements(), ScopesOf(holder, m.OnlyCommon)
	var named []string
	switch at := slices.Index(siblings, n); {
	case slices.ContainsFunc(scopes, func(scope string) bool { return strings.Contains(scope, "breadcrumbs") }):
		named = []string{"breadcrumb", "parent breadcrumb"}
	case n.Is("h1"):
		named = []string{"heading"}
	case at >= 0 && at+1 < len(siblings) && siblings[at+1].Is("h1"):
		named = []string{"eyebrow"}
	case at > 0 && siblings[at-1].Is("h1"):
		named = []string{"lead"}
	case n.Is("a", "button"):
		named = naming.Within("button", scopes...)[min(1, len(scopes)):]
	}
	noun := cmp.Or(map[string]string{"title": "title", "description": "text"}[textNouns[n.Tag]], "label")
	return slices.Concat(hints[:vague], named, naming.Within(noun, scopes[:min(2, len(scopes))]...)[1:], hints[vague:])
}

// spareTextNames are those that a text gets when nothing says what it is.
var spareTextNames = strings.Fields("text detail note summary caption meta remark hint value")

// labelName is the row's head or the term that stands before an entry's value.
func (m *merger) labelName(value *dom.Node) string {
	if !m.isEntry || value == nil || value.Parent == nil {
		return ""
	}
	siblings := value.Parent.Elements()
	if at := slices.Index(siblings, value); at > 0 && (siblings[at-1].Is("th", "dt", "h3", "h4") || strings.HasSuffix(dom.MarkName(siblings[at-1], false), "label")) && !value.Is("h1", "h2") {
		return naming.OfText(siblings[at-1].Words(), m.OnlyCommon)
	}
	return ""
}

// columnName is the head of a cell's column.
func (m *merger) columnName(cell *dom.Node) string {
	table := cell.Closest(dom.Tagged("table"))
	if table == nil || table.Find(dom.Tagged("th")) == nil {
		return ""
	}
	heads, place := table.Find(dom.Tagged("th")).Parent.Elements(), slices.Index(cell.Parent.Elements(), cell)
	if place < 0 || place >= len(heads) || !heads[place].Is("th") {
		return ""
	}
	return naming.OfText(heads[place].Words(), m.OnlyCommon)
}

var attrNouns = map[string]string{
	"src": "image", "srcset": "src set", "class": "class name", "aria-label": "label", "for": "id", "datetime": "date time", "title": "tooltip", "colspan": "col span",
	"rowspan": "row span", "maxlength": "max length", "json-ld": "json ld",
}

// attrHints names an attribute: plainly the first time, and else for its element too.
func (m *merger) attrHints(n *view.Node, attribute string) []string {
	if number, err := strconv.Atoi(attribute); err == nil && n.Component != nil {
		i := slices.IndexFunc(n.Component.Props.Fields, func(f *view.Field) bool { return f.Serial == number })
		return n.Component.Props.Fields[i].Hints
	}
	attribute = strings.TrimPrefix(strings.TrimPrefix(attribute, view.PropPrefix), "style:")
	noun := cmp.Or(attrNouns[attribute], strings.Join(naming.Words(strings.TrimPrefix(strings.TrimPrefix(attribute, "data-"), "aria-")), " "), "value")
	scopes := append(m.partHints(n), "main")
	if len(m.around) > 1 {
		scopes = append(scopes, m.partHints(m.around[len(m.around)-2])...)
	}
	if noun == "class name" && len(m.around) > 0 && m.isInner(n) {
		return naming.Within("class", scopes...)[1:]
	}
	return naming.Within(noun, scopes...)
}

// isInner reports whether the record has fields already, so that the node is not the item's outermost.
func (m *merger) isInner(n *view.Node) bool { return len(m.shape.Fields) > 0 || n.Size() == 1 }

var partNouns = map[string]string{
	"a": "link", "img": "image", "Icon": "icon", "svg": "icon", "i": "icon", "ul": "list", "ol": "list", "p": "text", "span": "badge", "li": "item", "td": "cell", "nav": "nav",
	"button": "button", "h1": "title", "h2": "title", "h3": "title", "h4": "title", "table": "table", "input": "input", "br": "break",
}

// partHints names an element.
func (m *merger) partHints(n *view.Node) []string {
	return slices.DeleteFunc([]string{m.ownMark(n), partNouns[cmp.Or(view.TagOf(n), n.Tag)], m.markOf(n), "content", "aside", "addition"}, func(hint string) bool { return hint == "" })
}

// nameFields gives each field the first of its hints that is free. A text that is also an attribute is named as a text.
func (m *merger) nameFields(reserved ...string) {
	names := naming.NewScope(naming.Camel, reserved...)
	for _, f := range m.shape.Fields {
		if slices.Contains([]string{"alt", "tooltip"}, cmp.Or(f.Hints...)) && slices.Contains(f.Hints, "detail") {
			f.Hints = slices.DeleteFunc(slices.Clone(f.Hints), func(hint string) bool { return strings.HasSuffix(hint, "alt") || strings.HasSuffix(hint, "tooltip") })
		}
		if slices.Contains(f.Hints, "heading") && cmp.Or(f.Hints...) != "title" {
			f.Hints = append([]string{"heading"}, f.Hints...)
		}
		if cmp.Or(f.Hints...) == "date time" && slices.Contains(f.Hints, "date") {
			f.Hints = []string{"date", "date time"}
		}
		f.Name = names.Take(append(f.Hints, "value")...)
	}
}

// itemName names one item of a list, in the singular.
func itemName(each *view.Node, around []*view.Node, onlyCommon bool) string {
	first := each.Children[0]
	for first.Kind == view.Widget && view.TagOf(first) == "" && len(first.Children) > 0 {
		first = first.Children[0]
	}
	own := ""
	for n := first; n != nil && own == "" && n.Source != nil; {
		if own = lastWord(dom.MarkName(n.Source, onlyCommon)); len(n.Children) != 1 {
			break
		}
		n = n.Children[0]
	}
	has := func(name string) bool {
		return slices.ContainsFunc(each.Item.Fields, func(f *view.Field) bool { return f.Name == name })
	}
	isInSlider := slices.ContainsFunc(around[max(0, len(around)-3):], func(n *view.Node) bool { return n.Is("CarouselViewport") })
	switch {
	case first.Is("CarouselDot"):
		return "dot"
	case view.Any(sequence{first}, func(n *view.Node) bool { return n.Is("PagerTrigger") }):
		return "page link"
	case first.Is("SortHead"):
		return "column"
	case first.Is("FilterTrigger", "TabsTrigger"):
		return "choice"
	case isInSlider:
		return "slide"
	case first.Is("tr", "option", "th"):
		return map[string]string{"tr": "row", "option": "option", "th": "column"}[first.Tag]
	case has("question"):
		return "question"
	case has("href") && len(each.Item.Fields) <= 4 && !has("image"):
		return "link"
	case naming.IsThing(own) && !slices.Contains([]string{"content", "section", "text", "body", "list", "main", "meta", "data", "media"}, own):
		return inflection.Singular(own)
	case has("image") && len(each.Item.Fields) <= 4 && !has("title"):
		return "picture"
	case has("title") && first.Size() > 3:
		return "card"
	}
	return "item"
}

// listNames suggests names for a list: its items', and those within the parts around it.
func listNames(each *view.Node, _ []*view.Node, onlyCommon bool) []string {
	if each.Item == nil {
		return []string{"shown"}
	}
	return append(naming.Within(inflection.Plural(each.Item.Name), ScopesOf(each, onlyCommon)...), "children", "entries")
}

// ScopesOf names the parts of the page that a node stands in, from the nearest on.
func ScopesOf(n *view.Node, onlyCommon bool) (scopes []string) {
	const most = 4
	for above := n.Source; above != nil && above.Parent != nil && len(scopes) < most; {
		above = above.Parent
		name := strings.TrimSuffix(strings.TrimSuffix(dom.NameOf(above, onlyCommon), " list"), " items")
		if name != "" && !slices.Contains(scopes, name) && !above.Is("body", "html") {
			scopes = append(scopes, name)
		}
	}
	return scopes
}
