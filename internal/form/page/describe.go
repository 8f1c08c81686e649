package page

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/form"
)

func (p *Page) describe(n *html.Node) *form.Element {
	e := &form.Element{Tag: n.Data, Type: p.typeOf(n), Attributes: form.Attributes{}}
	for _, a := range n.Attr {
		if !e.Has(a.Key) {
			e.Attributes[a.Key] = a.Val
		}
	}
	e.TextCandidates = form.TextCandidates{
		Value: e.Attr("value"), Placeholder: e.Attr("placeholder"), AriaLabel: e.Attr("aria-label"), Title: e.Attr("title"), Alt: e.Attr("alt"),
	}
	wrapper := htmltree.Closest(n, "label")
	e.WrappedByLabel = wrapper != nil
	e.Context = &form.Context{Form: p.forms[p.owners[n]]}
	e.Context.Shadow = p.hosts[n] != nil
	if e.IsBox() {
		e.Context.Instructions = p.instructions
	}
	label := p.labelOf(n)
	if !e.IsButton() {
		p.surround(n, label, e)
	}

	// As in the specification's example, a choice shows the text of the label around it.
	shown := n
	if e.IsChoice() {
		e.GroupName, shown = e.Attr("name"), cmp.Or(wrapper, n)
	}
	e.TextStructure = structure(shown, shown == n)
	switch {
	case e.Tag == "select":
		describeOptions(n, e)
		e.TextCandidates.InnerText = htmltree.Text(n, maxText)
	case e.Tag == "textarea":
		e.TextCandidates.InnerText = htmltree.Text(n, maxText)
	case e.IsButton() && e.Tag != "input":
		e.TextCandidates.InnerText = htmltree.Text(n, maxText)
		if picture := htmltree.First(n, "img"); picture != nil && e.TextCandidates.Alt == "" {
			e.TextCandidates.Alt = htmltree.Attr(picture, "alt")
		}
	case shown != n:
		e.TextCandidates.InnerText = p.text(shown)
	}

	if d := p.drawn[n]; d != nil {
		p.describeDrawn(d, e)
	}

	c := e.Context
	addNearby(e, form.FromLabel, c.Label)
	for _, text := range c.Before {
		addNearby(e, form.FromSibling, text)
	}
	addNearby(e, form.FromSibling, c.After)
	if p.controls[n.Parent] <= rowSize && !htmltree.Is(n.Parent, "form", "body") {
		addNearby(e, form.FromParent, p.text(n.Parent))
	}
	for _, text := range c.Headings {
		addNearby(e, form.FromParent, text)
	}
	throughLabel := p.judgeSight(n, label, e)
	c.Locators = p.locate(n, label, e, throughLabel)
	return e
}

func addNearby(e *form.Element, source, text string) {
	if near := (form.Nearby{Source: source, Text: text}); text != "" && !slices.Contains(e.NearbyText, near) {
		e.NearbyText = append(e.NearbyText, near)
	}
}

func structure(n *html.Node, own bool) form.TextStructure {
	var s form.TextStructure
	for d := range n.Descendants() {
		if d.Type != html.TextNode || strings.TrimSpace(d.Data) == "" || htmltree.Is(d.Parent, "script", "style") {
			continue
		}
		s.TextSource = cmp.Or(s.TextSource, d.Parent.Data)
		if d.Parent == n && own {
			s.HasDirectText = true
		} else if s.HasDescendantText = true; !slices.Contains(s.DescendantsWithText, d.Parent.Data) {
			s.DescendantsWithText = append(s.DescendantsWithText, d.Parent.Data)
		}
	}
	return s
}

// describeOptions lists a select's options, and finds the one that a browser starts with:
// the last that is marked as selected or else, in a drop-down, the first that is not disabled.
func describeOptions(list *html.Node, e *form.Element) {
	c := e.Context
	rows, _ := strconv.Atoi(e.Attr("size"))
	takesFirst := !e.Has("multiple") && rows <= 1
	e.Options = []form.Option{}
	for _, o := range htmltree.All(list, "option") {
		text, disabled := optionText(o), htmltree.Has(o, "disabled")
		e.Options = append(e.Options, form.Option(text))
		if value, has := htmltree.Lookup(o, "value"); (has && value == "") || disabled {
			c.Unavailable = append(c.Unavailable, text)
		}
		if selected := htmltree.Has(o, "selected"); selected || (takesFirst && !disabled) {
			c.Default, c.Preselected, takesFirst = text, selected, false
		}
	}
}

func optionText(option *html.Node) string {
	var raw strings.Builder
	for d := range option.Descendants() {
		if d.Type == html.TextNode {
			raw.WriteString(d.Data)
		}
	}
	return cmp.Or(normalize(raw.String()), htmltree.Attr(option, "label"))
}
