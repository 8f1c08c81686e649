package login

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"slices"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/intent"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/pilot"
	"github.com/extract-system-blueprint/esb/internal/capture/visit"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
)

// Session is a pilot's standing with an app: logged in, or a visitor.
type Session struct {
	Access
	// Form is the first form of a login by password, and Landing the page that the login led to.
	Form    *operate.Form
	Landing *url.URL
	// Trail is the moves of that login, with the password among them.
	Trail []pilot.Move
	// Latest is the last page that the caller found open. It is asked if the witness cannot tell.
	Latest *url.URL

	pilot  *pilot.Pilot
	target *url.URL
	notef  func(format string, args ...any)
	record *record // nil unless the login is kept for a blueprint
	// witness is a page that was seen while logged in; nil without a session.
	witness *url.URL
	// offersLogout and unauthorized are how the witness looked then.
	offersLogout, unauthorized bool
}

// NewSession returns a visitor's session, which Enter logs in.
func NewSession(p *pilot.Pilot, target *url.URL, access Access, notef func(format string, args ...any)) *Session {
	return &Session{Access: access, pilot: p, target: target, notef: notef}
}

// LoggedIn reports whether Enter has logged in.
func (x *Session) LoggedIn() bool { return x.witness != nil }

// Home is the page that proves the session; the target for a visitor.
func (x *Session) Home() *url.URL { return cmp.Or(x.witness, x.target) }

// Entrance is the first page of a visit.
type Entrance struct {
	*pilot.Scene
	// Asked is the target, or the page after the login if the target is the login page.
	Asked *url.URL
	// Walled says that a visitor is asked to log in.
	Walled bool
	// Doubtful says that a storage state led to a page that offers a login and no logout.
	Doubtful bool
}

// Enter logs in if there is a way, and opens the target. The password is sent
// once, or twice to an app that keeps its session in memory. A login that does
// not succeed is a *Failure.
func (x *Session) Enter() (*Entrance, error) {
	e := &Entrance{Asked: x.target}
	if x.Given() {
		x.pilot.Gate.GoLive()
	}
	var err error
	if x.Login != nil {
		if err = x.establish(); weburl.IsLogin(x.target) || pilot.Key(x.target) == pilot.Key(x.Login.URL) {
			e.Asked = x.witness
		}
	} else if x.State != nil {
		x.State.Protect(x.pilot.Vault)
		err = x.State.Restore(x.pilot.Tab)
	}
	if err != nil {
		return nil, err
	}
	e.Scene, err = x.pilot.Open(e.Asked)
	switch e.Walled = x.IsWall(e.Asked, e.Scene, err); {
	case e.Walled && x.State != nil:
		return nil, failed("its session has ended, or is for another host: "+useStorageState, "%s asks for a login despite the storage state", x.show(e.Asked))
	case e.Walled && x.Login != nil:
		return nil, failed(checkCredentials+", and that this account may open the page", "%s still asks for a login", x.show(e.Asked))
	case err != nil:
		return nil, visit.Explain(err, x.pilot.Gate.Evidence())
	case e.Fault() != "" && (!e.Walled || intent.Login(e.Screen) == nil):
		return nil, command.Hint(fmt.Errorf("%s: %s", e.Asked, e.Fault()), "check that the page opens in a browser; if it needs a login, pass --own-site with --login-url or --storage-state")
	case x.State != nil:
		x.witness, x.offersLogout, x.unauthorized = e.Address, intent.OffersLogout(e.Screen), e.Unauthorized
		if e.Doubtful = invitesLogin(e.Scene); e.Doubtful {
			x.notef(Doubt)
		}
	}
	x.pilot.Arrived(x.LoggedIn())
	return e, nil
}

// Doubt is what the user is told of an Entrance that is Doubtful.
const Doubt = "The entry page offers a login and no logout: the storage state may no longer log in."

func (x *Session) show(u *url.URL) string { return pilot.Show(u, x.target) }

// establish logs in by password, and finds out how the session is kept.
func (x *Session) establish() error {
	s, err := x.logIn()
	if err != nil {
		return err
	}
	if err := x.record.noteOutcome(x.pilot.Tab, s.Writes); err != nil {
		return err
	}
	x.Landing, x.Trail, x.witness = s.Address, s.Trail, s.Address
	if s.Document.Method == http.MethodPost {
		x.witness = x.target // the answer to a POST cannot be asked for again
	} else {
		x.offersLogout, x.unauthorized = intent.OffersLogout(s.Screen), s.Unauthorized
	}
	x.notef("logged in as %s", x.Login.Username)

	switch lost, err := x.witnessLost(); {
	case err != nil || !lost:
		return err
	case s.Document.Count > 0:
		return failed(checkCredentials+", and that the app's cookie suits this host and scheme", "the app asks for a login again on the next page")
	}
	_, err = x.logIn()
	x.pilot.InMemory = err == nil
	return err
}

// IsWall reports whether asking for u, which gave s or err, ended at a demand to log in.
func (x *Session) IsWall(u *url.URL, s *pilot.Scene, err error) bool {
	if refusal, ok := gate.AsRefusal(err); ok && refusal.Reason == authz.OtherOrigin {
		to, err := weburl.Absolute(refusal.URL)
		return err == nil && weburl.IsLogin(to)
	} else if err != nil {
		return false
	}
	f := intent.Login(s.Screen)
	atLogin := weburl.IsLogin(s.Address) && (f != nil || pilot.Key(s.Address) != pilot.Key(u))
	// A public page may have a login box beside its content.
	const bare = 10
	onlyLogin := f != nil && len(s.Controls)-len(f.Editable()) <= bare && len(s.Text) < 500
	return s.Document.Status == http.StatusUnauthorized || atLogin || onlyLogin || (f != nil && x.LoggedIn())
}

// LooksLoggedOut is a reason to ask Lost, and no proof.
func (x *Session) LooksLoggedOut(s *pilot.Scene) bool {
	return (s.Unauthorized && !x.unauthorized) || (x.offersLogout && invitesLogin(s))
}

func invitesLogin(s *pilot.Scene) bool {
	return !intent.OffersLogout(s.Screen) && slices.ContainsFunc(s.Controls, func(c operate.Control) bool { return intent.LogsIn(&c) })
}

func (x *Session) witnessLost() (bool, error) {
	s, err := x.pilot.Open(x.witness)
	if x.IsWall(x.witness, s, err) {
		return true, nil
	} else if err != nil {
		return false, err
	}
	logoutGone, newlyRefused := x.offersLogout && s.Fault() == "", s.Unauthorized && !x.unauthorized
	return s.Document.Status == http.StatusForbidden || (!intent.OffersLogout(s.Screen) && (logoutGone || newlyRefused)), nil
}

// Lost asks the app whether the session has ended. It moves the tab.
func (x *Session) Lost() (bool, error) {
	lost, err := x.witnessLost()
	// A witness with no way to log out may be a public page.
	if err == nil && !lost && !x.offersLogout && x.Latest != nil {
		s, failure := x.pilot.Open(x.Latest)
		lost = x.IsWall(x.Latest, s, failure)
	}
	return lost, err
}
