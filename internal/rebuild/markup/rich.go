package markup

import (
	"cmp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// RichKind is one look of an element in prose.
type RichKind struct{ Tag, Classes string }

var (
	proseTags = strings.Fields("p h1 h2 h3 h4 h5 h6 pre ul ol dl dt dd blockquote table figure hr")
	richAttrs = strings.Fields("id href src alt title colSpan rowSpan start")
	// droppable are the attributes that prose can do without.
	droppable = strings.Fields("role aria-hidden aria-label lang dir target rel dateTime")
	kindNouns = map[string]string{
		"p": "paragraph", "Link": "link", "a": "anchor", "ul": "list", "ol": "numbered list", "li": "item", "dl": "definitions", "dt": "term", "dd": "details", "br": "line break",
		"h1": "title", "h2": "heading", "h3": "subheading", "h4": "minor heading", "h5": "small heading", "h6": "least heading", "img": "image", "b": "bold", "i": "italic",
		"em": "emphasis", "div": "box", "span": "phrase", "pre": "code block", "tr": "row", "td": "cell", "th": "head cell", "hr": "rule", "s": "struck", "u": "underlined", "q": "quote",
	}
)

// isProse reports whether an element can be written as data: it has no behaviour and no field.
func isProse(e *Element) bool {
	return !e.Holds(func(d *Element) bool {
		plain := d.Tag == Text || d.Tag == Fragment || d.Tag == "Link" || (slices.Contains(htmlTags, d.Tag) && !slices.Contains(fieldTags, d.Tag))
		return !plain || (d.Tag != Text && slices.ContainsFunc(d.Attrs, func(a Attr) bool { return !slices.Contains(richAttrs, a.Name) && !slices.Contains(droppable, a.Name) }))
	})
}

var fieldTags = strings.Fields("input select textarea button label form option details")

// withRichText turns sentences with markup in them, and the body of an article, into data.
// As JSX they would be a prop for every few words.
func (p *page) withRichText(n *pagetree.Node, elements []*Element) []*Element {
	if !isSentence(n, elements) && !isArticle(elements) && !isIndex(n) {
		return elements
	}
	var out []*Element
	for len(elements) > 0 {
		count := slices.IndexFunc(elements, func(e *Element) bool { return !isProse(e) })
		if count < 0 {
			count = len(elements)
		}
		if count == 0 || (count == 1 && elements[0].Tag == Text) {
			out, elements = append(out, elements[0]), elements[1:]
			continue
		}
		value := Attr{Value: p.rich(elements[:count], false), Type: RichType, Words: true, Noun: cmp.Or(textNouns[n.Tag], "body"), Hints: nounsAround(n)}
		out, elements = append(out, &Element{Tag: Text, Node: n, Attrs: []Attr{value}, Space: elements[count-1].Space}), elements[count:]
	}
	return out
}

func isSentence(n *pagetree.Node, elements []*Element) bool {
	own, marked := 0, 0
	for _, e := range elements {
		if e.Tag == Text && e.Attrs[0].Words {
			own++
		} else if e.Tag == "br" || (isProse(e) && e.Holds(func(d *Element) bool { return d.Tag == Text })) {
			marked++
		}
	}
	return (own > 0 && marked > 0 && (own+marked > 2 || n.Is("p"))) || (n.Is("pre", "code") && marked > 1)
}

func isArticle(elements []*Element) bool {
	prose, paragraphs := 0, 0
	for _, e := range elements {
		if slices.Contains(proseTags, e.Tag) {
			prose++
		}
		if e.Tag == "p" {
			paragraphs++
		}
	}
	return len(elements) >= 6 && paragraphs >= 3 && 10*prose >= 6*len(elements)
}

// isIndex tells a long list of lists, such as a table of contents, whose shape no component repeats.
func isIndex(n *pagetree.Node) bool {
	const long = 300
	if !n.Is("dl", "ul", "ol") || n.Closest(func(a *pagetree.Node) bool { return a.Is("nav", "header") }) != nil {
		return false
	}
	size, nested := 0, false
	for d := range n.All() {
		size, nested = size+1, nested || (d != n && d.Tag == n.Tag)
	}
	return nested && size > long
}

// rich writes elements as the items of a Rich value. The space after the last belongs to it only inside another.
func (p *page) rich(elements []*Element, inner bool) (items tsx.Array) {
	add := func(item tsx.Expr) {
		text, isText := item.(tsx.String)
		if last := len(items) - 1; isText && last >= 0 {
			if before, follows := items[last].(tsx.String); follows {
				items[last] = before + text
				return
			}
		}
		items = append(items, item)
	}
	for i, e := range elements {
		switch e.Tag {
		case Fragment:
			items = append(items, p.rich(e.Children, true)...)
		case Text:
			parts, isRich := e.Attrs[0].Value.(tsx.Array)
			if !isRich {
				parts = tsx.Array{e.Attrs[0].Value}
			}
			for _, part := range parts {
				add(part)
			}
		default:
			add(p.richNode(e))
		}
		if e.Space == Spaced && (inner || i < len(elements)-1) {
			add(tsx.Space)
		}
	}
	return items
}

func (p *page) richNode(e *Element) tsx.Object {
	kind := RichKind{strings.Replace(e.Tag, "Link", "a", 1), strings.Join(e.Classes, " ")}
	hints := nounsAround(e.Node)
	for _, class := range e.Classes[:min(len(e.Classes), 6)] {
		hints = append(hints, tree.Words(class, 2))
	}
	node := tsx.Object{{Key: "as", Value: tsx.String(p.Kinds.name(kind.Tag+" "+kind.Classes, kind, Camel, cmp.Or(kindNouns[e.Tag], e.Tag), hints...))}}
	for _, a := range e.Attrs {
		if slices.Contains(richAttrs, a.Name) {
			node = append(node, tsx.Property{Key: a.Name, Value: a.Value})
		}
	}
	if children := p.rich(e.Children, true); len(children) == 1 && isString(children[0]) {
		node = append(node, tsx.Property{Key: "children", Value: children[0]})
	} else if len(children) > 0 {
		node = append(node, tsx.Property{Key: "children", Value: children})
	}
	return node
}

func isString(e tsx.Expr) bool {
	_, ok := e.(tsx.String)
	return ok
}
