// Package check holds a plan, whoever wrote it, to the specification's rules.
package check

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/page"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// Finding is one breach of a rule, or one warning.
type Finding struct {
	// Index is the element's in the plan; a finding about the whole plan has none.
	Index   *int   `json:"index,omitzero"`
	Rule    string `json:"rule"`
	XPath   string `json:"xpath,omitzero"`
	Message string `json:"message"`
}

// Report is the outcome of a check.
type Report struct {
	OK       bool      `json:"ok"`
	Actions  int       `json:"actions"`
	Breaches []Finding `json:"breaches"`
	Warnings []Finding `json:"warnings"`
}

type checker struct {
	Report
	elements []*form.Element
	page     *page.Page          // nil if only the elements are known
	standIns map[string]document // by frame
}

// document is where XPaths are evaluated.
type document struct {
	root      *html.Node
	elementOf func(*html.Node) *form.Element
}

// documentOf returns the page or the frame that holds the element, or a stand-in made of its elements.
func (c *checker) documentOf(e *form.Element) document {
	if c.page != nil {
		doc := c.page.DocumentOf(e)
		return document{doc.Root, doc.ElementOf}
	}
	frame := e.Around().Frame
	key := strings.Join(frame, "\n")
	if _, made := c.standIns[key]; !made {
		root, elementOf := standIn(slices.DeleteFunc(slices.Clone(c.elements), func(other *form.Element) bool {
			return !slices.Equal(other.Around().Frame, frame)
		}))
		c.standIns[key] = document{root, elementOf}
	}
	return c.standIns[key]
}

// Plan checks the text of a plan against a form's elements. The page may be nil.
func Plan(text []byte, elements []*form.Element, p *page.Page) Report {
	report := checkText(text, elements, p)
	// The file may have been saved in NFD, and so may the page.
	if composed := vocab.Composed(string(text)); !report.OK && composed != string(text) {
		if other := checkText([]byte(composed), elements, p); len(other.Breaches) <= len(report.Breaches) {
			return other
		}
	}
	return report
}

func checkText(text []byte, elements []*form.Element, p *page.Page) Report {
	c := &checker{elements: elements, page: p, standIns: map[string]document{}}
	text, fenced := form.Unfence(text)
	if fenced {
		c.breach(nil, "format", "the plan is inside a code fence; it must be a bare JSON array")
	}
	items, err := form.Decode(text)
	switch c.Actions = countActions(items); {
	case err != nil:
		c.breach(nil, "format", "%v", err)
		return c.Report
	case c.Actions > form.MaxActions:
		c.breach(nil, "format", "the plan has more actions than the limit of %d", form.MaxActions)
		return c.Report
	case !strings.HasPrefix(strings.TrimSpace(string(text)), "["):
		c.breach(nil, "format", "the plan must be a JSON array")
	}
	for _, e := range elements {
		e.Action = nil
	}
	sends := 0
	var sent *form.Element
	for _, item := range items {
		if item.Action == nil {
			continue
		}
		e := c.action(item)
		if item.Action.Control == form.Send {
			sends, sent = sends+1, e
		}
	}
	if sends != 1 && (sends > 1 || form.SendButton(elements) != nil) {
		c.breach(nil, "one-send", "the plan has %d send actions; it must have exactly one", sends)
	}
	c.wholeForm(sent)
	c.OK = len(c.Breaches) == 0
	return c.Report
}

func countActions(items []*form.Element) int {
	return len(slices.DeleteFunc(slices.Clone(items), func(item *form.Element) bool { return item.Action == nil }))
}

func finding(item *form.Element, rule, format string, args ...any) Finding {
	f := Finding{Rule: rule, Message: fmt.Sprintf(format, args...)}
	if item != nil {
		f.Index = &item.Index
	}
	return f
}

func (c *checker) breach(item *form.Element, rule, format string, args ...any) {
	c.Breaches = append(c.Breaches, finding(item, rule, format, args...))
}

// find returns the element that an item of the plan stands for. An item may
// have only some keys, and another extractor may have counted differently.
func (c *checker) find(item *form.Element) *form.Element {
	alike := func(e *form.Element) bool {
		return e != nil && e.Tag == item.Tag && (e.Tag != "input" || item.Type == "" || e.Type == item.Type) &&
			!slices.ContainsFunc([]string{"id", "name", "value"}, func(a string) bool {
				return item.Attr(a) != "" && item.Attr(a) != e.Attr(a) && (a != "value" || !e.IsBox())
			})
	}
	candidates := slices.DeleteFunc(slices.Clone(c.elements), func(e *form.Element) bool { return !alike(e) })
	if at := slices.IndexFunc(candidates, func(e *form.Element) bool { return e.Index == item.Index }); at >= 0 {
		return candidates[at]
	}
	if len(candidates) == 1 && len(item.Attributes) > 0 {
		return candidates[0]
	}
	for _, source := range item.Action.XPath {
		if p := parse(source); c.page != nil && len(p.steps) > 0 {
			if nodes, _ := evaluate(c.page.Root, p); len(nodes) == 1 && alike(c.page.ElementOf(nodes[0])) {
				return c.page.ElementOf(nodes[0])
			}
		}
	}
	return nil
}

func (c *checker) action(item *form.Element) *form.Element {
	a := item.Action
	e := c.find(item)
	switch {
	case e == nil:
		c.breach(item, "element", "the form has no element like %s", item)
		return nil
	case e.Action != nil:
		c.breach(item, "element", "%s has two actions", e)
	}
	e.Action = a
	if fault := a.Fault(e); fault != "" {
		c.breach(item, "control", "%s: %s", e, fault)
	}
	switch {
	case e.IsButton():
	case e.Around().Hidden != "":
		c.breach(item, "honeypot", "%s must be left alone: %s", e, e.Around().Hidden)
	case e.Locked() && !e.IsChoice():
		c.breach(item, "locked", "%s is read-only or disabled", e)
	case e.Type == "checkbox" && e.IsNewsletter() && !e.Ticked():
		c.breach(item, "newsletter", "%s would subscribe to something", e)
	}
	if a.Control == form.Fill && a.Fill != nil {
		c.value(item, e, *a.Fill)
	}
	c.xpaths(item, e)
	return e
}

func (c *checker) value(item, e *form.Element, value string) {
	option, found := e.FindOption(value)
	switch {
	case e.IsList() && len(e.Options) > 0 && (!found || !e.Offers(option)):
		c.breach(item, "option", "%q is not one of the answers in the options of %s", value, e)
	case e.TooLong(value):
		c.breach(item, "maxlength", "%s has maxlength %d, and its value has %d characters", e, e.MaxLength(), form.Length(value))
	case slices.Contains([]string{"email", "url", "tel", "number"}, e.Type) && vocab.Narrow(value) != value:
		c.Warnings = append(c.Warnings, finding(item, "width", "%s has a full-width value, which forms often reject", e))
	}
}

func (c *checker) wholeForm(sent *form.Element) {
	members := form.Containing(c.elements, sent)
	if members == nil {
		return
	}
	for _, e := range c.elements {
		if number := e.Around().Form; e.Action != nil && !e.IsButton() && number != 0 && !slices.Contains(members, e) {
			c.breach(e, "other-form", "%s is not in the form that is sent", e)
		}
	}
	for _, q := range form.Questions(members) {
		if clicked := slices.DeleteFunc(slices.Clone(q), func(e *form.Element) bool { return e.Action == nil }); q[0].Type == "radio" && len(clicked) > 1 {
			c.breach(clicked[1], "radio", "%d radio buttons of %s are clicked", len(clicked), q)
		}
	}
	for _, q := range form.Unanswered(members) {
		c.Warnings = append(c.Warnings, finding(q[0], "required", "%s is required, and has no answer%s", q, q.Fallback()))
	}
}
