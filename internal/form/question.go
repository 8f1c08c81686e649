package form

import (
	"fmt"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// Question is what takes one answer: a box, a list, or a group of choices.
type Question []*Element

// Questions groups the fields that a visitor can answer.
func Questions(elements []*Element) []Question {
	var all []Question
	named := map[string]int{}
	for _, e := range elements {
		if e.IsButton() || e.Type == "hidden" || e.Locked() && !e.IsChoice() || e.Around().Hidden != "" {
			continue
		}
		name := e.Type + " " + e.Name()
		at, known := named[name]
		if !known && len(all) > 0 && e.carriesOn(all[len(all)-1]) {
			at, known = len(all)-1, true
		}
		if !known || !e.IsChoice() {
			at, all = len(all), append(all, nil)
		}
		if all[at] = append(all[at], e); e.IsChoice() && e.Name() != "" {
			named[name] = at
		}
	}
	return all
}

// carriesOn reports whether a checkbox with a name of its own is one more of a list.
func (e *Element) carriesOn(q Question) bool {
	if e.Type != q[0].Type || !e.IsChoice() || e.Type == "radio" && e.Name() != "" {
		return false
	}
	last := q[len(q)-1]
	stem := func(e *Element) string { return strings.TrimRight(e.Name(), "0123456789[]_-.") }
	c := e.Around()
	unparted := len(c.Before) == 0 || len(c.Before) == 1 && c.Before[0] == last.Around().After
	return unparted && (stem(e) == stem(last) || len(c.Headings) > 0 && slices.Contains(q[0].Around().Before, c.Headings[0]))
}

// Required reports whether the question must be answered.
func (q Question) Required() bool { return slices.ContainsFunc(q, (*Element).Required) }

// Heading returns the texts that ask a group's question, the nearest first.
func (q Question) Heading() []string {
	c := q[0].Around()
	texts := c.Before
	if len(texts) == 0 {
		texts = c.Headings
	}
	return slices.DeleteFunc(slices.Clone(texts), func(s string) bool { return s == q[0].Caption() || vocab.Bare(s) == vocab.Value("required-word") })
}

// String names the question in a message.
func (q Question) String() string { return q[0].describe(q.Title()) }

// Title returns the text by which a visitor would name the question.
func (q Question) Title() string {
	if heading := q.Heading(); len(q) > 1 && len(heading) > 0 {
		return heading[0]
	}
	return q[0].Title()
}

// Options returns the answers that a list or a group of choices offers.
func (q Question) Options() (all []string) {
	for _, o := range q[0].Options {
		if q[0].Offers(string(o)) {
			all = append(all, string(o))
		}
	}
	for _, e := range q {
		if e.IsChoice() && (!e.Locked() || len(q) == 1) {
			all = append(all, e.Caption())
		}
	}
	return all
}

// HasAction reports whether a plan answers the question.
func (q Question) HasAction() bool {
	return slices.ContainsFunc(q, func(e *Element) bool { return e.Action != nil })
}

// Offers reports whether an option is an answer, not a prompt such as 選択してください.
func (e *Element) Offers(option string) bool {
	return !slices.Contains(e.Around().Unavailable, option) && strings.TrimSpace(option) != "" && !vocab.Match("dummy-option", vocab.Fold(option))
}

// Unchosen returns the answer that a select would send although nobody chose it, or "".
// That is its first option, unless the option is a prompt, says "none" or is the only one.
func (e *Element) Unchosen() string {
	c := e.Around()
	if c.Preselected || len(e.Options) < 2 || !e.Offers(c.Default) || vocab.Match("neutral-option", vocab.Fold(c.Default)) {
		return ""
	}
	return c.Default
}

// NeedsAnswer reports whether the form must not be sent while the question is open.
func (q Question) NeedsAnswer() bool { return q.Required() || q[0].Unchosen() != "" }

// AnsweredByPage reports whether the page itself has made a choice, or leaves only one.
func (e *Element) AnsweredByPage() bool {
	c := e.Around()
	if e.IsList() {
		return (c.Preselected || len(e.Options) == 1) && e.Offers(c.Default)
	}
	return e.IsChoice() && e.Ticked()
}

// Unanswered returns the questions that need an answer and that a plan leaves open.
func Unanswered(elements []*Element) []Question {
	answered := func(e *Element) bool {
		if e.Action != nil {
			return e.Action.Fill == nil || strings.TrimSpace(*e.Action.Fill) != ""
		}
		return e.AnsweredByPage()
	}
	return slices.DeleteFunc(Questions(elements), func(q Question) bool {
		return (!q.NeedsAnswer() && !q[0].IsCaptcha()) || slices.ContainsFunc(q, answered)
	})
}

// Fallback says what an open question would send, as the end of a sentence, or is "".
func (q Question) Fallback() string {
	if option := q[0].Unchosen(); option != "" {
		return fmt.Sprintf("; left alone it would send %q, which nobody chose", Shorten(option, 40))
	}
	return ""
}

// Forms parts a page's elements by their form. Where the markup does not say,
// a form ends with its buttons.
func Forms(elements []*Element) [][]*Element {
	var forms [][]*Element
	numbered := map[int]int{}
	loose, ended := -1, true
	var lastField *Element
	for _, e := range elements {
		number := e.Around().Form
		at, known := numbered[number]
		switch {
		case e.Type == "hidden":
			continue
		case number == 0 && e.IsButton() && len(forms) > 0 && (loose < 0 || lastField != nil && lastField.Around().Form != 0):
			// A button may stand outside the form that its script sends.
			at, known = len(forms)-1, true
		case number == 0:
			at, known = loose, loose >= 0 && (!ended || e.IsButton())
		}
		if !known {
			at, forms = len(forms), append(forms, nil)
			if numbered[number] = at; number == 0 {
				loose, ended = at, false
			}
		}
		forms[at] = append(forms[at], e)
		if !e.IsButton() {
			lastField = e
		} else if at == loose && lastField != nil && e.ends(lastField) {
			ended = true
		}
	}
	return forms
}

func (e *Element) ends(lastField *Element) bool {
	if e.LeadsOn() {
		return false
	}
	looksUp := vocab.Fields.Has(e.Caption()+" "+lastField.Title(), "postal", "address") || vocab.Fields.ScanCode(vocab.Words(lastField.Attr("name"))).Has("postal")
	return e.SendScore() > 0 || !looksUp && (e.Type == "submit" || e.Type == "image" || vocab.Buttons.Has(e.Caption(), "aside")) && lastField.Type != "file"
}

// Containing returns the elements of the form that e is in.
func Containing(elements []*Element, e *Element) []*Element {
	for _, members := range Forms(elements) {
		if slices.Contains(members, e) {
			return members
		}
	}
	return nil
}

// SendButton returns the button that sends a form, or nil.
func SendButton(members []*Element) *Element {
	var best *Element
	top, fields := 0, false
	for _, e := range members {
		fields = fields || !e.IsButton()
		score := e.SendScore()
		if score == 0 {
			continue
		}
		c := e.Around()
		for worth, has := range map[int]bool{40: c.Hidden == "", 20: c.Form != 0 && score > 1, 10: fields} {
			if has {
				score += worth
			}
		}
		if score > top {
			best, top = e, score
		}
	}
	return best
}
