package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

// widgetTags gives the element that a widget renders by itself. Around any other it takes asChild.
var widgetTags = map[string]string{
	"DisclosureTrigger": "button", "DisclosureClose": "button", "DisclosurePart": "div", "MenuTrigger": "button", "MenuContent": "div", "DialogTrigger": "button",
	"DialogContent": "div", "DialogOverlay": "div", "DialogClose": "button", "TabsList": "div", "TabsTrigger": "button", "TabsContent": "div", "CarouselViewport": "div",
	"CarouselPrevious": "button", "CarouselNext": "button", "CarouselDot": "button", "ThemeToggle": "button", "BackToTop": "button", "Scrolled": "div", "Form": "form", "Chart": "div",
	"DetailsClose": "button", "LogoHeading": "div", "Link": "a", "LanguageLink": "a", "PageLink": "a", "SortHead": "th", "Switch": "button", "Segments": "div", "SegmentsItem": "button",
	"LoginForm": "form", "RecordForm": "form", "ActionButton": "button", "RecordLink": "div", "FilterTrigger": "button", "FilterItem": "div", "Lightbox": "a",
	"PagerRows": "tbody", "PagerTrigger": "button", "PagerSearch": "input", "PagerSize": "select",
}

// TagOf is the HTML element that a node renders, or "".
func TagOf(n *Node) string {
	if n.Kind == Widget && n.Attr("asChild").Type == Absent {
		return widgetTags[n.Tag]
	} else if n.Kind == Element {
		return n.Tag
	}
	return ""
}

var blockTags = strings.Fields("address article aside blockquote details div dl dt dd fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr li main menu nav ol p " +
	"pre section summary table caption colgroup col thead tbody tfoot tr td th ul center dialog search")

// IsBlock reports whether an HTML parser takes the tag for the end of a paragraph.
func IsBlock(tag string) bool { return slices.Contains(blockTags, tag) }

// Build makes the template of an element's content.
func Build(parent *dom.Node) []*Node { return builder{}.children(parent, parent.Children) }

// Shallow makes an element without its content.
func Shallow(n *dom.Node) *Node { return &Node{Tag: n.Tag, Attrs: attrsOf(n), Source: n} }

// builder knows what is around the node in hand.
type builder struct {
	// inProse is true in running text, where only the tags say how elements flow.
	inProse, inPre bool
	// open are the ancestors' tags that a parser would close at certain children, which would then fail to hydrate.
	open string
}

func (b builder) flow(n *dom.Node) dom.Flow {
	switch {
	case n.IsText():
		return dom.Flow{Inline: true}
	case n.Tag == "" && len(n.Children) > 0:
		return b.flow(n.Children[0])
	case b.inProse || n.Prose || n.Parent.Is("svg"):
		return dom.Flow{Inline: !IsBlock(n.Tag), Pre: b.inPre || n.Is("pre"), Boxes: n.Is("ul", "ol", "dl", "table", "thead", "tbody", "tfoot", "tr", "colgroup")}
	}
	return n.Flow
}

func (b builder) children(parent *dom.Node, nodes []*dom.Node) (built []*Node) {
	box := parent.Closest(func(n *dom.Node) bool { return n.Tag != "" })
	flow := b.flow(box)
	b.inPre = flow.Pre
	inLine := func(i int) bool {
		if i < 0 || i >= len(nodes) {
			return (b.hasNeighbour(box, i < 0) && !flow.Boxes && !box.Is("button", "option")) || parent != box
		}
		return !flow.Boxes && b.flow(nodes[i]).Inline && !nodes[i].Is("br")
	}
	for i := 0; i < len(nodes); i++ {
		switch n := nodes[i]; {
		case n.Prose && !b.inProse:
			end := i + 1
			for end < len(nodes) && nodes[end].Prose {
				end++
			}
			run := nodes[i:end]
			body := Value{Type: Body, Text: fmt.Sprintf("%016p", n), Prose: func() []*Node { return builder{inProse: true}.children(parent, run) }}
			built, i = append(built, &Node{Kind: Widget, Tag: "Prose", Attrs: []Attr{{"body", body}}, Source: parent}), end-1
		case n.IsText() && n.Bindings != nil:
			built = append(built, &Node{Kind: Text, Value: LiveOf(n.Bindings[0].Value), Source: box})
		case n.IsText():
			text, first := n.Text, i
			for i+1 < len(nodes) && nodes[i+1].IsText() && nodes[i+1].Bindings == nil && nodes[i+1].Prose == n.Prose {
				i, text = i+1, text+nodes[i+1].Text
			}
			if isBetweenBoxes := strings.TrimSpace(text) == "" && (flow.Boxes || box.Is("table", "thead", "tbody", "tfoot", "tr", "colgroup")); !flow.Pre || isBetweenBoxes {
				if text = dom.Collapse(text); !inLine(first-1) || isBetweenBoxes {
					text = strings.TrimPrefix(text, " ")
				}
				if !inLine(i + 1) {
					text = strings.TrimSuffix(text, " ")
				}
			}
			if text != "" {
				built = append(built, &Node{Kind: Text, Value: Str(text), Source: box})
			}
		case n.Is("br") && len(n.Classes) == 0 && i > 0 && !flow.Inline && !flow.Pre && parent == box && endsLine(nodes[i-1], nodes[i+1:]):
		default:
			built = append(built, b.element(n))
		}
	}
	return built
}

// endsLine reports whether a break between words and the end of their block does nothing.
func endsLine(before *dom.Node, after []*dom.Node) bool {
	isBlank := func(n *dom.Node) bool { return n.IsText() && n.Bindings == nil && strings.Trim(n.Text, " \t\n") == "" }
	return before.IsText() && !isBlank(before) && len(dom.Without(after, isBlank)) == 0
}

// hasNeighbour reports whether an inline element has something before it, or after it, on its line.
func (b builder) hasNeighbour(n *dom.Node, before bool) bool {
	if !b.flow(n).Inline || n.Parent == nil || (n.Parent.Tag != "" && b.flow(n.Parent).Boxes) {
		return false
	}
	siblings := n.Parent.Children
	at := slices.Index(siblings, n)
	others := siblings[at+1:]
	if before {
		others = siblings[:at]
	}
	return slices.ContainsFunc(others, func(other *dom.Node) bool { return b.flow(other).Inline && other.Text != " " }) || b.hasNeighbour(n.Parent, before)
}

// tagOf returns a tag that a parser leaves where it stands.
func (b builder) tagOf(n *dom.Node) string {
	isIn := func(tag string) bool { return strings.Contains(b.open, " "+tag) }
	switch {
	case n.Is("p") && n.Find(func(d *dom.Node) bool { return d != n && IsBlock(d.Tag) }) != nil, n.Is("form") && isIn("form"):
		return "div"
	case n.Is("a", "button") && isIn(n.Tag), n.Is("h1", "h2", "h3", "h4", "h5", "h6") && n.Parent.Is("h1", "h2", "h3", "h4", "h5", "h6"):
		return "span"
	}
	return n.Tag
}

func (b builder) element(n *dom.Node) *Node {
	built := &Node{Tag: b.tagOf(n), Source: n}
	if n.Is("a", "button", "form") {
		b.open += " " + n.Tag
	}
	built.Attrs, built.Children = attrsOf(n), b.children(n, n.Children)
	if built.Tag != n.Tag {
		built.Attrs = dom.Without(built.Attrs, func(a Attr) bool { return a.Name != "class" && a.Name != "id" })
	}
	if n.Is("table") && slices.ContainsFunc(built.Children, func(row *Node) bool { return row.Is("tr") }) {
		built.Children = []*Node{{Tag: "tbody", Children: built.Children, Source: n}}
	}
	switch href := n.Attr("href"); {
	case n.Icon != "":
		icon := Value{Type: Icon, Text: n.Icon}
		if n.Art != nil {
			icon.Nodes = []*Node{shape(n.Art)}
		}
		built.Kind, built.Tag, built.Attrs = Widget, "Icon", append([]Attr{{"icon", icon}}, built.Attrs...)
	case n.Is("a") && (rendersLink(n) || n.Find(dom.Tagged("input", "select", "textarea")) != nil): // a router would take a press on a field for one on the link
	case built.Tag == "a" && n.Has(dom.TranslationAttr) && !b.inProse:
		built.Kind, built.Tag = Widget, "LanguageLink"
	case built.Tag == "a" && built.Attr("href").Live != nil, built.Tag == "a" && href != "" && !b.inProse && (href[0] != '#' || n.Parts == nil):
		built.Kind, built.Tag = Widget, "Link"
	}
	for _, part := range slices.Backward(n.Parts) {
		props := propsOf(part)
		switch {
		case n.Tag == "" && len(n.Children) == 0: // it renders a text
			built = &Node{Kind: Widget, Tag: part.Name, Attrs: props, Source: n.Parent}
		case n.Tag == "":
			built = &Node{Kind: Widget, Tag: part.Name, Attrs: props, Children: built.Children, Source: n.Children[0]}
		case built.Kind == Element && built.Tag == widgetTags[part.Name]:
			built = &Node{Kind: Widget, Tag: part.Name, Attrs: append(props, built.Attrs...), Children: built.Children, Source: n}
		default:
			built = &Node{Kind: Widget, Tag: part.Name, Attrs: append(props, Attr{"asChild", Value{Type: True}}), Children: []*Node{built}, Source: n}
		}
	}
	return built
}

// rendersLink tells a link that is one of its widgets already.
func rendersLink(n *dom.Node) bool {
	return slices.ContainsFunc(n.Parts, func(p dom.Part) bool { return p.Name == "Lightbox" || p.Name == "PageLink" })
}

func shape(n *dom.Node) *Node {
	if n.IsText() {
		return NewText(Str(n.Text))
	}
	built := &Node{Tag: n.Tag, Source: n}
	for _, a := range n.Attrs {
		built.Attrs = append(built.Attrs, Attr{a.Name, Str(a.Value)})
	}
	for _, child := range n.Children {
		built.Children = append(built.Children, shape(child))
	}
	return built
}

// PropPrefix begins the name of a widget's own prop, which is no HTML attribute.
const PropPrefix = "prop:"

func propsOf(part dom.Part) (props []Attr) {
	for _, p := range part.Props {
		value := Value{Type: Number, Text: fmt.Sprint(p.Value)}
		switch given := p.Value.(type) {
		case string:
			value = Str(given)
		case bool:
			value = Value{Type: True}
		case *pagetree.ChartData:
			value = Value{Type: Chart, Chart: given}
		case *dom.Live:
			value = LiveOf(given)
		case dom.Place:
			value = Str(given.Path())
		}
		props = append(props, Attr{PropPrefix + p.Name, value})
	}
	return props
}

// leading are the attributes that a reader looks for first.
var leading = []string{"id", "href", "src", "alt", "type", "name", "for", "width", "height"}

func attrsOf(n *dom.Node) (attrs []Attr) {
	var styles []Attr
	for _, a := range n.Attrs {
		if a.Name != "style" {
			attrs = append(attrs, attributeOf(n, a)...)
			continue
		}
		for _, d := range css.Split(a.Value, ';') {
			property, value, _ := strings.Cut(d, ":")
			styles = append(styles, Attr{"style:" + strings.TrimSpace(property), Str(strings.TrimSpace(strings.TrimSuffix(value, "!important")))})
		}
	}
	if n.Is("select") {
		attrs = append(attrs, chosenOf(n)...)
	}
	place := func(a Attr) int { return (slices.Index(leading, a.Name) + len(leading) + 1) % (len(leading) + 1) }
	slices.SortFunc(attrs, func(a, b Attr) int { return cmp.Or(cmp.Compare(place(a), place(b)), cmp.Compare(a.Name, b.Name)) })
	if len(n.Classes) > 0 {
		attrs = append(attrs, Attr{"class", Str(strings.Join(n.Classes, " "))})
	}
	for _, b := range n.Bindings {
		if at := slices.IndexFunc(attrs, func(a Attr) bool { return a.Name == b.Attr }); at >= 0 {
			attrs[at].Value = LiveOf(b.Value)
		} else if b.Attr == "href" || b.Attr == "class" {
			attrs = append([]Attr{{b.Attr, LiveOf(b.Value)}}, attrs...)
		}
	}
	return append(attrs, styles...)
}

// chosenOf gives a list its default. Several choices stand one to a line.
func chosenOf(list *dom.Node) []Attr {
	var values []string
	isFirst := true
	for option := range list.All() {
		if !option.Is("option") {
			continue
		}
		if option.Has("checked") && (!isFirst || list.Has("multiple") || option.Has("disabled")) {
			value, has := option.Lookup("value")
			if !has {
				value = option.Words()
			}
			values = append(values, value)
		}
		isFirst = false
	}
	if values == nil {
		return nil
	}
	name := "value"
	if list.Has("multiple") {
		name = "values"
	}
	return []Attr{{name, Str(strings.Join(values, "\n"))}}
}
