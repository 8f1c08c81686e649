// Package pilot moves one tab through an app under safe mode. Each load, press
// or submission is a step, and gives the scene that came of it.
package pilot

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/secret"
)

// Options set up a Pilot.
type Options struct {
	// Vault learns the secrets that pass by.
	Vault *secret.Vault
	// Named are the addresses that the user gave, which are not second-guessed.
	Named []*url.URL
	// Interact lets a page's own writes through.
	Interact bool
}

// Pilot is a tab whose every request and press safe mode has judged.
type Pilot struct {
	Tab   *browser.Tab
	Gate  *gate.Gate
	Vault *secret.Vault
	// InMemory marks an app that forgets its session on a reload, so that only its router may move.
	InMemory bool

	browser *browser.Browser
	monitor *monitor
	// latest is the screen last read, and filled the one just before the step sent its form.
	latest, filled *operate.Screen
	trail          []Move
	// documents is how many the tab had loaded when the step began.
	documents int
}

// Start opens a tab. The browser's earlier tab must be closed.
func Start(b *browser.Browser, g *gate.Gate, opts Options) (*Pilot, error) {
	p := &Pilot{Gate: g, Vault: opts.Vault, browser: b, monitor: newMonitor(g, opts)}
	return p, p.openTab()
}

func (p *Pilot) openTab() error {
	tab, err := p.browser.Open(p.Gate, browser.TabOptions{Review: p.monitor.review, Observe: p.monitor.observe, Confirm: p.monitor.confirm})
	if err == nil {
		p.Tab = tab
	}
	return err
}

// Restart replaces a tab that is beyond use. Its cookies are lost.
func (p *Pilot) Restart() error {
	p.Tab.Close()
	return p.openTab()
}

// Close ends the tab.
func (p *Pilot) Close() { p.Tab.Close() }

// Arrived records that the app has been reached, with a session or without.
func (p *Pilot) Arrived(loggedIn bool) { p.monitor.enter(loggedIn) }

// Exchanges returns what the latest step has sent so far, also if it failed.
func (p *Pilot) Exchanges() Exchanges { return p.monitor.exchanges() }

// Forbid holds back, from now on, what a press sends to the address of a form that safe mode has refused.
func (p *Pilot) Forbid(f *operate.Form) { p.monitor.forbid(f) }

// InScope reports whether u is part of the app.
func (p *Pilot) InScope(u *url.URL) bool { return p.Gate.Evidence().InScope(weburl.Origin(u)) }

// Scene is the tab after one step.
type Scene struct {
	*operate.Screen
	Exchanges
	Address *url.URL
	// Document is the navigation that the step caused; its Count is zero if there was none.
	Document browser.Document
	// Alerts are the messages of alert() and confirm(), which were dismissed.
	Alerts []string
	// Filled is the screen just before the step sent its form, or nil.
	Filled *operate.Screen
	// Trail is the moves that led here, from the last address that was opened.
	Trail []Move
}

// Key names a page in the same way in every session.
func Key(u *url.URL) string { return secret.Parameters(weburl.Page(u).String()) }

// Path is u without its origin.
func Path(u *url.URL) string { return strings.TrimPrefix(weburl.Page(u).String(), weburl.Origin(u)) }

// Show is u with an origin only if that is not home's.
func Show(u, home *url.URL) string {
	if weburl.Origin(u) == weburl.Origin(home) {
		return Path(u)
	}
	return u.String()
}

// Messages returns the alerts and errors that a step brought up.
func (s *Scene) Messages(before *Scene) []string {
	return slices.Concat(s.Alerts, Fresh(s.Problems, before.Problems))
}

// Step does something in the tab, and reads what came of it.
func (p *Pilot) Step(phase Phase, marker string, do func() error) (*Scene, error) {
	p.monitor.begin(phase, marker)
	p.Tab.Dialogs()
	p.filled, p.documents = nil, p.Tab.Document().Count
	if err := do(); err != nil {
		return nil, err
	}
	return p.scene(nil)
}

// Await looks at the latest step's scene again until done says so, or its patience is at an end.
// A page may be still for a while before it reacts, as when it reads a file or the machine is busy.
func (p *Pilot) Await(s *Scene, done func(*Scene) bool) (_ *Scene, err error) {
	for end := time.Now().Add(patience); err == nil && !done(s) && time.Now().Before(end); {
		time.Sleep(betweenLooks)
		if err = p.Tab.Settle(); err == nil {
			s, err = p.scene(s.Alerts)
		}
	}
	return s, err
}

// How long, and how often, to look for something that is expected to come.
const (
	patience     = 10 * time.Second
	betweenLooks = 200 * time.Millisecond
)

// scene reads what has come of the current step. alerts are those that it has shown so far.
func (p *Pilot) scene(alerts []string) (*Scene, error) {
	seen, err := p.Read()
	if err != nil {
		return nil, err
	}
	s := &Scene{Screen: seen, Exchanges: p.monitor.exchanges(), Alerts: append(alerts, p.Tab.Dialogs()...), Filled: p.filled}
	if last := len(p.trail) - 1; last >= 0 {
		p.trail[last].Result = s
		s.Trail = slices.Clone(p.trail)
	}
	if doc := p.Tab.Document(); doc.Count > p.documents {
		s.Document = doc
	}
	// For an error with no body, Chromium shows a page of its own.
	if s.Address, err = weburl.Absolute(seen.URL); err != nil {
		s.Address, err = weburl.Absolute(p.Tab.Document().URL)
	}
	return s, err
}

// Read describes what the tab shows now.
func (p *Pilot) Read() (*operate.Screen, error) {
	s, err := operate.Read(p.Tab, p.Vault.Values())
	if err != nil && !errors.Is(err, browser.ErrTimeout) && p.Tab.Settle() == nil {
		s, err = operate.Read(p.Tab, p.Vault.Values()) // the page moved on while it was read
	}
	if err != nil {
		return nil, err
	}
	for _, f := range s.Forms {
		for _, c := range f.Fields {
			p.Vault.AddField(c.Attributes["name"]+" "+c.Label, c.Value)
		}
	}
	p.latest = s
	return s, nil
}

// Open shows u afresh.
func (p *Pilot) Open(u *url.URL) (*Scene, error) {
	if u.Fragment != "" && weburl.Page(u).Fragment == "" {
		whole := *u // the fragment is only a place on the page
		whole.Fragment, whole.RawFragment = "", ""
		u = &whole
	}
	p.trail = []Move{{Verb: Visit, Address: u}}
	return p.Step(Loading, "", func() error {
		if p.InMemory {
			return operate.Route(p.Tab, u)
		}
		if u.Fragment != "" {
			if err := operate.Leave(p.Tab); err != nil {
				return err
			}
		}
		return p.Tab.Navigate(u)
	})
}

// Fault says why a scene is no page of the app, or is "".
func (s *Scene) Fault() string {
	switch status := s.Document.Status; {
	case status >= http.StatusBadRequest:
		return fmt.Sprintf("the server answered %d %s", status, http.StatusText(status))
	case s.MediaType != "" && status != 0 && !strings.Contains(s.MediaType, "html"):
		return "it is " + s.MediaType + ", not a page"
	}
	return ""
}

// Fresh returns those of now that were not there before.
func Fresh(now, before []string) []string {
	old := map[string]bool{}
	for _, text := range before {
		old[text] = true
	}
	return slices.DeleteFunc(slices.Clone(now), func(text string) bool { return old[text] })
}

// Quote returns a colon and the first messages in quotes, or "" if there are none.
func Quote(messages []string) string {
	const most = 3
	if len(messages) == 0 {
		return ""
	}
	return `: "` + strings.Join(messages[:min(len(messages), most)], `", "`) + `"`
}
