package plan

import (
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// MessageBox returns the box of a form that a message belongs in, or nil.
func MessageBox(members []*form.Element) *form.Element {
	p := &planner{members: members}
	p.classify()
	if f := p.messageBox(); f != nil {
		return f.e
	}
	return nil
}

// IsMainBox reports whether the element asks for the message in so many words, as 備考 does not.
func IsMainBox(e *form.Element) bool {
	return e.Tag == "textarea" && vocab.Match("main-message", vocab.Fold(e.Title()))
}

// HidesMessageBox reports whether the form has a textarea out of sight that is no honeypot.
func HidesMessageBox(members []*form.Element) bool {
	return slices.ContainsFunc(members, func(e *form.Element) bool {
		c := e.Around()
		return e.Tag == "textarea" && c.Hidden == form.OutOfSight && !e.Has("readonly") && e.TrapSign(c) == "" &&
			!vocab.Match("captcha", e.Name())
	})
}

func (p *planner) messageBoxes() []*field {
	boxes := slices.DeleteFunc(p.of(kindMessage), func(f *field) bool { return !f.e.IsBox() || f.asksForHistory() })
	if len(boxes) > 0 {
		return boxes
	}
	// On a job application, what the sender has to say is their motive.
	return slices.DeleteFunc(slices.Clone(p.fields), func(f *field) bool {
		return f.e.Tag != "textarea" || !vocab.Match("motive", f.own.text)
	})
}

// asksForHistory reports whether the box is for a part of a résumé, such as 職務経歴.
func (f *field) asksForHistory() bool {
	label, before := f.own.text, f.e.Around().Before
	if len(before) > 1 && vocab.Match("note-start", before[0]) {
		label = vocab.Fold(before[1]) // a note stands between the label and its box
	}
	return vocab.Match("resume", label) && !vocab.Fields.Has(label, "inquiry", "remarks") && !vocab.Match("motive", label) &&
		!vocab.Match("main-message", label)
}

func (p *planner) messageBox() *field {
	boxes := p.messageBoxes()
	if len(boxes) == 0 {
		return nil
	}
	return slices.MaxFunc(boxes, func(a, b *field) int { return a.fitsMessage() - b.fitsMessage() })
}

func (f *field) fitsMessage() (score int) {
	for worth, has := range map[int]bool{
		32: f.e.Tag == "textarea",
		12: f.own.kind != kindOther || f.says("message", "inquiry"),
		6:  f.e.Required(),
		5:  vocab.Match("main-message", f.own.text+f.placeholder.text),
		4:  f.says("message", "inquiry"),
		3:  !f.says("remarks") && !vocab.Match("other-word", f.own.text),
		1:  f.coded.Has("message", "inquiry"),
	} {
		if has {
			score += worth
		}
	}
	return score
}

func (p *planner) fillMessage() {
	subjects := slices.DeleteFunc(p.of(kindSubject, kindType), func(f *field) bool { return !f.e.IsBox() })
	box := p.messageBox()
	switch {
	case box != nil:
		// A one-line ご用件 above the message asks for its subject.
		if first := p.messageBoxes()[0]; len(subjects) == 0 && first != box && first.e.Tag == "input" && first.clean && first.says("inquiry") {
			subjects = []*field{first}
		}
		text := p.Message
		if len(subjects) == 0 {
			text = p.Whole()
		}
		if box.e.Tag != "textarea" {
			text = strings.Join(strings.Fields(text), " ")
		}
		p.putText(box, text)
	case HidesMessageBox(p.members):
		p.notef("the box for the message is not in sight yet; give run --person and --message too, to fill it when it appears")
	default:
		p.notef("the form has no box for the message")
	}
	p.putText(surest(subjects), p.Subject())
}
