package login

import (
	"errors"
	"net/http"
	"net/url"

	"github.com/extract-system-blueprint/esb/internal/base/command"
	"github.com/extract-system-blueprint/esb/internal/base/weburl"
	"github.com/extract-system-blueprint/esb/internal/capture/gate"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/pilot"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/safemode"
	"github.com/extract-system-blueprint/esb/internal/capture/operate/secret"
	"github.com/extract-system-blueprint/esb/internal/policy/authz"
	"github.com/extract-system-blueprint/esb/internal/policy/ledger"
)

// Method is how the evidence names the way in.
func (a Access) Method() authz.LoginMethod {
	if a.State != nil {
		return authz.ByStorageState
	}
	return authz.ByPassword
}

// Session is the login as a gate needs it. Under it, pages may only read.
func (h *Held) Session() gate.Session {
	return gate.Session{Method: h.session.Method(), Cookies: h.State.HTTPCookies(), Review: onlyReads(h.Entry), Lost: h.Lost}
}

// onlyReads refuses what a logged-in page would change. A query that travels as a POST passes.
func onlyReads(entry *url.URL) func(*gate.Request) *authz.Decision {
	return func(req *gate.Request) *authz.Decision {
		file := req.Kind != ledger.KindData && !req.Kind.IsPage() && weburl.IsFile(req.URL)
		if req.Method == http.MethodGet && (file || *req.URL == *weburl.Resource(entry)) {
			return nil
		}
		why := safemode.Request(req.Method, req.URL, req.Header, req.Body, true)
		if why == "" && safemode.IsWrite(req.Method, req.URL, req.Body) {
			why = "it may change data, and a logged-in crawl only reads"
		}
		if why == "" {
			return nil
		}
		return new(authz.Denied(pilot.SafeMode, "%s", why))
	}
}

// WithoutSecrets masks what an error quotes of the app.
func WithoutSecrets(err error, vault *secret.Vault) error {
	clean := &command.Error{Code: command.ExitCode(err), Err: errors.New(vault.Clean(err.Error()))}
	if hinted, ok := errors.AsType[*command.Error](err); ok {
		clean.Next = vault.Clean(hinted.Next)
	}
	return clean
}
