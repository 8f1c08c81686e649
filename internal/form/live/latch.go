package live

import (
	"slices"
	"sync"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/form/vocab"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
	"github.com/extract-system-blueprint/esb/internal/policy/thirdparty"
)

// latch keeps what is typed from leaving the browser, and opens for one
// submission each time that a send button is pressed.
type latch struct {
	gate *gate.Gate

	mu        sync.Mutex
	guarding  bool
	telltales telltales
	checks    bool   // the page may ask the server about single fields
	press     *press // nil while no button is being pressed
	passed    []*attempt
	flying    map[*gate.Request]*attempt
	questions []string
}

// press is the time from the click on a button until the page has answered.
type press struct {
	action string // the path that the form posts to
	dry    bool   // without --send: the page may change, and nothing may leave
	blind  bool   // the submission need not carry a typed value
	framed bool   // the form is in a frame

	passed, held []*attempt
}

// traffic is what one press let through and held back.
type traffic struct {
	passed []Request
	held   []string
	// rivalHeld is set if a request other than a repeat was held back. It may have been the real submission.
	rivalHeld bool
}

// The most requests that are let through to validate: in one press, and for single fields in all.
const (
	maxValidations = 3
	maxFieldChecks = 20
)

// shut starts to hold back what writes.
func (l *latch) shut() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.guarding, l.flying = true, map[*gate.Request]*attempt{}
}

// guard names the values to hold back, and says whether single fields may be checked.
func (l *latch) guard(t telltales, checks bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.telltales, l.checks = t, checks
}

func (l *latch) begin(p *press) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.press = p
}

func (l *latch) end() { l.begin(nil) }

func requests(attempts []*attempt) (all []Request) {
	for _, a := range attempts {
		all = append(all, a.Request)
	}
	return all
}

// submissions returns all that was let through.
func (l *latch) submissions() []Request {
	l.mu.Lock()
	defer l.mu.Unlock()
	return requests(l.passed)
}

func (l *latch) traffic() traffic {
	l.mu.Lock()
	defer l.mu.Unlock()
	p := l.press
	t := traffic{passed: requests(p.passed)}
	for _, a := range p.held {
		t.held = append(t.held, a.String())
		if last := p.last(); last != nil {
			t.rivalHeld = t.rivalHeld || a.String() != last.String() || (a.carries && !a.repeats(last))
		}
	}
	return t
}

func (p *press) last() *attempt {
	if len(p.passed) == 0 {
		return nil
	}
	return p.passed[len(p.passed)-1]
}

// admits reports whether the press has its submission still to make.
func (p *press) admits(a *attempt) bool {
	if p == nil || p.dry {
		return false
	}
	last := p.last()
	return last == nil || (len(p.passed) <= maxValidations && last.onlyValidated(a) != "")
}

func (l *latch) review(req *gate.Request) *authz.Decision {
	l.mu.Lock()
	defer l.mu.Unlock()
	switch {
	case !l.guarding && req.Kind == ledger.KindDocument && req.Hop:
		_ = l.gate.Adopt(req.URL) // if it fails, the gate refuses the hop
		return nil
	case !l.guarding:
		return nil
	case req.Send: // a redirect of the submission
		l.flying[req] = l.passed[len(l.passed)-1]
		return nil
	}
	p, a := l.press, newAttempt(req, l.telltales)
	a.atAction = p != nil && a.path == p.action
	navigates := req.Kind == ledger.KindDocument || (req.Kind == ledger.KindFrame && p != nil && (p.framed || a.atAction))
	service, known := thirdparty.Lookup(req.URL)
	switch {
	case l.isHarmless(a, req.Kind, navigates):
	case known && service.Tracks() && !navigates, req.Kind == ledger.KindBeacon && !a.carries:
		return new(authz.Denied(authz.Tracker, "what is typed into a form goes to no tracker"))
	case l.checks && p == nil && len(l.passed) < maxFieldChecks && a.checksField(l.telltales):
		a.Validation = true
		l.pass(req, a)
	case !p.admits(a):
		if p != nil {
			p.held = append(p.held, a)
		}
		return new(authz.Denied(authz.MethodRefused, "only one submission is let through, and only with --send"))
	case !a.carries && !navigates && !a.atAction && !p.blind:
		// It is not the submission. The gate lets it through only to the user's own site.
		if !l.gate.Evidence().Owns(weburl.Origin(req.URL)) {
			p.held = append(p.held, a)
		}
	default:
		if last := p.last(); last != nil {
			last.Validation = true
		}
		p.passed = append(p.passed, a)
		l.pass(req, a)
	}
	return nil
}

// isHarmless reports whether a request only reads, and is neither a submission nor leaves a form that is being filled.
func (l *latch) isHarmless(a *attempt, kind ledger.Kind, navigates bool) bool {
	p := l.press
	switch {
	case a.writes || a.carries:
		return false
	case p == nil:
		return !navigates
	case p.dry: // a query may hold the values in a spelling that we do not know
		return a.query == "" || slices.Contains([]ledger.Kind{ledger.KindScript, ledger.KindStylesheet, ledger.KindFont}, kind)
	case !navigates || p.last() != nil:
		return true
	}
	// A GET form in another encoding shows no value, and a confirmation may be a plain link.
	submitsByGET := (a.atAction && a.query != "") || (p.blind && len(l.passed) > 0)
	return !submitsByGET
}

func (l *latch) pass(req *gate.Request, a *attempt) {
	req.Send, l.flying[req], l.passed = true, a, append(l.passed, a)
}

func (l *latch) observe(req *gate.Request, resp *gate.Response) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if a := l.flying[req]; a != nil {
		a.Status, a.answer = resp.Status, vocab.Fold(string(resp.Content[:min(len(resp.Content), longestRead)]))
		delete(l.flying, req)
	}
}

// confirm says yes to 送信してよろしいですか, which the user has answered with --send.
func (l *latch) confirm(question string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.questions = append(l.questions, question)
	return l.press != nil && !l.press.dry && l.press.last().isAbsentOrCheck()
}

// isAbsentOrCheck reports whether nothing has been submitted yet, for all that the request itself shows.
func (a *attempt) isAbsentOrCheck() bool { return a == nil || a.onlyValidated(&attempt{}) != "" }

// asked reports whether a dialog was a question, which says nothing of the outcome.
func (l *latch) asked(dialog string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Contains(l.questions, dialog)
}
