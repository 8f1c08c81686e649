package page

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

const (
	maxText     = 600 // bytes of any one text
	longestLine = 100 // characters beyond which a block is prose, and only its end may be a label
	maxBefore   = 4
	maxHeadings = 2
	rowSize     = 8   // the most boxes that one heading stands over
	maxSiblings = 200 // how far back a heading is looked for
)

// normalize is XPath's normalize-space, which leaves U+3000 and U+00A0 alone.
func normalize(text string) string {
	return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return r == ' ' || r == '\n' || r == '\t' || r == '\r' }), " ")
}

func inline(n *html.Node) bool {
	return n.Type != html.ElementNode || htmltree.Is(n, "span", "a", "b", "i", "u", "em", "strong", "small", "font", "sup", "sub", "abbr", "img", "mark", "ruby", "big", "nobr", "input", "wbr")
}

// text returns what a visitor reads in n, with pictures by their alt text and
// without the content of controls.
func (p *Page) text(n *html.Node) string {
	if text, ok := p.read[n]; ok {
		return text
	}
	var b strings.Builder
	var walk func(*html.Node)
	walk = func(m *html.Node) {
		switch {
		case m.Type == html.TextNode:
			b.WriteString(m.Data[:min(len(m.Data), 8*maxText)])
		case m.Type != html.ElementNode || htmltree.Is(m, "script", "style", "noscript", "select", "textarea", "button", "svg", "rt", "iframe", "datalist"):
		case m != n && p.look(m) == form.Gone, p.inDrawnList(m):
		case m.Data == "img":
			b.WriteString(" " + htmltree.Attr(m, "alt") + " ")
		default:
			if !inline(m) {
				b.WriteByte(' ')
				defer b.WriteByte(' ')
			}
			for c := m.FirstChild; c != nil && b.Len() < 8*maxText; c = c.NextSibling {
				walk(c)
			}
		}
	}
	walk(n)
	p.read[n] = clip(b.String())
	return p.read[n]
}

func clip(text string) string {
	text = strings.TrimSpace(normalize(text))
	return strings.ToValidUTF8(text[:min(len(text), maxText)], "")
}

func (p *Page) caption(n *html.Node) string {
	if picture := cmp.Or(htmltree.First(n, "img"), n); picture.Data == "img" {
		return cmp.Or(htmltree.Text(n, maxText), htmltree.Attr(picture, "alt"))
	}
	return htmltree.Text(n, maxText)
}

// labelled returns the control that a click on the label reaches, or nil.
func (p *Page) labelled(label *html.Node) *html.Node {
	if id, has := htmltree.Lookup(label, "for"); has {
		return p.labelable(p.byID(label, id))
	}
	for d := range label.Descendants() {
		if control := p.labelable(d); control != nil && typeOf(d) != "hidden" {
			return control
		}
	}
	return nil
}

// labelable returns the control that n is, or is a drawn part of, or nil.
func (p *Page) labelable(n *html.Node) *html.Node {
	if d := p.drawn[n]; d != nil {
		return d.control
	}
	if n != nil && htmltree.Is(n, "input", "select", "textarea", "button") {
		return n
	}
	return nil
}

// labelsFor returns the labels that name n, or the handle that is drawn for it.
func (p *Page) labelsFor(n *html.Node) []*html.Node {
	of := func(m *html.Node) []*html.Node { return p.labels[p.scoped(m, htmltree.Attr(m, "id"))] }
	d := p.drawn[n]
	if d == nil || d.Handle == nil || d.Carrier == nil {
		return of(n)
	}
	return slices.Concat(of(d.Handle), of(d.Carrier))
}

// labelledBy returns the text of the nodes that aria-labelledby names.
func (p *Page) labelledBy(n *html.Node) string {
	var parts []string
	for id := range strings.FieldsSeq(htmltree.Attr(n, "aria-labelledby")) {
		if named := p.byID(n, id); named != nil {
			parts = append(parts, p.text(named))
		}
	}
	return clip(strings.Join(parts, " "))
}

// labelOf returns the label element of n. Rows are often copied with their for
// left unchanged, so a label beyond another field does not count.
func (p *Page) labelOf(n *html.Node) *html.Node {
	var found *html.Node
	if wrapper := htmltree.Closest(n, "label"); wrapper != nil && p.controls[wrapper] == 1 {
		if found = wrapper; p.text(wrapper) != "" {
			return found
		}
	}
	labels := p.labelsFor(n)
	for _, label := range labels[:min(len(labels), rowSize)] {
		if p.labelled(label) != n || !p.beside(label, n) {
			continue
		}
		if found == nil || p.text(found) == "" {
			found = label
		}
	}
	return found
}

// beside reports whether the label stands with n, and not with another control.
func (p *Page) beside(label, n *html.Node) bool {
	for a := label; a != nil; a = a.Parent {
		if p.controls[a] > 0 {
			return holds(a, n)
		}
	}
	return true
}

// anothers reports whether m is the label of a control other than n, right next to that one.
func (p *Page) anothers(m, n *html.Node) bool {
	if !htmltree.Is(m, "label") {
		return false
	}
	control := p.labelled(m)
	if control == nil || control == n {
		return false
	}
	at := p.firstAfter(p.ordered, m)
	choice := p.typeOf(control) == "radio" || p.typeOf(control) == "checkbox"
	return choice && at > 0 && p.ordered[at-1] == control || p.order[m] > p.order[n] && at < len(p.ordered) && p.ordered[at] == control ||
		at > 0 && p.ordered[at-1] == control && p.controls[m.Parent] > 1 && p.labelOf(n) != nil
}

// surround fills in the texts around a control.
func (p *Page) surround(n, label *html.Node, e *form.Element) {
	c := e.Context
	if label != nil {
		c.Label = p.text(label)
		c.Marked = p.marked(label)
	}
	c.Label = cmp.Or(c.Label, p.labelledBy(n))
	start := n
	if d := p.drawn[n]; d != nil && d.Handle != nil {
		c.Label = cmp.Or(c.Label, p.labelledBy(d.Handle))
		if holds(d.root, n) {
			start = d.root
		}
	}
	if label != nil && holds(label, n) {
		start = label
	}
	p.lookBack(start, n, label, c)
	c.After = p.lookAhead(start, n, label, e.IsChoice())
	for a := n.Parent; a != nil && p.controls[a] == 1 && a.Data != "form"; a = a.Parent {
		c.Marked = c.Marked || form.MarksRequired(htmltree.Attr(a, "class"))
		// A floating label follows its box, often with no for.
		if own := htmltree.First(a, "label"); c.Label == "" && own != nil && p.order[own] > p.order[n] && p.labelled(own) == nil && !p.startsWithText(a, n) {
			c.Label = p.text(own)
		}
	}
	if described := p.byID(n, e.Attr("aria-describedby")); c.After == "" && described != nil && p.look(described) != form.Gone {
		c.After = p.text(described)
	}
}

func (p *Page) startsWithText(a, n *html.Node) bool {
	at := p.firstAfter(p.texts, a)
	return at < len(p.texts) && p.order[p.texts[at]] < p.order[n]
}

// marked reports whether a class in a label says "required"; the stylesheet then draws the mark.
func (p *Page) marked(label *html.Node) bool {
	if utf8.RuneCountInString(p.text(label)) > longestLine {
		return false
	}
	for d := range label.Descendants() {
		if d.Type == html.ElementNode && p.look(d) != form.Gone && form.MarksRequired(htmltree.Attr(d, "class")) {
			return true
		}
	}
	return form.MarksRequired(htmltree.Attr(label, "class"))
}

// lookBack climbs from a control. Text that it meets before any other control
// is the control's own; text beyond one is a heading that they share.
func (p *Page) lookBack(start, n, label *html.Node, c *form.Context) {
	own := true
	for at := start; at.Parent != nil && !htmltree.Is(at, "form", "body"); at = at.Parent {
		if !own && (p.fields[at] > rowSize || len(c.Headings) >= maxHeadings) {
			return
		}
		if above := p.cellAbove(at); above != nil && own {
			c.Before, own = append(c.Before, p.text(above)), false
			continue
		}
		lines, blocker := p.linesBefore(at, n, label)
		if own {
			for _, l := range lines[:min(len(lines), maxBefore-len(c.Before))] {
				c.Marked = c.Marked || len(c.Before) < 2 && l.node.Type == html.ElementNode && p.marked(l.node) && !vocab.Match("items", l.text)
				c.Before = append(c.Before, l.text)
			}
		} else if len(lines) > 0 {
			c.Headings = append(c.Headings, lines[0].text)
		}
		if blocker != nil && (own || len(lines) == 0) {
			if heading := p.sharedHeading(at, blocker, len(lines) > 0); heading != "" {
				c.Headings = append(c.Headings, heading)
			}
		}
		own = own && blocker == nil
	}
}

type line struct {
	text string
	node *html.Node
}

// linesBefore returns the lines among at's earlier siblings, the nearest first,
// up to the sibling that holds another control.
func (p *Page) linesBefore(at, n, label *html.Node) (lines []line, blocker *html.Node) {
	var run []string
	var first *html.Node
	flush := func() {
		slices.Reverse(run)
		if text := clip(strings.Join(run, "")); text != "" {
			lines = append(lines, line{text, first})
		}
		run = nil
	}
	s := at.PrevSibling
	for seen := 0; s != nil && len(lines) < maxBefore && seen < maxSiblings; s, seen = s.PrevSibling, seen+1 {
		if p.controls[s] > 0 && p.look(s) != form.Gone || p.anothers(s, n) {
			blocker = s
			break
		}
		switch {
		case s.Type == html.TextNode:
			run, first = append(run, s.Data), s
		case s.Type != html.ElementNode || p.look(s) == form.Gone && s.Data != "label" || p.elements[s] != nil:
		case s == label:
			flush()
		case inline(s):
			run, first = append(run, p.text(s)), s
		default:
			flush()
			if end := p.endOf(s); p.text(end) != "" && (label == nil || p.text(end) != p.text(label)) {
				lines = append(lines, line{p.text(end), end})
			}
		}
	}
	flush()
	return lines, blocker
}

// endOf narrows a long block to its last part. A label cell stays whole, since it starts with its point.
func (p *Page) endOf(n *html.Node) *html.Node {
	for !htmltree.Is(n, "th", "dt", "td", "label", "legend") && utf8.RuneCountInString(p.text(n)) > longestLine {
		last := n.LastChild
		for last != nil && p.text(last) == "" {
			last = last.PrevSibling
		}
		if last == nil {
			break
		}
		n = last
	}
	return n
}

// sharedHeading looks beyond an earlier control for the text that stands over both.
func (p *Page) sharedHeading(at, blocker *html.Node, hasOwn bool) string {
	if at.Data == "tr" {
		return p.spanningCell(at)
	}
	small := p.fields[at.Parent] <= rowSize && !htmltree.Is(at.Parent, "form", "body")
	heading := ""
	for s, seen := blocker, 0; s != nil && seen < maxSiblings; s, seen = s.PrevSibling, seen+1 {
		if p.controls[s] > 0 || p.text(s) == "" || p.look(s) == form.Gone {
			continue
		}
		if htmltree.Is(s, "dt", "th") {
			if hasOwn {
				return ""
			}
			return p.text(s)
		}
		if small {
			heading = p.text(p.endOf(s))
		}
	}
	return heading
}

func cells(row *html.Node) []*html.Node {
	var found []*html.Node
	for c := range row.ChildNodes() {
		if htmltree.Is(c, "td", "th") {
			found = append(found, c)
		}
	}
	return found
}

func previousRow(row *html.Node) *html.Node {
	for row = row.PrevSibling; row != nil && row.Data != "tr"; {
		row = row.PrevSibling
	}
	return row
}

// spanningCell returns the text of an earlier row's first cell that reaches down to row.
func (p *Page) spanningCell(row *html.Node) string {
	for distance := 1; distance <= rowSize; distance++ {
		if row = previousRow(row); row == nil {
			break
		}
		if all := cells(row); len(all) > 0 {
			if span, _ := strconv.Atoi(htmltree.Attr(all[0], "rowspan")); span > distance {
				return p.text(all[0])
			}
		}
	}
	return ""
}

// cellAbove returns the header of a cell in a row of boxes under a row of labels.
func (p *Page) cellAbove(cell *html.Node) *html.Node {
	if cell.Data != "td" || p.fields[cell.Parent] < 2 || p.fields[cell.Parent] > rowSize {
		return nil
	}
	above, row := previousRow(cell.Parent), cells(cell.Parent)
	if above == nil || p.controls[above] > 0 || len(cells(above)) != len(row) || p.controls[row[0]] == 0 {
		return nil
	}
	return cells(above)[slices.Index(row, cell)]
}

// lookAhead returns the text that follows a control and is not the next one's label.
func (p *Page) lookAhead(start, n, label *html.Node, choice bool) string {
	for at := start; at.Parent != nil && !htmltree.Is(at, "form", "body", "tr", "dd"); at = at.Parent {
		var b strings.Builder
		shared := p.controls[at.Parent] > 1
		for s, seen := at.NextSibling, 0; s != nil && b.Len() < maxText && seen < maxSiblings; s, seen = s.NextSibling, seen+1 {
			said := strings.TrimSpace(b.String()) != ""
			if p.controls[s] > 0 || p.anothers(s, n) || htmltree.Is(s, "dt", "th") ||
				!inline(s) && (choice && said || shared && !choice && !p.isNote(s)) {
				return clip(b.String())
			}
			if s.Type == html.TextNode {
				b.WriteString(s.Data)
			} else if s != label && p.look(s) != form.Gone {
				b.WriteString(p.text(s) + " ")
			}
		}
		if text := clip(b.String()); text != "" || shared {
			return text
		}
	}
	return ""
}

// isNote reports whether a block among several fields is a hint, not a label.
func (p *Page) isNote(n *html.Node) bool {
	if n.Data == "br" {
		return n.NextSibling != nil && (p.controls[n.NextSibling] == 0 && p.isNote(n.NextSibling))
	}
	return p.text(n) == "" || vocab.Match("note-start", p.text(n))
}
