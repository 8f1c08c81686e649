package openapi

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// sessionScheme is the name of the one security scheme.
const sessionScheme = "session"

type securityScheme struct {
	Type        string `json:"type"`
	Description string `json:"description"`
	Scheme      string `json:"scheme,omitzero"`
	In          string `json:"in,omitzero"`
	Name        string `json:"name,omitzero"`
}

// requirement names the schemes that an operation needs. An empty one needs none.
type requirement map[string][]string

// addScheme declares how a session travels, if that was seen.
func (w *writer) addScheme(l *blueprint.Login) {
	if l == nil {
		return
	}
	var scheme securityScheme
	switch s := l.Session; s.Kind {
	case blueprint.ByBearer:
		scheme = securityScheme{Type: "http", Scheme: "bearer", Description: w.T("account.bearer-scheme")}
	case blueprint.ByCookie:
		scheme = securityScheme{Type: "apiKey", In: "cookie", Name: cmp.Or(s.Cookie, sessionScheme), Description: w.T("account.cookie-scheme")}
		if s.Cookie == "" {
			scheme.Description = w.T("account.unnamed-cookie-scheme")
		}
	default:
		return
	}
	w.Components.SecuritySchemes = map[string]securityScheme{sessionScheme: scheme}
}

// secure says whether an operation needs a session. Where its endpoints differ or were not called, it says nothing.
func (w *writer) secure(op *operation, endpoints []*blueprint.Endpoint) {
	access := endpoints[0].Access
	if access == "" || slices.ContainsFunc(endpoints, func(e *blueprint.Endpoint) bool { return e.Access != access }) {
		return
	}
	op.Access = access
	switch {
	case w.Components.SecuritySchemes == nil:
	case access.NeedsSession():
		op.Security = []requirement{{sessionScheme: {}}}
	default:
		op.Security = []requirement{{}}
	}
}

// addFormLogin adds the login of a form that the browser posts by itself, which is no call of a script.
func (w *writer) addFormLogin(l *blueprint.Login) {
	if l == nil || l.Endpoint != "" || l.Form == nil || l.Form.Method != http.MethodPost {
		return
	}
	target, err := url.Parse(cmp.Or(l.Form.Action, w.origin+l.Page))
	if err != nil || target.Scheme+"://"+target.Host != w.origin || strings.ContainsAny(target.Path, "{}[]") {
		return
	}
	body := &blueprint.Shape{Type: blueprint.TypeObject}
	for _, f := range l.Form.Fields {
		if isCredential := f.Name == l.IdentityField || f.Name == l.PasswordField; f.Name != "" && !f.NameIsID && body.Field(f.Name) == nil {
			body.Fields = append(body.Fields, &blueprint.Member{Key: f.Name, Optional: !isCredential, Shape: blueprint.Shape{Type: blueprint.TypeString}})
		}
	}
	e := &blueprint.Endpoint{
		Name: "logInByForm", Protocol: blueprint.REST, Access: blueprint.Public, Method: http.MethodPost, Path: cmp.Or(target.EscapedPath(), "/"),
		Body: body, BodyType: "application/x-www-form-urlencoded", Refs: slices.Concat(l.Refs[:1], l.Form.Refs),
	}
	if item := w.Paths[e.Path]; item == nil || item.Operations["post"] == nil {
		w.add(e, "post", []*blueprint.Endpoint{e})
		w.Paths[e.Path].Operations["post"].Description = w.T("account.form-login")
	}
}
