package explore

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/browser"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/secret"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
)

// scene is the tab after one step: a load, a click or a submission.
type scene struct {
	*operate.Screen
	exchanges
	url *url.URL
	// document is the navigation that the step caused; its Count is zero if there was none.
	document browser.Document
	// alerts are the messages of alert() and confirm(), which were dismissed.
	alerts []string
	// complains is set if the app found fault with what the step sent.
	complains bool
}

// key names a page in the same way in every session.
func key(u *url.URL) string { return secret.Parameters(weburl.Page(u).String()) }

// Path is u without its origin.
func Path(u *url.URL) string { return strings.TrimPrefix(weburl.Page(u).String(), weburl.Origin(u)) }

// show is u as the map names it: with an origin only if that is not the app's.
func (x *explorer) show(u *url.URL) string {
	home := x.Target
	if len(x.Pages) > 0 {
		home = x.Pages[0].Address
	}
	if weburl.Origin(u) == weburl.Origin(home) {
		return Path(u)
	}
	return u.String()
}

// step does something in the tab, and reads what came of it.
func (x *explorer) step(p phase, marker string, do func() error) (*scene, error) {
	x.monitor.begin(p, marker)
	x.tab.Dialogs()
	before := x.tab.Document().Count
	if err := do(); err != nil {
		return nil, err
	}
	seen, err := x.read()
	if err != nil {
		return nil, err
	}
	s := &scene{Screen: seen, exchanges: x.monitor.exchanges(), alerts: x.tab.Dialogs()}
	if doc := x.tab.Document(); doc.Count > before {
		s.document = doc
	}
	// For an error with no body, Chromium shows a page of its own.
	if s.url, err = weburl.Absolute(seen.URL); err != nil {
		s.url, err = weburl.Absolute(x.tab.Document().URL)
	}
	return s, err
}

func (x *explorer) read() (*operate.Screen, error) {
	s, err := operate.Read(x.tab, x.Vault.Values())
	if err != nil && !errors.Is(err, browser.ErrTimeout) && x.tab.Settle() == nil {
		s, err = operate.Read(x.tab, x.Vault.Values()) // the page moved on while it was read
	}
	if err != nil {
		return nil, err
	}
	for _, f := range s.Forms {
		for _, c := range f.Fields {
			x.Vault.AddField(c.Attributes["name"]+" "+c.Label, c.Value)
		}
	}
	return s, nil
}

// open shows u afresh.
func (x *explorer) open(u *url.URL) (*scene, error) {
	return x.step(loading, "", func() error {
		if x.session.inMemory {
			return operate.Route(x.tab, u)
		}
		if u.Fragment != "" {
			if err := operate.Leave(x.tab); err != nil {
				return err
			}
		}
		return x.tab.Navigate(u)
	})
}

// fault says why a scene is no page of the app, or is "".
func (s *scene) fault() string {
	switch status := s.document.Status; {
	case status >= http.StatusBadRequest:
		return fmt.Sprintf("the server answered %d %s", status, http.StatusText(status))
	case s.mediaType != "" && status != 0 && !strings.Contains(s.mediaType, "html"):
		return "it is " + s.mediaType + ", not a page"
	}
	return ""
}

// setback turns the error of one step into the reason to list. An error that
// leaves no way on is returned instead.
func (x *explorer) setback(err error) (reason string, _ error) {
	if fatal := cmp.Or(x.ctx.Err(), x.tab.Fatal()); fatal != nil {
		return "", fatal
	}
	if _, ended := errors.AsType[*Ending](err); ended {
		return "", err
	}
	if refusal, ok := gate.AsRefusal(err); ok {
		switch refusal.Reason {
		case authz.RateLimited, authz.OriginFailing, authz.EvidenceExpired:
			return "", &Ending{appmap.Stopped, err}
		case authz.OtherOrigin:
			return "it leads to another site, " + refusal.URL, nil
		}
		return refusal.Detail, nil
	}
	// A session lives in its tab, so the script is stopped and the tab is kept.
	if errors.Is(err, browser.ErrTimeout) && operate.Halt(x.tab) == nil && !x.session.inMemory {
		_ = operate.Leave(x.tab) // its timers could hang it again
	}
	if operate.Answers(x.tab) {
		return err.Error(), nil
	}
	// The tab is beyond use, and a session would end with it.
	if x.session.witness != nil {
		return "", err
	}
	x.tab.Close()
	return err.Error(), x.openTab()
}
