package live

import (
	"fmt"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// maxSteps bounds a form that never ends.
const maxSteps = 20

// run is one job being carried out.
type run struct {
	*Session
	*Job
	*Report

	seen     map[string]bool // the signatures of the questions that were in sight
	faults   []string        // answers of the user's that their questions cannot take
	upcoming map[string]bool // those that the latest step brought
}

// Run fills the form step by step, and sends it if the job says so and nothing
// forbids it. With an error, the report still says what was submitted.
func (s *Session) Run(j *Job) (*Report, error) {
	report := &Report{Outcome: NotFilled, Fields: j.planned, URL: s.tab.Document().URL, Steps: 1}
	r := &run{Session: s, Job: j, Report: report, seen: map[string]bool{}}
	s.latch.shut()
	more, err := r.step()
	for more && err == nil {
		more, err = r.step()
	}
	r.Submissions, r.Sent = s.latch.submissions(), r.Outcome == Sent
	r.warn()
	return report, err
}

// step fills one step and presses its button, and reports whether another has come.
func (r *run) step() (more bool, _ error) {
	v, err := r.fill()
	if err != nil {
		return false, err
	}
	name := "filled.png"
	if r.Steps > 1 {
		name = fmt.Sprintf("filled-%d.png", r.Steps)
	}
	if err := r.picture(name); err != nil {
		return false, err
	}
	entries := r.entries(v, r.form(v))
	r.Entries = append(r.Entries, entries...)
	r.Preview(entries)
	if problems := r.problems(); len(problems) > 0 {
		r.Outcome, r.Obstacles = NotFilled, problems
		return false, nil
	}
	button, obstacles := r.judgeStep(v)
	r.note(obstacles...)
	switch {
	case r.Send && len(obstacles) > 0:
		r.Outcome = Refused
		return false, nil
	case !r.Send && (button == nil || !button.LeadsOn()):
		r.Outcome = Filled
		return false, nil
	case r.Send:
		r.Outcome = Unknown
	}
	a, err := r.press(v, button, false)
	switch {
	case err != nil:
		return false, err
	case r.Steps < maxSteps && r.nextStep(a) != nil:
		return r.advance(a)
	case !r.Send:
		r.Outcome, r.Stopped = Filled, r.stop(a, button)
		return false, nil
	}
	return false, r.finish(a)
}

// current returns the fields that no earlier step has taken.
func (r *run) current() []*Field {
	return slices.DeleteFunc(slices.Clone(r.Fields), func(f *Field) bool { return f.finished })
}

// actions returns those whose elements are looked for.
func (r *run) actions() (all []*form.Action) {
	for _, f := range r.current() {
		all = append(all, f.action)
	}
	if r.button != nil && r.Steps == 1 {
		all = append(all, r.button)
	}
	return all
}

// telltales returns the values that no request would hold by chance. A postal
// code is not one: looking up its address is no submission.
func (r *run) telltales() (t telltales) {
	const shortest, longestPostalCode = 6, 9
	for _, f := range r.Fields {
		line, _, _ := strings.Cut(f.text(), "\n")
		digits := len(vocab.Digits(line))
		worded := digits < len(vocab.Bare(line)) && (len(line) >= shortest+2 || (len(line) >= shortest && vocab.Japanese(line)))
		if (!worded && digits <= longestPostalCode) || strings.Contains(r.URL, line) {
			continue
		}
		if t.values = append(t.values, line); r.carriesMessage(f) {
			t.message = line
		}
	}
	return t
}

func (r *run) picture(name string) error {
	path, err := r.screenshot(name)
	if err == nil {
		r.Screenshots = append(r.Screenshots, path)
	}
	return err
}

// note adds obstacles, each once.
func (r *run) note(obstacles ...string) {
	for _, text := range obstacles {
		if !slices.Contains(r.Obstacles, text) {
			r.Obstacles = append(r.Obstacles, text)
		}
	}
}

func (r *run) problems() []string {
	found := slices.Clone(r.faults)
	for _, f := range r.current() {
		if f.Problem != "" {
			found = append(found, fmt.Sprintf("#%d %q: %s", f.Index, f.Label, f.Problem))
		}
	}
	return found
}

// warn names what was given and found no place.
func (r *run) warn() {
	if r.Later == nil || r.Stopped != "" || (r.Outcome != Sent && r.Outcome != Filled) {
		return
	}
	if r.Later.Message != "" && !slices.ContainsFunc(r.Fields, r.carriesMessage) {
		r.Warnings = append(r.Warnings, "the form showed no box for the message, so the message is not in it")
	}
	for _, answer := range r.Later.Answers {
		if !answer.Used {
			r.Warnings = append(r.Warnings, fmt.Sprintf("no question fits the answer to %q", answer))
		}
	}
}

// finish confirms, if the page asks for that, and tells the outcome.
func (r *run) finish(a *aftermath) (err error) {
	if next := a.confirmButton(); next != nil {
		if ok, err := r.review(a); !ok {
			return err
		}
		// A button that seemed to lead to another step was the last before this page.
		if text := r.messageObstacle(r.form(a.before), next); text != "" {
			r.Outcome, r.Obstacles = Refused, []string{text}
			return nil
		}
		if name := a.Captcha(next.Context.Form); name != "" {
			r.Outcome, r.Obstacles = Refused, []string{fmt.Sprintf("the confirmation page has a CAPTCHA (%s); send the form yourself", name)}
			return nil
		}
		if a, err = r.press(a.view, next, true); err != nil {
			return err
		}
	}
	r.URL = a.url
	r.Outcome, r.Messages, r.Obstacles = a.judge()
	return r.picture("result.png")
}

// review reports whether a confirmation page shows the values that were entered.
func (r *run) review(a *aftermath) (ok bool, _ error) {
	r.Confirmed, r.URL = true, a.url
	if err := r.picture("confirm.png"); err != nil {
		return false, err
	}
	if found := a.mismatches(); len(found) > 0 {
		r.Outcome, r.Obstacles = Mismatch, found
		return false, nil
	}
	return true, nil
}
