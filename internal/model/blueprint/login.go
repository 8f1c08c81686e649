package blueprint

// Login is how a user gets in, and what that opens. A part that was not seen is absent.
type Login struct {
	// Entrance is where and how a user logs in. Its Page is absent where only a session or an endpoint was seen.
	Entrance
	// IdentityField and PasswordField are the keys under which the user's name and password are sent.
	IdentityField string `json:"identity_field,omitzero"`
	PasswordField string `json:"password_field,omitzero"`
	// Services are the login services that the pages load, such as Auth0.
	Services []string `json:"services,omitzero"`
	Session  Session  `json:"session,omitzero"`
	// Entity names the entity of those who log in.
	Entity string `json:"entity,omitzero"`
	// Roles are the values that were seen of that entity's role. The site may have more.
	Roles         []string  `json:"roles,omitzero"`
	SignUp        *Entrance `json:"sign_up,omitzero"`
	PasswordReset *Entrance `json:"password_reset,omitzero"`
	LogOut        *Entrance `json:"log_out,omitzero"`
	// Inside is true where the screens were captured logged in.
	Inside bool `json:"inside,omitzero"`
	// GuardedPages are the routes that turned a visitor away.
	GuardedPages []string `json:"guarded_pages,omitzero"`
	Refs         Refs     `json:"refs" jsonschema:"minItems=1"`
}

// Entrance is the page, the form and the endpoint of one thing that a user does with an account.
type Entrance struct {
	// Page is a route, and Screen the id of the screen that stands for it.
	Page   string `json:"page,omitzero"`
	Screen string `json:"screen_id,omitzero"`
	// Form has an Action where the browser itself posts it.
	Form *Form `json:"form,omitzero"`
	// Endpoint is the Name of the one in API.Endpoints that a script calls.
	Endpoint string `json:"endpoint,omitzero"`
}

// SessionKind is how a request shows who is logged in.
type SessionKind string

// The kinds of session.
const (
	ByCookie SessionKind = "cookie"
	ByBearer SessionKind = "bearer" // a token that scripts keep, and send in a header
)

// Session is what a login leaves in the browser.
type Session struct {
	Kind SessionKind `json:"kind,omitzero" jsonschema:"enum=cookie,enum=bearer"`
	// Cookie and StorageKey name where it is kept.
	Cookie     string `json:"cookie,omitzero"`
	StorageKey string `json:"storage_key,omitzero"`
	// TokenField is where the login's answer holds the token, such as data.access_token.
	TokenField string `json:"token_field,omitzero"`
	// Refresh is the Name of the endpoint that renews the token.
	Refresh string `json:"refresh_endpoint,omitzero"`
}

// Access is who may call an endpoint, as far as its calls show.
type Access string

// The kinds of access. It is absent for a site with no login, and for an endpoint that gave no answer.
const (
	Public   Access = "public"    // it answered a visitor
	Guarded  Access = "guarded"   // it answered 401 or 403
	LoggedIn Access = "logged-in" // it was called only with a session
)

// NeedsSession reports whether a rebuild should ask for a session.
func (a Access) NeedsSession() bool { return a == Guarded || a == LoggedIn }
