// Package explore walks an app in one browser tab: it logs in, follows links
// and, where allowed, fills in forms and presses buttons.
package explore

import (
	"context"
	"errors"
	"net/url"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/crawl"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/login"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/pilot"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/secret"
	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
	"github.com/extract-system-blueprint/esb/internal/recon/locate"
	"github.com/extract-system-blueprint/esb/internal/recon/route"
)

// Options say how far a run goes.
type Options struct {
	Target *url.URL
	Seeds  []*url.URL
	// MaxPages bounds the pages that links lead to. Actions may add to them.
	MaxPages int
	// MaxActions is zero for a run that submits and clicks nothing.
	MaxActions int
	// Include, if any, are the only parts of the app to visit and act on. Exclude are left out.
	Include, Exclude []Part
	// Workflows is set if tests will be written, and returns the steps that they will take. The run then
	// replays those, and looks at each page again at its end, to see what of it the run's records change.
	Workflows func(*Findings) []appmap.Workflow
	login.Access
	// Picture stores a page's screenshot and returns its path.
	Picture func(pageID string, png []byte) (string, error)
	Notef   func(format string, args ...any)
}

// Findings are what a run saw and did.
type Findings struct {
	// Ending is nil for a run that is complete.
	Ending         *Ending
	Pages          []*Page
	Authentication appmap.Authentication
	// Addresses are all that were linked to or reached, each once.
	Addresses   []Address
	Routes      route.Table
	Transitions []appmap.Transition
	Records     []*Record
	Searches    []Search
	// Replays are by the id of their workflow.
	Replays map[string]*appmap.Replay
	// LoginMoves are those of the login, with the password among them.
	LoginMoves []pilot.Move
	// Stamps are the timestamps that the run typed, and Clean masks the secrets that it met.
	Stamps  []string
	Clean   func(string) string
	Actions int
	Notes   []string

	Skipped, Unreached, Unvisited []appmap.Omission
}

// Address is a URL, and how it came to be known.
type Address struct {
	URL *url.URL
	Via string
	// Link is the first link to it, if any, as the screen On showed it.
	Link *operate.Control
	On   *operate.Screen
	// Asked is the address that redirected to it, if one did.
	Asked *url.URL
}

// Ending is why a run stopped short.
type Ending struct {
	Status string
	Err    error
}

func (e *Ending) Error() string { return e.Err.Error() }

// Unwrap returns the cause.
func (e *Ending) Unwrap() error { return e.Err }

type explorer struct {
	Options
	*Findings
	*pilot.Pilot
	ctx     context.Context
	session *login.Session

	scope           crawl.Scope
	queue, later    []lead
	known           map[string]int   // the number of each of Addresses, from 1, by key
	queued          map[string]bool  // those that were queued or turned down
	shunned         map[string]bool  // those that a destructive link leads to
	inSettings      map[string]bool  // the pages that a menu of settings leads to
	pages           map[string]*Page // by key, redirects included
	samples         map[string][]*Page
	tries           map[string]int // loads, by pattern
	linked          int            // pages that count against MaxPages
	elements, forms int

	tasks   []*task
	planned map[string]bool
	stamp   int64
	omitted map[string]bool
	// rejected are the scenes in which the app found fault with a form.
	rejected map[*pilot.Scene]bool
}

// Run explores the app. It returns what was found even if the run stopped short.
// The findings still hold the secrets, which the vault collects.
func Run(ctx context.Context, b *browser.Browser, g *gate.Gate, vault *secret.Vault, opts Options) *Findings {
	x := &explorer{
		Options: opts, Findings: &Findings{Clean: vault.Clean, Authentication: appmap.Authentication{Method: "none"}},
		ctx:   ctx,
		known: map[string]int{}, pages: map[string]*Page{}, samples: map[string][]*Page{}, tries: map[string]int{},
		inSettings: map[string]bool{},
		queued:     map[string]bool{}, shunned: map[string]bool{}, planned: map[string]bool{}, omitted: map[string]bool{}, rejected: map[*pilot.Scene]bool{},
	}
	var err error
	if x.Pilot, err = pilot.Start(b, g, pilot.Options{Vault: vault, Named: opts.Named(opts.Target), Interact: opts.MaxActions > 0}); err == nil {
		defer x.Close()
		x.session = login.NewSession(x.Pilot, opts.Target, opts.Access, opts.Notef)
		err = x.run()
	}
	if ctx.Err() != nil {
		err = errors.New("the run was interrupted")
	}
	if err != nil && !errors.As(err, &x.Ending) {
		x.Ending = &Ending{appmap.Stopped, err}
	}
	x.listUnvisited()
	return x.Findings
}

func (x *explorer) run() error {
	for _, step := range []func() error{x.start, x.walk, x.act, x.replayAll, x.revisit, x.confirmSession} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (x *explorer) note(text string) {
	if !slices.Contains(x.Notes, text) {
		x.Notes = append(x.Notes, text)
	}
}

// omit adds to one of the lists of omissions. What every page offers is listed once.
func (x *explorer) omit(list *[]appmap.Omission, on *Page, target, reason string) {
	if x.omitted[target+reason] {
		return
	}
	x.omitted[target+reason] = true
	o := appmap.Omission{Target: target, Reason: reason}
	if on != nil {
		o.Page = on.ID
	}
	*list = append(*list, o)
}

func describe(kind string, c *operate.Control) string {
	if name := locate.Plain(c.Name); name != "" {
		return kind + ` "` + name + `"`
	}
	return kind + " with no name"
}
