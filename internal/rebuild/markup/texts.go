package markup

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/extract-system-blueprint/esb/internal/analyze/tree"
	"github.com/extract-system-blueprint/esb/internal/model/pagetree"
	"github.com/extract-system-blueprint/esb/internal/rebuild/tsx"
)

// textForms name a text by its form. The first that matches wins.
var textForms = []struct {
	noun string
	form *regexp.Regexp
}{
	{"date", regexp.MustCompile(`(?i)^(\d{4}[-./年]\d\d?[-./月]|\d\d? [a-z]{3,9},? \d{4}|[a-z]{3,9}\.? \d\d?,? \d{4})|\bago$|[分間日月年]前$|^(today|yesterday)$`)},
	{"percent", regexp.MustCompile(`^[+-]?[\d.]+\s?%$`)},
	{"amount", regexp.MustCompile(`^\p{Sc}\s?\d[\d,.]*[kKmM]?$|^\d[\d,.]*[万億]?円$`)},
	{"value", regexp.MustCompile(`^[+#-]?\d[\d,.:]*\s?[+\p{Sc}kKmM件人]?$`)},
	{"email", regexp.MustCompile(`^\S+@\S+\.\w+$`)},
	{"phone", regexp.MustCompile(`^\+?\d{1,4}-\d{1,4}-\d{3,4}$`)},
}

var textNouns = map[string]string{
	"h1": "title", "h2": "title", "h3": "title", "h4": "title", "h5": "title", "h6": "title", "p": "description", "a": "label", "button": "label", "label": "label",
	"th": "label", "option": "label", "summary": "label", "dt": "term", "dd": "details", "time": "date", "legend": "legend", "figcaption": "caption", "code": "code", "address": "address",
}

var telling = strings.Fields("title subtitle heading label name date price count badge description caption author category tag value number status")

func (p *page) text(n *pagetree.Node, text string) *Element {
	shown := p.wording(n, text)
	a := Attr{Value: tsx.String(shown), Source: text, Type: StringType, Words: true, Noun: textNoun(n.Up, text), Hints: append(p.textHints(n.Up), nounsAround(n.Up)...)}
	if shown == text && len(strings.Fields(text)) <= 4 {
		a.Says = tree.Words(text, 3)
	}
	return &Element{Tag: Text, Node: n, Attrs: []Attr{a}}
}

var quietMark = regexp.MustCompile(`muted|secondary|subtle|small|meta\b`)

// textNoun says what a text is in the element around it.
func textNoun(around *pagetree.Node, text string) string {
	const longestLabel = 30
	own := tree.ClassNoun(around)
	if last := own[strings.LastIndex(own, " ")+1:]; slices.Contains(telling, last) {
		return last
	}
	for _, f := range textForms {
		if f.form.MatchString(text) {
			return f.noun
		}
	}
	isShort, isControl := utf8.RuneCountInString(text) <= longestLabel && len(text) <= 2*longestLabel, around.Is("a", "button")
	switch {
	case around.Is("a") && !isShort:
		return "title"
	case around.Is("small"), !isControl && isShort && quietMark.MatchString(around.Attrs["class"]):
		return "note"
	case around.Is("strong", "b") && isShort:
		return "name"
	}
	for d, depth := around, 0; d != nil && depth < 2; d, depth = d.Up, depth+1 {
		if noun := textNouns[d.Tag]; noun != "" {
			return noun
		}
	}
	if isShort {
		return "label"
	}
	return "text"
}

// textHints tell a text from another of its noun: by its table's column, or as the lesser of two.
func (p *page) textHints(around *pagetree.Node) []string {
	if cell := around.Closest(func(a *pagetree.Node) bool { return a.Is("td") }); cell != nil {
		head := p.firstHead(cmp.Or(cell.Closest(func(a *pagetree.Node) bool { return a.Is("table") }), cell))
		if column := slices.Index(cell.Up.Elements(), cell); head != nil && head.Up != cell.Up && column < len(head.Up.Elements()) {
			return []string{subjectOf(head.Up.Elements()[column].Words(40))}
		}
	}
	if around.Is("span") && around.Up.Children[0] != around && tree.ClassNoun(around) == "" {
		return []string{"sub"}
	}
	return nil
}

// firstHead returns a table's first th, or nil. Each of its texts asks, so the table is searched only once.
func (p *page) firstHead(table *pagetree.Node) *pagetree.Node {
	head, known := p.heads[table]
	if !known {
		head = table.Find(func(d *pagetree.Node) bool { return d.Is("th") })
		p.heads[table] = head
	}
	return head
}
