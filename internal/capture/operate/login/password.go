package login

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/operate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/intent"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/pilot"
	"github.com/extract-system-blueprint/esb/internal/capture/visit"
)

// Credentials are what a login form is given.
type Credentials struct {
	URL                *url.URL
	Username, Password string
}

const (
	checkCredentials = "check --username and ESB_PASSWORD"
	useStorageState  = "log in by hand with `npx playwright open --save-storage=state.json URL`, and pass --storage-state state.json"
)

// Failure is a login that did not succeed.
type Failure struct{ error }

// Unwrap returns the cause, which has the user's next step.
func (f *Failure) Unwrap() error { return f.error }

func failed(next, format string, args ...any) error {
	return &Failure{command.Hint(fmt.Errorf("login failed: "+format, args...), "%s", next)}
}

// credentialForm is more lenient than intent.Login: the user said that this page logs in.
func credentialForm(s *operate.Screen) *operate.Form {
	if f := intent.Login(s); f != nil {
		return f
	}
	if i := slices.IndexFunc(s.Forms, func(f operate.Form) bool { return len(intent.Passwords(&f)) == 1 }); i >= 0 {
		return &s.Forms[i]
	}
	return nil
}

var oneTimeCode = regexp.MustCompile(`one.?time|\b(t?otp|2fa|mfa)|(verification|authentication|security) code|captcha|認証コード|確認コード|ワンタイム`)

// logIn fills in the login form, in one step or two, and returns where it led.
// The password is sent once: a second try could lock the account.
func (x *Session) logIn() (*pilot.Scene, error) {
	s, err := x.pilot.Open(x.Login.URL)
	if err != nil {
		return nil, &Failure{visit.Explain(err, x.pilot.Gate.Evidence())}
	}
	if fault := s.Fault(); fault != "" && credentialForm(s.Screen) == nil {
		return nil, failed("check --login-url", "%s: %s", x.show(x.Login.URL), fault)
	}
	if i := slices.IndexFunc(s.Controls, func(c operate.Control) bool { return intent.LogsIn(&c) }); i >= 0 && credentialForm(s.Screen) == nil {
		opener := s.Controls[i]
		if s, err = x.pilot.Step(pilot.Looking, "", func() error { return x.pilot.Press(&opener) }); err != nil {
			return nil, err
		}
	}
	named := false
	for range 2 {
		f := credentialForm(s.Screen)
		if f == nil {
			break
		}
		x.protectPassword(s, f)
		entries, complete := x.credentials(f)
		if named && !complete {
			break
		}
		if err := x.record.noteForm(x.pilot.Tab, s.URL); err != nil {
			return nil, err
		}
		before := s
		if s, err = x.pilot.Step(pilot.LoggingIn, url.QueryEscape(x.Login.Username), func() error { return x.pilot.Enter(f, entries) }); err != nil {
			return nil, err
		}
		x.Form = cmp.Or(x.Form, f)
		if named = true; complete {
			return s, x.judgeLogin(before, s, f)
		}
	}
	if named {
		return nil, failed(checkCredentials, "no password was asked for after the user name%s", pilot.Quote(s.Problems))
	}
	return nil, failed("check --login-url; for single sign-on, "+useStorageState, "%s shows no login form", x.show(s.Address))
}

// credentials assigns the name and the password. complete is false for a form that asks only for the name.
func (x *Session) credentials(f *operate.Form) (entries []pilot.Entry, complete bool) {
	var user *operate.Control
	for _, c := range f.Editable() {
		if c.Type == "password" {
			entries, complete = append(entries, pilot.Entry{Field: c, Value: x.Login.Password}), true
			break
		}
		if c.TakesText() && !intent.Filters(&c) {
			user = &c
		}
	}
	if user != nil {
		entries = slices.Insert(entries, 0, pilot.Entry{Field: *user, Value: x.Login.Username})
	}
	return entries, complete
}

var plainWord = regexp.MustCompile(`^[a-z]+$`)

// protectPassword masks the password from now on, unless it is a word such as
// "admin" that the app uses anyway: the gaps would spell it, and ruin the map.
func (x *Session) protectPassword(s *pilot.Scene, f *operate.Form) {
	public := strings.Join([]string{x.Login.Username, x.target.String(), s.URL, pilot.FieldKeys(f), "password"}, " ")
	if plainWord.MatchString(x.Login.Password) && slices.Contains(strings.FieldsFunc(public, func(r rune) bool { return r < 'a' || r > 'z' }), x.Login.Password) {
		x.notef("ESB_PASSWORD is a word that the app itself uses, so that word is not masked")
		return
	}
	x.pilot.Vault.Add(x.Login.Password)
}

func (x *Session) judgeLogin(before, after *pilot.Scene, sent *operate.Form) error {
	again := slices.ContainsFunc(after.Forms, func(f operate.Form) bool {
		return len(intent.Passwords(&f)) == 1 && (pilot.FieldKeys(&f) == pilot.FieldKeys(sent) || intent.IsLogin(after.Screen, &f))
	})
	messages := after.Messages(before)
	if !again && after.RefusedWith() == 0 && after.Document.Status < http.StatusBadRequest {
		for _, f := range after.Forms {
			if slices.ContainsFunc(f.Editable(), func(c operate.Control) bool { return oneTimeCode.MatchString(c.Words()) }) && len(f.Editable()) <= 2 && !intent.OffersLogout(after.Screen) {
				return failed(useStorageState, "the app asks for a one-time code")
			}
		}
		if slices.ContainsFunc(messages, intent.Failed) && invitesLogin(after) {
			return failed(checkCredentials, "the app answered%s", pilot.Quote(messages))
		}
		// A bare page that says "wrong password" has no form either.
		const bare = 200
		if len(after.Text) < bare && len(after.Controls) <= 1 && intent.Failed(after.Text) && !intent.OffersLogout(after.Screen) {
			return failed(checkCredentials, "the app answered%s", pilot.Quote([]string{after.Text}))
		}
		return nil
	}
	for _, a := range x.pilot.Tab.Attempts() {
		if u, err := weburl.Absolute(a.URL); err == nil && a.Refused != nil && a.Method == http.MethodPost && !x.pilot.InScope(u) && len(after.Writes) == 0 {
			return failed(fmt.Sprintf(`if that origin is yours too, pass --operator-policy with a file that holds {"related_origins": [%q]}`, weburl.Origin(u)),
				"the form posts to %s, which is not part of the site", weburl.Origin(u))
		}
	}
	if status := cmp.Or(after.RefusedWith(), after.Document.Status); status >= http.StatusBadRequest {
		return failed(checkCredentials, "the server answered %d %s%s", status, http.StatusText(status), pilot.Quote(messages))
	}
	return failed(checkCredentials+"; for a form with further fields, "+useStorageState, "the login form is still shown%s", pilot.Quote(messages))
}
