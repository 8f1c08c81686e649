package live

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
)

// Outcome is how a run ended.
type Outcome string

// The outcomes.
const (
	Filled     Outcome = "filled"            // every value was read back, and nothing was sent
	NotFilled  Outcome = "not_filled"        // a value could not be entered
	Refused    Outcome = "refused"           // --send was given, and a rule forbids it
	Mismatch   Outcome = "confirm_mismatch"  // the confirmation page shows other values
	Validation Outcome = "validation_errors" // the form did not accept the entries
	Sent       Outcome = "sent"              // the page gave its thanks
	Unknown    Outcome = "unknown"
)

// Report says what a run did.
type Report struct {
	Outcome Outcome  `json:"outcome"`
	Sent    bool     `json:"sent"`
	URL     string   `json:"url"`
	Fields  []*Field `json:"fields"`
	// Obstacles are the reasons for which the form was not, or would not be, sent.
	Obstacles []string `json:"obstacles"`
	// Messages are the page's own words that the outcome rests on.
	Messages    []string  `json:"messages"`
	Confirmed   bool      `json:"confirmation_page"`
	Submissions []Request `json:"submissions"`
	Screenshots []string  `json:"screenshots"`
}

// Job is a plan that can be carried out.
type Job struct {
	Send, NotSales bool

	fields []*Field
	button *form.Action
	xpaths []string
}

// NewJob takes the actions of a plan.
func NewJob(plan []*form.Element, send, notSales bool) (*Job, error) {
	j := &Job{Send: send, NotSales: notSales}
	for _, item := range plan {
		switch a := item.Action; {
		case a == nil:
			continue
		case a.Control != form.Send:
			j.fields = append(j.fields, &Field{Index: item.Index, Control: a.Control, Label: form.Shorten(item.Title(), 60), action: a})
		case j.button != nil:
			return nil, errors.New("the plan has more than one send action")
		default:
			j.button = a
		}
		j.xpaths = append(j.xpaths, item.Action.XPath...)
	}
	switch {
	case len(j.fields) == 0:
		return nil, errors.New("the plan has no fill or click action")
	case send && j.button == nil:
		return nil, errors.New("the plan has no send action")
	}
	return j, nil
}

// telltales returns the values that no request would hold by chance. A postal
// code is not one: looking up its address is no submission.
func (j *Job) telltales(pageURL string) (values []string) {
	for _, f := range j.fields {
		if f.action.Fill == nil {
			continue
		}
		line, _, _ := strings.Cut(*f.action.Fill, "\n")
		if len(line) >= 8 && len(vocab.Digits(line)) < len(vocab.Bare(line)) && !strings.Contains(pageURL, line) {
			values = append(values, line)
		}
	}
	return values
}

// Run fills the form, and sends it if the job says so and nothing forbids it.
// With an error, the report still says what was submitted.
func (s *Session) Run(j *Job) (*Report, error) {
	r := &Report{Outcome: NotFilled, Fields: j.fields, URL: s.tab.Document().URL}
	s.latch.shut(j.telltales(r.URL))
	v, err := s.fill(j.fields, j.xpaths)
	if err == nil {
		err = s.picture(r, "filled.png")
	}
	if err != nil {
		return r, err
	}
	for _, f := range j.fields {
		if f.Problem != "" {
			r.Obstacles = append(r.Obstacles, fmt.Sprintf("#%d %q: %s", f.Index, f.Label, f.Problem))
		}
	}
	if len(r.Obstacles) > 0 {
		return r, nil
	}
	switch r.Obstacles = j.obstacles(v); {
	case !j.Send:
		r.Outcome = Filled
	case len(r.Obstacles) > 0:
		r.Outcome = Refused
	default:
		r.Outcome = Unknown
		err = s.send(j, v, r)
		r.Submissions, _ = s.latch.result()
		r.Sent = r.Outcome == Sent
	}
	return r, err
}

func (s *Session) picture(r *Report, name string) error {
	path, err := s.screenshot(name)
	if err == nil {
		r.Screenshots = append(r.Screenshots, path)
	}
	return err
}

// obstacles returns what forbids sending the form as it stands.
func (j *Job) obstacles(v *view) (found []string) {
	if j.button == nil {
		return []string{"the plan has no send action"}
	}
	button, _ := v.find(j.button)
	if button == nil {
		return []string{"no XPath of the send action matches exactly one button"}
	}
	if fault := j.button.Fault(button); fault != "" {
		return []string{fmt.Sprintf("%s: %s", button, fault)}
	}
	members := form.Containing(v.Elements, button)
	if !slices.ContainsFunc(j.fields, func(f *Field) bool { return slices.Contains(members, f.element) }) {
		found = append(found, fmt.Sprintf("%s sends another form than the one that was filled", button))
	}
	for _, q := range form.Questions(members) {
		if q.Required() && !slices.ContainsFunc(q, v.answered) {
			found = append(found, fmt.Sprintf("a required field is empty: %s", q))
		}
	}
	if name := v.Captcha(button.Context.Form); name != "" {
		found = append(found, fmt.Sprintf("the page has a CAPTCHA (%s); send the form yourself", name))
	}
	if ban := v.SalesBan(); ban != "" && !j.NotSales {
		found = append(found, fmt.Sprintf("the page forbids sales messages: %q; pass --not-sales only if yours is none", ban))
	}
	return found
}

func (v *view) answered(e *form.Element) bool {
	state := v.state[e]
	switch {
	case e.IsChoice():
		return state.Checked
	case e.Tag == "select":
		return e.Offers(state.Value)
	}
	return strings.TrimSpace(state.Value) != ""
}

// press clicks a send button with the latch open, and returns what followed.
func (s *Session) press(v *view, button *form.Element, xpath string, j *Job, confirming bool) (*aftermath, error) {
	action := ""
	if base, err := url.Parse(v.url); err == nil {
		if target, err := base.Parse(v.actions[button]); err == nil {
			action = target.Path
		}
	}
	earlier, _ := s.latch.result()
	s.tab.Dialogs()
	s.latch.release(action, confirming)
	defer s.latch.close()
	if err := s.click(xpath); err != nil {
		return nil, err
	}
	a := &aftermath{before: v, early: !confirming && vocab.Buttons.Has(button.Caption(), "confirm") && !vocab.Buttons.Has(button.Caption(), "send")}
	var dialogs []string
	// A page is also still just before its request starts, and just before the answer replaces it.
	for try := 1; ; try++ {
		if err := s.tab.Settle(); err != nil {
			return nil, err
		}
		after, err := s.look(j.xpaths...)
		if err == nil {
			passed, held := s.latch.result()
			dialogs = append(dialogs, slices.DeleteFunc(s.tab.Dialogs(), s.latch.asked)...)
			a.view, a.passed, a.held, a.said = after, passed[len(earlier):], held, slices.Concat(dialogs, after.since(v))
			if outcome, _, _ := a.judge(j); outcome != Unknown || !confirming && a.confirmButton(j) != nil {
				return a, nil
			}
		}
		if try == looks {
			return a, err
		}
		time.Sleep(betweenLooks)
	}
}

// How long a page that says nothing of the outcome is watched.
const (
	looks        = 8
	betweenLooks = 300 * time.Millisecond
)

func (s *Session) send(j *Job, filled *view, r *Report) error {
	button, xpath := filled.find(j.button)
	a, err := s.press(filled, button, xpath, j, false)
	if err != nil {
		return err
	}
	if next := a.confirmButton(j); next != nil {
		r.Confirmed, r.URL = true, a.url
		if err := s.picture(r, "confirm.png"); err != nil {
			return err
		}
		if r.Obstacles = a.mismatches(j.fields); len(r.Obstacles) > 0 {
			r.Outcome = Mismatch
			return nil
		}
		if name := a.Captcha(next.Context.Form); name != "" {
			r.Outcome, r.Obstacles = Refused, []string{fmt.Sprintf("the confirmation page has a CAPTCHA (%s); send the form yourself", name)}
			return nil
		}
		if a, err = s.press(a.view, next, next.Context.Locators[0], j, true); err != nil {
			return err
		}
	}
	r.URL = a.url
	r.Outcome, r.Messages, r.Obstacles = a.judge(j)
	return s.picture(r, "result.png")
}
