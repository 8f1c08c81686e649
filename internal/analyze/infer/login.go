package infer

import (
	"cmp"
	"net/http"
	"regexp"
	"slices"
	"strings"

	"github.com/extract-system-blueprint/esb/internal/analyze/api"
	"github.com/extract-system-blueprint/esb/internal/analyze/api/naming"
	"github.com/extract-system-blueprint/esb/internal/capture/coverage"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

// endpointFor returns the endpoint of a step such as "login" that is known in one of those ways, the strongest first, or nil.
func (b *builder) endpointFor(step api.AccountStep, usages ...blueprint.Usage) *api.Endpoint {
	for _, usage := range usages {
		for _, e := range b.endpoints {
			if e.Usage == usage && (api.StepOf(&e.Endpoint) == step || step == api.LogIn && b.wasLoginPost(e)) {
				return e
			}
		}
	}
	return nil
}

// wasLoginPost reports whether the crawl's own login sent its password to the endpoint, whatever that is called.
func (b *builder) wasLoginPost(e *api.Endpoint) bool {
	return b.Login != nil && slices.Contains(e.Facts, b.Login.Requests.ID) && api.PasswordKey(e.Body) != ""
}

// entrance gathers the form, the link and the endpoint of one step. It is nil where there is none, and else comes with its facts.
func (b *builder) entrance(step api.AccountStep) (*blueprint.Entrance, []string) {
	var found blueprint.Entrance
	var facts []string
	forms := b.forms()
	if i := slices.IndexFunc(forms, func(f placedForm) bool { return f.key == string(step) }); i >= 0 {
		f := forms[i]
		f.Value.Purpose, f.Value.Entity, f.Value.Refs = f.key, f.entity, refs(f.ID)
		found, facts = blueprint.Entrance{Page: f.route, Screen: f.screen, Form: &f.Value}, []string{f.ID}
	} else if l := b.linkFor(string(step)); l != nil {
		found, facts = blueprint.Entrance{Page: b.targetOf(l.URL), Screen: b.homes[l.URL]}, []string{l.fact}
	}
	usages := []blueprint.Usage{blueprint.Called, blueprint.Attempted}
	if facts != nil || step == api.LogOut { // a library may name what the site does not offer
		usages = append(usages, blueprint.Named)
	}
	if e := b.endpointFor(step, usages...); e != nil {
		found.Endpoint, facts = e.Name, append(facts, e.Refs[1:]...)
	}
	if facts == nil {
		return nil, nil
	}
	return &found, facts
}

// login states how users get in, and marks the endpoints that need a session.
func (b *builder) login() {
	t := topic{blueprint.SectionBackend, "authentication", say("backend.authentication")}
	l := &blueprint.Login{Inside: b.isInside(), GuardedPages: b.guardedPages()}
	entrance, facts := b.entrance(api.LogIn)
	services, loaded := b.stack("login")
	if l.Services, facts = services, append(facts, loaded...); l.Inside && len(b.Screens) > 0 {
		facts = append(facts, b.Screens[0].Seen().ID)
	}
	if refs(facts...) == nil {
		b.authentication = b.unknown(t, noEvidence, say("backend.no-login"))
		return
	}
	if entrance != nil {
		l.Entrance = *entrance
	}
	l.SignUp, _ = b.entrance(api.SignUp)
	l.PasswordReset, _ = b.entrance(api.ResetPassword)
	l.LogOut, _ = b.entrance(api.LogOut)
	endpoint := b.endpointFor(api.LogIn, blueprint.Called, blueprint.Attempted, blueprint.Named)
	l.IdentityField, l.PasswordField = credentialKeys(l.Form, endpoint)
	var kept []string
	l.Session, kept = b.session(l, endpoint)
	if user := b.entityNamed("User"); user != nil {
		l.Entity, l.Roles = user.Name, rolesOf(user)
	}
	b.markAccess(l)
	value, claim, why := describeLogin(l, b.Login != nil)
	b.authentication = b.inferred(t, value, claim, blueprint.High, why, slices.Concat(head(facts, 1), kept, facts)...)
	l.Refs, b.x.Login = b.authentication.Refs, l
}

func describeLogin(l *blueprint.Login, wasTried bool) (value string, claim, why text) {
	switch {
	case l.Services != nil:
		value, claim, why = "service", say("backend.login-service", list(l.Services, 3)), say("backend.why-login-service")
	case wasTried:
		value, claim, why = "password", say("backend.password-login"), say("backend.why-logged-in")
	case l.PasswordField != "":
		value, claim, why = "password", say("backend.password-login"), say("backend.why-login-form")
	default:
		value, claim, why = "login", say("backend.some-login"), say("backend.why-login-unseen")
	}
	switch s := l.Session; {
	case s.Kind == blueprint.ByBearer:
		claim = say("backend.session-token", claim)
	case s.Cookie != "":
		claim = say("backend.session-cookie", claim, s.Cookie)
	}
	return value, claim, why
}

var identityKey = regexp.MustCompile(`(?i)mail|user|login|ident|account|name`)

// credentialKeys are those of what a script sent or, failing that, the names of the form's fields.
func credentialKeys(form *blueprint.Form, e *api.Endpoint) (identity, password string) {
	if e != nil && api.PasswordKey(e.Body) != "" {
		password = api.PasswordKey(e.Body)
		for _, s := range e.Body.All() {
			for _, m := range s.Fields {
				if m.Key != password && m.Type != blueprint.TypeObject && identityKey.MatchString(m.Key) {
					return m.Key, password
				}
			}
		}
		return "", password
	}
	if form == nil {
		return "", ""
	}
	for _, f := range visibleFields(*form) {
		key := f.Name
		if key == "" || f.NameIsID {
			key = fieldName(f)
		}
		if f.Type == "password" {
			return identity, key
		}
		identity = key
	}
	return "", ""
}

var (
	sessionName = regexp.MustCompile(`(?i)sess|(^|[._-])sid$|auth|jwt|access.?token|^token$|logged.?in`)
	forgeryName = regexp.MustCompile(`(?i)[cx]srf|nonce|flash|redirect|^lang|^_g`)
	tokenKeys   = naming.NewSet("token accesstoken idtoken jwt authtoken access")
)

// session says where a login is kept: by what the crawl's own login changed or, without one, by the names of the site's cookies.
func (b *builder) session(l *blueprint.Login, e *api.Endpoint) (s blueprint.Session, facts []string) {
	if b.Login != nil {
		changed := b.Login.Changed
		cookies := where(changed.Value.Cookies, func(name string) bool { return !forgeryName.MatchString(name) })
		s.Cookie = strings.Join(head(append(where(cookies, sessionName.MatchString), cookies...), 1), "")
		s.StorageKey, facts = strings.Join(head(where(changed.Value.Keys, sessionName.MatchString), 1), ""), []string{changed.ID}
	} else if cookies := where(b.x.ComplianceSurfaces.Cookies, func(c blueprint.Cookie) bool {
		return sessionName.MatchString(c.Name) && !forgeryName.MatchString(c.Name)
	}); cookies != nil {
		s.Cookie, facts = cookies[0].Name, cookies[0].Refs
	}
	refresh := b.endpointFor(api.Refresh, blueprint.Called, blueprint.Attempted, blueprint.Named)
	if refresh != nil {
		s.Refresh = refresh.Name
	}
	for _, source := range []*api.Endpoint{e, refresh} {
		if source != nil && source.Success() != nil {
			s.TokenField = cmp.Or(s.TokenField, tokenIn(source.Success().Shape, 2))
		}
	}
	postsItself := l.Form != nil && l.Form.Method == http.MethodPost
	switch {
	case s.StorageKey != "" && s.Cookie == "", s.TokenField != "" && (s.Cookie == "" || s.StorageKey != ""):
		s.Kind = blueprint.ByBearer
	case s.Cookie != "" || postsItself:
		s.Kind = blueprint.ByCookie
	}
	return s, facts
}

// tokenIn returns the path of keys to the token in an answer, or "".
func tokenIn(s *blueprint.Shape, depth int) string {
	if s == nil || depth < 0 {
		return ""
	}
	for _, m := range s.Fields {
		if m.Type == blueprint.TypeString && tokenKeys.Has(m.Key) {
			return m.Key
		}
	}
	for _, m := range s.Fields {
		if inner := tokenIn(&m.Shape, depth-1); inner != "" {
			return m.Key + "." + inner
		}
	}
	return ""
}

var roleFlag = regexp.MustCompile(`^(?:is)?(admin|staff|superuser|moderator|owner)$`)

// rolesOf reads a user's role field, and flags such as is_admin.
func rolesOf(user *blueprint.Entity) (roles []string) {
	for _, f := range user.Fields {
		if name := naming.Fold(f.Name); name == "role" || name == "roles" {
			roles = appendNew(roles, f.Enum...)
		} else if flag := roleFlag.FindStringSubmatch(name); flag != nil && f.Type == "boolean" {
			roles = appendNew(roles, flag[1])
		}
	}
	return roles
}

func (b *builder) guardedPages() (routes []string) {
	for _, e := range slices.Concat(b.x.SiteInventory.Pending, b.x.SiteInventory.Excluded) {
		if e.Reason == coverage.NeedsLogin {
			routes = head(appendNew(routes, route(e.URL)), maxFeatureScreens)
		}
	}
	return routes
}

// markAccess says of each endpoint that answered whether it had a session. Nothing is probed, so "logged-in" is not proof that it needs one.
func (b *builder) markAccess(l *blueprint.Login) {
	for i := range b.x.API.Endpoints {
		e := &b.x.API.Endpoints[i]
		refused := slices.ContainsFunc(e.Answers, func(a blueprint.Answer) bool {
			return a.Status == http.StatusUnauthorized || a.Status == http.StatusForbidden
		})
		step := api.StepOf(e)
		switch {
		case e.Name == l.Endpoint, step == api.LogIn, step == api.SignUp, step == api.ResetPassword:
			e.Access = blueprint.Public
		case refused:
			e.Access = blueprint.Guarded
		case e.Success() == nil:
		case hadToken(b.endpoints[i]), l.Inside && !slices.Equal(e.Screens, []string{l.Screen}):
			e.Access = blueprint.LoggedIn
		default:
			e.Access = blueprint.Public
		}
	}
}

// hadToken reports whether every call that an endpoint answered is known to have carried a user's token.
func hadToken(e *api.Endpoint) bool {
	answered := where(e.Parts, func(p *api.Part) bool { return p.Status/100 == 2 })
	return len(answered) > 0 && !slices.ContainsFunc(answered, func(p *api.Part) bool { return !p.LoggedIn })
}
