package style

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/css"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/dom"
)

// The layers of what is no rule of the site's.
const (
	attributeLayer = -1
	shadowLayer    = unlayered + 1
	inlineLayer    = unlayered + 2
)

// ownMatches are an element's own styles: its old attributes, its shadow tree's rules and its style attribute.
func (c *compiler) ownMatches(e *element) (matches []match) {
	add := func(text, pseudo string, layer int, when condition) {
		if strings.Trim(text, "; ") != "" {
			matches = append(matches, match{rule: c.ownRule(text, pseudo, layer, e.page), condition: when})
		}
	}
	add(presentation(e), "", attributeLayer, condition{})
	if e.isOfTree() && e.Seen.Shadow {
		for _, block := range e.page.Tree.StyleOf(e.Seen) {
			if block.Origin != "browser" && block.Container == "" && block.Theme == "" && (block.State == "" || states[block.State] != nil) {
				add(declarationText(block.Declarations), block.Pseudo, shadowLayer, condition{block.State, block.MinWidth, block.BelowWidth})
			}
		}
	}
	add(e.Attr("style"), "", inlineLayer, condition{})
	for _, s := range e.Switches {
		if when := conditionWhen(s.When); s.Name == "style" && when.variant != unsayable {
			add(s.Value, "", inlineLayer, when)
		}
	}
	return matches
}

// isOfTree is false for a node from stored HTML, or from another page.
func (e *element) isOfTree() bool {
	nodes := e.page.Tree.Nodes
	return e.Seen != nil && e.Seen.ID < len(nodes) && nodes[e.Seen.ID] == e.Seen
}

func declarationText(declarations map[string]string) (text string) {
	for _, name := range slices.Sorted(maps.Keys(declarations)) {
		text += name + ": " + declarations[name] + "; "
	}
	return text
}

// presentational are the attributes that only give looks, and that React's types refuse.
var presentational = strings.Fields("align valign bgcolor background border cellpadding cellspacing hspace vspace nowrap color face clear text link vlink alink bordercolor " +
	"frameborder scrolling marginwidth marginheight topmargin leftmargin noshade")

var fontSizes = []string{"10px", "10px", "13px", "16px", "18px", "24px", "32px", "48px"}

// presentation writes as declarations what an element's attributes, and quirks mode, do to its looks.
func presentation(e *element) string {
	var text strings.Builder
	say := func(attribute, format string) {
		if value := strings.TrimSpace(e.Attr(attribute)); value != "" && !strings.ContainsAny(value, ";{}") {
			text.WriteString(strings.ReplaceAll(format, "*", value) + "; ")
		}
	}
	length := func(attribute string, properties ...string) {
		if n, unit, ok := css.Dimension(strings.TrimSpace(e.Attr(attribute))); ok {
			if unit != "%" {
				unit = "px"
			}
			for _, property := range properties {
				fmt.Fprintf(&text, "%s: %s%s; ", property, css.Number(n), unit)
			}
		}
	}
	say("bgcolor", "background-color: *")
	if address := e.Attr("background"); address != "" {
		text.WriteString("background-image: url(" + css.Quote(address) + "); ")
	}
	switch align := strings.ToLower(e.Attr("align")); {
	case e.Is("center"), align == "center" && e.Is("div", "td", "th", "tr"):
		text.WriteString("text-align: -webkit-center; ")
	case e.Is("img", "table", "iframe") && (align == "left" || align == "right"):
		say("align", "float: *")
	case e.Is("table", "hr") && align == "center":
		text.WriteString("margin-left: auto; margin-right: auto; ")
	case e.Is("img") && align != "":
		text.WriteString("vertical-align: " + cmp.Or(map[string]string{"top": "top", "middle": "middle", "absmiddle": "middle"}[align], "baseline") + "; ")
	case align != "":
		say("align", "text-align: *")
	}
	say("valign", "vertical-align: *")
	if e.Has("nowrap") {
		text.WriteString("white-space: nowrap; ")
	}
	switch {
	case e.Is("center"):
		text.WriteString("display: block; ")
	case e.Is("font"):
		say("color", "color: *")
		say("face", "font-family: *")
		if n, _, ok := css.Dimension(e.Attr("size")); ok {
			if strings.ContainsAny(e.Attr("size"), "+-") {
				n += 3
			}
			text.WriteString("font-size: " + fontSizes[min(7, max(0, int(n)))] + "; ")
		}
	case e.Is("body"):
		say("text", "color: *")
		length("topmargin", "margin-top", "margin-bottom")
		length("leftmargin", "margin-left", "margin-right")
	case e.Is("a") && e.Has("href") && e.Closest(dom.Tagged("body")) != nil:
		if colour := e.Closest(dom.Tagged("body")).Attr("link"); colour != "" && !strings.ContainsAny(colour, ";{}") {
			text.WriteString("color: " + colour + "; ")
		}
	case e.Is("br") && e.Has("clear"):
		text.WriteString("clear: both; ")
	case e.Is("iframe") && (e.Attr("frameborder") == "0" || e.Attr("frameborder") == "no"):
		text.WriteString("border-width: 0px; ")
	case e.Is("img"):
		length("hspace", "margin-left", "margin-right")
		length("vspace", "margin-top", "margin-bottom")
	case e.Is("hr", "col"):
		length("width", "width")
		if e.Attr("size") == "1" {
			text.WriteString("border-bottom-width: 0px; ")
		}
	case e.Is("table", "td", "th", "tr"):
		length("width", "width")
		length("height", "height")
		say("bordercolor", "border-color: *")
	}
	if e.page.Tree.Quirks && e.isOfTree() {
		text.WriteString(quirks(e))
	}
	return text.String()
}

// quirks says what a page with no standard doctype got from the browser, since the project has one.
func quirks(e *element) (text string) {
	if e.Is("img") && !e.Has("align") {
		// A line with no words is only as high as its pictures.
		if line := e.Closest(dom.Tagged("td", "th", "div", "p", "li", "dd", "center", "h1", "h2", "h3", "body")); line != nil && line.Words() == "" {
			return "vertical-align: top; "
		}
	}
	if e.Is("p", "h1", "h2", "h3", "h4", "h5", "h6", "ul", "ol", "dl", "blockquote", "pre") && e.Parent.Is("td", "th", "body") {
		// The browser's margins vanish at the edges of a cell.
		for _, margin := range []string{"margin-top", "margin-bottom"} {
			if pagetree.Value(e.page.Tree.StyleOf(e.Seen), e.page.Tree.DesktopWidth, margin) == "" {
				text += margin + ": 0px; "
			}
		}
	}
	for _, block := range e.page.Tree.StyleOf(e.Seen) {
		if block.Origin != "browser" || !e.Is("table") {
			continue
		}
		// A table inherits less.
		declarations := only(block.Declarations, "font-size", "font-weight", "line-height", "text-align")
		if declarations["font-size"] != "" {
			declarations["font-size"] = "16px"
		}
		text += declarationText(declarations)
	}
	return text
}

func only(declarations map[string]string, names ...string) map[string]string {
	declarations = maps.Clone(declarations)
	maps.DeleteFunc(declarations, func(name, _ string) bool { return !slices.Contains(names, name) })
	return declarations
}

// withoutPresentation takes away the attributes that presentation has written. A table keeps those that reach its cells.
func withoutPresentation(n *dom.Node) {
	n.Attrs = dom.Without(n.Attrs, func(a dom.Attr) bool {
		switch {
		case n.Is("table") && (a.Name == "border" || a.Name == "cellpadding" || a.Name == "cellspacing"):
			return false
		case a.Name == "width" || a.Name == "height":
			return n.Is("table", "td", "th", "tr", "hr", "col", "div")
		}
		return slices.Contains(presentational, a.Name) || (a.Name == "size" && n.Is("font", "hr"))
	})
}
