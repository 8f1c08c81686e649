package live

import (
	"cmp"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/plan"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// How long a page that says nothing of the outcome is watched.
const (
	looks        = 8
	betweenLooks = 300 * time.Millisecond
)

// press clicks a button, with the latch open if the job sends, and returns what followed.
func (r *run) press(v *view, button *form.Element, confirming bool) (*aftermath, error) {
	// A confirmation, or a step of choices alone, has no value by which its request would be known.
	telling := func(f *Field) bool { return slices.ContainsFunc(r.telltales().values, f.startsWith) }
	p := &press{dry: !r.Send, blind: confirming || (r.Steps > 1 && !slices.ContainsFunc(r.current(), telling)), framed: len(button.Context.Frame) > 0}
	if action, err := url.Parse(cmp.Or(v.state[button].Action, v.url)); err == nil {
		p.action = action.Path
	}
	r.tab.Dialogs()
	r.latch.begin(p)
	defer r.latch.end()
	if err := click(v, button); err != nil {
		return nil, err
	}
	caption := button.Caption()
	a := &aftermath{before: v, button: button, fields: r.Fields, early: !confirming && vocab.Buttons.Has(caption, "confirm") && !vocab.Buttons.Has(caption, "send")}
	var dialogs []string
	// A page is also still just before its request starts, and just before the answer replaces it.
	for try := 1; ; try++ {
		if err := r.tab.Settle(); err != nil {
			return nil, err
		}
		after, err := r.look(r.actions())
		if err == nil {
			dialogs = append(dialogs, slices.DeleteFunc(r.tab.Dialogs(), r.latch.asked)...)
			a.view, a.traffic, a.said = after, r.latch.traffic(), slices.Concat(dialogs, after.since(v))
			if r.hasAnswered(a, confirming) {
				return a, nil
			}
		}
		if try == looks {
			return a, err
		}
		time.Sleep(betweenLooks)
	}
}

func (f *Field) startsWith(value string) bool { return strings.HasPrefix(f.text(), value) }

func click(v *view, button *form.Element) error {
	live, err := v.hold(v.NodeOf(button))
	if err != nil {
		return err
	}
	inFrame, err := operate.Eval[bool](live.Frame(), targetJS, live)
	if err == nil && !inFrame {
		err = live.AnswerHere()
	}
	if err != nil {
		return err
	}
	return live.Click()
}

// hasAnswered reports whether the page has shown what came of a press.
func (r *run) hasAnswered(a *aftermath, confirming bool) bool {
	if outcome, _, _ := a.judge(); outcome != Unknown || (!r.Send && len(a.held) > 0) {
		return true
	}
	return !confirming && (a.confirmButton() != nil || r.nextStep(a) != nil)
}

// stepIn returns the form of a view that has the most of some questions and a button for them, or nil.
func (r *run) stepIn(v *view, asked func([]*form.Element) []form.Question) (best []*form.Element) {
	const captioned = 5 // the SendScore of 送信 or 次へ, which a search box's button lacks
	most := 0
	for _, members := range form.Forms(v.Elements) {
		button := form.SendButton(present(members))
		if button == nil || !inSight(button) || (button.SendScore() < captioned && plan.MessageBox(present(members)) == nil) {
			continue
		}
		count := len(asked(members))
		// A newsletter box beside the steps has been there all along.
		if count > 0 && slices.ContainsFunc(open(members), func(q form.Question) bool { return r.upcoming[signature(q)] }) {
			count += form.MaxActions
		}
		if count > most {
			best, most = members, count
		}
	}
	return best
}

// turn is what a press did, where the page now asks new questions.
type turn struct {
	submitted  bool // a request was let through
	final      bool // the button said that it sends
	hasMessage bool // the message was entered before
	asksForIt  bool // the page now has a box for a message
	done       bool // the page says that all has arrived
	thanks     bool // it gives thanks
	rejected   bool // it reports errors, and still shows the step that was filled
}

// stepRules tell a further step from whatever else may ask questions. The first that applies decides.
var stepRules = []struct {
	name    string
	applies func(turn) bool
	goesOn  bool
}{
	{"the step came back with errors", func(t turn) bool { return t.rejected }, false},
	{"the message has not been asked for until now", func(t turn) bool { return t.asksForIt && !t.hasMessage && (!t.final || !t.thanks) }, true},
	// What follows a form that was sent, such as a survey, is not ours to send.
	{"the page says that all has arrived", func(t turn) bool { return t.done }, false},
	{"a send button has sent", func(t turn) bool { return t.final && t.submitted }, false},
}

// goesOn reports whether the form has a further step, and by which rule.
func (t turn) goesOn() (yes bool, rule string) {
	for _, s := range stepRules {
		if s.applies(t) {
			return s.goesOn, s.name
		}
	}
	return true, ""
}

// nextStep returns the form's further step, if the press has brought one.
func (r *run) nextStep(a *aftermath) []*form.Element {
	members := r.stepIn(a.view, func(members []*form.Element) []form.Question {
		// A form that stood beside ours before the press is no step of it.
		return slices.DeleteFunc(r.unseen(members), a.before.asks)
	})
	if confirm := a.confirmButton(); members == nil || (confirm != nil && !slices.Contains(members, confirm)) {
		return nil
	}
	stays := slices.ContainsFunc(open(members), func(q form.Question) bool { return r.seen[signature(q)] }) &&
		slices.ContainsFunc(present(members), func(e *form.Element) bool { return e.IsButton() && e.Caption() == a.button.Caption() })
	t := turn{
		submitted: len(a.passed) > 0, final: !a.early, hasMessage: r.holder() != nil, asksForIt: plan.MessageBox(present(members)) != nil,
		done: len(a.saying("done")) > 0, thanks: len(a.saying("thanks")) > 0, rejected: stays && len(a.saying("error")) > 0,
	}
	if yes, _ := t.goesOn(); !yes {
		return nil
	}
	return members
}

// asks reports whether the view shows the question.
func (v *view) asks(q form.Question) bool {
	return slices.ContainsFunc(form.Questions(v.Elements), func(other form.Question) bool {
		return inSight(other[0]) && signature(other) == signature(q)
	})
}

// advance leaves the current step behind, and reports whether the run may go on.
func (r *run) advance(a *aftermath) (bool, error) {
	// A confirmation page may ask one last thing, such as for consent.
	members := r.nextStep(a)
	if !slices.ContainsFunc(members, editable) && a.confirmButton() != nil && a.echoes() {
		if ok, err := r.review(a); !ok {
			return false, err
		}
	}
	r.upcoming = map[string]bool{}
	for _, q := range r.unseen(members) {
		r.upcoming[signature(q)] = true
	}
	for _, f := range r.Fields {
		f.finished = f.finished || f.OK
	}
	r.Steps, r.URL = r.Steps+1, a.url
	return true, nil
}

// stop says why a run without --send ends at a button that leads on.
func (r *run) stop(a *aftermath, button *form.Element) string {
	at := fmt.Sprintf("stopped after step %d: ", r.Steps)
	switch r.Messages = a.saying("error"); {
	case len(a.held) > 0:
		return at + fmt.Sprintf("%q hands the entries to the server (%s), which only --send allows; later steps were not seen", button.Caption(), a.held[0])
	case a.confirmButton() != nil:
		return at + fmt.Sprintf("%q leads to the confirmation", button.Caption())
	}
	return at + fmt.Sprintf("%q showed no further step", button.Caption())
}
