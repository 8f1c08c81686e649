package explore

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/intent"
	"github.com/extract-system-blueprint/esb/internal/capture/visit"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
)

// session is what tells whether the run is still logged in.
type session struct {
	// witness is a page that was seen while logged in; nil without a session.
	witness *url.URL
	// latest is the last page that a link led to.
	latest *url.URL
	// offersLogout and unauthorized are how the witness looked then.
	offersLogout, unauthorized bool
	// inMemory marks an app that forgets its token on a reload, so that only its router may move.
	inMemory bool
	form     *operate.Form
}

// start logs in if asked to, and maps the entry page.
func (x *explorer) start() error {
	entry, landing := x.Target, x.Target
	if x.Login != nil || x.State != nil {
		x.gate.GoLive()
		x.Authentication.Required = true
	}
	var err error
	if x.Login != nil {
		if landing, err = x.establish(); weburl.IsLogin(entry) || key(entry) == key(x.Login.URL) {
			entry = landing
		}
	} else if x.State != nil {
		x.Authentication.Method, err = "manual", x.restore()
	}
	if err != nil {
		return err
	}
	s, err := x.open(entry)
	walled := x.isWall(entry, s, err)
	switch {
	case walled && x.State != nil:
		return loginFailed("its session has ended, or is for another host: "+useStorageState, "%s asks for a login despite the storage state", x.show(entry))
	case walled && x.Login != nil:
		return loginFailed(checkCredentials+", and that this account may open the page", "%s still asks for a login", x.show(entry))
	case err != nil:
		return visit.Explain(err, x.gate.Evidence())
	case s.fault() != "" && (!walled || intent.Login(s.Screen) == nil):
		return command.Hint(fmt.Errorf("%s: %s", entry, s.fault()), "check that the page opens in a browser; if it needs a login, pass --own-site with --login-url or --storage-state")
	case x.State != nil:
		x.session = session{witness: s.url, offersLogout: intent.OffersLogout(s.Screen), unauthorized: s.unauthorized}
		if invitesLogin(s) {
			const doubt = "The entry page offers a login and no logout: the storage state may no longer log in."
			x.note(doubt)
			x.Notef(doubt)
		}
	}
	x.monitor.enter(x.session.witness != nil)
	return x.mapEntry(entry, landing, s, walled)
}

func (x *explorer) mapEntry(entry, landing *url.URL, s *scene, walled bool) error {
	x.learn(s.url, "the entry URL")
	x.queued[key(entry)], x.queued[key(s.url)] = true, true
	for _, u := range x.Seeds {
		x.offer(lead{url: u, seed: true}, "--routes")
	}
	x.linked++
	p, err := x.add(s, nil, appmap.ByLink)
	if err != nil {
		return err
	}
	x.pages[key(entry)] = p
	for i := range x.queue {
		x.queue[i].from = p
	}
	if walled {
		x.Authentication.Required = true
	}
	if walled && !weburl.IsLogin(entry) {
		return &Ending{appmap.LoginRequired, command.Hint(errors.New("the entry page asks for a login, so only that page is mapped"),
			"for your own app, set ESB_PASSWORD and pass --own-site --login-url %s --username NAME", command.Quote(s.url.Path))}
	}
	x.plan(p, s)
	x.offer(lead{url: landing, from: p}, "the login")
	declared, _ := x.tab.Routes() // they only add to the links
	for _, address := range declared {
		if u, err := weburl.Absolute(address); err == nil {
			x.offer(lead{url: u, from: p}, "the app's router")
		}
	}
	return nil
}

// establish logs in, finds out how the session is kept, and returns the page that the login leads to.
func (x *explorer) establish() (*url.URL, error) {
	s, err := x.logIn()
	if err != nil {
		return nil, err
	}
	landing := s.url
	if s.document.Method == http.MethodPost {
		landing = x.Target // the answer to a POST cannot be asked for again
	} else {
		x.session.offersLogout, x.session.unauthorized = intent.OffersLogout(s.Screen), s.unauthorized
	}
	x.session.witness = landing
	x.Authentication = appmap.Authentication{Required: true, Method: "form-login", LoginURL: x.show(x.Login.URL), AfterLogin: x.show(s.url)}
	var fields []string
	for _, c := range x.session.form.Editable() {
		fields = append(fields, c.Key()+" ("+c.Type+", "+c.Selector+")")
	}
	x.note("The login form at " + x.Authentication.LoginURL + " has the fields " + strings.Join(fields, ", ") + ".")
	x.Notef("logged in as %s", x.Login.Username)

	switch lost, err := x.sessionLost(); {
	case err != nil || !lost:
		return landing, err
	case s.document.Count > 0:
		return nil, loginFailed(checkCredentials+", and that the app's cookie suits this host and scheme", "the app asks for a login again on the next page")
	}
	if _, err := x.logIn(); err != nil {
		return nil, err
	}
	x.session.inMemory = true
	x.note("The app keeps its session in memory: a reload or a typed URL logs out. Move between pages by its own links.")
	return landing, nil
}

// isWall reports whether asking for u ended at a demand to log in.
func (x *explorer) isWall(u *url.URL, s *scene, err error) bool {
	if refusal, ok := gate.AsRefusal(err); ok && refusal.Reason == authz.OtherOrigin {
		to, err := weburl.Absolute(refusal.URL)
		return err == nil && weburl.IsLogin(to)
	} else if err != nil {
		return false
	}
	// A public page may have a login box beside its content.
	const bare = 10
	f := intent.Login(s.Screen)
	return s.document.Status == http.StatusUnauthorized || weburl.IsLogin(s.url) && (f != nil || key(s.url) != key(u)) ||
		f != nil && (x.session.witness != nil || len(s.Controls)-len(f.Editable()) <= bare && len(s.Text) < 500)
}

// turnedAway deals with a page that demands a login, and otherwise passes err on.
func (x *explorer) turnedAway(l lead, s *scene, err error) (bool, error) {
	walled := x.isWall(l.url, s, err)
	if x.session.witness == nil {
		if walled && (err != nil || key(s.url) != key(l.url) || s.fault() != "") {
			x.Authentication.Required = true
			x.omit(&x.Unvisited, l.from, x.show(l.url), "it needs a login")
			if err == nil && s.fault() == "" {
				x.offer(lead{url: &url.URL{Scheme: s.url.Scheme, Host: s.url.Host, Path: s.url.Path, Fragment: s.url.Fragment}, from: l.from}, "redirect")
			}
			return true, nil
		}
		return false, err
	}
	if !walled && (err != nil || s.document.Status != http.StatusForbidden && !x.looksLoggedOut(s)) {
		return false, err
	}
	if err := x.requireSession("at " + x.show(l.url)); err != nil {
		return true, err
	}
	if walled {
		x.omit(&x.Unvisited, l.from, x.show(l.url), "it asks for a login although the session holds: this account may lack the right")
		return true, nil
	}
	again, err := x.open(l.url) // the check has moved the tab
	if err == nil {
		*s = *again
	}
	return false, err
}

// looksLoggedOut is a reason to check the session, and no proof.
func (x *explorer) looksLoggedOut(s *scene) bool {
	return s.unauthorized && !x.session.unauthorized || x.session.offersLogout && invitesLogin(s)
}

func invitesLogin(s *scene) bool {
	return !intent.OffersLogout(s.Screen) && slices.ContainsFunc(s.Controls, func(c operate.Control) bool { return intent.LogsIn(&c) })
}

func (x *explorer) sessionLost() (bool, error) {
	s, err := x.open(x.session.witness)
	if walled := x.isWall(x.session.witness, s, err); walled || err != nil {
		if walled {
			err = nil
		}
		return walled, err
	}
	return s.document.Status == http.StatusForbidden || x.session.offersLogout && !intent.OffersLogout(s.Screen) && s.fault() == "" ||
		s.unauthorized && !x.session.unauthorized && !intent.OffersLogout(s.Screen), nil
}

func (x *explorer) requireSession(when string) error {
	lost, err := x.sessionLost()
	// A witness with no way to log out may be a public page, so one that was open lately is asked too.
	if last := x.session.latest; err == nil && !lost && !x.session.offersLogout && last != nil {
		s, failure := x.open(last)
		lost = x.isWall(last, s, failure)
	}
	if lost {
		return &Ending{appmap.SessionLost, command.Hint(errors.New("the session was lost, which showed "+when), "the map holds what was seen until then; look in the app's log for what ended the session, and run again")}
	}
	return err
}

// confirmSession ends a run by checking that it is still logged in.
func (x *explorer) confirmSession() error {
	if x.session.witness == nil {
		return nil
	}
	if err := x.requireSession("at the end of the run"); err != nil {
		return err
	}
	x.note("The session still held at the end of the run.")
	return nil
}

// noteLogin records how a visitor would log in, if the run did not.
func (x *explorer) noteLogin(s *scene) {
	a := &x.Authentication
	switch {
	case a.Method != "none" && a.Method != "oauth":
	case intent.Login(s.Screen) != nil:
		a.Method, a.LoginURL = "form-login", x.show(s.url)
	case a.Method == "none" && slices.ContainsFunc(s.Controls, func(c operate.Control) bool { return intent.Federates(&c) }):
		a.Method, a.LoginURL = "oauth", x.show(s.url)
	}
}
