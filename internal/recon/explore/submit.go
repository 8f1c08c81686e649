package explore

import (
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
		return &submission{Values: sample.Values{Stamp: own.Stamp, Password: password, Now: now}, owner: own}
	}
	x.stamp = max(x.stamp+1, now.Unix())
	x.Stamps = append(x.Stamps, strconv.FormatInt(x.stamp, 10))
	return &submission{Values: sample.Values{Stamp: x.Stamps[len(x.Stamps)-1], Password: password, Now: now}}
}

// submit sends a form, and those that it leads on to. opened says that a creating button brought it up.
func (x *explorer) submit(p *Page, s *pilot.Scene, f *operate.Form, opened bool) error {
	sub := x.newSubmission(f)
	first, start := p, s
	for step := 0; ; step++ {
		at := x.setting(s, f, opened)
		if at.Continues = step > 0; !x.allowed(p, f, at) {
			return nil
		}
		trigger := "Submit " + x.formID(p, f, "")
		// A form that is half way through goes on, even at the cost of its replay.
		if x.Actions >= x.MaxActions || step == maxSteps || (step == 0 && !x.affords(1, actionsIn(s.Trail)+1)) {
			x.omit(&x.Unreached, p, trigger, fmt.Sprintf("the limit of %d actions, or %d steps of one form, was reached", x.MaxActions, maxSteps))
			return nil
		}
		x.Actions++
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
			sub.made.Stamp = sub.Stamp
		} else if creates && after.Accepted() {
			sub.made.Evidence, sub.made.Via = appmap.Sent, trigger+" on "+p.ID
			x.noteSent(sub.made, after.Writes)
		}
		if !taken || err != nil {
			return err
		}
		to := p
		if wasSent(s, after) || shownAnew(after) {
			if to, err = x.arrive(p, intent.Button(f), s, after, trigger, appmap.ByForm); to == nil || err != nil {
				return err
			}
		}
		if intent.Searches(f) {
			x.Searches = append(x.Searches, Search{p, x.withoutFailures(after.Trail)})
			return nil
		}
		next := newForm(s, after)
		if next == nil || !intent.LeadsOn(intent.Button(f), after.Screen) || x.owner(next) != nil && route.IsDynamic(x.Routes.Pattern(after.Address)) {
			return x.conclude(sub, first, to, start, after, trigger)
		}
		x.reveal(to, after, trigger)
		x.formID(to, next, trigger)
		p, s, f, opened = to, after, next, true
	}
}

// send fills in a form and sends it, once more if the app finds fault. It lists a failure itself.
func (x *explorer) send(p *Page, before *pilot.Scene, f *operate.Form, sub *submission, trigger string) (after *pilot.Scene, taken bool, err error) {
	phase := pilot.Writing
	sub.Complaints, sub.faulted = nil, false
	for try := 1; ; try++ {
		var entries []pilot.Entry
		switch {
		case intent.Searches(f):
			if entries = sub.Query(f); f.Method != http.MethodPost {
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
		if wasSent(before, after) {
			x.Notef("%s on %s", trigger, p.ID)
		}
		if stopped, err := x.stopped(p, "form "+strings.TrimPrefix(trigger, "Submit "), before, after); stopped || err != nil {
			return after, false, err
		}
		complaints, again := sub.review(before, after, f, entries)
		sub.faulted = len(complaints) > 0
		// A wizard may show its next step, and an app with no server its new record, without a request.
		stepped := again == nil && newForm(before, after) != nil && intent.LeadsOn(intent.Button(f), after.Screen)
		worked := wasSent(before, after) || (!intent.Searches(f) && (stepped || shownAnew(after)))
		x.rejected[after] = complaints != nil
		switch {
		case complaints == nil && worked:
			return after, true, nil
		case complaints == nil:
			x.omit(&x.Unreached, p, trigger, "it was not sent: no request or navigation followed")
		case len(complaints) == 0:
			x.omit(&x.Unreached, p, trigger, "the form came back with no message")
		case try == 2:
			x.omit(&x.Unreached, p, trigger, "rejected twice"+pilot.Quote(complaints))
		default:
			if again == nil {
				// The error has a page of its own.
				if before, err = x.retrace(before); err != nil {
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

// wasSent reports whether a request or a navigation shows that a form was sent.
func wasSent(before, after *pilot.Scene) bool {
	return len(after.Writes)+len(after.Carriers) > 0 || after.Document.Count > 0 || key(after.Address) != key(before.Address)
}

// shownAnew reports whether the press of the button, and not the typing, put a typed text on the page.
func shownAnew(after *pilot.Scene) bool {
	return after.Filled != nil && slices.ContainsFunc(after.Trail, func(m pilot.Move) bool {
		return m.Verb == pilot.Type && strings.Contains(m.Value, sample.Term) && strings.Count(after.Text, m.Value) > strings.Count(after.Filled.Text, m.Value)
	})
}

// remember keeps the value that a list is most likely to show.
func (sub *submission) remember(entries []pilot.Entry) {
	score := func(e pilot.Entry) int {
		_, hasTail := appmap.FindTail(e.Value, sub.Stamp)
		marked := hasTail || strings.Contains(strings.ToLower(e.Value), "recon")
		switch {
		case (!e.Field.TakesText() && e.Field.Type != "file") || e.Field.Type == "password" || !marked:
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
