package analysis_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os/exec"
	"strings"
	"testing"

	"github.com/extract-system-blueprint/esb/e2e/harness"
	"github.com/extract-system-blueprint/esb/internal/emit/openapi"
	"github.com/extract-system-blueprint/esb/internal/model/blueprint"
)

const (
	appPassword = "Loopback-only-42"
	appToken    = "tok9f8e7d6c5b4a39281706"
	// renewal is a secret that nothing marks as one.
	renewal = "plumtreeharbourlantern"
)

const appPage = `<!doctype html><title>Shelf</title><body><canvas width="600" height="200"></canvas><main></main><script>
const main = document.querySelector("main");
const get = (path) => fetch(path, {headers: {Authorization: "Bearer " + localStorage.shelf_auth}}).then((r) => r.json());
async function show() {
  if (!localStorage.shelf_auth) {
    main.innerHTML = '<form><label>E-mail <input type="email"></label><label>Password <input type="password"></label><button>Log in</button></form><a href="/signup">Sign up</a>';
    main.firstChild.onsubmit = async (event) => {
      event.preventDefault();
      const [identity, password] = [...event.target.elements].map((e) => e.value);
      const answer = await fetch("/api/enter", {method: "POST", headers: {"Content-Type": "application/json"}, body: JSON.stringify({identity, password})});
      localStorage.shelf_auth = (await answer.json()).data.access_token;
      show();
    };
    return;
  }
  const [tables, people] = await Promise.all([get("/api/collections"), get("/api/users")]);
  main.innerHTML = "<h1>" + tables.items.length + " tables for " + people.length + " people</h1><button>New book</button> <button>Log out</button>";
}
show();
</script>`

// shelf is an app that keeps a token in storage, and whose tables are of its user's making.
func shelf(w http.ResponseWriter, r *http.Request) {
	answers := map[string]string{
		"/api/collections": `{"items": [{"id": "c1", "name": "books", "fields": [{"name": "id", "type": "text"}, {"name": "title", "type": "text", "required": true}]}]}`,
		"/api/users":       `[{"id": 1, "name": "Ann", "role": "admin"}, {"id": 2, "name": "Ben", "role": "editor"}]`,
		"/api/enter":       `{"data": {"access_token": "` + appToken + `", "again": "` + renewal + `"}}`,
	}
	switch answer := answers[r.URL.Path]; {
	case r.URL.Path == "/":
		fmt.Fprint(w, appPage)
	case answer == "":
		http.NotFound(w, r)
	case r.Method == http.MethodGet && r.Header.Get("Authorization") != "Bearer "+appToken:
		w.WriteHeader(http.StatusUnauthorized)
	default:
		w.Header().Set("Content-Type", "application/json")
		fmt.Fprint(w, answer)
	}
}

func TestALoginIsPartOfTheModel(t *testing.T) {
	t.Parallel()
	harness.Chromium(t)
	f := folder{Shell: harness.NewShell(t), tb: t}
	f.Env = append(f.Env, "ESB_PASSWORD="+appPassword)
	origin := harness.Serve(t, http.HandlerFunc(shelf)).URL
	f.Must("extract-blueprint", origin, "--own-site", "--login-url", "/", "--username", "ann@example.test", "--lang", "en", "--out-dir", "out")
	f.Must("doc-emit", "--out-dir", "out", "--upgrade", "--check-facts")
	f = f.reread()

	l := f.Login
	if l == nil || l.Form == nil || l.SignUp == nil {
		t.Fatalf("the login lacks its form or the way to sign up: %+v", l)
	}
	same(t, "login", []string{l.Page, l.IdentityField, l.PasswordField, l.Entity, l.SignUp.Page}, []string{"/", "identity", "password", "User", "/signup"})
	same(t, "session", l.Session, blueprint.Session{Kind: blueprint.ByBearer, StorageKey: "shelf_auth", TokenField: "data.access_token"})
	same(t, "roles", l.Roles, []string{"admin", "editor"})
	same(t, "access", each(f.API.Endpoints, func(e blueprint.Endpoint) string {
		return fmt.Sprint(e.String(), " ", e.Access, " ", e.Name == l.Endpoint)
	}),
		[]string{"GET /api/collections logged-in false", "POST /api/enter public true", "GET /api/users logged-in false"})
	among(t, "claims", claims(f.Blueprint, false), "Book", "User", "login", "logout", "create-Book")
	if got := strings.Join(claims(f.Blueprint, false), " "); strings.Contains(got, "chart") || f.Product.Kind != blueprint.App {
		t.Errorf("an app with a bare canvas is a %s with %s", f.Product.Kind, got)
	}

	var api struct {
		Paths      map[string]map[string]struct{ Security json.RawMessage }
		Components struct {
			SecuritySchemes map[string]struct{ Scheme string }
		}
	}
	check(t, json.Unmarshal([]byte(strings.Join(strings.Fields(f.read(openapi.File)), "")), &api))
	same(t, "security", []string{api.Components.SecuritySchemes["session"].Scheme, string(api.Paths["/api/users"]["get"].Security), string(api.Paths["/api/enter"]["post"].Security)},
		[]string{"bearer", `[{"session":[]}]`, `[{}]`})
	if !strings.Contains(f.section("Login"), "POST /api/enter") || !strings.Contains(f.read("03-uiux-rationale.md"), "With a session") {
		t.Error("the overview or the flow diagram lacks the login")
	}
	if leaks, _ := exec.Command("grep", "-rlE", appPassword+"|"+appToken+"|"+renewal, f.Path("out")).Output(); len(leaks) > 0 {
		t.Errorf("a secret of the login is in:\n%s", leaks)
	}
}
