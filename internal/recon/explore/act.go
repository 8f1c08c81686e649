package explore

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/intent"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/pilot"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/safemode"
	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
	"github.com/extract-system-blueprint/esb/internal/recon/route"
	"github.com/extract-system-blueprint/esb/internal/recon/sample"
)

// maxWaits is the longest chain of resources that is made in the right order.
const maxWaits = 3

// act carries out the planned actions, and follows the links that they bring to light.
func (x *explorer) act() error {
	if len(x.tasks) > 0 {
		x.Gate.GoLive()
	}
	for t := x.nextTask(); t != nil; t = x.nextTask() {
		err := x.perform(t)
		if refusal, ok := errors.AsType[*pilot.Refusal](err); ok {
			x.omit(&x.Skipped, t.page, x.nameTask(t), refusal.Reason)
		} else if err != nil {
			reason, err := x.setback(err)
			if err != nil {
				return err
			}
			x.omit(&x.Unreached, t.page, x.nameTask(t), reason)
		}
		if err := x.walk(); err != nil {
			return err
		}
	}
	left := map[*Page][]string{}
	for _, t := range x.tasks {
		left[t.page] = append(left[t.page], x.nameTask(t))
	}
	for _, p := range x.Pages {
		if left[p] != nil {
			x.omit(&x.Unreached, p, strings.Join(left[p], ", "), x.limitReached())
		}
	}
	return nil
}

// nextTask takes the most urgent task that the limit has room for, or returns nil.
func (x *explorer) nextTask() *task {
	slices.SortStableFunc(x.tasks, compareTasks)
	i := slices.IndexFunc(x.tasks, x.affordsTask)
	if i < 0 {
		return nil
	}
	t := x.tasks[i]
	x.tasks = slices.Delete(x.tasks, i, i+1)
	return t
}

// open shows the page of a task, which is the run's own if the task creates below a record.
func (x *explorer) open(t *task) (*pilot.Scene, error) {
	own := x.ownPlace(t.url)
	if own == nil || key(own) == key(t.url) || t.rank == revision || t.rank > otherForm {
		return x.Open(t.url)
	}
	s, err := x.Open(own)
	if err != nil {
		return nil, err
	}
	if fault := s.Fault(); fault != "" {
		return nil, fmt.Errorf("it was kept to the run's own %s: %s", x.show(own), fault)
	}
	if t.form != nil {
		i := slices.IndexFunc(s.Forms, func(f operate.Form) bool { return !f.Hidden && resembles(&f, t.form) })
		if i < 0 {
			return nil, fmt.Errorf("it was kept to the run's own %s, which has no such form", x.show(own))
		}
		t.form = &s.Forms[i]
	}
	p, err := x.mapped(s, t.page, "Open "+t.page.ID, appmap.ByLink)
	if err == nil {
		t.url, t.page = own, p
	}
	return s, err
}

// resembles reports whether two forms do the same to different records, whose pickers may differ.
func resembles(f, g *operate.Form) bool {
	typed := func(f *operate.Form) string {
		fields := slices.DeleteFunc(f.Editable(), func(c operate.Control) bool { return !c.TakesText() || c.Picks() })
		return f.Method + cmp.Or(intent.Button(f), &operate.Control{}).Name + pilot.FieldKeys(&operate.Form{Fields: fields})
	}
	return typed(f) == typed(g)
}

func (x *explorer) perform(t *task) error {
	s, err := x.open(t)
	if walled, err := x.turnedAway(lead{url: t.url, from: t.page}, s, err); walled || err != nil {
		return err
	}
	if t.form != nil {
		f := cmp.Or(pilot.SameForm(s.Screen, t.form), grownForm(s.Screen, t.form))
		if f == nil {
			return errors.New("the form was gone when the page was opened again")
		}
		if t.rank == revision && x.owner(f) == nil {
			return nil // it had only kept what was typed
		}
		if sample.Lacks(f) && t.waits < maxWaits && slices.ContainsFunc(x.tasks, func(other *task) bool { return other.rank <= dependentCreation }) {
			t.rank = max(t.rank, dependentCreation)
			t.waits++
			x.tasks = append(x.tasks, t)
			return nil
		}
		t.page.formIDs[formKey(f)] = x.formID(t.page, t.form, "")
		return x.submit(t.page, s, f, false)
	}
	c := sameControl(s.Screen, t.control)
	if c == nil {
		return operate.ErrGone
	}
	return x.click(t, s, c)
}

// grownForm finds f with more fields than it had, as when a list to choose from shows once it has entries. It may return nil.
func grownForm(s *operate.Screen, f *operate.Form) *operate.Form {
	for i := range s.Forms {
		g := &s.Forms[i]
		keys := strings.Split(pilot.FieldKeys(g), "\n")
		lacksField := len(pilot.Fresh(strings.Split(pilot.FieldKeys(f), "\n"), keys)) > 0
		if !g.Hidden && !g.Loose && g.Selector == f.Selector && safemode.SameTarget(f, g) && !lacksField {
			return g
		}
	}
	return nil
}

// newForm returns the first form that a step brought up, or nil.
func newForm(before, after *pilot.Scene) *operate.Form {
	for i := range after.Forms {
		if f := &after.Forms[i]; !f.Hidden && !intent.Searches(f) && pilot.SameForm(before.Screen, f) == nil && (len(f.Editable()) > 0 || intent.Button(f) != nil) {
			return f
		}
	}
	return nil
}

func (x *explorer) click(t *task, before *pilot.Scene, c *operate.Control) error {
	trigger, p := x.nameTask(t), pilot.Looking
	// On the page of another's record, "Add" changes that record.
	pattern := x.Routes.Pattern(before.Address)
	if intent.Creates(c) && safemode.Place(pattern, c.Name) == "" && (route.Locate(pattern).Role != route.View || x.isOwn(before.Address)) {
		p = pilot.Adding
	}
	x.Actions++
	after, err := x.Step(p, "", func() error { return x.Press(c) })
	if err != nil {
		return err
	}
	x.Notef("%s on %s", trigger, t.page.ID)
	var made *Record
	if p == pilot.Adding && after.Accepted() && len(objections(before, after)) == 0 {
		made = x.newRecord(t.page, before, after, trigger, "")
		x.walked(made, route.Create, after)
	}
	if stopped, err := x.stopped(t.page, describe("button", c), before, after); stopped || err != nil {
		return err
	}
	if key(after.Address) != key(before.Address) {
		to, err := x.arrive(t.page, c, before, after, trigger, appmap.ByButton)
		if made != nil && to != nil {
			x.credit(made, len(x.Transitions)-1)
			x.place(made, after.Address)
		}
		return err
	}
	x.follow(t.page, after.Screen)
	f := newForm(before, after)
	if f == nil && len(after.Dialogs) <= len(before.Dialogs) && made == nil {
		return nil
	}
	x.reveal(t.page, after, trigger)
	x.transition(t.page, t.page, before, after, trigger, appmap.ByButton)
	if made != nil {
		x.credit(made, len(x.Transitions)-1)
	}
	if f == nil {
		return nil
	}
	id := x.formID(t.page, f, trigger)
	x.note(fmt.Sprintf("On %s, %s shows only after %s, with no change of URL.", t.page.Path, id, trigger))
	return x.submit(t.page, after, f, intent.Creates(c))
}

// stopped reports whether safe mode, or the app, kept an action from having its effect.
func (x *explorer) stopped(p *Page, what string, before, after *pilot.Scene) (bool, error) {
	if x.session.LoggedIn() && (after.Unauthorized || x.session.IsWall(before.Address, after, nil)) {
		if err := x.requireSession("after " + what + " on " + p.ID); err != nil {
			return true, err
		}
		x.omit(&x.Unreached, p, what, "it asks for a login although the session holds")
		return true, nil
	}
	if after.Accepted() || key(after.Address) != key(before.Address) {
		x.noteHeld(p, after)
		return false, nil
	}
	// What the page sends on every load is not this action's doing.
	held := slices.DeleteFunc(slices.Clone(after.Held), func(c pilot.Call) bool {
		return slices.ContainsFunc(before.Held, func(old pilot.Call) bool { return old.Method == c.Method && old.URL.Path == c.URL.Path })
	})
	for _, c := range held {
		x.omit(&x.Skipped, p, what, "its request "+c.Method+" "+x.show(c.URL)+" was held back: "+c.Reason)
	}
	reason := ""
	for _, d := range after.Dialogs {
		if f := newForm(before, after); (f == nil || len(f.Editable()) == 0) && !sameDialog(before, d) {
			reason = cmp.Or(reason, safemode.Dialog(d))
		}
	}
	if after.Declined != "" {
		reason = `it asked "` + after.Declined + `", which was declined`
	}
	if reason != "" {
		x.omit(&x.Skipped, p, what, reason)
	} else if refusal := after.Document.Refusal; refusal != nil && len(after.Held) == 0 {
		return true, refusal
	}
	return reason != "" || len(held) > 0, nil
}

// sameDialog reports whether d was open already, though its text may have changed.
func sameDialog(before *pilot.Scene, d operate.Dialog) bool {
	return slices.ContainsFunc(before.Dialogs, func(old operate.Dialog) bool { return old.Selector == d.Selector })
}

// arrive maps the page that an action led to, unless one like it is mapped. It returns nil for an error page.
func (x *explorer) arrive(from *Page, by *operate.Control, before, after *pilot.Scene, trigger, action string) (*Page, error) {
	if fault := after.Fault(); fault != "" {
		x.omit(&x.Unreached, from, trigger, x.show(after.Address)+": "+fault)
		return nil, nil
	}
	if by != nil && from.find(by) != nil && key(after.Address) != key(before.Address) {
		from.find(by).Destination = x.show(after.Address)
	}
	to, err := x.pageFor(after, from, trigger, action)
	if err == nil {
		x.transition(from, to, before, after, trigger, action)
	}
	return to, err
}

// pageFor is mapped, and also plans what can be done on the scene.
func (x *explorer) pageFor(s *pilot.Scene, from *Page, trigger, action string) (*Page, error) {
	p, err := x.mapped(s, from, trigger, action)
	if err == nil {
		x.plan(p, s)
	}
	return p, err
}

// mapped returns the page that stands for a scene, mapping it if its pattern has room.
func (x *explorer) mapped(s *pilot.Scene, from *Page, trigger, action string) (p *Page, err error) {
	x.learn(s.Address, via(trigger))
	if x.pages[key(s.Address)] == nil {
		x.inSettings[key(s.Address)] = x.inSettings[key(from.Address)]
	}
	samples := x.samples[x.Routes.Pattern(s.Address)]
	if p = x.pages[key(s.Address)]; p == nil && len(samples) > 0 && (len(samples) >= perPattern || x.Routes.IsVariant(s.Address)) {
		p = samples[0]
	}
	if p == nil {
		p, err = x.add(s, from, action)
	} else {
		x.follow(p, s.Screen)
	}
	return p, err
}

func (x *explorer) transition(from, to *Page, before, after *pilot.Scene, trigger, action string) {
	x.Transitions = append(x.Transitions, appmap.Transition{From: from.ID, FromPath: x.show(before.Address), Trigger: trigger, Action: action, To: to.ID, ToPath: x.show(after.Address)})
}

// via turns "Submit F-002" into "F-002 submit".
func via(trigger string) string {
	verb, id, _ := strings.Cut(trigger, " ")
	return id + " " + strings.ToLower(verb)
}
