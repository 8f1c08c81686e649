package page

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// Drawn is a list, a radio button or a checkbox that a script draws.
type Drawn struct {
	// Handle has the role, and takes the keyboard. A list without ARIA markup has none.
	Handle *html.Node
	// Face shows the answer, and takes the mouse.
	Face *html.Node
	// Carrier is the hidden select or input that holds the value, if there is one.
	Carrier *html.Node

	kind    string     // the element's type
	root    *html.Node // all of it but the carrier; no text in it is a label
	control *html.Node // the node that becomes the element
}

// Drawn returns what a script draws for the element, or nil.
func (p *Page) Drawn(e *form.Element) *Drawn {
	doc := p.DocumentOf(e)
	return doc.drawn[doc.nodes[e]]
}

func role(n *html.Node) string { return htmltree.Keyword(n, "role") }

// OpensList reports whether the markup of n says that it offers options.
func OpensList(n *html.Node) bool {
	operable := htmltree.Has(n, "tabindex") || htmltree.Has(n, "aria-expanded")
	says := role(n) == "combobox" || htmltree.Keyword(n, "aria-haspopup") == "listbox"
	return n.Type == html.ElementNode && !htmltree.Is(n, "select", "textarea") && (says || (role(n) == "listbox" && operable))
}

// findDrawn pairs each hidden select with its replacement, and then takes the widgets that stand alone.
func (p *Page) findDrawn() {
	for _, list := range p.byTag["select"] {
		if root := p.replacementOf(list); root != nil {
			d := &Drawn{Handle: firstWhere(root, OpensList), Carrier: list, kind: form.DrawnList, root: root, control: list}
			d.Face = faceOf(cmp.Or(d.Handle, root))
			// Some scripts leave the select only the option that is chosen.
			if d.Handle != nil && len(htmltree.All(list, "option")) < 2 {
				d.control = d.Handle
			}
			p.keep(d)
		}
	}
	for _, n := range p.roles {
		p.popups[p.popupOf(n)] = true
	}
	for _, n := range p.roles {
		if d := p.standalone(n); d != nil {
			d.root, d.control, d.Carrier = d.Face, d.Handle, p.carrierAfter(d.Face)
			p.keep(d)
		}
	}
}

func (p *Page) keep(d *Drawn) {
	p.drawn[d.root], p.drawn[d.control] = d, d
	for n := range d.root.Descendants() {
		p.drawn[n] = d
	}
	if d.Carrier != nil {
		p.drawn[d.Carrier] = d
	}
}

func firstWhere(root *html.Node, test func(*html.Node) bool) *html.Node {
	if test(root) {
		return root
	}
	for n := range root.Descendants() {
		if test(n) {
			return n
		}
	}
	return nil
}

func nextElement(n *html.Node) *html.Node {
	for n = n.NextSibling; n != nil && n.Type != html.ElementNode; {
		n = n.NextSibling
	}
	return n
}

func previousElement(n *html.Node) *html.Node {
	for n = n.PrevSibling; n != nil && n.Type != html.ElementNode; {
		n = n.PrevSibling
	}
	return n
}

func (p *Page) concealed(n *html.Node) bool {
	return p.look(n) != form.Shown || htmltree.Attr(n, "tabindex") == "-1" || htmltree.Keyword(n, "aria-hidden") == "true"
}

// replacementOf returns what is drawn around or beside a hidden select, or nil.
func (p *Page) replacementOf(list *html.Node) *html.Node {
	if !p.concealed(list) {
		return nil
	}
	for _, around := range []*html.Node{list.Parent, list.Parent.Parent} {
		if around != nil && OpensList(around) {
			return around
		}
	}
	isRow := func(n *html.Node) bool {
		return htmltree.Is(n, "label", "select") || (htmltree.Is(n, "input", "textarea") && htmltree.Attr(n, "name") != "")
	}
	for _, beside := range []*html.Node{nextElement(list), previousElement(list)} {
		if beside == nil || p.drawn[beside] != nil || firstWhere(beside, isRow) != nil {
			continue
		}
		if firstWhere(beside, OpensList) != nil || vocab.Match("list-class", vocab.Words(htmltree.Attr(beside, "class"))) {
			return beside
		}
	}
	return nil
}

// faceOf returns the box that is drawn around a list's search input, or else the handle itself.
func faceOf(handle *html.Node) *html.Node {
	const reach = 4
	around := handle.Parent
	for depth := 0; handle.Data == "input" && around != nil && depth < reach; around, depth = around.Parent, depth+1 {
		if htmltree.First(around, "label", "legend") != nil {
			break
		}
		if vocab.Match("list-face", htmltree.Attr(around, "class")) {
			return around
		}
	}
	return handle
}

// standalone returns the widget whose handle n is, or nil.
func (p *Page) standalone(n *html.Node) *Drawn {
	typeable := func(m *html.Node) bool {
		return htmltree.Is(m, "input", "select") && typeOf(m) != "hidden" && !p.concealed(m)
	}
	switch {
	case p.drawn[n] != nil:
		return nil
	case !OpensList(n):
		if htmltree.Is(n, "input") || htmltree.First(n, "input") != nil {
			return nil // a real radio button or checkbox
		}
		return &Drawn{Handle: n, Face: n, kind: role(n)}
	case n.Data == "input" && !p.onlyPicks(n), n.Data != "input" && firstWhere(n, typeable) != nil:
		return nil
	case role(n) == "listbox" && p.isPopup(n):
		return nil
	}
	return &Drawn{Handle: n, Face: faceOf(n), kind: form.DrawnList}
}

// onlyPicks tells a list's search input from a text box with suggestions, whose own text is sent.
func (p *Page) onlyPicks(input *html.Node) bool {
	if htmltree.Has(input, "readonly") {
		return true
	}
	return htmltree.Attr(input, "name") == "" && (faceOf(input) != input || len(p.optionsOf(input, input)) > 0)
}

// isPopup reports whether a listbox is the open part of another control.
func (p *Page) isPopup(list *html.Node) bool {
	return p.popups[list] || (htmltree.Attr(list, "tabindex") == "-1" && !htmltree.Has(list, "aria-expanded"))
}

func (p *Page) popupOf(handle *html.Node) *html.Node {
	return p.byID(handle, cmp.Or(htmltree.Attr(handle, "aria-controls"), htmltree.Attr(handle, "aria-owns")))
}

// carrierAfter returns the hidden input that follows a widget directly, or nil.
func (p *Page) carrierAfter(face *html.Node) *html.Node {
	next := nextElement(face)
	if next == nil || next.Data != "input" {
		return nil
	}
	ownHidden := typeOf(next) == "hidden" && face.Parent.Data != "form"
	if ownHidden || htmltree.Keyword(next, "aria-hidden") == "true" {
		return next
	}
	return nil
}

// optionsOf returns what a list offered when it was opened, or else the options in its markup.
func (p *Page) optionsOf(handle, root *html.Node) []form.Option {
	if p.rendered != nil && len(p.rendered.Options[handle]) > 0 {
		return p.rendered.Options[handle]
	}
	found := []form.Option{}
	for n := range cmp.Or(p.popupOf(handle), root).Descendants() {
		text := ""
		if role(n) == "option" && htmltree.Keyword(n, "aria-disabled") != "true" {
			text = htmltree.Text(n, maxText)
		}
		if text != "" && !slices.Contains(found, form.Option(text)) {
			found = append(found, form.Option(text))
		}
	}
	return found
}

// describeDrawn adds what the widget's other parts say of the element.
func (p *Page) describeDrawn(d *Drawn, e *form.Element) {
	c := e.Context
	if d.Handle != nil {
		c.Marked = c.Marked || htmltree.Keyword(d.Handle, "aria-required") == "true"
	}
	if d.Carrier != nil && d.Carrier != d.control {
		c.Name, c.Marked = htmltree.Attr(d.Carrier, "name"), c.Marked || htmltree.Has(d.Carrier, "required")
	}
	switch {
	case e.Tag == "select":
	case e.IsList():
		e.Options = p.optionsOf(d.Handle, d.root)
		if c.Label == "" && len(c.Before) == 0 { // its prompt is all that names it
			e.TextCandidates.Placeholder = cmp.Or(e.TextCandidates.Placeholder, p.Shows(d))
		}
	default:
		c.Label = cmp.Or(c.Label, htmltree.Text(d.Handle, maxText), e.TextCandidates.AriaLabel)
		p.joinGroup(d.Handle, e)
	}
}

// joinGroup gives a drawn radio button the name, the question and the mark of its radiogroup.
func (p *Page) joinGroup(n *html.Node, e *form.Element) {
	for group := range n.Ancestors() {
		if role(group) != "radiogroup" {
			continue
		}
		c := e.Context
		asked := cmp.Or(p.labelledBy(group), htmltree.Attr(group, "aria-label"))
		c.Name = cmp.Or(c.Name, htmltree.Attr(group, "id"), asked)
		c.Marked = c.Marked || htmltree.Keyword(group, "aria-required") == "true"
		if e.GroupName = c.Name; asked != "" && !slices.Contains(c.Before, asked) {
			c.Before = slices.Insert(c.Before, 0, asked)
		}
		return
	}
}

// Shows returns the text that a visitor reads on a closed list: its answer, or its prompt.
func (p *Page) Shows(d *Drawn) string {
	var b strings.Builder
	var walk func(*html.Node)
	walk = func(n *html.Node) {
		if n.Type == html.TextNode {
			b.WriteString(n.Data)
		}
		for c := range n.ChildNodes() {
			if p.look(c) == form.Shown && !htmltree.Is(c, "select", "svg", "style") {
				walk(c)
			}
		}
	}
	walk(d.Face)
	return clip(strings.ReplaceAll(b.String(), "\u200b", ""))
}
