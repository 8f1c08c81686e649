package explore

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/intent"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/pilot"
	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
	"github.com/extract-system-blueprint/esb/internal/recon/route"
	"github.com/extract-system-blueprint/esb/internal/recon/sample"
)

// maxSteps bounds a wizard, or input, confirmation and completion.
const maxSteps = 5

// submission is one form on its way through the app.
type submission struct {
	sample.Values
	// typed is the value by which to find the record.
	typed string
	// owner is the record that the form revises, and made the one that it creates.
	owner, made *Record
	// faulted is set if the app found fault with what was last sent.
	faulted bool
}

func (x *explorer) newSubmission(f *operate.Form) *submission {
	now := time.Now()
	// Nobody is meant to use an account that the run makes, so its password is kept nowhere.
	password := "Rc7!" + rand.Text()[:12] + "x"
	x.Vault.Add(password)
	if own := x.owner(f); own != nil {
		return &submission{Values: sample.Values{Stamp: own.stamp, Password: password, Now: now}, owner: own}
	}
	x.stamp = max(x.stamp+1, now.Unix())
	return &submission{Values: sample.Values{Stamp: strconv.FormatInt(x.stamp, 10), Password: password, Now: now}}
}

// submit sends a form, and those that it leads on to. opened says that a creating button brought it up.
func (x *explorer) submit(p *Page, s *pilot.Scene, f *operate.Form, opened bool) error {
	sub := x.newSubmission(f)
	first, start := p, s
	for step := 0; f != nil && x.allowed(p, f, x.setting(s, f, opened)); step++ {
		trigger := "Submit " + x.formID(p, f, "")
		if x.Actions >= x.MaxActions || step == maxSteps {
			x.omit(&x.Unreached, p, trigger, fmt.Sprintf("the limit of %d actions, or %d steps of one form, was reached", x.MaxActions, maxSteps))
			break
		}
		x.Actions++
		x.Notef("%s on %s", trigger, p.ID)
		after, taken, err := x.send(p, s, f, sub, trigger)
		if after == nil {
			return err
		}
		if f.Loose && taken && len(after.Writes) > 0 {
			w := after.Writes[0]
			x.note(fmt.Sprintf("%s has no form element: a script sends it as %s %s.", x.formID(p, f, ""), w.Method, x.family(w.URL)))
		}
		// Whatever else happens, a record that may exist is listed.
		creates := sub.owner == nil && !intent.Searches(f) && (after.Accepted() && !sub.faulted || taken && sub.shownOn(after))
		if creates && sub.made == nil {
			sub.made = x.newRecord(first, start, after, trigger, sub.typed)
			sub.made.stamp = sub.Stamp
		} else if creates && after.Accepted() {
			sub.made.Evidence, sub.made.Via = appmap.Sent, trigger+" on "+p.ID
		}
		if !taken || err != nil {
			return err
		}
		to, err := x.arrive(p, intent.Button(f), s, after, trigger, appmap.ByForm)
		if to == nil || err != nil {
			return err
		}
		next := newForm(s, after)
		if next == nil || !intent.LeadsOn(intent.Button(f), after.Screen) || x.owner(next) != nil && route.IsDynamic(x.Routes.Pattern(after.Address)) {
			return x.conclude(sub, first, to, start, after, trigger)
		}
		x.formID(to, next, trigger)
		p, s, f, opened = to, after, next, true
	}
	return nil
}

// send fills in a form and sends it, once more if the app finds fault. It lists a failure itself.
func (x *explorer) send(p *Page, before *pilot.Scene, f *operate.Form, sub *submission, trigger string) (after *pilot.Scene, taken bool, err error) {
	phase := pilot.Writing
	sub.Complaints, sub.faulted = nil, false
	for try := 1; ; try++ {
		var entries []pilot.Entry
		switch {
		case intent.Searches(f):
			if entries = sample.Query(f); f.Method != http.MethodPost {
				phase = pilot.Looking
			}
		case sub.owner != nil:
			entries = sub.Revise(f)
		default:
			entries = sub.Fill(f)
			sub.remember(entries)
		}
		after, err = x.Step(phase, sub.Stamp, func() error { return x.Enter(f, entries) })
		if err != nil {
			// The request may have left before the step failed.
			return &pilot.Scene{Screen: before.Screen, Address: before.Address, Exchanges: x.Exchanges()}, false, err
		}
		if stopped, err := x.stopped(p, "form "+strings.TrimPrefix(trigger, "Submit "), before, after); stopped || err != nil {
			return after, false, err
		}
		complaints, again := sub.review(before, after, f, entries)
		sub.faulted = len(complaints) > 0
		switch changed := key(after.Address) != key(before.Address) || after.Text != before.Text || after.Accepted(); {
		case complaints == nil && changed:
			return after, true, nil
		case complaints == nil:
			x.omit(&x.Unreached, p, trigger, "nothing changed")
		case len(complaints) == 0:
			x.omit(&x.Unreached, p, trigger, "the form came back with no message")
		case try == 2:
			x.omit(&x.Unreached, p, trigger, "rejected twice"+pilot.Quote(complaints))
		default:
			if again == nil {
				// The error has a page of its own.
				if before, err = x.Open(before.Address); err != nil {
					return nil, false, err
				}
				again = pilot.SameForm(before.Screen, f)
			}
			if again != nil && sub.owner == nil {
				sub.Complaints, f = complaints, again
				continue
			}
			x.omit(&x.Unreached, p, trigger, "rejected"+pilot.Quote(complaints))
		}
		return after, false, nil
	}
}

// remember keeps the value that a list is most likely to show.
func (sub *submission) remember(entries []pilot.Entry) {
	score := func(e pilot.Entry) int {
		switch {
		case !e.Field.TakesText() || e.Field.Type == "password" || !strings.Contains(strings.ToLower(e.Value), "recon"):
			return 0
		case e.Field.Type == "text" && strings.HasPrefix(e.Value, "recon"):
			return 2
		}
		return 1
	}
	if len(entries) == 0 || sub.typed != "" && sub.Complaints == nil {
		return
	}
	if best := slices.MaxFunc(entries, func(a, b pilot.Entry) int { return score(a) - score(b) }); score(best) > 0 && (score(best) == 2 || sub.typed == "") {
		sub.typed = best.Value
	}
}

func (sub *submission) shownOn(s *pilot.Scene) bool { return mentions(s.Text, sub.Stamp, sub.typed) }

func mentions(text, stamp, typed string) bool {
	return stamp != "" && strings.Contains(text, stamp) || typed != "" && strings.Contains(text, typed)
}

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
	case intent.Searches(f), praised && !failing, slices.ContainsFunc(after.Writes, func(c pilot.Call) bool { return c.Status == http.StatusCreated }):
		return nil, again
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
