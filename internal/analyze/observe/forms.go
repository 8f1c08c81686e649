package observe

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/base/htmltree"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// How much of one page's forms is recorded.
const (
	maxForms   = 12
	maxFields  = 100
	maxOptions = 20
)

var form = define("form", blueprint.SectionScreens, func(s *Source, locator string) (blueprint.Form, error) {
	p, err := s.page()
	if err != nil {
		return blueprint.Form{}, err
	}
	for _, n := range p.forms() {
		if p.locator(n) == locator {
			if f := p.form(n); isWorthRecording(f) {
				return f, nil
			}
		}
	}
	return blueprint.Form{}, errNothing
})

func formFacts(s *Source, document *page) (facts []Fact[blueprint.Form]) {
	for _, n := range document.forms() {
		if f := document.form(n); isWorthRecording(f) {
			facts = append(facts, form.record(s, f.Locator, f))
		}
	}
	return facts
}

func isWorthRecording(f blueprint.Form) bool { return len(f.Fields) > 0 || f.Method == http.MethodPost }

var constraints = strings.Fields("minlength maxlength min max step pattern accept autocomplete inputmode multiple")

func isField(n *html.Node) bool {
	return htmltree.Is(n, "select", "textarea") || htmltree.Is(n, "input") && (controlRole(n) != "button" || htmltree.Keyword(n, "type") == "file")
}

// forms returns the form elements, and the parts of the page that hold fields outside any.
func (p *page) forms() (list []*html.Node) {
	for n := range p.body.Descendants() {
		if htmltree.Is(n, "form") {
			list = appendNew(list, n, maxForms)
		} else if isField(n) {
			list = appendNew(list, p.looseIn(n), maxForms)
		}
	}
	return list
}

// looseIn is, for a field that a script reads, the header, navigation or footer
// around it, or else the body. A lone check box is often a CSS menu's switch.
func (p *page) looseIn(n *html.Node) *html.Node {
	if role := controlRole(n); role == "" || role == "checkbox" || role == "radio" || !p.shown(n) || htmltree.Closest(n, "form") != nil {
		return nil
	}
	part := p.body
	for a := n.Parent; p.areaIn(a) != ""; a = a.Parent {
		part = a
	}
	return part
}

func (p *page) form(root *html.Node) blueprint.Form {
	f := blueprint.Form{Locator: p.locator(root)}
	loose := root.Data != "form"
	if !loose {
		f.Name, f.Method = cmp.Or(p.label(root), p.caption(root)), strings.ToUpper(clip(htmltree.Attr(root, "method"), 10))
		if action := strings.TrimSpace(htmltree.Attr(root, "action")); action != "" && action != "#" {
			if u, err := weburl.Resolve(p.base, action); err == nil {
				f.Action, f.Method = blueprint.MaskURL(weburl.Page(u).String()), cmp.Or(f.Method, "GET")
			}
		}
	}
	submits := false
	for n := range root.Descendants() {
		switch kind := htmltree.Keyword(n, "type"); {
		case isField(n) && (!loose || p.looseIn(n) == root):
			p.addField(&f, n)
		case loose || submits || n.Type != html.ElementNode:
		case kind == "submit" || kind == "image" || n.Data == "button" && kind == "":
			f.Submit, submits = p.name(n), true
		case f.Submit == "" && kind != "reset" && p.isButton(n) && !p.closes(n):
			f.Submit = p.name(n)
		}
	}
	return f
}

func (p *page) addField(f *blueprint.Form, n *html.Node) {
	field := blueprint.FormField{
		Name: clip(cmp.Or(htmltree.Attr(n, "name"), p.stableID(n)), labelLength), Type: n.Data,
		Required: htmltree.Has(n, "required") || htmltree.Keyword(n, "aria-required") == "true",
	}
	field.NameIsID = field.Name != "" && htmltree.Attr(n, "name") == ""
	if n.Data == "input" {
		field.Type = clip(cmp.Or(htmltree.Keyword(n, "type"), "text"), 20)
	}
	if field.Type == "radio" || field.Type == "checkbox" {
		i := slices.IndexFunc(f.Fields, func(g blueprint.FormField) bool { return g.Name != "" && g.Name == field.Name && g.Type == field.Type })
		if i >= 0 {
			group := &f.Fields[i]
			if group.Options == nil {
				group.Options, group.Label = []string{group.Label}, p.groupLabel(n)
			}
			group.Options = appendNew(group.Options, p.choiceLabel(n), maxOptions)
			return
		}
	}
	if len(f.Fields) == maxFields {
		return
	}
	if field.Type != "hidden" {
		field.Label = cmp.Or(p.name(n), p.groupLabel(n))
	}
	if field.Type == "radio" || field.Type == "checkbox" {
		field.Label = cmp.Or(p.name(n), p.textBeside(n), field.Label, p.choiceLabel(n))
	}
	for _, name := range constraints {
		if value, ok := htmltree.Lookup(n, name); ok {
			if field.Constraints == nil {
				field.Constraints = map[string]string{}
			}
			field.Constraints[name] = cmp.Or(clip(value, 200), "true")
		}
	}
	for _, option := range head(htmltree.All(n, "option"), maxOptions) {
		field.Options = appendNew(field.Options, clip(htmltree.Text(option, 400), labelLength), maxOptions)
	}
	f.Fields = append(f.Fields, field)
}

var closeWord = regexp.MustCompile(`(?i)^(close|cancel|dismiss|閉じる|キャンセル|[×✕])$`)

// closes tells the button that closes or cancels a form from the one that sends it.
func (p *page) closes(n *html.Node) bool {
	return htmltree.Has(n, "data-dismiss") || htmltree.Has(n, "data-bs-dismiss") || named(n, "close", "cancel") || closeWord.MatchString(p.name(n))
}

// choiceLabel is what a radio button or a check box is called, or else its value.
func (p *page) choiceLabel(n *html.Node) string {
	return cmp.Or(p.name(n), p.textBeside(n), clip(htmltree.Attr(n, "value"), labelLength))
}

// textBeside is the text that follows a field with no label element.
func (p *page) textBeside(n *html.Node) string {
	for s := n.NextSibling; s != nil && !isField(s) && !htmltree.Is(s, "br"); s = s.NextSibling {
		if text := clip(s.Data, labelLength); s.Type == html.TextNode && text != "" {
			return text
		} else if s.Type == html.ElementNode {
			return p.text(s, labelLength)
		}
	}
	return ""
}

// fieldLabel is the text of a field's label element.
func (p *page) fieldLabel(n *html.Node) string {
	if label := htmltree.Closest(n, "label"); label != nil {
		return p.text(label, labelLength)
	}
	if p.labels == nil {
		p.labels = map[string]*html.Node{}
		for _, label := range slices.Backward(htmltree.All(p.body, "label")) {
			p.labels[htmltree.Attr(label, "for")] = label
		}
		delete(p.labels, "")
	}
	if label := p.labels[htmltree.Attr(n, "id")]; label != nil {
		return p.text(label, labelLength)
	}
	return ""
}

// groupLabel is the header cell, term or legend that a field stands under.
func (p *page) groupLabel(n *html.Node) string {
	switch group := htmltree.Closest(n, "td", "dd", "fieldset"); {
	case group == nil:
	case group.Data == "fieldset":
		if legend := htmltree.First(group, "legend"); legend != nil {
			return p.text(legend, labelLength)
		}
	default:
		for s := group.PrevSibling; s != nil; s = s.PrevSibling {
			if htmltree.Is(s, "th", "td", "dt") {
				return p.text(s, labelLength)
			}
		}
	}
	return ""
}
