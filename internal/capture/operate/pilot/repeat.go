package pilot

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/capture/operate"
)

// Cue is a move to make again, on the control that Find picks from the screen of that moment.
type Cue struct {
	Verb  Verb
	Value string
	Find  func(*operate.Screen) (*operate.Control, error)
	// Done reports whether the page has reacted to it, so that the next move can follow.
	Done func(*operate.Screen) bool
}

// Repeat fills in and sends a form of the latest scene, which the caller has judged,
// with exactly these moves. Safe mode holds as in Enter. It returns how many were made.
func (p *Pilot) Repeat(f *operate.Form, cues []Cue) (made int, _ error) {
	var texts []string
	for _, cue := range cues {
		if cue.Verb == Type {
			texts = append(texts, cue.Value)
		}
	}
	p.monitor.fill(f, texts)
	for i, cue := range cues {
		sends := i == len(cues)-1 && cue.Verb != Upload
		// Typing seldom changes which fields there are; a choice often does.
		if i > 0 && (sends || cues[i-1].Verb != Type) {
			ready := func() bool {
				_, err := cue.Find(p.latest)
				return err == nil && cues[i-1].Done(p.latest)
			}
			if err := p.lookUntil(ready); err != nil {
				return i, err
			}
		}
		c, err := cue.Find(p.latest)
		if err == nil && sends {
			f, err = p.releaseAgain(f)
		}
		if err == nil {
			err = p.follow(cue, c, f)
		}
		if err != nil {
			return i, err
		}
	}
	return len(cues), p.Tab.Settle()
}

// releaseAgain is release for the form as it is now. It returns the form to judge the press by.
func (p *Pilot) releaseAgain(f *operate.Form) (*operate.Form, error) {
	judged, filled := p.refind(f)
	if filled == nil {
		return f, errFormChanged
	}
	return judged, p.release(f, filled)
}

func (p *Pilot) follow(cue Cue, c *operate.Control, f *operate.Form) error {
	switch cue.Verb {
	case Type, Upload:
		return p.enter(c, cue.Value, f, p.latest)
	case Select:
		i := slices.IndexFunc(c.Options, func(o operate.Option) bool { return o.Label == cue.Value })
		if i < 0 {
			return fmt.Errorf("%q has no option %q", cmp.Or(c.Label, c.Key()), cue.Value)
		}
		return p.enter(c, c.Options[i].Value, f, p.latest)
	case Leave:
		return p.leave(c, f)
	case Tick:
		if c.Checked {
			return nil
		}
	case Visit, Click, Strike, Submit:
	}
	return p.press(cue.Verb, c, f)
}
