package live

import (
	"fmt"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// aftermath is what followed the press of a button.
type aftermath struct {
	*view
	before *view
	passed []Request
	held   []string
	// early is set if the button was one that leads to a confirmation page, whose greeting is no receipt.
	early bool
	said  []string // dialogs, and the lines of text that are new
}

const maxMessages = 10

// saying returns the page's new sentences that match a pattern. It leaves out
// our own words, which a page may echo, and conditions such as 届かない場合は.
func (a *aftermath) saying(pattern string, j *Job) (found []string) {
	for _, line := range a.said {
		for sentence := range strings.SplitAfterSeq(strings.ReplaceAll(line, ". ", ".。"), "。") {
			sentence = strings.Replace(sentence, ".。", ".", 1)
			folded := vocab.Fold(sentence)
			if len(found) == maxMessages || !vocab.Match(pattern, folded) || vocab.Match("conditional", folded) && pattern != "not-yet" {
				continue
			}
			if !slices.ContainsFunc(j.fields, func(f *Field) bool { return f.echoedBy(sentence, pattern) }) {
				found = append(found, form.Shorten(sentence, 200))
			}
		}
	}
	return found
}

// echoedBy reports whether a sentence matches the pattern only by quoting the field.
func (f *Field) echoedBy(sentence, pattern string) bool {
	value := vocab.Fold(f.Want)
	return vocab.Match(pattern, value) && (strings.Contains(gist(value), gist(sentence)) ||
		slices.ContainsFunc(strings.SplitAfter(strings.ReplaceAll(f.Want, "\n", "。"), "。"), func(own string) bool {
			return vocab.Match(pattern, vocab.Fold(own)) && strings.Contains(gist(sentence), gist(own))
		}))
}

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

// confirmButton returns the send button of a confirmation page, or nil on any other page.
func (a *aftermath) confirmButton(j *Job) *form.Element {
	shown, earlier := a.shown(), gist(strings.Join(a.before.lines, ""))
	echoes := slices.ContainsFunc(j.fields, func(f *Field) bool {
		return f.element.IsBox() && len(f.Got) > 5 && strings.Contains(shown, gist(f.Got)) && !strings.Contains(earlier, gist(f.Got))
	})
	says := func(pattern string) bool { return len(a.saying(pattern, j)) > 0 }
	// A form that was sent may show its values too, and a second press would send them twice.
	unsent := echoes && !says("thanks") && (a.early || len(a.passed) == 0)
	if !says("not-yet") && (says("done") || !says("review") && !unsent) {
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
			// Beside boxes that can still be edited, only a dialog's new button confirms.
			if isNew := !old[e.Tag+e.Caption()]; inSight(e) && !e.Locked() && len(e.Context.Locators) > 0 && e.SendScore() >= 3 && (settled && e.Context.Form != 0 || isNew && echoes && (settled || len(a.passed) == 0)) {
				buttons = append(buttons, e)
			}
		}
	}
	return form.SendButton(buttons)
}

// mismatches names the values that a confirmation page shows otherwise. A field
// that it does not mention at all is none.
func (a *aftermath) mismatches(fields []*Field) (found []string) {
	shown, matched := a.shown(), 0
	for _, f := range fields {
		e := f.element
		want := gist(f.Got)
		if e.Type == "radio" {
			want = gist(e.Caption())
		}
		carried := a.hidden[e.Attr("name")]
		switch {
		case !f.OK || e.Type == "checkbox" || want == "":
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
	title := vocab.Fold(strings.Join(append([]string{e.Title(), e.Attr("name")}, e.Context.Headings...), " "))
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

// judge tells the outcome. Only a submission that was answered with thanks counts as sent.
func (a *aftermath) judge(j *Job) (_ Outcome, messages, obstacles []string) {
	errors, thanks := a.saying("error", j), a.saying("thanks", j)
	if a.early {
		thanks = a.saying("done", j)
	}
	for _, f := range j.fields {
		// The browser's own validation shows nothing in the page.
		if e, _ := a.find(f.action); e != nil && len(a.passed) == 0 && a.state[e].Invalid != "" {
			errors = append(errors, fmt.Sprintf("%s: %s", e, a.state[e].Invalid))
		}
	}
	for _, request := range a.held {
		obstacles = append(obstacles, "held back, since one press lets one submission through: "+request)
	}
	status := 0
	if len(a.passed) > 0 {
		status = a.passed[0].Status
	}
	switch {
	case len(a.passed) > 0 && (status == 0 || status >= 500):
		return Unknown, errors, append(obstacles, fmt.Sprintf("the submission got no usable answer (status %d); it may have arrived", status))
	case len(errors) > 0 && len(a.held) == 0 && len(a.saying("done", j)) == 0:
		return Validation, errors, nil
	case len(a.passed) == 0:
		return Unknown, append(errors, thanks...), append(obstacles, "the button caused no submission")
	case len(thanks) > 0 && status < 300 && len(errors)+len(a.saying("not-yet", j)) == 0 && (len(a.held) == 0 || !a.heldElsewhere()):
		return Sent, thanks, obstacles
	}
	for _, line := range a.said[:min(len(a.said), maxMessages)] {
		messages = append(messages, form.Shorten(line, 200))
	}
	return Unknown, messages, append(obstacles, fmt.Sprintf("the submission was answered with status %d, and the page does not say that it arrived; see result.png before you try again", status))
}

// heldElsewhere reports whether a request other than a repeat was held back. It
// may have been the real submission, after one that only validated.
func (a *aftermath) heldElsewhere() bool {
	return slices.ContainsFunc(a.held, func(request string) bool { return request != a.passed[0].Method+" "+a.passed[0].URL })
}
