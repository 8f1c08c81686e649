package explore

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/intent"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/pilot"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/safemode"
	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
	"github.com/extract-system-blueprint/esb/internal/recon/locate"
	"github.com/extract-system-blueprint/esb/internal/recon/sample"
)

// replayAll goes through each workflow once more, as its test will: by the
// test's locators, with a new stamp, and checking what the test asserts.
func (x *explorer) replayAll() error {
	if x.Workflows == nil {
		return nil
	}
	x.Replays = map[string]*appmap.Replay{}
	for _, flow := range x.Workflows(x.Findings) {
		if len(flow.Procedure) == 0 {
			continue
		}
		r := &replay{explorer: x, flow: flow, sub: x.newSubmission(&operate.Form{})}
		result := &appmap.Replay{Status: appmap.Passed}
		switch err := r.run(); {
		case errors.Is(err, errNoActionsLeft):
			result = &appmap.Replay{Status: appmap.NotRun, Reason: x.limitReached()}
		case err != nil:
			reason, err := x.setback(err)
			if err != nil {
				return err
			}
			result = &appmap.Replay{Status: appmap.Failed, Step: r.at + 1, Reason: reason}
		}
		x.Replays[flow.ID] = result
		x.Notef("%s: %s", flow.ID, result.Sentence())
	}
	return nil
}

var errNoActionsLeft = errors.New("no actions are left")

// replay is one workflow being repeated. It uses the records of other workflows as the run made them.
type replay struct {
	*explorer
	flow appmap.Workflow
	// sub holds the new stamp and password, and the record once it is made.
	sub *submission
	// at is the index of the current step, and scene what the tab shows.
	at    int
	scene *pilot.Scene
	// opened says that a button which creates led to the next form, and continues that a form did.
	opened, continues bool
}

func (r *replay) run() error {
	for steps := r.flow.Procedure; r.at < len(steps); r.at++ {
		// The steps that fill in a form are made together with the one that sends it.
		length := 1 + slices.IndexFunc(steps[r.at:], awaitsPage)
		if length == 0 {
			return errors.New("no step sends the form")
		}
		if err := r.take(steps[r.at : r.at+length]); err != nil {
			return err
		}
		if fault := r.scene.Fault(); fault != "" {
			return errors.New(fault)
		}
		r.track()
		if p := r.unmet(steps[r.at], r.scene); p != nil {
			return errors.New("the test expects that " + p.Sentence())
		}
	}
	return nil
}

// unmet returns the first of a step's proofs that a scene does not bear out, or nil.
func (r *replay) unmet(step appmap.Step, s *pilot.Scene) *appmap.Proof {
	for _, p := range step.Proof {
		if p = r.restampProof(p); !holds(p, s) {
			return &p
		}
	}
	return nil
}

// await waits for a step's proofs as Playwright does, unless the app has already said no.
func (r *replay) await(step appmap.Step, s *pilot.Scene) (*pilot.Scene, error) {
	return r.Await(s, func(s *pilot.Scene) bool {
		refused := s.Fault() != "" || s.RefusedWith() != 0 || (r.scene != nil && len(objections(r.scene, s)) > 0)
		return refused || r.unmet(step, s) == nil
	})
}

// do is one step of the pilot's, which ends with a step of the workflow's.
func (r *replay) do(phase pilot.Phase, last appmap.Step, moves func() error) (*pilot.Scene, error) {
	s, err := r.Step(phase, r.sub.Stamp, moves)
	if err != nil {
		return nil, err
	}
	return r.await(last, s)
}

// awaitsPage reports whether the run read the page after this step.
func awaitsPage(s appmap.Step) bool {
	arrives := slices.ContainsFunc(s.Proof, func(p appmap.Proof) bool { return p.Kind == appmap.AtURL })
	return s.Action == appmap.Open || s.Landing != "" || (s.Action == appmap.Click && arrives)
}

// take makes the steps, and leaves at on the last of them or on the one that failed.
func (r *replay) take(steps []appmap.Step) (err error) {
	if steps[0].Action == appmap.Open {
		r.opened, r.continues = false, false
		return r.visit(steps[0])
	}
	c, err := r.find(steps[0], r.scene.Screen)
	switch {
	case err != nil:
		return err
	case len(steps) == 1 && isLink(c):
		r.scene, err = r.do(pilot.Loading, steps[0], func() error { return r.Press(c) })
		return err
	case r.Actions >= r.MaxActions:
		return errNoActionsLeft
	}
	r.Actions++
	if f := formOf(r.scene.Screen, c); f != nil && (len(steps) > 1 || steps[0].Action != appmap.Click || sends(f, c)) {
		return r.send(f, steps)
	}
	return r.click(c, steps[0])
}

func (r *replay) visit(step appmap.Step) error {
	address := step.Value
	if appmap.Under(address, r.flow.Root) {
		if r.sub.made == nil || r.sub.made.Root == "" {
			return errors.New("no earlier step leads to the new record's address")
		}
		address = r.sub.made.Root + address[len(r.flow.Root):]
	}
	u, err := weburl.Resolve(r.Pages[0].Address, r.restamp(address))
	if err != nil {
		return err
	}
	s, err := r.Open(u)
	if err == nil {
		r.scene, err = r.await(step, s)
	}
	return err
}

func (r *replay) click(c *operate.Control, step appmap.Step) error {
	phase, before := pilot.Looking, r.scene
	r.opened, r.continues = intent.Creates(c), false
	if r.opened && step.Stage == "Create" && slices.ContainsFunc(step.Proof, func(p appmap.Proof) bool { return p.Kind == appmap.Answered }) {
		phase = pilot.Adding
	}
	after, err := r.do(phase, step, func() error { return r.Press(c) })
	if sent := r.Exchanges(); phase == pilot.Adding && sent.Accepted() && (err != nil || len(objections(before, after)) == 0) {
		r.record(sent)
	}
	r.scene = after
	return err
}

// send fills in and sends a form, which safe mode judges anew.
func (r *replay) send(f *operate.Form, steps []appmap.Step) error {
	before, first, phase := r.scene, r.at, pilot.Writing
	at := r.setting(before, f, r.opened)
	at.Continues = r.continues
	if reason := safemode.Form(f, at); reason != "" {
		return errors.New("safe mode left the form alone: " + reason)
	}
	if intent.Searches(f) && f.Method != http.MethodPost {
		phase = pilot.Looking
	}
	r.sub.owner, r.opened, r.continues = r.owner(f), true, true
	cues, entries := r.cues(steps)
	after, err := r.do(phase, steps[len(steps)-1], func() error {
		made, err := r.Repeat(f, cues)
		r.at = first + min(made, len(cues)-1)
		return err
	})
	var complaints []string
	if err == nil {
		complaints, _ = r.sub.review(before, after, f, entries)
	}
	// Whatever else happens, a record that may exist is listed.
	sent, creates := r.Exchanges(), steps[0].Stage == "Create" && len(complaints) == 0
	if creates && (sent.Accepted() || (err == nil && r.sub.shownOn(after))) {
		r.record(sent)
	}
	if r.scene = after; len(complaints) > 0 {
		return errors.New("the app rejected the form" + pilot.Quote(complaints))
	}
	return err
}

// cues returns the steps as the pilot takes them, and the texts that they type.
func (r *replay) cues(steps []appmap.Step) (cues []pilot.Cue, typed []pilot.Entry) {
	cues = make([]pilot.Cue, len(steps))
	for i, step := range steps {
		cue := &cues[i]
		if cue.Verb, cue.Value = pilot.Verb(step.Action), r.restamp(step.Value); step.Password {
			cue.Value = r.sub.Password
		}
		cue.Find = func(s *operate.Screen) (*operate.Control, error) { return r.find(step, s) }
		cue.Done = func(s *operate.Screen) bool {
			u, err := weburl.Absolute(s.URL)
			return err != nil || r.unmet(step, &pilot.Scene{Screen: s, Exchanges: r.Exchanges(), Address: u}) == nil
		}
		if step.Action == appmap.Select {
			cue.Value = optionNow(r.scene.Screen, cue.Value)
		}
		typed = append(typed, pilot.Entry{Value: cue.Value})
	}
	return cues, typed
}

// optionNow returns the label of an option that names a record which the run has edited since. A test makes its own.
func optionNow(s *operate.Screen, label string) string {
	for _, c := range s.Controls {
		if slices.ContainsFunc(c.Options, func(o operate.Option) bool { return o.Label == label+sample.Edited }) {
			return label + sample.Edited
		}
	}
	return label
}

// record lists the record that the replay has made, once.
func (r *replay) record(sent pilot.Exchanges) {
	if r.sub.made == nil {
		i := slices.IndexFunc(r.Records, func(first *Record) bool { return first.Stamp == r.flow.Stamp && first.Resource == r.flow.Resource })
		first := r.Records[i]
		r.sub.made = &Record{Base: first.Base, Stamp: r.sub.Stamp, Horizon: len(r.Addresses), Record: appmap.Record{
			Resource: first.Resource, Value: r.restamp(first.Value), Via: "Replay of " + r.flow.ID, Evidence: appmap.Sent,
		}}
		if first.Evidence == appmap.InBrowser {
			r.sub.made.Evidence = appmap.InBrowser
		}
		r.Records = append(r.Records, r.sub.made)
		r.Notef("submitted a new record (%s): %s", first.Resource, cmp.Or(r.sub.made.Value, "by the replay of "+r.flow.ID))
	}
	r.noteSent(r.sub.made, sent.Writes)
}

// track notes whether the scene shows the new record, and whether it is the record's own page.
func (r *replay) track() {
	made := r.sub.made
	if made == nil {
		return
	}
	made.seen(r.scene)
	if made.Root == "" && appmap.Under(r.flow.Procedure[r.at].Landing, r.flow.Root) && r.isNew(made, r.scene.Address) {
		r.place(made, r.scene.Address)
	}
}

func (r *replay) restamp(text string) string { return appmap.Restamp(text, r.flow.Stamp, r.sub.Stamp) }

func (r *replay) restampProof(p appmap.Proof) appmap.Proof {
	if p.Value = r.restamp(p.Value); p.Parsed != nil {
		p.Target = p.Parsed.Rewritten(r.restamp).Target()
	}
	return p
}

// find returns the one control that a step's locator finds. Playwright, too, refuses to choose among several.
func (r *replay) find(step appmap.Step, s *operate.Screen) (*operate.Control, error) {
	l := step.Parsed.Rewritten(r.restamp)
	found := locate.Resolve(s, l)
	if len(found) != 1 {
		return nil, fmt.Errorf("%s finds %d elements", l.Target().Locator, len(found))
	}
	return found[0], nil
}

// formOf returns the form that c is, or is a field or a button of, or nil.
func formOf(s *operate.Screen, c *operate.Control) *operate.Form {
	for i := range s.Forms {
		f := &s.Forms[i]
		if f.Handle == c.Handle || slices.ContainsFunc(slices.Concat(f.Fields, f.Buttons), func(part operate.Control) bool { return part.Handle == c.Handle }) {
			return f
		}
	}
	return nil
}

func sends(f *operate.Form, c *operate.Control) bool {
	button := intent.Button(f)
	return button != nil && button.Handle == c.Handle
}
