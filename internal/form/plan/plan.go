// Package plan maps a person and a message onto a form: it weighs the evidence
// for what each field asks, and shapes each answer to fit its boxes.
package plan

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/person"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// Inquiry is what is to be said, and by whom.
type Inquiry struct {
	Person  person.Person
	Message string
	Width   Width
}

// ErrNoForm is the error for elements among which no contact form is found.
var ErrNoForm = errors.New("no contact form was found")

type planner struct {
	Inquiry
	all      []*form.Element
	members  []*form.Element // of the chosen form
	fields   []*field
	japanese bool // the form's language
	notes    []string
}

// Make sets the actions of the elements, in place of any that they have. It
// returns the contact form's elements, and what the user should know.
func Make(elements []*form.Element, inquiry Inquiry) (members []*form.Element, notes []string, err error) {
	for _, e := range elements {
		e.Action = nil
	}
	var p *planner
	top := 0
	for _, members := range form.Forms(elements) {
		candidate := &planner{Inquiry: inquiry, all: elements, members: members}
		candidate.classify()
		if score := candidate.likeness(); score > top {
			p, top = candidate, score
		}
	}
	if p == nil {
		return nil, nil, ErrNoForm
	}
	if len(p.fields) >= form.MaxActions {
		return nil, nil, fmt.Errorf("the form has %d fields, and the limit is %d", len(p.fields), form.MaxActions-1)
	}
	p.fillNames()
	p.fillEmployer()
	p.fillEmails()
	p.fillNumbers()
	p.fillAddress()
	p.fillCountry()
	p.fillMessage()
	p.choose()
	if button := form.SendButton(p.members); button != nil {
		p.act(button, form.Send, nil)
	} else {
		p.notef("no send button was found, so the plan has no send action")
	}
	for _, q := range form.Unanswered(p.members) {
		p.notef("required, but has no answer: %s", q)
	}
	return p.members, p.notes, nil
}

// likeness says how much a form looks like a contact form; 0 is not at all.
func (p *planner) likeness() int {
	score, message := 0, false
	seen := map[kind]bool{}
	for _, f := range p.fields {
		switch {
		case f.kind == kindMessage && f.e.IsBox():
			message = true
		case f.kind != kindNone && f.kind != kindOther && !seen[f.kind]:
			score += 4
		case f.e.IsChoice() || f.e.Tag == "select":
			score++
		}
		seen[f.kind] = true
	}
	button := form.SendButton(p.members)
	has := func(test func(*form.Element) bool) bool { return slices.ContainsFunc(p.members, test) }
	otherPurpose := has(func(e *form.Element) bool { return e.Type == "password" }) ||
		button == nil && has(func(e *form.Element) bool { return e.IsButton() && vocab.Buttons.Has(e.Caption(), "aside") })
	switch {
	case message:
		score += 20
	case otherPurpose && score <= 12:
		return 0
	case button != nil && button.SendScore() > 4:
		score++
	}
	if has(func(e *form.Element) bool { return e.Around().FormHidden }) {
		return (score + 1) / 2
	}
	return score
}

func (p *planner) notef(format string, args ...any) {
	p.notes = append(p.notes, fmt.Sprintf(format, args...))
}

func (p *planner) act(e *form.Element, control form.Control, fill *string) {
	paths := form.Locators(e, p.all)
	if len(paths) == 0 {
		p.notef("no XPath within the rules finds %s, so it has no action", e)
		return
	}
	e.Action = &form.Action{Control: control, Fill: fill, XPath: paths}
}

// put fills a box with the first spelling that it accepts. If it accepts none,
// it gets the first one whole: cutting a value would change what is said.
func (p *planner) put(f *field, spellings ...string) {
	if spellings[0] == "" || !f.e.IsBox() {
		return
	}
	value := spellings[max(0, slices.IndexFunc(spellings, f.accepts))]
	if f.e.TooLong(value) {
		p.notef("too long: %s has maxlength %d, and its value has %d characters; shorten it", f.e, f.e.MaxLength(), form.Length(value))
	} else if !f.accepts(value) {
		p.notef("%s may reject %q, which does not match its pattern", f.e, form.Shorten(value, 40))
	}
	p.act(f.e, form.Fill, &value)
}

// of returns the fields of the kinds, in their order on the page.
func (p *planner) of(kinds ...kind) []*field {
	return slices.DeleteFunc(slices.Clone(p.fields), func(f *field) bool { return !slices.Contains(kinds, f.kind) || f.e.IsChoice() })
}

// surest returns the first of the fields with the most evidence, or nil.
func surest(fields []*field) *field {
	if len(fields) == 0 {
		return nil
	}
	return slices.MaxFunc(fields, func(a, b *field) int { return a.weight - b.weight })
}

func (p *planner) putText(f *field, text string) {
	if f != nil {
		p.put(f, p.prose(f, text, vocab.Japanese(text))...)
	}
}

func (p *planner) fillEmployer() {
	who := p.Person
	companies := p.of(kindCompany)
	for _, f := range companies {
		if f.kana {
			p.put(f, p.kana(f, who[person.CompanyKana])...)
		}
	}
	named := slices.ContainsFunc(companies, func(f *field) bool { return f.says("company") })
	company := surest(slices.DeleteFunc(companies, func(f *field) bool { return f.kana || named && f.says("venue") && !f.says("company") }))
	department, position := surest(p.of(kindDepartment)), surest(p.of(kindPosition))
	if company == nil && department != nil && department.says("company") {
		company, department = department, nil
	}
	join := func(f *field, first person.Key, also map[person.Key]bool) {
		words := []string{who[first]}
		for _, key := range []person.Key{person.Department, person.Position} {
			if also[key] {
				words = append(words, who[key])
			}
		}
		p.putText(f, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	}
	if company != nil {
		join(company, person.Company, map[person.Key]bool{person.Department: department == nil && company.says("department") && vocab.Match("and-department", company.own.text+company.placeholder.text)})
	}
	if department != nil {
		join(department, person.Department, map[person.Key]bool{person.Position: position == nil && department.says("position")})
	}
	p.putText(position, who[person.Position])
	if f := surest(p.of(kindURL)); f != nil {
		address := who[person.URL]
		if f.e.Type == "url" && address != "" && !strings.Contains(address, "://") {
			address = "https://" + address
		}
		p.put(f, p.code(f, address))
	}
}

func (p *planner) fillMessage() {
	boxes := slices.DeleteFunc(p.of(kindMessage), func(f *field) bool { return !f.e.IsBox() })
	rank := func(f *field) int {
		score := 0
		for worth, has := range map[int]bool{
			32: f.e.Tag == "textarea", 12: f.own.kind != kindOther || f.says("message", "inquiry"), 6: f.e.Required(), 5: vocab.Match("main-message", f.own.text+f.placeholder.text), 4: f.says("message", "inquiry"),
			3: !f.says("remarks") && !vocab.Match("other-word", f.own.text), 1: f.coded.Has("message", "inquiry"),
		} {
			if has {
				score += worth
			}
		}
		return score
	}
	subjects := slices.DeleteFunc(p.of(kindSubject, kindType), func(f *field) bool { return !f.e.IsBox() })
	if len(boxes) == 0 {
		p.notef("the form has no box for the message")
	} else {
		box := slices.MaxFunc(boxes, func(a, b *field) int { return rank(a) - rank(b) })
		text := p.Message
		if box.e.Tag != "textarea" {
			text = strings.Join(strings.Fields(text), " ")
		}
		p.putText(box, text)
		// A one-line ご用件 above the message asks for its subject.
		if first := boxes[0]; len(subjects) == 0 && first != box && first.e.Tag == "input" && first.clean && first.says("inquiry") {
			subjects = boxes[:1]
		}
	}
	p.putText(surest(subjects), p.Person[person.Subject])
}
