package live

import (
	"fmt"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/plan"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// signature tells a question from others across looks and pages. It ignores the
// end of the label, where a page adds its error messages.
func signature(q form.Question) string {
	const labelStart = 8
	return strings.Join(append([]string{q[0].Type, q[0].Name(), form.Shorten(vocab.Bare(q.Title()), labelStart)}, q.Options()...), "\n")
}

// open returns the questions of a form that a visitor can answer now.
func open(members []*form.Element) []form.Question {
	return slices.DeleteFunc(form.Questions(present(members)), func(q form.Question) bool {
		return !slices.ContainsFunc(q, func(e *form.Element) bool { return !e.Locked() })
	})
}

// unseen returns those of the open questions that no earlier look has shown.
func (r *run) unseen(members []*form.Element) []form.Question {
	return slices.DeleteFunc(open(members), func(q form.Question) bool { return r.seen[signature(q)] })
}

// covering returns the current fields that answer a question.
func (r *run) covering(q form.Question) []*Field {
	return slices.DeleteFunc(r.current(), func(f *Field) bool { return !slices.Contains(q, f.element) })
}

// planNew adds fields for the questions that have come into sight, and reports whether it changed any.
// What was in sight from the start is the plan's to answer or to leave, unless the user gave an answer.
func (r *run) planNew(v *view) (changed bool) {
	members, first := r.form(v), len(r.seen) == 0
	fresh := r.unseen(members)
	for _, q := range fresh {
		r.seen[signature(q)] = true
	}
	if len(fresh) == 0 || r.Later == nil || len(r.Fields) >= form.MaxActions {
		return false
	}
	made, err := plan.MakeFor(present(members), v.Elements, *r.Later)
	if err != nil {
		r.faults = append(r.faults, err.Error())
		return false
	}
	for _, q := range fresh {
		old := r.covering(q)
		switch {
		case slices.ContainsFunc(made.Answered, func(answered form.Question) bool { return answered[0] == q[0] }):
			r.Fields = slices.DeleteFunc(r.Fields, func(f *Field) bool { return slices.Contains(old, f) })
			changed = changed || len(old) > 0
		case first || len(old) > 0 || r.Later.Message == "":
			continue
		case q[0].Action != nil && r.isMessage(q[0].Action) && !r.moveMessageTo(q[0]):
			continue
		}
		for _, e := range q {
			if e.Action != nil {
				f := newField(e)
				f.Added, f.element, changed = true, e, true
				r.Fields = append(r.Fields, f)
			}
		}
	}
	return changed
}

// isMessage reports whether an action fills in the text of --message.
func (r *run) isMessage(a *form.Action) bool {
	if a.Fill == nil || r.Later == nil || r.Later.Message == "" {
		return false
	}
	return gist(*a.Fill) == gist(r.Later.Message) || gist(*a.Fill) == gist(r.Later.Whole())
}

// carriesMessage reports whether the field is for the message. With no --message to compare, a textarea is.
func (r *run) carriesMessage(f *Field) bool {
	if r.Later != nil && r.Later.Message != "" {
		return r.isMessage(f.action)
	}
	// What the run adds without a message is the answer to another question.
	return f.element != nil && f.element.Tag == "textarea" && strings.TrimSpace(f.text()) != "" && (!f.Added || plan.IsMainBox(f.element))
}

// holder returns the field that takes the message along: one in sight, or one of an earlier step.
func (r *run) holder() *Field {
	for _, f := range slices.Backward(r.Fields) {
		if r.carriesMessage(f) && (f.finished || f.present) {
			return f
		}
	}
	return nil
}

// wantsMessage reports whether a box must get the message, though another, such as 備考, may have it.
func (r *run) wantsMessage(box *form.Element) bool {
	holder := r.holder()
	return holder == nil || (plan.IsMainBox(box) && !plan.IsMainBox(holder.element))
}

// moveMessageTo reports whether the box is to get the message, and empties a lesser box of this step that has it.
func (r *run) moveMessageTo(box *form.Element) bool {
	if !r.wantsMessage(box) {
		return false
	}
	if holder := r.holder(); holder != nil && !holder.finished {
		holder.action = &form.Action{Control: form.Fill, Fill: new(""), XPath: holder.action.XPath, Place: holder.action.Place}
		holder.tries = 0
	}
	return true
}

// messageObstacle says why the form would go without the message, or with another, or returns "".
func (r *run) messageObstacle(members []*form.Element, button *form.Element) string {
	box := plan.MessageBox(present(members))
	given := r.Later != nil && r.Later.Message != ""
	if box != nil {
		filled := slices.ContainsFunc(r.covering(form.Question{box}), func(f *Field) bool { return strings.TrimSpace(f.Got) != "" })
		switch {
		case filled && given && r.holder() == nil:
			return fmt.Sprintf("the plan has another text for %s than --message; plan again, or give the message that it was made with", box)
		case !filled && r.wantsMessage(box) && given:
			return fmt.Sprintf("the box for the message is empty: %s; plan again with this message", box)
		case !filled && r.wantsMessage(box):
			return fmt.Sprintf("the box for the message is empty: %s; give run --person and --message to fill what appears later", box)
		}
		return ""
	}
	// A form that moves on by itself keeps a message that was entered, though its box is gone.
	entered := slices.ContainsFunc(r.Fields, func(f *Field) bool { return r.carriesMessage(f) && f.OK && !f.element.Locked() })
	expected := slices.ContainsFunc(r.Fields, r.carriesMessage) || (given && plan.HidesMessageBox(members))
	if expected && !entered && !button.LeadsOn() {
		return "the box for the message is out of sight, so the form would go without it; make the choice that shows the box with --answers"
	}
	return ""
}
