package page

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// An XPath engine would walk the page once for each XPath. These indexes answer
// whether one is unique at once; the tests hold them to Chromium.
type (
	attrKey struct{ tag, name, value string }
	textKey struct{ parent, text string }
)

const (
	longestLiteral = 240 // bytes
	longestMark    = 13  // bytes of 【必須】 and a space
	nearTexts      = 12  // how many texts back an anchor is looked for
	farTexts       = 200 // the same, when nothing else finds the element
)

// locate returns XPaths of different kinds, in the specification's order, that
// each match n alone, or its label alone if only that can be clicked.
func (p *Page) locate(n, label *html.Node, e *form.Element, throughLabel bool) []string {
	byAttributes := form.AttributePaths(e, func(names ...string) bool { return p.unique(n, names) })
	if throughLabel {
		if paths := p.labelPaths(n, label, e, byAttributes); len(paths) > 0 {
			return paths
		}
	}
	paths := byAttributes.Leading
	if id := e.Attr("id"); p.aloneFor(label, id) && !holds(label, n) {
		if path := p.fromLabel(label, n); path != "" {
			paths = append(paths, "//label[@for="+form.Literal(id)+"]"+path)
		}
	}
	if label != nil && holds(label, n) && len(htmltree.All(label, n.Data)) == 1 {
		if path := p.byOwnText(label, e, form.FromLabel); path != "" {
			path += "//" + n.Data
			if e.Has("type") {
				path += "[@type=" + form.Literal(e.Attr("type")) + "]"
			}
			paths = append(paths, path)
		}
	}
	if e.IsButton() {
		if path := p.byOwnText(n, e, form.FromParent); path != "" {
			paths = append(paths, path)
		} else if picture := htmltree.First(n, "img"); picture != nil && e.TextCandidates.Alt != "" && !e.Has("alt") &&
			htmltree.Closest(n, n.Data) == nil && p.unique(picture, []string{"alt"}) {
			paths = append(paths, "//"+n.Data+"[.//img[@alt="+form.Literal(e.TextCandidates.Alt)+"]]")
		}
	}
	if e.IsChoice() && e.Tag != "input" {
		if path := p.byOwnText(n, e, form.FromParent); path != "" {
			paths = append(paths, path)
		}
	}
	if !e.IsButton() && (!e.IsChoice() || len(paths) < 2) {
		paths = append(paths, p.byNearText(n, e, nearTexts, true)...)
	}
	if len(paths) < 2 {
		paths = append(paths, byAttributes.Spare...)
	}
	if len(paths) == 0 {
		paths = p.byNearText(n, e, farTexts, false)
	}
	if len(paths) == 0 && p.unique(n, nil) {
		paths = []string{"//" + n.Data}
	}
	return paths
}

// unique reports whether n is the only one of its tag with its values for the attributes.
func (p *Page) unique(n *html.Node, names []string) bool {
	if len(names) == 0 {
		return len(p.byTag[n.Data]) == 1
	}
	values := func(m *html.Node) string {
		var b strings.Builder
		for _, name := range names {
			b.WriteString(htmltree.Attr(m, name) + "\x00")
		}
		return b.String()
	}
	joined := strings.Join(names, " ")
	if indexed := (attrKey{tag: n.Data, name: joined}); p.attrs[indexed] == nil {
		p.attrs[indexed] = []*html.Node{}
		for _, m := range p.byTag[n.Data] {
			key := attrKey{n.Data, joined, values(m)}
			p.attrs[key] = append(p.attrs[key], m)
		}
	}
	return len(p.attrs[attrKey{n.Data, joined, values(n)}]) == 1
}

func (p *Page) labelPaths(n, label *html.Node, e *form.Element, byAttributes form.Paths) []string {
	var paths []string
	if id := e.Attr("id"); p.aloneFor(label, id) {
		paths = append(paths, "//label[@for="+form.Literal(id)+"]")
	}
	if path := p.byOwnText(label, e, form.FromLabel); path != "" {
		paths = append(paths, path)
	}
	if last := len(byAttributes.Leading) - 1; last >= 0 && holds(label, n) && htmltree.Closest(label, "label") == nil {
		paths = append(paths, "//label[."+byAttributes.Leading[last]+"]")
	}
	return paths
}

// aloneFor reports whether the label is the only one whose for attribute is id.
func (p *Page) aloneFor(label *html.Node, id string) bool {
	return label != nil && id != "" && htmltree.Attr(label, "for") == id && p.unique(label, []string{"for"})
}

// fromLabel returns the step from a label to n, or "".
func (p *Page) fromLabel(label, n *html.Node) string {
	if p.order[label] > p.order[n] {
		return ""
	}
	if label.Parent == n.Parent && p.controls[n.Parent] == 1 {
		same := 0
		for s := label; s != nil; s = s.NextSibling {
			if htmltree.Is(s, n.Data) {
				same++
			}
		}
		if same == 1 {
			return "/following-sibling::" + n.Data
		}
	}
	return p.following(label, n)
}

// following returns the step from an earlier node, which does not hold n, to n.
func (p *Page) following(from, n *html.Node) string {
	for from.LastChild != nil {
		from = from.LastChild
	}
	peers := p.byTag[n.Data]
	return fmt.Sprintf("/following::%s[%d]", n.Data, p.firstAfter(peers, n)-p.firstAfter(peers, from))
}

// textTest returns the predicate that is true of the parent of the text node t.
func textTest(t *html.Node) string {
	if text := normalize(t.Data); text != t.Data {
		return "text()[normalize-space()=" + form.Literal(text) + "]"
	}
	return "text()=" + form.Literal(t.Data)
}

func usable(t *html.Node) bool {
	text := normalize(t.Data)
	return len(text) <= longestLiteral && strings.ContainsFunc(text, unicode.IsLetter) && form.IsName(t.Parent.Data) &&
		!htmltree.Is(t.Parent, "option", "textarea", "noscript", "title", "iframe")
}

// cite makes sure that a text which an XPath uses is among the element's strings.
func cite(e *form.Element, source string, t *html.Node) {
	if text := normalize(t.Data); !slices.Contains(e.Strings(), text) {
		addNearby(e, source, text)
	}
}

// byOwnText returns an XPath that finds a label or a button by a text in it, or "".
func (p *Page) byOwnText(n *html.Node, e *form.Element, source string) string {
	for _, t := range p.texts[p.firstAfter(p.texts, n):] {
		if !holds(n, t) {
			break
		}
		twins := p.byText[textKey{t.Parent.Data, normalize(t.Data)}]
		if !usable(t) || len(twins) > nearTexts {
			continue
		}
		if t.Parent == n && len(twins) == 1 {
			cite(e, source, t)
			return "//" + n.Data + "[" + textTest(t) + "]"
		}
		holders := 0
		for _, twin := range twins {
			for a := range twin.Parent.Ancestors() {
				if a.Data == n.Data {
					holders++
				}
			}
		}
		if t.Parent != n && holders == 1 {
			cite(e, source, t)
			return "//" + n.Data + "[.//" + t.Parent.Data + "[" + textTest(t) + "]]"
		}
	}
	return ""
}

// byNearText returns an XPath that counts on from a text before n, if there is a
// unique one within reach. With cited, the text must be part of a nearby text.
func (p *Page) byNearText(n *html.Node, e *form.Element, reach int, cited bool) []string {
	c := e.Context
	near := slices.Concat([]string{c.Label}, c.Before, c.Headings)
	end := p.firstAfter(p.texts, n)
	for _, t := range slices.Backward(p.texts[max(0, end-reach):end]) {
		text := normalize(t.Data)
		if !usable(t) || len(p.byText[textKey{t.Parent.Data, text}]) != 1 {
			continue
		}
		// A mark such as 必須 is unique by chance, and a poor anchor.
		starts := func(s string) bool {
			at := strings.Index(s, strings.TrimSpace(text))
			return at >= 0 && at <= longestMark
		}
		if cited && (!slices.ContainsFunc(near, starts) || vocab.Match("lone-mark", text)) {
			continue
		}
		cite(e, form.FromSibling, t)
		if holds(t.Parent, n) {
			return []string{"//" + t.Parent.Data + "/text()[normalize-space()=" + form.Literal(text) + "]" + p.following(t, n)}
		}
		return []string{"//" + t.Parent.Data + "[" + textTest(t) + "]" + p.following(t.Parent, n)}
	}
	return nil
}
