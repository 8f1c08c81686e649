package api

import (
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// AccountStep is what an endpoint does for a user's account. Each but Refresh is the key of a feature.
type AccountStep string

// The steps.
const (
	LogIn         AccountStep = "login"
	SignUp        AccountStep = "sign-up"
	LogOut        AccountStep = "logout"
	ResetPassword AccountStep = "password-reset"
	Refresh       AccountStep = "refresh"
)

// accountSteps match the end of a path or an operation's name, folded. The first that matches wins.
var accountSteps = []struct {
	step AccountStep
	name *regexp.Regexp
	// byPassword is for names that other things have too, such as a conference's sessions.
	byPassword bool
}{
	{Refresh, regexp.MustCompile(`(auth|token|session|jwt)refresh$|refreshtoken$`), false},
	{LogOut, regexp.MustCompile(`(log|sign)out$`), false},
	{ResetPassword, regexp.MustCompile(`(forgot|reset)password$|passwordreset$`), false},
	{SignUp, regexp.MustCompile(`signup(email)?$|(auth|users?|accounts?|api|v\d)register$|^register$`), false},
	{SignUp, regexp.MustCompile(`regist(er|rations?)$`), true},
	{LogIn, regexp.MustCompile(`(log|sign)in(email|php)?$|authwithpassword$`), false},
	{LogIn, regexp.MustCompile(`(auth|authenticate|sessions?|tokens?|credentials|local)$`), true},
}

// StepOf returns what an endpoint does for an account, or "".
func StepOf(e *blueprint.Endpoint) AccountStep {
	name := naming.Fold(e.Path)
	if e.Operation != "" {
		name = naming.Fold(lastWord(e.Operation))
	}
	if e.Method == http.MethodDelete && strings.HasSuffix(name, "session") {
		return LogOut
	}
	for _, s := range accountSteps {
		if (e.Method == http.MethodPost || s.step == LogOut) && s.name.MatchString(name) && (!s.byPassword || PasswordKey(e.Body) != "") {
			return s.step
		}
	}
	return ""
}

var passwordKey = regexp.MustCompile(`(?i)pass(word|wd)?\]?$|^pwd$`)

// PasswordKey returns the key under which a body, or an object in it, holds a password, or "".
func PasswordKey(body *blueprint.Shape) string {
	for _, s := range body.All() {
		if i := slices.IndexFunc(s.Fields, func(m *blueprint.Member) bool { return passwordKey.MatchString(m.Key) }); i >= 0 {
			return s.Fields[i].Key
		}
	}
	return ""
}
