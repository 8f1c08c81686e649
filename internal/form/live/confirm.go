package live

import (
	"fmt"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// shown returns the gist of all that the page shows, its read-only boxes too.
func (a *aftermath) shown() string {
	texts := slices.Clone(a.lines)
	for _, e := range a.Elements {
		if inSight(e) && e.Locked() {
			texts = append(texts, a.state[e].Value)
		}
	}
	return gist(strings.Join(texts, ""))
}

func editable(e *form.Element) bool { return e.IsBox() && inSight(e) && !e.Locked() && !e.IsCaptcha() }

// reading is what a page after a press says, and how it came about.
type reading struct {
	notYet, done, review, thanks bool // its new sentences say so
	echoes                       bool // it shows a value that the page before did not
	early                        bool // the button was one that leads to a confirmation page
	submitted                    bool // the press let a request through
}

// confirmationRules tell a confirmation page from any other. The first that applies decides.
var confirmationRules = []struct {
	name     string
	applies  func(reading) bool
	confirms bool
}{
	{"it says that nothing is sent yet", func(r reading) bool { return r.notYet }, true},
	{"it says that the message is sent", func(r reading) bool { return r.done }, false},
	{"it asks for a review", func(r reading) bool { return r.review }, true},
	// A form that was sent may show its values too, and a second press would send them twice.
	{"it gives thanks", func(r reading) bool { return r.thanks }, false},
	{"it shows the values after a confirm button", func(r reading) bool { return r.echoes && r.early }, true},
	{"it shows the values, and none has left", func(r reading) bool { return r.echoes && !r.submitted }, true},
}

// confirms reports whether the page waits for a confirmation, and by which rule.
func (r reading) confirms() (yes bool, rule string) {
	for _, c := range confirmationRules {
		if c.applies(r) {
			return c.confirms, c.name
		}
	}
	return false, ""
}

func (a *aftermath) read() reading {
	says := func(pattern string) bool { return len(a.saying(pattern)) > 0 }
	return reading{
		notYet: says("not-yet"), done: says("done"), review: says("review"), thanks: says("thanks"),
		echoes: a.echoes(), early: a.early, submitted: len(a.passed) > 0,
	}
}

func (a *aftermath) echoes() bool {
	const shortest = 6 // bytes; a shorter value may stand anywhere
	shown, earlier := a.shown(), gist(strings.Join(a.before.lines, ""))
	return slices.ContainsFunc(a.fields, func(f *Field) bool {
		value := gist(f.Got)
		return f.OK && f.element.IsBox() && len(f.Got) >= shortest && strings.Contains(shown, value) && !strings.Contains(earlier, value)
	})
}

// placing is where a send button stands on a confirmation page.
type placing struct {
	inForm  bool
	settled bool // no box beside it can be edited
	isNew   bool // the page before did not show it
}

// confirms reports whether a button so placed is the confirmation's own.
func (p placing) confirms(r reading) bool {
	endsSettledForm := p.settled && p.inForm
	cameWithValues := p.isNew && r.echoes
	// Beside boxes that can still be edited, only a dialog's new button confirms.
	return endsSettledForm || (cameWithValues && (p.settled || !r.submitted))
}

// canSend reports whether a visitor could press the element to send its form.
func canSend(e *form.Element) bool {
	const plainSubmit = 3
	return inSight(e) && !e.Locked() && len(e.Context.Locators) > 0 && e.SendScore() >= plainSubmit
}

// confirmButton returns the send button of a confirmation page, or nil on any other page.
func (a *aftermath) confirmButton() *form.Element {
	r := a.read()
	if yes, _ := r.confirms(); !yes {
		return nil
	}
	old := map[string]bool{}
	for _, e := range a.before.Elements {
		old[e.Tag+e.Caption()] = old[e.Tag+e.Caption()] || inSight(e)
	}
	var buttons []*form.Element
	for _, members := range form.Forms(a.Elements) {
		settled := !slices.ContainsFunc(members, editable)
		for _, e := range members {
			at := placing{inForm: e.Context.Form != 0, settled: settled, isNew: !old[e.Tag+e.Caption()]}
			if canSend(e) && at.confirms(r) {
				buttons = append(buttons, e)
			}
		}
	}
	return form.SendButton(buttons)
}

// mismatches names the values that a confirmation page shows otherwise. A field
// that it does not mention at all is none.
func (a *aftermath) mismatches() (found []string) {
	shown, matched := a.shown(), 0
	for _, f := range a.fields {
		if !f.OK {
			continue
		}
		e := f.element
		want := gist(f.Got)
		if e.Type == "radio" {
			want = gist(e.Caption())
		}
		carried := a.hidden[e.Name()]
		switch {
		case e.Type == "checkbox" || want == "":
		case e.IsBox() && len(carried) > 0 && !strings.Contains(gist(strings.Join(carried, "")), want):
			found = append(found, fmt.Sprintf("the confirmation page would send %q for %s", form.Shorten(carried[0], 60), e))
		case strings.Contains(shown, want) && (!strings.Contains(f.Got, "@") || e.Tag == "textarea" || a.showsAddress(f.Got)):
			matched++
		case e.Type == "radio" && !a.showsRival(e):
		case e.Type == "radio" || a.mentions(e):
			found = append(found, fmt.Sprintf("the confirmation page does not show %q for %s", form.Shorten(f.Got, 60), e))
		}
	}
	if matched == 0 && len(found) == 0 {
		found = append(found, "the confirmation page shows none of the values")
	}
	return found
}

// showsAddress reports whether an e-mail address is shown whole, and not as part of another.
func (a *aftermath) showsAddress(address string) bool {
	texts := slices.Clone(a.lines)
	for _, state := range a.state {
		texts = append(texts, state.Value)
	}
	return slices.Contains(vocab.Pattern("email").FindAllString(vocab.Fold(strings.Join(texts, " | ")), -1), vocab.Fold(address))
}

// showsRival reports whether a line of the page is another button of the radio's group.
func (a *aftermath) showsRival(radio *form.Element) bool {
	return slices.ContainsFunc(a.before.Elements, func(e *form.Element) bool {
		return e != radio && e.GroupName == radio.GroupName && slices.ContainsFunc(a.lines, func(line string) bool { return gist(line) == gist(e.Caption()) })
	})
}

// mentions reports whether the page has a label for the field, in its words or in others.
func (a *aftermath) mentions(e *form.Element) bool {
	title := vocab.Fold(strings.Join(append([]string{e.Title(), e.Name()}, e.Context.Headings...), " "))
	asked := slices.DeleteFunc(vocab.Fields.Scan(title), func(h vocab.Hit) bool {
		return h.Concept == vocab.Filler || h.Concept == "again" || h.Concept == "inquiry"
	})
	return slices.ContainsFunc(a.lines, func(line string) bool {
		label, _, _ := strings.Cut(vocab.Fold(line), ":")
		if len(gist(label)) > 2 && strings.Contains(gist(title), gist(label)) {
			return true
		}
		hits := vocab.Fields.Scan(label)
		return slices.Contains(a.said, line) && len(hits.Rest(label)) == 0 && slices.ContainsFunc(asked, func(h vocab.Hit) bool { return hits.Has(h.Concept) })
	})
}
