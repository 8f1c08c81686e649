package live

import (
	"errors"

	"github.com/extract-system-blueprint/esb/internal/form"
	"github.com/extract-system-blueprint/esb/internal/form/plan"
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
	// Entries are all that the server would get, also what the plan left alone.
	Entries []Entry `json:"entries"`
	// Steps counts the steps of the form that were reached, without a confirmation page.
	Steps int `json:"steps"`
	// Stopped says where a run without --send ended, if the form goes on.
	Stopped string `json:"stopped,omitzero"`
	// Obstacles are the reasons for which the form was not, or would not be, sent.
	Obstacles []string `json:"obstacles"`
	// AnswersNeeded are the lines of an answers file for the questions that still need an answer.
	AnswersNeeded []string `json:"answers_needed,omitzero"`
	// Warnings are what the user should know, though it stops nothing.
	Warnings []string `json:"warnings,omitzero"`
	// Messages are the page's own words that the outcome rests on.
	Messages    []string  `json:"messages"`
	Confirmed   bool      `json:"confirmation_page"`
	Submissions []Request `json:"submissions"`
	Screenshots []string  `json:"screenshots"`
}

// Options say how far a run goes.
type Options struct {
	Send, NotSales bool
	// Later, if set, answers what the plan could not see. It may hold answers alone.
	Later *plan.Inquiry
	// Preview is given the entries of each step once it is filled, before any button is pressed.
	Preview func([]Entry)
}

// Job is a plan that can be carried out.
type Job struct {
	Options

	planned []*Field
	button  *form.Action
}

// NewJob takes the actions of a plan.
func NewJob(items []*form.Element, options Options) (*Job, error) {
	j := &Job{Options: options}
	for _, item := range items {
		switch a := item.Action; {
		case a == nil:
		case a.Control != form.Send:
			j.planned = append(j.planned, newField(item))
		case j.button != nil:
			return nil, errors.New("the plan has more than one send action")
		default:
			j.button = a
		}
	}
	switch {
	case len(j.planned) == 0 && (j.Later == nil || j.button == nil):
		return nil, errors.New("the plan has no fill or click action")
	case j.Send && j.button == nil && j.Later == nil:
		return nil, errors.New("the plan has no send action")
	}
	return j, nil
}
