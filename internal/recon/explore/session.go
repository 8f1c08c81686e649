package explore

import (
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/intent"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/login"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/pilot"
	"github.com/extract-system-blueprint/esb/internal/recon/appmap"
)

// start logs in if asked to, and maps the entry page.
func (x *explorer) start() error {
	entrance, err := x.session.Enter()
	if _, failed := errors.AsType[*login.Failure](err); failed {
		return &Ending{appmap.LoginFailed, err}
	} else if err != nil {
		return err
	}
	if x.Login != nil {
		x.describeLogin()
	} else if x.State != nil {
		x.Authentication = appmap.Authentication{Required: true, Method: "manual"}
	}
	if entrance.Doubtful {
		x.note(login.Doubt)
	}
	return x.mapEntry(entrance.Asked, entrance.Scene, entrance.Walled)
}

func (x *explorer) describeLogin() {
	x.Authentication = appmap.Authentication{Required: true, Method: "form-login", LoginURL: x.show(x.Login.URL), AfterLogin: x.show(x.session.Landing)}
	var fields []string
	for _, c := range x.session.Form.Editable() {
		fields = append(fields, c.Key()+" ("+c.Type+", "+c.Selector+")")
	}
	x.note("The login form at " + x.Authentication.LoginURL + " has the fields " + strings.Join(fields, ", ") + ".")
	x.LoginMoves, x.Authentication.InMemory = x.session.Trail, x.InMemory
	if saved, err := login.Save(x.Tab); x.InMemory || (err == nil && len(saved.Cookies)+len(saved.Origins[0].Items) == 0) {
		x.Authentication.Unsaved = true
	}
	if x.InMemory {
		x.note("The app keeps its session in memory: a reload or a typed URL logs out. Move between pages by its own links.")
	}
}

func (x *explorer) mapEntry(entry *url.URL, s *pilot.Scene, walled bool) error {
	x.learn(s.Address, "the entry URL")
	x.queued[key(entry)], x.queued[key(s.Address)] = true, true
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
			"for your own app, set ESB_PASSWORD and pass --own-site --login-url %s --username NAME", command.Quote(s.Address.Path))}
	}
	x.plan(p, s)
	x.offerIncluded(p)
	x.offer(lead{url: x.session.Home(), from: p}, "the login")
	declared, _ := x.Tab.Routes() // they only add to the links
	for _, address := range declared {
		if u, err := weburl.Absolute(address); err == nil {
			x.offer(lead{url: u, from: p}, "the app's router")
		}
	}
	return nil
}

// turnedAway deals with a page that demands a login, and otherwise passes err on.
func (x *explorer) turnedAway(l lead, s *pilot.Scene, err error) (bool, error) {
	walled := x.session.IsWall(l.url, s, err)
	if !x.session.LoggedIn() {
		if walled && (err != nil || key(s.Address) != key(l.url) || s.Fault() != "") {
			x.Authentication.Required = true
			x.omit(&x.Unvisited, l.from, x.show(l.url), "it needs a login")
			if err == nil && s.Fault() == "" {
				x.offer(lead{url: &url.URL{Scheme: s.Address.Scheme, Host: s.Address.Host, Path: s.Address.Path, Fragment: s.Address.Fragment}, from: l.from}, "redirect")
			}
			return true, nil
		}
		return false, err
	}
	if !walled && (err != nil || s.Document.Status != http.StatusForbidden && !x.session.LooksLoggedOut(s)) {
		return false, err
	}
	if err := x.requireSession("at " + x.show(l.url)); err != nil {
		return true, err
	}
	if walled {
		x.omit(&x.Unvisited, l.from, x.show(l.url), "it asks for a login although the session holds: this account may lack the right")
		return true, nil
	}
	again, err := x.Open(l.url) // the check has moved the tab
	if err == nil {
		*s = *again
	}
	return false, err
}

func (x *explorer) requireSession(when string) error {
	lost, err := x.session.Lost()
	if lost {
		return &Ending{appmap.SessionLost, command.Hint(errors.New("the session was lost, which showed "+when), "the map holds what was seen until then; look in the app's log for what ended the session, and run again")}
	}
	return err
}

// confirmSession ends a run by checking that it is still logged in.
func (x *explorer) confirmSession() error {
	if !x.session.LoggedIn() {
		return nil
	}
	if err := x.requireSession("at the end of the run"); err != nil {
		return err
	}
	x.note("The session still held at the end of the run.")
	return nil
}

// noteLogin records how a visitor would log in, if the run did not.
func (x *explorer) noteLogin(s *pilot.Scene) {
	a := &x.Authentication
	switch {
	case a.Method != "none" && a.Method != "oauth":
	case intent.Login(s.Screen) != nil:
		a.Method, a.LoginURL = "form-login", x.show(s.Address)
	case a.Method == "none" && slices.ContainsFunc(s.Controls, func(c operate.Control) bool { return intent.Federates(&c) }):
		a.Method, a.LoginURL = "oauth", x.show(s.Address)
	}
}
