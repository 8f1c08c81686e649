package page

import (
	"cmp"
	"slices"
	"strings"

	"github.com/andybalholm/cascadia"
	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// judgeSight records whether a visitor would meet the control. It reports
// whether the control is a choice that only its label shows.
func (p *Page) judgeSight(n, label *html.Node, e *form.Element) (throughLabel bool) {
	c := e.Context
	if d := p.drawn[n]; d != nil {
		n = d.Face // the rest of it is hidden on purpose
	}
	for a := n.Parent; a != nil && a.Type == html.ElementNode; a = a.Parent {
		why := ""
		switch look := p.look(a); {
		case look == form.Offscreen && p.fields[a] > 2: // a part that fades in on scrolling
		case look != form.Shown:
			why = form.OutOfSight
		case htmltree.Keyword(a, "aria-hidden") == "true" || htmltree.Has(a, "inert"):
			why = "it is aria-hidden"
		case p.fields[a] <= 2 && !e.IsButton() && vocab.Match("trap-name", vocab.Words(htmltree.Attr(a, "class")+" "+htmltree.Attr(a, "id"))):
			why = "it is named as a honeypot"
		}
		switch {
		case why == "":
		case p.holdsForm(a, n):
			c.FormHidden = true
		case e.IsChoice() && label != nil && !holds(a, label):
			throughLabel = true
		default:
			c.Hidden = why
		}
	}
	switch {
	case p.look(n) == form.Shown:
	case e.IsChoice() && label != nil && (p.look(label) == form.Shown || holds(label, n)):
		throughLabel = true
	case e.IsChoice() && c.After != "" && e.Attr("tabindex") != "-1", e.Tag == "select" && (c.Label != "" || len(c.Before) > 0):
		// A script draws a replacement, and the control still carries the value.
	default:
		c.Hidden = form.OutOfSight
	}
	c.Hidden = cmp.Or(c.Hidden, e.TrapSign(*c))
	return throughLabel && label != nil && p.labelled(label) == n
}

// holdsForm reports whether hiding a hides n's whole form, as a closed dialog
// does. That makes no field a trap.
func (p *Page) holdsForm(a, n *html.Node) bool {
	if owner := p.owners[cmp.Or(p.labelable(n), n)]; owner != nil {
		return holds(a, owner) || p.fields[a] > 1 && p.fields[a] >= p.fields[owner]
	}
	return p.fields[a] > 2
}

func (p *Page) look(n *html.Node) form.Look {
	if n.Type != html.ElementNode {
		return form.Shown
	}
	if p.rendered != nil {
		return p.rendered.Looks[n]
	}
	look, known := p.looks[n]
	if !known {
		look = p.staticLook(n)
		p.looks[n] = look
	}
	return look
}

func (p *Page) staticLook(n *html.Node) form.Look {
	if htmltree.Has(n, "hidden") {
		return form.Gone
	}
	style := htmltree.Attr(n, "style")
	if look := form.StyleLook(p.sheet.declarations(n) + style); look != form.Shown {
		return look
	}
	look, classes := form.Shown, htmltree.Keyword(n, "class")
	for class := range strings.FieldsSeq(classes) {
		look = max(look, form.ClassLook(class))
	}
	if look == form.Gone && vocab.Match("wide-screen-class", classes) {
		return form.Shown
	}
	return look
}

// sheet holds the rules of a page's <style> elements, by the id, class or tag
// that their selector ends in.
type sheet struct{ rules map[string][]*rule }

type rule struct {
	selector, declarations string
	position               int
	compiled               cascadia.Sel
	broken                 bool
}

var sightProperties = strings.Fields("display visibility opacity left top right margin-left overflow height width max-height clip transform")

// parseSheet keeps the rules that bear on sight at a desktop's width.
func parseSheet(source string) *sheet {
	s := &sheet{rules: map[string][]*rule{}}
	parser := css.NewParser(parse.NewInputString(source), false)
	values := func() string {
		var b strings.Builder
		for _, token := range parser.Values() {
			b.Write(token.Data)
		}
		return b.String()
	}
	var applies []bool // of each open at-rule
	var selectors, declarations string
	for position := 0; ; position++ {
		switch kind, _, name := parser.Next(); kind {
		case css.ErrorGrammar:
			if !parser.HasParseError() {
				return s
			}
		case css.BeginAtRuleGrammar:
			query := values()
			applies = append(applies, string(name) == "@layer" || string(name) == "@media" && strings.Contains(query, "min-width") && !strings.Contains(query, "max-width"))
		case css.EndAtRuleGrammar:
			applies = applies[:max(0, len(applies)-1)]
		case css.QualifiedRuleGrammar, css.BeginRulesetGrammar:
			selectors += values() + ","
		case css.DeclarationGrammar:
			if slices.Contains(sightProperties, string(name)) {
				declarations += string(name) + ":" + values() + ";"
			}
		case css.EndRulesetGrammar:
			if declarations != "" && !slices.Contains(applies, false) {
				s.add(selectors, declarations, position)
			}
			selectors, declarations = "", ""
		}
	}
}

func (s *sheet) add(selectors, declarations string, position int) {
	for selector := range strings.SplitSeq(selectors, ",") {
		if selector = strings.TrimSpace(selector); selector == "" {
			continue
		}
		key, _, _ := strings.Cut(selector[strings.LastIndexAny(selector, " >+~")+1:], ":")
		key, _, _ = strings.Cut(key, "[")
		key = key[max(0, strings.LastIndexAny(key, ".#")):]
		s.rules[key] = append(s.rules[key], &rule{selector: selector, declarations: declarations, position: position})
	}
}

// declarations returns those that apply to n, the winning ones last.
func (s *sheet) declarations(n *html.Node) string {
	if s == nil || len(s.rules) == 0 {
		return ""
	}
	keys := []string{"", n.Data, "#" + htmltree.Attr(n, "id")}
	for class := range strings.FieldsSeq(htmltree.Attr(n, "class")) {
		keys = append(keys, "."+class)
	}
	var matched []*rule
	for _, key := range keys {
		for _, r := range s.rules[key] {
			if r.compiled == nil && !r.broken {
				var err error
				r.compiled, err = cascadia.Parse(r.selector)
				r.broken = err != nil
			}
			if !r.broken && r.compiled.Match(n) {
				matched = append(matched, r)
			}
		}
	}
	slices.SortFunc(matched, func(a, b *rule) int {
		x, y := a.compiled.Specificity(), b.compiled.Specificity()
		return cmp.Or(slices.Compare(x[:], y[:]), a.position-b.position)
	})
	var b strings.Builder
	for _, r := range matched {
		b.WriteString(r.declarations)
	}
	return b.String()
}
