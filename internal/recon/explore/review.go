package explore

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/intent"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/pilot"
)

// review returns the app's complaints about a submission: nil if it was taken,
// and empty if the form came back unexplained. again is the form, if it is still there.
func (sub *submission) review(before, after *pilot.Scene, f *operate.Form, entries []pilot.Entry) (complaints []string, again *operate.Form) {
	again = pilot.SameForm(after.Screen, f)
	messages := after.Messages(before)
	praised := slices.ContainsFunc(messages, intent.Succeeded)
	messages = slices.DeleteFunc(messages, intent.Succeeded)
	if status := after.RefusedWith(); status != 0 {
		if len(messages) == 0 && again == nil && len(after.Text) < 300 {
			messages = []string{after.Text}
		}
		return append(messages, fmt.Sprintf("%d %s", status, http.StatusText(status))), again
	}
	pattern := func(s *pilot.Scene) string {
		return digits.ReplaceAllString(s.Address.Path+"#"+s.Address.Fragment, "0")
	}
	redirected := pattern(after) != pattern(before) && after.Document.Method != http.MethodPost
	failing := slices.ContainsFunc(messages, intent.Failed)
	switch {
	case intent.Searches(f) && wasSent(before, after), praised && !failing, slices.ContainsFunc(after.Writes, func(c pilot.Call) bool { return c.Status == http.StatusCreated }):
		return nil, again
	case sub.turnedDown(before, after):
		return objections(before, after), again
	case again == nil || redirected:
		// Red text on the next page is no verdict, and a second try would make a second record.
		if failing && !sub.shownOn(after) && (after.Document.Method == http.MethodPost || !after.Accepted()) {
			return messages, again
		}
		return nil, again
	}
	// Only what was typed into a field is missing from the page's text, so a list that shows it is proof.
	listed := sub.owner == nil && sub.shownOn(after) && !slices.ContainsFunc(messages, func(m string) bool { return mentions(m, sub.Stamp, sub.typed) })
	kept := slices.ContainsFunc(again.Editable(), func(c operate.Control) bool {
		return c.TakesText() && c.Value != "" && slices.ContainsFunc(entries, func(e pilot.Entry) bool { return e.Value == c.Value })
	})
	if listed && (!failing || !kept) || after.Accepted() && !kept && !failing {
		return nil, again
	}
	for _, c := range again.Fields {
		if c.Problem != "" && (kept || len(after.Writes) == 0) {
			messages = append(messages, cmp.Or(c.Label, c.Key())+": "+c.Problem)
		}
	}
	// An error need not be marked up as one.
	if added := strings.Join(pilot.Fresh(strings.Fields(after.Text), strings.Fields(before.Text)), " "); len(messages) == 0 && kept && len(added) < 300 && intent.Failed(added) {
		messages = []string{added}
	}
	switch {
	case len(messages) > 0:
		return messages, again
	case kept && sub.owner == nil && after.Document.Method == http.MethodPost:
		return []string{}, again
	}
	return nil, again
}

// objections returns the errors that a step brought up, which the app has marked up as such.
func objections(before, after *pilot.Scene) []string {
	return slices.DeleteFunc(pilot.Fresh(after.Errors, before.Errors), intent.Succeeded)
}

// turnedDown reports whether the app answered with an error and shows no record,
// whatever its status and wherever it led. The error itself may quote what was typed.
func (sub *submission) turnedDown(before, after *pilot.Scene) bool {
	said, text := objections(before, after), after.Text
	for _, message := range said {
		text = strings.ReplaceAll(text, message, "")
	}
	ids := func(s *pilot.Scene) int { return len(digits.FindAllString(s.Address.Path+"#"+s.Address.Fragment, -1)) }
	return len(said) > 0 && ids(after) <= ids(before) && (sub.owner != nil || !mentions(text, sub.Stamp, sub.typed))
}
