// Package plan maps a person and a message onto a form: it weighs the evidence
// for what each field asks, and shapes each answer to fit its boxes.
package plan

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/answers"
	"github.com/extract-system-blueprint/esb/internal/form/person"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// ErrNoForm is the error for elements among which no contact form is found.
var ErrNoForm = errors.New("no contact form was found")

type planner struct {
	Inquiry
	all      []*form.Element
	members  []*form.Element // of the chosen form
	fields   []*field
	dates    []form.DateRow
	japanese bool // the form's language
	notes    []string
	remarks  map[*form.Element][]string // on the choices made, which an answer of the user's may overrule
}

// Plan is what came of planning a form. The actions are on its elements.
type Plan struct {
	Members []*form.Element
	// Notes are what the user should know.
	Notes []string
	// Answered are the questions that took an answer of the user's.
	Answered []form.Question
	// AnswersNeeded are the lines of an answers file for the questions that still need an answer.
	AnswersNeeded []string
}

// Make finds the contact form among the elements, and sets their actions in place of any that they have.
func Make(elements []*form.Element, inquiry Inquiry) (*Plan, error) {
	var best []*form.Element
	top := 0
	for _, members := range form.Forms(elements) {
		candidate := &planner{Inquiry: inquiry, members: members}
		candidate.classify()
		if score := candidate.likeness(); score > top {
			best, top = members, score
		}
	}
	if best == nil {
		return nil, ErrNoForm
	}
	return MakeFor(best, elements, inquiry)
}

// MakeFor plans one form, or one step of it, among all elements of a page.
func MakeFor(members, all []*form.Element, inquiry Inquiry) (*Plan, error) {
	for _, e := range all {
		e.Action = nil
	}
	p := &planner{Inquiry: inquiry, all: all, members: members, remarks: map[*form.Element][]string{}}
	if p.classify(); len(p.fields) >= form.MaxActions {
		return nil, fmt.Errorf("the form has %d fields, and the limit is %d", len(p.fields), form.MaxActions-1)
	}
	p.dates = form.DateRows(p.questions())
	p.fillNames()
	p.fillEmployer()
	p.fillEmails()
	p.fillNumbers()
	p.fillAddress()
	p.fillCountry()
	p.fillBirthday()
	p.fillMessage()
	p.choose()
	answered, err := p.answer()
	if err != nil {
		return nil, err
	}
	for _, f := range p.fields {
		p.notes = append(p.notes, p.remarks[f.e]...)
		if f.e.IsList() && len(f.e.Options) == 0 && f.e.Action == nil {
			p.notef("the options of %s are not known; a script draws them, so plan with --url, or name one in --answers", f.e)
		}
	}
	p.send()
	open := map[*form.Element]bool{}
	for _, q := range form.Unanswered(p.members) {
		p.notef("required, but has no answer: %s%s", q, q.Fallback())
		open[q[0]] = true
	}
	needed := answers.Blank(form.Questions(members), func(q form.Question) bool { return open[q[0]] })
	return &Plan{Members: members, Notes: p.notes, Answered: answered, AnswersNeeded: needed}, nil
}

func (p *planner) send() {
	button := form.SendButton(p.members)
	if button == nil {
		p.notef("no send button was found, so the plan has no send action")
		return
	}
	p.act(button, form.Send, nil)
	if button.LeadsOn() {
		p.notef("%s may lead to another step; give run --person and --message too, to fill that", button)
	}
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
		case f.e.IsChoice() || f.e.IsList():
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
	case button != nil && button.LeadsOn() && score > 0: // the message may come in a later step
		score += 12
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

func (p *planner) remarkf(f *field, format string, args ...any) {
	p.remarks[f.e] = append(p.remarks[f.e], fmt.Sprintf(format, args...))
}

func (p *planner) act(e *form.Element, control form.Control, fill *string) {
	paths := form.Locators(e, p.all)
	if len(paths) == 0 {
		p.notef("no XPath within the rules finds %s, so it has no action", e)
		return
	}
	e.Action = &form.Action{Control: control, Fill: fill, XPath: paths, Place: e.Around().Place}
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
