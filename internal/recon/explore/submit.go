package explore

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/intent"
	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
	"github.com/extract-system-blueprint/esb/internal/recon/route"
	"github.com/extract-system-blueprint/esb/internal/recon/safemode"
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
func (x *explorer) submit(p *Page, s *scene, f *operate.Form, opened bool) error {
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
		if f.Loose && taken && len(after.writes) > 0 {
			w := after.writes[0]
			x.note(fmt.Sprintf("%s has no form element: a script sends it as %s %s.", x.formID(p, f, ""), w.method, x.family(w.url)))
		}
		// Whatever else happens, a record that may exist is listed.
		creates := sub.owner == nil && !intent.Searches(f) && (after.accepted() && !after.complains || taken && sub.shownOn(after))
		if creates && sub.made == nil {
			sub.made = x.newRecord(first, start, after, trigger, sub.typed)
			sub.made.stamp = sub.Stamp
		} else if creates && after.accepted() {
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
		if next == nil || !intent.LeadsOn(intent.Button(f), after.Screen) || x.owner(next) != nil && route.IsDynamic(x.Routes.Pattern(after.url)) {
			return x.conclude(sub, first, to, start, after, trigger)
		}
		x.formID(to, next, trigger)
		p, s, f, opened = to, after, next, true
	}
	return nil
}

// send fills in a form and sends it, once more if the app finds fault. It lists a failure itself.
func (x *explorer) send(p *Page, before *scene, f *operate.Form, sub *submission, trigger string) (after *scene, taken bool, err error) {
	phase := writing
	sub.Complaints = nil
	for try := 1; ; try++ {
		var entries []sample.Entry
		switch {
		case intent.Searches(f):
			if entries = sample.Query(f); f.Method != http.MethodPost {
				phase = looking
			}
		case sub.owner != nil:
			entries = sub.Revise(f)
		default:
			entries = sub.Fill(f)
			sub.remember(entries)
		}
		after, err = x.step(phase, sub.Stamp, func() error { return x.enter(f, entries) })
		if err != nil {
			// The request may have left before the step failed.
			return &scene{Screen: before.Screen, url: before.url, exchanges: x.monitor.exchanges()}, false, err
		}
		if stopped, err := x.stopped(p, "form "+strings.TrimPrefix(trigger, "Submit "), before, after); stopped || err != nil {
			return after, false, err
		}
		complaints, again := sub.review(before, after, f, entries)
		after.complains = len(complaints) > 0
		switch changed := key(after.url) != key(before.url) || after.Text != before.Text || after.accepted(); {
		case complaints == nil && changed:
			return after, true, nil
		case complaints == nil:
			x.omit(&x.Unreached, p, trigger, "nothing changed")
		case len(complaints) == 0:
			x.omit(&x.Unreached, p, trigger, "the form came back with no message")
		case try == 2:
			x.omit(&x.Unreached, p, trigger, "rejected twice"+quote(complaints))
		default:
			if again == nil {
				// The error has a page of its own.
				if before, err = x.open(before.url); err != nil {
					return nil, false, err
				}
				again = sameForm(before.Screen, f)
			}
			if again != nil && sub.owner == nil {
				sub.Complaints, f = complaints, again
				continue
			}
			x.omit(&x.Unreached, p, trigger, "rejected"+quote(complaints))
		}
		return after, false, nil
	}
}

// remember keeps the value that a list is most likely to show.
func (sub *submission) remember(entries []sample.Entry) {
	score := func(e sample.Entry) int {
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
	if best := slices.MaxFunc(entries, func(a, b sample.Entry) int { return score(a) - score(b) }); score(best) > 0 && (score(best) == 2 || sub.typed == "") {
		sub.typed = best.Value
	}
}

func (sub *submission) shownOn(s *scene) bool { return mentions(s.Text, sub.Stamp, sub.typed) }

func mentions(text, stamp, typed string) bool {
	return stamp != "" && strings.Contains(text, stamp) || typed != "" && strings.Contains(text, typed)
}

// review returns the app's complaints about a submission: nil if it was taken,
// and empty if the form came back unexplained. again is the form, if it is still there.
func (sub *submission) review(before, after *scene, f *operate.Form, entries []sample.Entry) (complaints []string, again *operate.Form) {
	again = sameForm(after.Screen, f)
	messages := slices.Concat(after.alerts, fresh(after.Problems, before.Problems))
	praised := slices.ContainsFunc(messages, intent.Succeeded)
	messages = slices.DeleteFunc(messages, intent.Succeeded)
	if status := after.refusedWith(); status != 0 {
		if len(messages) == 0 && again == nil && len(after.Text) < 300 {
			messages = []string{after.Text}
		}
		return append(messages, fmt.Sprintf("%d %s", status, http.StatusText(status))), again
	}
	pattern := func(s *scene) string { return digits.ReplaceAllString(s.url.Path+"#"+s.url.Fragment, "0") }
	redirected := pattern(after) != pattern(before) && after.document.Method != http.MethodPost
	failing := slices.ContainsFunc(messages, intent.Failed)
	switch {
	case intent.Searches(f), praised && !failing, slices.ContainsFunc(after.writes, func(c call) bool { return c.status == http.StatusCreated }):
		return nil, again
	case again == nil || redirected:
		// Red text on the next page is no verdict, and a second try would make a second record.
		if failing && !sub.shownOn(after) && (after.document.Method == http.MethodPost || !after.accepted()) {
			return messages, again
		}
		return nil, again
	}
	// Only what was typed into a field is missing from the page's text, so a list that shows it is proof.
	listed := sub.owner == nil && sub.shownOn(after) && !slices.ContainsFunc(messages, func(m string) bool { return mentions(m, sub.Stamp, sub.typed) })
	kept := slices.ContainsFunc(again.Editable(), func(c operate.Control) bool {
		return c.TakesText() && c.Value != "" && slices.ContainsFunc(entries, func(e sample.Entry) bool { return e.Value == c.Value })
	})
	if listed && (!failing || !kept) || after.accepted() && !kept && !failing {
		return nil, again
	}
	for _, c := range again.Fields {
		if c.Problem != "" && (kept || len(after.writes) == 0) {
			messages = append(messages, cmp.Or(c.Label, c.Key())+": "+c.Problem)
		}
	}
	// An error need not be marked up as one.
	if added := strings.Join(fresh(strings.Fields(after.Text), strings.Fields(before.Text)), " "); len(messages) == 0 && kept && len(added) < 300 && intent.Failed(added) {
		messages = []string{added}
	}
	switch {
	case len(messages) > 0:
		return messages, again
	case kept && sub.owner == nil && after.document.Method == http.MethodPost:
		return []string{}, again
	}
	return nil, again
}

// enter fills in a form and sends it as a user would.
func (x *explorer) enter(f *operate.Form, entries []sample.Entry) error {
	for _, e := range entries {
		// One choice may hide or replace another field.
		if err := x.fill(e); err != nil && !errors.Is(err, operate.ErrGone) {
			return err
		}
	}
	button := intent.Button(f)
	if len(entries) > 0 {
		// Typing may enable the button, or move it by showing a message.
		if err := x.tab.Settle(); err != nil {
			return err
		}
		now, err := x.read()
		if err != nil {
			return err
		}
		if again := sameForm(now, f); again != nil {
			f, button = again, intent.Button(again)
		} else if button != nil && !slices.ContainsFunc(now.Controls, func(c operate.Control) bool { return c.Selector == button.Selector && c.Name == button.Name }) {
			return errors.New("the form changed while it was filled in")
		}
	}
	if button == nil {
		return cmp.Or(operate.Submit(x.tab, f), x.tab.Settle())
	}
	if reason := safemode.Label(button.Name); reason != "" {
		return errors.New("its button was not pressed: " + reason)
	}
	return x.press(button)
}

func (x *explorer) fill(e sample.Entry) error {
	if e.Field.Type != "picker" && (e.Field.Role != "combobox" || e.Field.Tag != "input") {
		return operate.Fill(x.tab, &e.Field, e.Value)
	}
	if err := x.press(&e.Field); err != nil {
		return err
	}
	open, err := x.read()
	if err != nil {
		return err
	}
	for _, choice := range open.Choices {
		if !choice.Disabled && sample.Offered(choice.Name, choice.Name) {
			return x.press(&choice)
		}
	}
	if e.Field.Type != "picker" {
		return operate.Fill(x.tab, &e.Field, e.Value)
	}
	if len(open.Choices) == 0 {
		return nil // Escape would close the dialog around it
	}
	return x.tab.Press(browser.Escape)
}
