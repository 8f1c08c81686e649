package live

import (
	"fmt"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/answers"
	"github.com/extract-system-blueprint/esb/internal/form/plan"
)

// plannedButton returns the element of the plan's send action, which belongs to the first step.
func (r *run) plannedButton(v *view) *form.Element {
	if r.button == nil || r.Steps > 1 {
		return nil
	}
	return v.find(r.button)
}

// form returns the members of the form that is being filled.
func (r *run) form(v *view) []*form.Element {
	if button := r.plannedButton(v); button != nil {
		return form.Containing(v.Elements, button)
	}
	for _, f := range r.current() {
		if f.present {
			return form.Containing(v.Elements, f.element)
		}
	}
	return r.stepIn(v, open)
}

// buttonOf returns the button to press: the plan's, unless the form shows another in its place.
func (r *run) buttonOf(v *view, members []*form.Element) *form.Element {
	planned, shown := r.plannedButton(v), present(members)
	switch {
	case planned != nil && slices.Contains(shown, planned):
		return planned
	case planned == nil && r.Steps == 1 && r.Later == nil:
		return nil
	}
	if other := form.SendButton(shown); other != nil {
		return other
	}
	return planned
}

// judgeStep returns the button of the current step, and what forbids pressing it.
func (r *run) judgeStep(v *view) (button *form.Element, found []string) {
	members := r.form(v)
	switch button = r.buttonOf(v, members); {
	case button != nil:
	case r.Steps > 1:
		return nil, []string{fmt.Sprintf("step %d has no button that sends it", r.Steps)}
	case r.button == nil:
		return nil, []string{"the plan has no send action"}
	default:
		return nil, []string{"no XPath of the send action matches exactly one button"}
	}
	if fault := (&form.Action{Control: form.Send}).Fault(button); fault != "" {
		return nil, []string{fmt.Sprintf("%s: %s", button, fault)}
	}
	fields := r.current()
	if r.Steps == 1 && len(fields) > 0 && !slices.ContainsFunc(fields, func(f *Field) bool { return slices.Contains(members, f.element) }) {
		found = append(found, fmt.Sprintf("%s sends another form than the one that was filled", button))
	}
	found = append(found, r.emptyFields(v, members)...)
	if text := r.messageObstacle(members, button); text != "" {
		found = append(found, text)
	}
	return button, append(found, r.bans(v, button.Context.Form)...)
}

func (r *run) emptyFields(v *view, members []*form.Element) (found []string) {
	questions := form.Questions(present(members))
	empty := func(q form.Question) bool {
		return q.NeedsAnswer() && !slices.ContainsFunc(q, func(e *form.Element) bool { return r.answered(v, e) })
	}
	for _, q := range questions {
		if empty(q) && q.Fallback() != "" {
			found = append(found, fmt.Sprintf("a list has no answer: %s%s", q, q.Fallback()))
		} else if empty(q) {
			found = append(found, fmt.Sprintf("a required field is empty: %s", q))
		}
	}
	box := plan.MessageBox(present(members))
	r.AnswersNeeded = append(r.AnswersNeeded, answers.Blank(questions, func(q form.Question) bool { return empty(q) && q[0] != box })...)
	return found
}

// answered reports whether the element holds an answer that the page or the user gave.
func (r *run) answered(v *view, e *form.Element) bool {
	state := v.state[e]
	switch {
	case e.IsChoice():
		return state.Checked
	case e.Tag == "select":
		return e.Offers(state.Value) && (e.AnsweredByPage() || r.entered(e))
	case e.IsList():
		return e.Offers(state.Value)
	}
	return strings.TrimSpace(state.Value) != ""
}

// entered reports whether the element holds a value of the plan's.
func (r *run) entered(e *form.Element) bool {
	return slices.ContainsFunc(r.Fields, func(f *Field) bool { return f.OK && f.element == e })
}

// bans returns what forbids sending whatever is entered.
func (r *run) bans(v *view, formNumber int) (found []string) {
	if name := v.Captcha(formNumber); name != "" {
		found = append(found, fmt.Sprintf("the page has a CAPTCHA (%s); send the form yourself", name))
	}
	if ban := v.SalesBan(); ban != "" && !r.NotSales {
		found = append(found, fmt.Sprintf("the page forbids sales messages: %q; pass --not-sales only if yours is none", ban))
	}
	return found
}
